package web

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/pipeline"
)

// maxIdle is how many uploads' stores stay open while no request reads them.
const maxIdle = 3

// library keeps stores open between requests, each with its report. The server's own has the key "".
type library struct {
	mu   sync.Mutex
	open map[string]*logs
}

// logs is one store. readers, used and dropped are guarded by the library's lock, and the rest by mu.
type logs struct {
	readers int
	used    time.Time
	dropped chan struct{}

	mu    sync.Mutex
	store *index.Store
	// report was loaded when the store's own was saved. It is not loaded again before settled.
	report, saved *incident.Report
	damage        error
	settled       time.Time
}

// borrow returns the logs of a key, which may have yet to be opened. The caller gives them back.
func (l *library) borrow(key string) *logs {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.open[key] == nil {
		l.open[key] = &logs{}
	}
	l.open[key].readers++
	return l.open[key]
}

func (l *library) giveBack(g *logs) {
	l.mu.Lock()
	defer l.mu.Unlock()
	g.used = time.Now()
	if g.readers--; g.readers == 0 && g.dropped != nil {
		g.close()
	}
	oldest, idle := "", 0
	for key, other := range l.open {
		if key != "" && other.readers == 0 {
			if idle++; oldest == "" || other.used.Before(l.open[oldest].used) {
				oldest = key
			}
		}
	}
	if idle > maxIdle {
		l.forget(oldest)
	}
}

// drop closes a store, after waiting for the requests that are reading it.
func (l *library) drop(key string) {
	l.mu.Lock()
	g := l.forget(key)
	l.mu.Unlock()
	if g != nil {
		<-g.dropped
	}
}

func (l *library) dropAll() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for key := range l.open {
		l.forget(key)
	}
}

// forget has a store closed as soon as it has no reader. The caller holds the lock.
func (l *library) forget(key string) *logs {
	g := l.open[key]
	if g != nil {
		delete(l.open, key)
		if g.dropped = make(chan struct{}); g.readers == 0 {
			g.close()
		}
	}
	return g
}

func (g *logs) close() {
	if g.store != nil {
		_ = g.store.Close() // nothing was written to it
	}
	close(g.dropped)
}

// opened returns the store, which it opens on first use.
func (g *logs) opened(open func() (*index.Store, error)) (store *index.Store, err error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if g.store == nil {
		g.store, err = open()
	}
	return g.store, err
}

// load returns the store's report as it is now. One that must be derived, because the store was written with
// other signatures, is kept for ten times as long as that took. An index.ErrDamaged comes with a report.
func (g *logs) load(ctx context.Context, options pipeline.Options) (*incident.Report, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	saved, stamp, err := g.store.Report(ctx)
	if err != nil {
		return nil, err
	}
	current := stamp.Signatures == options.DB.Fingerprint()
	if g.report != nil && (saved == g.saved || !current && time.Now().Before(g.settled)) {
		return g.report, g.damage
	}
	began := time.Now()
	options.StuckAfter = 0 // whoever wrote the store chose that
	report, err := pipeline.Load(ctx, g.store, options)
	if err != nil && !errors.Is(err, index.ErrDamaged) || report == nil {
		return nil, err
	}
	// Whoever reads a page did not see the run that saved the report, so its problems stay.
	described := *report
	described.Inputs = saved.Inputs
	g.report, g.saved, g.damage, g.settled = &described, saved, err, time.Now().Add(10*time.Since(began))
	return g.report, g.damage
}
