package pipeline

import (
	"cmp"
	"context"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/signatures"
)

// commitEvery bounds, in bytes of log, what a kill makes the next run read again.
const commitEvery = 128 << 20

// Reader stores what is new in a set of logs, each line once, however they are rotated and whenever it is killed.
//
// A log is known by its host, directory and name without the rotation suffix. Its generations are told apart by the
// hash of the bytes before the saved offset, so a copy, a rename and a compressed file all continue where the original
// was left. What follows from that:
//
//   - Lines written between logrotate's copy and its truncate are lost, unless a Read saw them in that moment.
//   - A file that is deleted or truncated without a copy loses what no Read has seen. Between live Reads a file is kept
//     open, so deleting it loses nothing.
//   - A new generation that repeats a known one byte for byte is taken for it.
//
// A Reader is not for concurrent use.
type Reader struct {
	store   store
	opts    Options
	workers []worker
	// machine tells this machine's paths from those of others that write to the same server.
	machine string
	// started is set once a Read has succeeded, and uncommitted while the store may hold more than it has committed.
	started, uncommitted bool
	// midway, if set, is called after each commit but the last of a Read, while the workers go on.
	midway func()
	// open counts the files that are kept open.
	open atomic.Int32

	mu   sync.Mutex
	logs map[string]*logState
	// using keeps the producers' calls to the store apart from the sink's.
	using sync.Mutex
}

// store is the part of index.Store that a Reader uses.
type store interface {
	NewBatch() *index.Batch
	Append(context.Context, *index.Batch) error
	Commit(context.Context) error
	Positions(ctx context.Context, log string) ([]index.Position, error)
	Search(context.Context, index.Search, func(index.Hit) error) error
	DropPosition(log, generation string)
}

// Stats is the outcome of one Read.
type Stats struct {
	// Lines and Bytes are what this Read committed.
	Lines, Bytes int64
	// Rotations counts the new generations of logs that were known.
	Rotations int
	// Lag is how many bytes were seen and are not stored: held back, or dropped by a failed write.
	Lag int64
	// Due is when held-back text will be let go by another Read, even if no file changes. It is zero if there is none.
	Due time.Time
	// Files are the paths that can still grow.
	Files []string
	// Inputs describe every file, with the counts of all that is stored of it. One that cannot be read has a Problem
	// in each Read, and is tried again.
	Inputs  []incident.Input
	Missing []incident.Missing

	nothing error
}

// NewReader returns a Reader that writes to s. Call Refresh first, so that the stored events match opts.DB.
func NewReader(s *index.Store, opts Options) *Reader {
	if opts.Now == nil {
		opts.Now = time.Now
	}
	r := &Reader{store: s, opts: opts, workers: make([]worker, opts.jobs()), logs: map[string]*logState{}}
	if strings.Contains(s.Location(), "://") {
		name, _ := os.Hostname() // without one, all such machines share their positions
		r.machine = cmp.Or(opts.Host, name)
	}
	return r
}

// SetSignatures changes the database that later Reads derive events with.
func (r *Reader) SetSignatures(db *signatures.DB) {
	r.opts.DB = db
	clear(r.workers)
}

// Close closes the files that live Reads have kept open. What is held back is read by the next Reader.
func (r *Reader) Close() {
	for _, l := range r.logs {
		for _, f := range l.files {
			r.closeFile(f)
		}
	}
}

// Read lists paths, stores what is new in them and commits. Its events are then to be had from Store.Events.
// Give it all the paths each time: a log that is left out counts as deleted.
//
// With live set, the files are taken to be still written. The last record of each is held back until the next begins
// or the file has been quiet for half a second: call Read again at Stats.Due. A file that has not changed costs one
// stat, and one that has grown costs its new bytes and a check of about a kilobyte.
//
// An error is the store's or ctx's. Nothing is lost by it: the next Read goes on from the last commit.
func (r *Reader) Read(ctx context.Context, paths []string, live bool) (Stats, error) {
	p := &pass{Reader: r, live: live, now: r.opts.Now(), fromEnd: r.opts.FromEnd && !r.started}
	var err error
	if p.listing, err = list(ctx, paths, &r.opts, true, r.opts.FindPastes && !live); err != nil {
		return Stats{}, err
	}
	if err := p.reunite(ctx); err != nil {
		return Stats{}, err
	}
	p.plan()
	err = run(ctx, r.opts.DB, r.workers, p.producers, func(j *job) error { return p.append(ctx, j) })
	if err == nil {
		p.forget()
		err = p.commit(ctx)
	}
	if err != nil {
		r.reset()
		p.stats.Lag, p.stats.Rotations = p.unstored.Load()-p.stats.Bytes, 0
		return p.stats, err
	}
	r.started = true
	p.progress.finish()
	p.summarise()
	return p.stats, nil
}

// reset forgets all that was not committed, but keeps the files open.
func (r *Reader) reset() {
	for _, l := range r.logs {
		l.loaded, l.generations, l.inherited = false, nil, nil
		for _, f := range l.files {
			*f = fileState{entry: f.entry, info: f.info, changed: f.changed, file: f.file, input: f.input}
		}
	}
}
