package pipeline

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/read/flog"
)

// The store has the positions of the central logs under one name. A generation is a rebuilt log, with its counts and
// offsets in lines, or one of the source's marks, with markPrefix before its name.
const centralLog, markPrefix = "central logs", "mark "

// central is one read of Options.Central.
type central struct {
	opts *Options
	// store is nil for Diagnose.
	store *index.Store
	marks flog.Marks
	// logs has the rebuilt logs by file name, those of earlier runs too.
	logs map[string]*rebuilt
	// gaps is what the source may lack.
	gaps []incident.Missing
}

// rebuilt is the log of one program on one host.
type rebuilt struct {
	// lines counts those that were submitted; the tally's are known only when a worker is done.
	lines int
	tally *tally
}

func newCentral(opts *Options, store *index.Store) *central {
	return &central{opts: opts, store: store, marks: flog.Marks{}, logs: map[string]*rebuilt{}}
}

// ingestCentral stores the documents of the central logs that the store lacks, and adds their inputs to stats.
func ingestCentral(ctx context.Context, store *index.Store, opts *Options, stats *Stats) error {
	if opts.Central == nil {
		return nil
	}
	c := newCentral(opts, store)
	positions, err := store.Positions(ctx, centralLog)
	if err != nil {
		return err
	}
	for _, p := range positions {
		log := &rebuilt{lines: int(p.Offset), tally: &tally{}}
		if name, ok := strings.CutPrefix(p.Generation, markPrefix); ok {
			c.marks[name] = p.State
		} else if err := json.Unmarshal(p.State, log.tally); err != nil {
			return damagedPosition(p.Generation, err)
		} else {
			c.logs[p.Generation] = log
		}
	}
	inputs, err := c.read(ctx, func(j *job) error { return store.Append(ctx, j.batch.Batch) })
	stats.Missing = append(stats.Missing, c.gaps...)
	described, nothing := summarise(inputs)
	if stats.Inputs = append(stats.Inputs, described...); nothing == nil {
		stats.nothing = nil
	}
	return err
}

// read parses the source a round at a time. An error is the sink's or ctx's; the source's is an input's Problem.
func (c *central) read(ctx context.Context, sink func(*job) error) (inputs []*input, failed error) {
	if c.opts.Central == nil {
		return nil, nil
	}
	workers, progress := make([]worker, c.opts.jobs()), progress{report: c.opts.Progress}
	err := c.opts.Central.Read(ctx, c.marks, c.opts.Zone, func(round *flog.Round) error {
		produce := func(e *engine) error {
			for _, part := range round.Chunks {
				progress.done.Add(int64(len(part.Text)))
				c.submit(e, part)
			}
			return nil
		}
		failed = run(ctx, c.opts.DB, workers, slices.Values([]producer{produce}), sink)
		if progress.show(); failed == nil && c.store != nil {
			failed = c.commit(ctx, round.Marks)
		}
		return failed
	})
	if failed != nil || ctx.Err() != nil {
		return nil, cmp.Or(failed, ctx.Err())
	}
	for _, file := range slices.Sorted(maps.Keys(c.logs)) {
		inputs = append(inputs, &input{Input: incident.Input{File: file}, tally: c.logs[file].tally, opened: true})
	}
	if err == nil || len(inputs) > 0 {
		c.gaps = c.opts.Central.Gaps(ctx)
	}
	if err != nil || len(inputs) == 0 {
		in := &input{Input: incident.Input{File: c.opts.Central.Name()}, tally: &tally{}}
		if in.fail(err); err == nil {
			in.Note = "it has no record of that period"
			if len(c.gaps) > 1 { // the report may not be shown
				in.Note += ". " + strings.TrimSuffix(c.gaps[0].What, ".")
			}
		}
		inputs = append(inputs, in)
	}
	return inputs, nil
}

func (c *central) submit(e *engine, part flog.Chunk) {
	origin := &part.Origin
	origin.MaxRecord, origin.Format = c.opts.Limits.MaxRecord, c.opts.Format
	log := c.logs[origin.File]
	if log == nil {
		log = &rebuilt{tally: &tally{}}
		c.logs[origin.File] = log
	}
	start := log.lines
	log.lines += bytes.Count(part.Text, []byte{'\n'})
	j := &job{chunk: chunk{buffer: &buffer{part.Text}, line: start + 1}, origin: origin}
	if c.store != nil {
		at := index.Position{Log: centralLog, Generation: origin.File, Start: int64(start), Offset: int64(log.lines)}
		j.batch = &batch{Batch: c.store.NewBatch(), position: at, state: func(counts tally) any { return counts }}
	}
	e.submit(j, &log.tally)
}

// commit makes a round's records durable together with the marks that say that they were read.
func (c *central) commit(ctx context.Context, marks flog.Marks) error {
	for name, state := range marks {
		b := c.store.NewBatch()
		b.Seal(nil, index.Position{Log: centralLog, Generation: markPrefix + name, State: state})
		if err := c.store.Append(ctx, b); err != nil {
			return err
		}
	}
	return c.store.Commit(ctx)
}
