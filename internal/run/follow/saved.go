package follow

import (
	"context"
	"encoding/json"
	"reflect"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/run/pipeline"
)

// checkpoint is what a follower saves with the report, to take it up again.
type checkpoint struct {
	// Now is the time that the report was derived for.
	Now     time.Time         `json:"now"`
	Horizon time.Time         `json:"horizon"`
	Echoes  map[string]string `json:"echoes"`
	Clock   *clock            `json:"clock"`
}

// saver knows how far the saved report is behind.
type saver struct {
	// last is the live report that was last noted, and now its time.
	last *incident.Report
	now  time.Time
	// urgent is for a change of an incident's state, and stale for any other change.
	urgent, stale bool
	// at and cursor are those of the last save, and cost is how long it took.
	at     time.Time
	cursor index.Cursor
	cost   time.Duration
}

func (s *saver) note(live *incident.Report, now time.Time, urgent bool) {
	s.urgent, s.stale = s.urgent || urgent, s.stale || !reflect.DeepEqual(live, s.last)
	s.last, s.now = live, now
}

// saveIfDue saves an incident's new state at once, other changes within seconds, and mere line counts each minute.
func (f *Follower) saveIfDue(ctx context.Context) error {
	s := &f.saver
	since := f.Reading.Now().Sub(s.at).Abs()
	changed := s.urgent || s.stale && since >= max(time.Second, 50*s.cost)
	counted := s.cursor != f.cursor && since >= time.Minute
	if f.unevaluated || !changed && !counted {
		return nil
	}
	return f.save(ctx)
}

func (f *Follower) save(ctx context.Context) error {
	s, began := &f.saver, time.Now()
	set := f.incidents
	state, err := json.Marshal(checkpoint{Now: s.now, Horizon: set.horizon, Echoes: set.echoes, Clock: f.clock})
	if err != nil {
		return err
	}
	if f.shared { // the other writers' inputs stay listed
		saved, _, err := f.store.Report(ctx)
		if err != nil {
			return err
		}
		f.earlier = &incident.Report{Inputs: saved.Inputs, Missing: saved.Missing}
	}
	r, stamp := set.report(), pipeline.Stamp(f.Reading.DB, f.cursor)
	stamp.Follower = string(state)
	pipeline.Describe(r, f.read, f.earlier)
	if err := f.store.SaveReport(ctx, r, stamp); err != nil {
		return err
	}
	s.urgent, s.stale, s.at, s.cursor, s.cost = false, false, f.Reading.Now(), f.cursor, time.Since(began)
	return nil
}

// restore takes up the store's incidents. Those of a follower's saved report stay as they are, unless the events since
// its horizon still give them. Any other report is passed over, and the next feed derives everything.
func (f *Follower) restore(ctx context.Context) error {
	saved, stamp, err := f.store.Report(ctx)
	if err != nil {
		return err
	}
	db := f.Reading.DB
	outdated := pipeline.Outdated(stamp, db)
	if outdated {
		if stamp.Signatures != "" {
			f.Say("loglens or its signatures have changed: matching the stored records against %s",
				report.Count(len(db.All()), "signature"))
		}
		if err = pipeline.Extract(ctx, f.store, db); pipeline.Fatal(err) {
			return err
		}
		f.warner.once(err)
	}
	last := loadCheckpoint(stamp.Follower)
	set := newIncidentSet(db, f.Reading.StuckAfter, f.Reading.Deployment)
	f.incidents, f.cursor, f.clock, f.history.before = set, "", last.Clock, last.Horizon
	f.earlier = &incident.Report{Inputs: saved.Inputs, Missing: saved.Missing}
	f.unfed, f.unevaluated, f.saver.urgent = true, true, true
	resumed := !last.Horizon.IsZero()
	// The ledger has a version of its own, since another writer may have brought the store up to date.
	if f.alerts.Logic != incident.LogicVersion || resumed && stamp.Logic != incident.LogicVersion {
		return f.upgrade(ctx, saved, last)
	}
	if !resumed {
		return nil
	}
	set.horizon, set.echoes = last.Horizon, last.Echoes
	for _, i := range saved.Incidents {
		set.frozen[i.ID] = &i
	}
	if err := f.feed(ctx, last.Horizon, unheard); err != nil {
		return err
	}
	set.correlator.Forget(last.Horizon)
	r := set.derive(last.Now)
	// With the same events and signatures, a difference can only come from what was trimmed or forgotten.
	same, echoes := !outdated && !pipeline.HasEventsAfter(ctx, f.store, stamp.Cursor), map[string]string{}
	for _, i := range report.Pointers(r.Incidents) {
		old, echo := set.frozen[i.ID], set.echoes[i.ID]
		if same && (old == nil || state(old) != state(i)) || echo != "" && (outdated || echo == state(i)) {
			echoes[i.ID] = state(i)
		}
	}
	set.echoes = echoes
	set.adopt(r)
	return nil
}

// loadCheckpoint returns a follower's saved state, or that of a first start if there is none.
func loadCheckpoint(state string) checkpoint {
	c := checkpoint{Clock: newClock()}
	if json.Unmarshal([]byte(state), &c) != nil || c.Horizon.IsZero() || c.Clock == nil || c.Clock.Readings == nil {
		return checkpoint{Clock: newClock()}
	}
	return c
}
