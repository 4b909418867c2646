package follow

import (
	"context"
	"errors"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/run/triage"
)

// The triage is read before each evaluation, and otherwise every triageEvery. The store gets a beat every beatEvery.
const triageEvery, beatEvery = time.Second, 10 * time.Second

// onCall is what a follower has last exchanged with the people who use its store. Its times are the wall clock's.
type onCall struct {
	decisions      triage.Decisions
	loaded, beaten time.Time
}

// loadTriage reads the decisions if that is due, and has the incidents evaluated if they have changed.
// Decisions that cannot be read stop no alert: the last that could be stay in force.
func (f *Follower) loadTriage(ctx context.Context) error {
	c, wall := &f.onCall, f.Reading.Now()
	if wall.Sub(c.loaded).Abs() < triageEvery && !f.evaluationDue() && !f.alerts.settler.ripe(wall) {
		return nil
	}
	if live := f.incidents.live; live != nil {
		if err := c.decisions.Release(ctx, f.store, live.Incidents); ctx.Err() == nil {
			f.warner.once(err)
		}
	}
	decisions, err := triage.Load(ctx, f.store, wall)
	if errors.Is(err, index.ErrUnavailable) || ctx.Err() != nil {
		return err
	} else if c.loaded = wall; err != nil {
		f.warner.once(err)
		decisions = c.decisions.At(wall)
	}
	f.unevaluated = f.unevaluated || !decisions.Equal(c.decisions)
	c.decisions = decisions
	return nil
}

// beat tells the store's pages that a follower is at work.
func (f *Follower) beat(ctx context.Context) {
	if wall := f.Reading.Now(); wall.Sub(f.onCall.beaten).Abs() >= beatEvery {
		f.onCall.beaten = wall
		if err := f.store.Beat(ctx, wall); ctx.Err() == nil {
			f.warner.once(err)
		}
	}
}

// applyTriage gives each incident its triage. A frozen one is reviewed again if that changes what is known of it.
func (f *Follower) applyTriage() {
	set, decisions := f.incidents, f.onCall.decisions
	for _, i := range report.Pointers(set.live.Incidents) {
		i.Triage = decisions.Of(i)
	}
	for id, i := range set.frozen {
		i.Triage = decisions.Of(i)
		if k := f.alerts.Known[id]; k != nil && (k.silenced() || silenced(i)) && k.State != report.TriageState(i) {
			set.changed[id] = true
		}
	}
}

func silenced(i *incident.Incident) bool {
	return report.TriageState(i) == report.Muted || report.TriageState(i) == report.Closed
}

func (k *known) silenced() bool { return k.State == report.Muted || k.State == report.Closed }

// triaged deals with an incident whose triage decides its alert, and reports whether it was one.
// Muted and closed take the place of its state, so it alerts in a new round if it is unresolved when they end.
func (r *review) triaged(i *incident.Incident, old *known) bool {
	next := known{State: report.TriageState(i), Round: old.Round, Since: r.now}
	switch {
	case next.State == report.Acknowledged:
		return old.Firing != nil && i.Unresolved() && finding(old.Firing) == finding(i)
	case !silenced(i):
		return false
	case next.State == old.State:
	case next.State == report.Closed:
		r.post(i.ID, next, old.Firing, new(*i))
	case old.State == "" && (r.past || r.history(i)), old.State == state(i) && old.Announced.IsZero():
		return false // it is history, and the end of a mute does not make it news
	case old.Firing == nil:
		r.Known[i.ID], r.dirty, r.changed = &next, true, true
	default:
		r.post(i.ID, next, old.Firing, nil)
	}
	return true
}
