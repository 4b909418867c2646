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
	listed, err := list(ctx, paths, &opts, false, true)
	if err != nil {
		return nil, err
	}
	correlator, workers := incident.NewCorrelator(opts.DB), make([]worker, opts.jobs())
	correlate := func(j *job) error {
		defer spareEvents.Put(new(j.events))
		return correlator.Add(j.events)
	}
	d := newDiagnosis(listed, &opts)
	err = run(ctx, opts.DB, workers, d.producers, func(j *job) error {
		listed.progress.show()
		return correlate(j)
	})
	if err != nil {
		return nil, err
	}
	listed.progress.finish()
	inputs := slices.Concat(d.inputs...)
	central := newCentral(&opts, nil)
	more, err := central.read(ctx, correlate)
	if err != nil {
		return nil, err
	}
	inputs = append(inputs, more...)
	report := correlator.Report(opts.reporting())
	report.Inputs, err = summarise(inputs)
	report.Missing = slices.Concat(missing(inputs), central.gaps, report.Missing)
	return report, err
}

// diagnosis is the producers' side of Diagnose.
//
// A log that is given twice counts once, and which copy is cited must not depend on timing. So entries take turns, in
// order, to claim their first line. Logs with the same first line are then read one after the other, and the later
// ones skip what an earlier one had. Archives have their turns last, since theirs last until their last member.
type diagnosis struct {
	*listing
	opts   *Options
	inputs [][]*input // by index of entry
	// sosHosts counts the packed sosreports of each host. One that is alone shares no log, and need not keep its turn.
	sosHosts map[string]int

	mu     sync.Mutex
	copies map[uint64]*copies
	// journals is for the journals on disk, if there are several. lastJournal is closed when it is free.
	journals    *overlap
	lastJournal chan struct{}
}

func newDiagnosis(listed *listing, opts *Options) *diagnosis {
	d := &diagnosis{listing: listed, opts: opts, sosHosts: map[string]int{}, copies: map[uint64]*copies{}}
	d.inputs, d.journals = make([][]*input, len(d.entries)), sharedOverlap(d.entries)
	for _, e := range d.entries {
		if isPacked(e) {
			d.sosHosts[e.SosHost()]++
		}
	}
	return d
}

func isPacked(e *source.Entry) bool { return e.Archive() || e.Pipe() }

// producers gives one for each entry, in the order of their turns.
func (d *diagnosis) producers(yield func(producer) bool) {
	var last chan struct{}
	for _, packed := range []bool{false, true} {
		for i, entry := range d.entries {
			if entry == nil || isPacked(entry) != packed {
				continue
			}
			turn, next := last, make(chan struct{})
			last, d.entries[i] = next, nil // so that it is freed once it is read
			if !yield(func(e *engine) error { return d.readEntry(e, entry, &d.inputs[i], turn, next) }) {
				return
			}
		}
	}
}

// sharedOverlap returns an overlap for the journals on disk, or nil unless there are several.
func sharedOverlap(entries []*source.Entry) *overlap {
	first := ""
	for _, e := range entries {
		if e.Journal && first == "" {
			first = e.Key
		} else if e.Journal && e.Key != first {
			return newJournalOverlap()
		}
	}
	return nil
}

// readEntry may claim once turn is closed, and closes next when it has.
func (d *diagnosis) readEntry(e *engine, entry *source.Entry, inputs *[]*input, turn, next chan struct{}) error {
	endTurn := sync.OnceFunc(func() {
		if e.wait(turn) == nil {
			close(next)
		}
	})
	defer endTurn()
	if host := entry.SosHost(); host != "" && d.sosHosts[host] == 1 {
		endTurn()
	}
	members := newJournalOverlap()
	walk := func(visit func(*source.Log) error) error { return entry.Walk(e.ctx, visit) }
	err := d.opener.walk(entry, walk, func(log *source.Log) error {
		in := newInput(log)
		if *inputs = append(*inputs, in); !in.opened {
			return nil
		}
		if log.Outside(e.ctx, d.opts.Since, d.opts.Until) {
			in.Note = outsideNote
			return nil
		}
		if err := e.wait(turn); err != nil {
			return err
		}
		f, done := newFeed(log, d.journals, members), make(chan struct{})
		earlier, waits := d.claim(log, f.overlap != nil && !log.Member, done)
		defer close(done)
		if !log.Member {
			endTurn()
		}
		if err := e.wait(waits...); err != nil {
			return err
		}
		earlier.read(e, entry, log, f, in)
		return nil
	})
	if len(*inputs) == 0 {
		*inputs = []*input{noLogs(entry)}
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
	var tails *overlap
	if d.repeatsAHost && inSosreport(log) {
		key, tails = xxhash.Sum64String(log.Key), newTailOverlap()
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	c := d.copies[key]
	if c == nil {
		c = &copies{tails: tails}
		d.copies[key] = c
	}
	waits := []chan struct{}{c.last}
	if c.last = done; journal {
		waits, d.lastJournal = append(waits, d.lastJournal), done
	}
	return c, waits
}
