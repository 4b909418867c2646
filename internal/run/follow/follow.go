// Package follow is the sidecar: it stores live logs as they grow, keeps the store's report current, and raises alerts.
//
// One goroutine does it all, a step at a time: read and commit, give the store's new events to the correlator, derive
// the incidents, alert, save. A step that fails is repeated, and nothing later in it runs before it has succeeded.
package follow

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/webhook"
	"github.com/loglens/loglens/internal/run/pipeline"
	"github.com/loglens/loglens/signatures"
)

const (
	// Files are looked at every pollEvery without a notice, and read every rescanEvery without a change.
	pollEvery   = 500 * time.Millisecond
	rescanEvery = 10 * time.Second
	// readGap gathers the writes of a busy log into one commit.
	// A commit to a shared store costs its server far more, so there the gap is sharedReadGap.
	readGap, sharedReadGap = 200 * time.Millisecond, time.Second
	// retryAfter is the pause after a failed step.
	retryAfter = 2 * time.Second
	// portion is the most bytes of events that the correlator gets before it may forget.
	portion = 4 << 20
)

// Options say what to follow and whom to tell.
type Options struct {
	Paths []string
	// Reading's Now is the wall clock.
	Reading pipeline.Options
	// StateDir is a local directory for what has been announced, and for the webhooks' queues.
	StateDir  string
	Receivers []webhook.Receiver
	Site      webhook.Site
	// Retain and MaxSize bound the store. Zero is no bound.
	Retain  time.Duration
	MaxSize int64

	// Print gets each alert. Say gets a sentence for the operator, from any goroutine.
	Print func(*incident.Incident)
	Say   func(format string, args ...any)
	// PrintAlike, if set, takes the place of Print for a machine whose alert is like one just printed for its cluster.
	PrintAlike func(*incident.Incident)
	// Unprinted, if set, tells how many bytes that Print took have not been read yet.
	Unprinted func() int64
}

// Follower follows logs into one store.
type Follower struct {
	Options
	store   *index.Store
	shared  bool
	lock    *flock.Flock
	reader  *pipeline.Reader
	alerts  alerter
	metrics *metrics
	portion int

	// incidents is nil until the saved report has been taken up. cursor is how far its correlator has been fed.
	incidents *incidentSet
	cursor    index.Cursor
	clock     *clock
	// read is the last Read that succeeded, and earlier the saved report's inputs at the start.
	read    pipeline.Stats
	earlier *incident.Report
	// unfed: events are waiting. unevaluated: the incidents are behind the correlator. begun: a step is done.
	unfed, unevaluated, begun bool
	history                   history
	pace                      pace
	saver                     saver
	warner                    warner
	onCall                    onCall
}

// New returns a Follower that writes to store. The caller closes it, and then the store.
func New(store *index.Store, o Options) (*Follower, error) {
	if o.Reading.Now == nil {
		o.Reading.Now = time.Now
	}
	if err := os.MkdirAll(o.StateDir, 0o700); err != nil {
		return nil, err
	}
	f := &Follower{
		Options: o, store: store, shared: strings.Contains(store.Location(), "://"), portion: portion,
		lock: flock.New(filepath.Join(o.StateDir, "lock")),
		alerts: alerter{
			path:  filepath.Join(o.StateDir, "alerts.json"),
			print: o.Print, printAlike: o.PrintAlike, alike: toldAlike{},
		},
	}
	f.alerts.claim, f.alerts.settler.shared = f.claim, f.shared
	locked, err := f.lock.TryLock()
	if err == nil && !locked {
		err = fmt.Errorf("another `loglens follow` is using %s", o.StateDir)
	}
	if err == nil {
		f.alerts.outbox, err = webhook.Open(filepath.Join(o.StateDir, "webhooks"), o.Receivers, o.Say)
	}
	if err == nil {
		err = f.alerts.load()
	}
	if err != nil {
		_ = f.alerts.mark.Close() // nothing was written, if it was opened at all
		return nil, errors.Join(err, f.lock.Close())
	}
	f.alerts.outbox.Site = o.Site
	f.reader, f.metrics = pipeline.NewReader(store, o.Reading), newMetrics(f.alerts.outbox, o.Unprinted)
	f.history.all, f.warner.say = f.alerts.first, o.Say
	return f, nil
}

// claim reports whether an alert is this follower's to send. A directory has no other.
func (f *Follower) claim(ctx context.Context, key string) (bool, error) {
	if !f.shared {
		return true, nil
	}
	return f.store.Claim(ctx, key)
}

// Close releases the files and the state directory.
func (f *Follower) Close() error {
	f.reader.Close()
	return errors.Join(f.alerts.mark.Close(), f.lock.Close())
}

// Run follows until ctx ends. Each database from reload takes the place of the one in force.
// It never gives up: what goes wrong is said once, and tried again.
func (f *Follower) Run(ctx context.Context, reload <-chan *signatures.DB) {
	var senders sync.WaitGroup
	defer senders.Wait()
	senders.Go(func() { f.alerts.outbox.Run(ctx) })
	w := newWatcher(f.Paths, f.Say)
	defer w.close()
	poll := time.NewTicker(pollEvery)
	defer poll.Stop()

	gap := readGap
	if f.shared {
		gap = sharedReadGap
	}
	var lastRead time.Time
	for changed := true; ctx.Err() == nil; {
		began := time.Now()
		heldIsDue := !f.read.Due.IsZero() && !f.Reading.Now().Before(f.read.Due)
		read := changed || heldIsDue || began.Sub(lastRead) >= rescanEvery
		err := f.step(ctx, read)
		if ctx.Err() != nil {
			break
		}
		f.warner.note(err)
		f.alerts.settler.stepped(err, time.Since(began), f.Reading.Now())
		f.metrics.stepped(err, f.Reading.Now())
		if changed = err != nil; changed {
			sleep(ctx, retryAfter)
		} else if read {
			lastRead = began
			w.watch(f.read.Files)
			sleep(ctx, gap-time.Since(began))
		}
		var due <-chan time.Time
		if !f.read.Due.IsZero() {
			due = time.After(f.read.Due.Sub(f.Reading.Now()))
		}
		select {
		case <-w.noticed:
			changed = true
		case <-poll.C:
			changed = w.poll() || changed
		case db := <-reload:
			f.setSignatures(db)
		case <-due:
		case <-ctx.Done():
		}
	}
	f.finish(context.WithoutCancel(ctx))
}

// finish saves what the last step had put off.
func (f *Follower) finish(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	if f.incidents != nil && f.begun && !f.unevaluated && len(f.alerts.Pending) == 0 {
		f.warner.note(f.save(ctx))
	}
}

func (f *Follower) setSignatures(db *signatures.DB) {
	if db.Fingerprint() == f.Reading.DB.Fingerprint() {
		f.Say("the signatures have not changed")
		return
	}
	f.Reading.DB, f.incidents = db, nil
	f.reader.SetSignatures(db)
}

func sleep(ctx context.Context, d time.Duration) {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
}
