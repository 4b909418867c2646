package pipeline

import (
	"bytes"
	"context"
	"slices"
	"sync"

	"github.com/cespare/xxhash/v2"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/read/source"
)

// Diagnose reads the logs at paths, "-" being stdin, and reports on them. It writes nothing to disk.
// A file that cannot be read is an Input with a Problem. If none can, the report comes with ErrNothingRead.
func Diagnose(ctx context.Context, paths []string, opts Options) (*incident.Report, error) {
	progress := &progress{report: opts.Progress}
	entries, err := source.List(ctx, paths, opts.source(progress))
	if err != nil {
		return nil, err
	}
	d := newDiagnosis(entries, &opts)
	d.opener = newOpener(ctx, entries, &opts, true)
	progress.done.Store(0)
	progress.expect(entries)
	correlator := incident.NewCorrelator(opts.DB)
	spare := make(spareEvents, sinkLag)
	err = run(ctx, opts.DB, slices.Repeat([]worker{{spare: spare}}, opts.jobs()), len(entries), d.readEntry, func(j *job) error {
		progress.show()
		defer spare.give(j.events)
		return addEvents(correlator, j.events)
	})
	if err != nil {
		return nil, err
	}
	progress.finish()
	inputs := slices.Concat(d.inputs...)
	d.copies = nil
	central, err := diagnoseCentral(ctx, &opts, correlator)
	if err != nil {
		return nil, err
	}
	inputs = append(inputs, central...)
	report := correlator.Report(incident.Options{StuckAfter: opts.StuckAfter})
	report.Inputs, err = summarise(inputs)
	report.Missing = append(missing(inputs), report.Missing...)
	return report, err
}

// diagnosis is the producers' side of Diagnose.
//
// A log that is given twice counts once, and which copy is cited must not depend on timing. So entries take turns, in
// order, to claim their first line. Logs with the same first line are then read one after the other, and the later
// ones skip what an earlier one had. Archives have their turns last, since theirs last until their last member.
type diagnosis struct {
	opts    *Options
	opener  *opener
	entries []*source.Entry
	order   []int      // indexes of entries
	inputs  [][]*input // by index of entry
	// sosHosts counts the packed sosreports of each host. One that is alone shares no log, and need not keep its turn.
	sosHosts map[string]int

	mu sync.Mutex
	// turns has a channel for each entry that is about to claim, by its place in order. It is closed when it may.
	turns  map[int]chan struct{}
	copies map[uint64]*copies
	// journals is for the journals on disk, if there are several. lastJournal is closed when it is free.
	journals    *overlap
	lastJournal chan struct{}
}

func newDiagnosis(entries []*source.Entry, opts *Options) *diagnosis {
	d := &diagnosis{opts: opts, entries: entries, inputs: make([][]*input, len(entries)), sosHosts: map[string]int{}, copies: map[uint64]*copies{}}
	var late []int
	for i, e := range entries {
		if e.Archive() || e.Pipe() {
			late = append(late, i)
			d.sosHosts[e.SosHost()]++
		} else {
			d.order = append(d.order, i)
		}
	}
	d.order, d.turns, d.journals = append(d.order, late...), map[int]chan struct{}{}, sharedOverlap(entries)
	close(d.turn(0))
	return d
}

// turn returns the channel for a place in order. It is asked for twice: to be closed, and to be waited for.
func (d *diagnosis) turn(place int) chan struct{} {
	d.mu.Lock()
	defer d.mu.Unlock()
	c, ok := d.turns[place]
	if ok {
		delete(d.turns, place)
	} else {
		c = make(chan struct{})
		d.turns[place] = c
	}
	return c
}

// sharedOverlap returns an overlap for the journals on disk, or nil unless there are several.
func sharedOverlap(entries []*source.Entry) *overlap {
	first := ""
	for _, e := range entries {
		if e.Journal && first == "" {
			first = e.Key
		} else if e.Journal && e.Key != first {
			return &overlap{}
		}
	}
	return nil
}

func (d *diagnosis) readEntry(e *engine, place int) error {
	i, turn := d.order[place], d.turn(place)
	entry := d.entries[i]
	d.entries[i] = nil
	endTurn := sync.OnceFunc(func() {
		if e.wait(turn) == nil {
			close(d.turn(place + 1))
		}
	})
	defer endTurn()
	if host := entry.SosHost(); host != "" && d.sosHosts[host] == 1 {
		endTurn()
	}
	members := &overlap{}
	walk := func(visit func(*source.Log) error) error { return entry.Walk(e.ctx, visit) }
	err := d.opener.walk(entry, walk, func(log *source.Log) error {
		in := newInput(log)
		if d.inputs[i] = append(d.inputs[i], in); !in.opened {
			return nil
		}
		if log.Outside(e.ctx, d.opts.Since, d.opts.Until) {
			in.Note = outsideNote
			return nil
		}
		if err := e.wait(turn); err != nil {
			return err
		}
		f, done := newFeed(log), make(chan struct{})
		if log.Journal && log.Member {
			f.overlap = members
		} else if log.Journal {
			f.overlap = d.journals
		}
		earlier, waits := d.claim(log, f.overlap != nil && !log.Member, done)
		defer d.finish(earlier, done)
		if !log.Member {
			endTurn()
		}
		for _, other := range waits {
			if err := e.wait(other); err != nil {
				return err
			}
		}
		earlier.read(e, entry, log, f, in)
		return nil
	})
	if len(d.inputs[i]) == 0 {
		d.inputs[i] = append(d.inputs[i], noLogs(entry))
	}
	return err
}

// claim queues a log behind those that begin alike, and behind the journals on disk. It returns what to wait for.
func (d *diagnosis) claim(log *source.Log, journal bool, done chan struct{}) (*copies, []chan struct{}) {
	line, _, _ := bytes.Cut(log.Head, []byte{'\n'})
	key := xxhash.Sum64(line)
	if !log.Dated { // without times, two nodes may well write the same text
		o := &log.Origin
		key ^= xxhash.Sum64String(o.Host + "/" + o.Namespace + "/" + o.Pod + "/" + o.Container + "/" + log.Stem)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	var waits []chan struct{}
	c := d.copies[key]
	if c == nil {
		c = &copies{}
		d.copies[key] = c
	} else if c.last != nil {
		waits = append(waits, c.last)
	}
	c.last = done
	if journal {
		if d.lastJournal != nil {
			waits = append(waits, d.lastJournal)
		}
		d.lastJournal = done
	}
	return c, waits
}

// finish lets the logs that wait behind a claim go on.
func (d *diagnosis) finish(c *copies, done chan struct{}) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if close(done); c.last == done {
		c.last = nil
	}
}
