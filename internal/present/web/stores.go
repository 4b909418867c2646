package web

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/loglens/loglens/index"
)

// maxIdle is how many uploads' stores stay open while no request reads them.
const maxIdle = 3

// openStores keeps stores open between requests, each with its report. The server's own has the key "".
type openStores struct {
	mu   sync.Mutex
	open map[string]*logs
}

// logs is one store.
type logs struct {
	// The lock of openStores guards these three.
	readers int
	used    time.Time
	dropped chan struct{}

	opening sync.Mutex
	store   *index.Store

	loading sync.Mutex
	last    atomic.Pointer[loaded]
	// refreshing is set while a load runs in the background.
	refreshing atomic.Bool
}

// borrow returns the logs of a key, which may have yet to be opened. The caller gives them back.
func (l *openStores) borrow(key string) *logs {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.open[key] == nil {
		l.open[key] = &logs{}
	}
	l.open[key].readers++
	return l.open[key]
}

func (l *openStores) giveBack(g *logs) {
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
func (l *openStores) drop(key string) {
	l.mu.Lock()
	g := l.forget(key)
	l.mu.Unlock()
	if g != nil {
		<-g.dropped
	}
}

func (l *openStores) dropAll() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for key := range l.open {
		l.forget(key)
	}
}

// forget has a store closed as soon as it has no reader. The caller holds the lock.
func (l *openStores) forget(key string) *logs {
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
	g.opening.Lock()
	defer g.opening.Unlock()
	if g.store == nil {
		g.store, err = open()
	}
	return g.store, err
}
