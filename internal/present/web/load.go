package web

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/run/pipeline"
)

// A page waits loadBudget for the store's newest report, and then makes do with one that is at most maxAge old.
const (
	loadBudget = 100 * time.Millisecond
	maxAge     = time.Minute
)

// loaded is a report, and what it was loaded from. It does not change.
type loaded struct {
	report, saved *incident.Report
	damage        error
	// checked is when it was last held to be the newest. One that was derived is not derived again before settled.
	checked, settled time.Time
}

// load returns the store's report as it is now. One that may have to be derived, because the store is shared or was
// written with other signatures, is kept for ten times as long as that took. An index.ErrDamaged comes with a report.
func (g *logs) load(ctx context.Context, options pipeline.Options) (*incident.Report, error) {
	g.loading.Lock()
	defer g.loading.Unlock()
	saved, stamp, err := g.store.Report(ctx)
	if err != nil {
		return nil, err
	}
	now := time.Now()
	shared := strings.Contains(g.store.Location(), "://") // other writers add events to it, and may save no report
	derived := shared || stamp.Signatures != options.DB.Fingerprint()
	if last := g.last.Load(); last != nil && (saved == last.saved && !shared || derived && now.Before(last.settled)) {
		still := *last
		still.checked = now
		g.last.Store(&still)
		return last.report, last.damage
	}
	options.StuckAfter = 0 // whoever wrote the store chose that
	report, err := pipeline.Load(ctx, g.store, options)
	if err != nil && !errors.Is(err, index.ErrDamaged) || report == nil {
		return nil, err
	}
	// Whoever reads a page did not see the run that saved the report, so its problems stay.
	described := *report
	if !shared {
		described.Inputs = saved.Inputs
	}
	settled := time.Now().Add(10 * time.Since(now))
	g.last.Store(&loaded{report: &described, saved: saved, damage: err, checked: now, settled: settled})
	return &described, err
}

// recent returns the newest report of the server's store that can be had within loadBudget, or nil if that is
// too old. A follower may replace a large report faster than it can be loaded.
func (s *Server) recent(own *logs) *loaded {
	if last := own.last.Load(); last == nil || time.Since(last.checked) > maxAge {
		return nil
	}
	if own.refreshing.CompareAndSwap(false, true) {
		done := make(chan struct{})
		s.background.Go(func() {
			defer close(done)
			defer own.refreshing.Store(false)
			_, _ = own.load(s.life, s.config.Pipeline) // a lasting failure shows once the last report is too old
		})
		select {
		case <-done:
		case <-time.After(loadBudget):
		}
	}
	return own.last.Load()
}

// warm loads the store's incidents and their index, so that the first visitor need not wait for that.
// Whatever fails here fails again, and is reported, when a request needs it.
func (s *Server) warm() {
	own := s.openStores.borrow("")
	defer s.openStores.giveBack(own)
	store, err := own.opened(func() (*index.Store, error) { return s.config.OpenStore(s.life) })
	if err != nil {
		return
	}
	if report, _ := own.load(s.life, s.config.Pipeline); report != nil && len(report.Incidents) > 0 {
		_, _ = store.FindIncidents(s.life, report, report.Incidents[0].ID)
	}
}
