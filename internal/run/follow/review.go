package follow

import (
	"maps"
	"slices"
	"time"

	"github.com/loglens/loglens/incident"
)

// withdrawn is the state of an incident that another has replaced.
const withdrawn = "withdrawn"

type filter = func(*incident.Incident) bool

// review notes the incidents' changes, makes alerts of them, and reports whether there were any.
// An incident that is history, or already resolved, when it is first seen makes no alert.
// With past set, all the new lines are history, and so is every change that they make.
func (a *alerter) review(b *incidentSet, now, wall time.Time, past bool, history filter) (changed bool) {
	post := func(id string, k *known, previous, news *incident.Incident) {
		silent := past || a.Known[id] == nil && history(news)
		if !silent && b.frozen[id] == nil && a.settler.holds(id, wall) {
			return
		}
		a.Known[id], a.dirty, changed = k, true, true
		if !silent && (previous != nil || k.Firing != nil) {
			a.enqueue(id+"/"+k.State, k.Round, wall, previous, news)
		}
	}
	// busy holds the subjects that are under way, and unresolved those that have an incident that is not resolved.
	seen, busy, unresolved := map[string]bool{}, map[[2]string]bool{}, map[[2]string]bool{}
	for _, i := range b.current() {
		seen[i.ID] = true
		unresolved[subjectOf(i.Subject)] = unresolved[subjectOf(i.Subject)] || i.Unresolved()
		old := a.Known[i.ID]
		if old == nil {
			old = &known{}
		}
		if next := (known{State: state(i), Round: old.Round, Since: now}); next.State != old.State {
			if i.Unresolved() {
				if next.Firing = summary(i); old.State != "" && old.Firing == nil {
					next.Round = old.Round + 1
				}
			}
			post(i.ID, &next, old.Firing, new(*i))
		}
	}
	for _, o := range b.live.Open {
		busy[subjectOf(o.Subject)] = true
	}
	for _, id := range slices.Sorted(maps.Keys(a.Known)) {
		switch k := a.Known[id]; {
		case seen[id] || b.frozen[id] != nil:
		case past:
			// It only looked stuck while its last line was held back.
			delete(a.Known, id)
			a.dirty = true
		case k.Firing == nil || k.Firing.Time().Before(b.horizon):
			if now.Sub(k.Since).Abs() > day {
				delete(a.Known, id)
				a.dirty = true
			}
		case busy[subjectOf(k.Firing.Subject)] || now.Before(k.Since.Add(-time.Minute)):
			// It moves again, or the logs' clock was set back: the outcome is still to come.
		case unresolved[subjectOf(k.Firing.Subject)]:
			post(id, &known{State: withdrawn, Round: k.Round, Since: now}, k.Firing, nil)
		default:
			// A stuck operation that succeeds after all leaves no incident behind.
			over := *k.Firing
			over.Status = incident.Recovered
			post(id, &known{State: state(&over), Round: k.Round, Since: now}, k.Firing, &over)
		}
	}
	clear(b.changed)
	a.settler.reviewed()
	return changed
}

func subjectOf(s incident.Subject) [2]string { return [2]string{s.Kind, s.Name} }

// summary returns as much of an incident as it takes to say that it is over.
func summary(i *incident.Incident) *incident.Incident {
	f := &i.Finding
	return detach(&incident.Incident{
		ID: i.ID, Subject: i.Subject, Status: i.Status, Verdict: i.Verdict, Action: i.Action,
		Started: i.Started, Ended: i.Ended,
		Finding: incident.Finding{Signature: f.Signature, Category: f.Category, Title: f.Title, Resource: f.Resource},
	})
}
