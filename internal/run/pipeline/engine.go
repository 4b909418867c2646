package pipeline

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/parser"
	"github.com/loglens/loglens/signatures"
)

// job is one chunk on its way through a worker to the sink.
type job struct {
	chunk
	origin *parser.Origin
	// repeated marks the lines that another journal has given already. It may be nil.
	repeated []bool
	// before is the log's tally up to this chunk, and tally will be the one that includes it.
	before, tally *tally
	// keep, if set, gets the records and then the results.
	keep keeper

	events incident.Events
	lines  int
	done   chan struct{}
}

// keeper stores one chunk.
type keeper interface {
	add(*parser.Record)
	// compress does the costly part of sealing, on a worker. seal follows once the counts of the whole log are known.
	compress()
	seal(incident.Events, *tally)
}

// worker parses chunks. It keeps its buffers from one to the next.
type worker struct {
	parser    *parser.Parser
	extractor *incident.Extractor
	spare     spareEvents
}

// spareEvents carries the memory of events from a sink that does not keep them back to the workers. It may be nil.
type spareEvents chan incident.Events

func (s spareEvents) give(events incident.Events) {
	select {
	case s <- events:
	default:
	}
}

func (s spareEvents) take() (events incident.Events) {
	select {
	case events = <-s:
	default:
	}
	return events
}

func (w *worker) do(j *job, db *signatures.DB) {
	if w.parser == nil {
		w.parser, w.extractor = parser.New(j.origin), incident.NewExtractor(db)
	}
	w.parser.Reset(j.origin)
	emit := func(r *parser.Record) {
		j.tally.count(r)
		if j.repeated != nil {
			if lines := j.repeated[min(r.Line-j.line, len(j.repeated)):]; !slices.Contains(lines[:min(r.Lines, len(lines))], false) {
				return
			}
		}
		w.extractor.Add(r)
		if j.keep != nil {
			j.keep.add(r)
		}
	}
	switch {
	case j.document:
		w.parser.ParseDocument(j.b, emit)
	case j.keep == nil && !w.extractor.ReadsDebug(j.origin):
		w.parser.Skim(j.b, j.line, emit)
	default:
		w.parser.Parse(j.b, j.line, emit)
	}
	j.events, j.lines = w.extractor.FlushInto(w.spare.take()), j.tally.Lines
	j.release()
	if j.keep != nil {
		j.keep.compress()
	}
	close(j.done)
}

// finish does what needs the log's earlier chunks. It is left to the sink, so that no worker waits for another.
func (j *job) finish() {
	<-j.done
	j.tally.follow(j.before)
	if j.keep != nil {
		j.keep.seal(j.events, j.tally)
	}
}

// sinkLag is how many finished jobs may wait for the sink, so that the workers go on while it syncs or correlates.
// Their text has been released by then.
const sinkLag = 192

// engine joins producers, workers and a sink for one run.
type engine struct {
	ctx         context.Context
	work, order chan *job
}

// run calls produce for each of n units, starting them in order, and sink for each job that they submit, in the order
// of submission. It returns the first error, once every goroutine has ended.
func run(ctx context.Context, db *signatures.DB, workers []worker, n int, produce func(*engine, int) error, sink func(*job) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	e := &engine{ctx: ctx, work: make(chan *job, 2*len(workers)), order: make(chan *job, 4*len(workers)+sinkLag)}
	var (
		producing, working sync.WaitGroup
		next               atomic.Int64
	)
	for i := range workers {
		working.Go(func() {
			for j := range e.work {
				workers[i].do(j, db)
			}
		})
		producing.Go(func() {
			for unit := int(next.Add(1) - 1); unit < n && ctx.Err() == nil; unit = int(next.Add(1) - 1) {
				if err := produce(e, unit); err != nil {
					cancel(err)
				}
			}
		})
	}
	go func() {
		producing.Wait()
		close(e.work)
		close(e.order)
	}()
	for j := range e.order {
		if j.finish(); ctx.Err() == nil {
			if err := sink(j); err != nil {
				cancel(err)
			}
		}
	}
	working.Wait()
	return context.Cause(ctx)
}

// submit queues a job, and moves the log's tally past it.
func (e *engine) submit(j *job, total **tally) {
	j.before, j.tally, j.done = *total, &tally{}, make(chan struct{})
	*total = j.tally
	e.order <- j
	e.work <- j
}

// wait returns once done is closed, or the run has been cancelled.
func (e *engine) wait(done <-chan struct{}) error {
	select {
	case <-done:
	case <-e.ctx.Done():
	}
	return e.ctx.Err()
}

// feed is the unread part of one log, ready to be cut into jobs.
type feed struct {
	chunker
	origin *parser.Origin
	tally  **tally
	// overlap is set for a journal, and key is then its name there.
	overlap *overlap
	key     string
	// keeper, if set, is called for each chunk while the cursor stands at its end.
	keeper func(start int64) keeper
}

// drain submits all of a feed. It returns what was held back, and the error that ended the text early.
func (e *engine) drain(f *feed) ([]byte, error) {
	for e.ctx.Err() == nil {
		part, ok := f.next()
		if !ok {
			break
		}
		if f.sections {
			f.origin = sectionOrigin(part.b, f.origin)
		}
		j := &job{chunk: part, origin: f.origin}
		if f.overlap != nil {
			j.repeated = f.overlap.mark(f.key, part.b)
		}
		if f.keeper != nil {
			j.keep = f.keeper(part.start)
		}
		e.submit(j, f.tally)
	}
	return f.close()
}
