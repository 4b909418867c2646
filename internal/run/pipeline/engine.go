package pipeline

import (
	"context"
	"iter"
	"slices"
	"sync"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/read/source"
	"github.com/loglens/loglens/parser"
	"github.com/loglens/loglens/signatures"
)

// job is one chunk on its way through a worker to the sink.
type job struct {
	chunk
	origin *parser.Origin
	// repeated marks the lines that another journal, and another sosreport, has given already. Each may be nil.
	repeated [2][]bool
	// before is the log's tally up to this chunk, and tally will be the one that includes it.
	before, tally *tally
	// batch, if set, gets the records and then the results.
	batch *batch

	events incident.Events
	lines  int
}

// isRepeat reports whether another file has given every line of a record.
func (j *job) isRepeat(r *parser.Record) bool {
	for _, marks := range &j.repeated {
		if marks == nil {
			continue
		}
		if marks = marks[min(r.Line-j.line, len(marks)):]; !slices.Contains(marks[:min(r.Lines, len(marks))], false) {
			return true
		}
	}
	return false
}

// worker parses chunks. It keeps its buffers from one to the next.
type worker struct {
	parser    *parser.Parser
	extractor *incident.Extractor
}

// spareEvents carries the memory of events from a sink that does not keep them back to the workers.
var spareEvents = sync.Pool{New: func() any { return new(incident.Events) }}

func (w *worker) do(j *job, db *signatures.DB) {
	if w.parser == nil {
		w.parser, w.extractor = parser.New(j.origin), incident.NewExtractor(db)
	}
	w.parser.Reset(j.origin)
	w.parser.After(j.before.latest)
	emit := func(r *parser.Record) {
		j.tally.count(r)
		if j.isRepeat(r) {
			return
		}
		w.extractor.Add(r)
		if j.batch != nil {
			j.batch.Add(r)
		}
	}
	wants := w.extractor.Wants
	if j.batch != nil { // a store keeps every record
		wants = nil
	}
	w.parser.Pick(j.b, j.line, wants, emit)
	j.events, j.lines = w.extractor.FlushInto(*spareEvents.Get().(*incident.Events)), j.tally.Lines
	j.release()
	if j.batch != nil {
		j.batch.Seal(nil, j.batch.position) // compresses, so that the sink need not
	}
	j.tally.parsing.latest.Store(j.tally.Last.Unix())
	close(j.tally.parsing.done)
}

// finish does what needs the log's earlier chunks. It is left to the sink, so that no worker need wait.
func (j *job) finish() error {
	<-j.tally.parsing.done
	j.tally.follow(j.before)
	if j.tally.parsing.latest.Store(j.tally.Last.Unix()); j.batch == nil {
		return nil
	}
	return j.batch.seal(j.events, *j.tally)
}

// sinkLag is how many finished jobs may wait for the sink, so that the workers go on while it syncs or correlates.
// Their text has been released by then.
const sinkLag = 192

// engine joins producers, workers and a sink for one run.
type engine struct {
	ctx         context.Context
	work, order chan *job
}

// producer reads some logs, and submits their chunks.
type producer = func(*engine) error

type producers = iter.Seq[producer]

// run starts the producers in order, as many at once as there are workers, and calls sink for each job in the order of
// submission. It returns the first error, once every goroutine has ended.
func run(ctx context.Context, db *signatures.DB, workers []worker, all producers, sink func(*job) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	check := func(err error) {
		if err != nil {
			cancel(err)
		}
	}
	e := &engine{ctx: ctx, work: make(chan *job, 2*len(workers)), order: make(chan *job, 4*len(workers)+sinkLag)}
	var producing, working sync.WaitGroup
	queue := make(chan producer, len(workers))
	for i := range workers {
		working.Go(func() {
			for j := range e.work {
				workers[i].do(j, db)
			}
		})
		producing.Go(func() {
			for produce := range queue {
				if ctx.Err() == nil {
					check(produce(e))
				}
			}
		})
	}
	go func() {
		for produce := range all {
			queue <- produce
		}
		close(queue)
		producing.Wait()
		close(e.work)
		close(e.order)
	}()
	for j := range e.order {
		if check(j.finish()); ctx.Err() == nil {
			check(sink(j))
		}
	}
	working.Wait()
	return context.Cause(ctx)
}

// submit queues a job, and moves the log's tally past it.
func (e *engine) submit(j *job, total **tally) {
	j.before, j.tally = *total, &tally{Shortened: j.shortened, parsing: &parsing{done: make(chan struct{})}}
	*total = j.tally
	e.order <- j
	e.work <- j
}

// wait returns once all the channels that are not nil are closed, or the run has been cancelled.
func (e *engine) wait(all ...chan struct{}) error {
	for _, done := range all {
		if done != nil {
			select {
			case <-done:
			case <-e.ctx.Done():
			}
		}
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
	// tails is set for a log that other sosreports may have a part of.
	tails *overlap
	// newBatch, if set, is called for each chunk while the cursor stands at its end.
	newBatch func(start int64) *batch
}

// newFeed prepares a log for cutting. It must be called before the log's Text is read; the caller sets the rest.
// A journal is compared with the others on disk, or with the others in its archive.
func newFeed(log *source.Log, onDisk, inArchive *overlap) *feed {
	origin := log.Origin
	f := &feed{origin: &origin, key: log.Key, chunker: newChunker(log)}
	if log.Journal && log.Member {
		f.overlap = inArchive
	} else if log.Journal {
		f.overlap = onDisk
	}
	return f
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
		j.repeated = [2][]bool{f.overlap.mark(f.key, part.b), f.tails.mark(f.origin.File, part.b)}
		if f.newBatch != nil {
			j.batch = f.newBatch(part.start)
		}
		e.submit(j, f.tally)
	}
	return f.close()
}
