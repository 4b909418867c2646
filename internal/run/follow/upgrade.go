package follow

import (
	"cmp"
	"context"
	"maps"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
)

// upgrade derives every incident again, frozen ones too, after another release has followed the store. It runs before
// any new line is read, and as of that release's last evaluation, so that no difference is news.
func (f *Follower) upgrade(ctx context.Context, saved *incident.Report, last checkpoint) error {
	set, wall := f.incidents, f.Reading.Now()
	var stored span
	err := f.feed(ctx, time.Time{}, func(_ string, first, last time.Time) { stored = stored.with(first, last) })
	if err != nil {
		return err
	}
	for _, i := range report.Redact(saved).Incidents {
		if trimmed := stored.first.IsZero() || i.Time().Before(stored.first); trimmed && set.frozen[i.ID] == nil {
			set.frozen[i.ID] = &i
		}
	}
	now := cmp.Or(last.Now, f.clock.now(wall))
	set.update(now)
	f.alerts.carryOver(set, now, wall)
	return f.alerts.write()
}

// carryOver takes the incidents from before now as announced. An alert whose incident the new logic does not give, or
// gives as resolved, is withdrawn.
func (a *alerter) carryOver(set *incidentSet, now, wall time.Time) {
	current := set.current()
	a.followFormerIDs(current)
	gone := maps.Clone(a.Known)
	maps.DeleteFunc(gone, func(id string, k *known) bool {
		return k.silenced() || set.frozen[id] != nil && !set.changed[id]
	})
	for _, k := range gone {
		k.State = withdrawn
	}
	for _, i := range current {
		if i.Unresolved() {
			delete(gone, i.ID)
		}
		k := a.Known[i.ID]
		if k == nil && i.Time().After(now) { // it was stored, and the follower was killed before it could tell
			continue
		}
		if k == nil {
			k = &known{Since: now}
		} else if k.silenced() {
			continue
		}
		if k.State, a.Known[i.ID] = state(i), k; k.Firing == nil && i.Unresolved() {
			k.Firing = summary(i)
		}
	}
	for id, k := range gone {
		if k.Firing != nil {
			a.enqueue(id+"/"+withdrawn, k.Round, wall, k.Firing, nil)
			k.Firing = nil
		}
	}
	a.Logic, a.dirty = incident.LogicVersion, true
}
