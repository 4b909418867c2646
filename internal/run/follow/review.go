package follow

import (
	"slices"
	"time"

	"github.com/loglens/loglens/incident"
)

// withdrawn is the state of an incident that another has replaced.
const withdrawn = "withdrawn"

// review is one comparison of the incidents with what was last made of them. It makes alerts of the differences.
type review struct {
	*alerter
	set *incidentSet
	// now is by the logs' clock.
	now, wall time.Time
	// past is set if all the new lines are history, and so every change that they make.
	past bool
	// history reports whether an incident is too old to be news when it is first seen.
	history func(*incident.Incident) bool
	changed bool
}

// run reports whether any incident has changed its state.
func (r *review) run() bool {
	current := r.set.current()
	seen := make(map[string]bool, len(current))
	r.followFormerIDs(current)
	r.alike.expire(r.wall)
	for _, i := range current {
		seen[i.ID] = true
		r.present(i)
	}
	var absent []string
	for id := range r.Known {
		if !seen[id] && r.set.frozen[id] == nil {
			absent = append(absent, id)
		}
	}
	slices.Sort(absent)
	others := r.unfinished(current)
	for _, id := range absent {
		r.absent(id, others)
	}
	clear(r.set.changed)
	r.settler.reviewed()
	return r.changed
}

// present looks at an incident that is in the report. One that is already resolved when first seen makes no alert.
func (r *review) present(i *incident.Incident) {
	old := r.Known[i.ID]
	if old == nil {
		old = &known{}
	}
	if r.triaged(i, old) {
		return
	}
	next := known{State: state(i), Round: old.Round, Since: r.now}
	if next.State == old.State {
		return
	}
	if i.Unresolved() {
		if next.Firing = summary(i); old.State != "" && old.Firing == nil {
			next.Round++
		}
	}
	r.post(i.ID, next, old.Firing, new(*i))
}

// absent looks at an incident that has left the report.
func (r *review) absent(id string, others subjects) {
	k := r.Known[id]
	if r.past || k.Firing == nil || k.Firing.Time().Before(r.set.horizon) {
		// In the past, it only looked stuck while its last line was held back.
		if r.past || r.now.Sub(k.Since).Abs() > day {
			delete(r.Known, id)
			r.dirty = true
		}
		return
	}
	switch moving, replaced := others.of(k.Firing); {
	case moving || r.now.Before(k.Since.Add(-time.Minute)):
		// It moves again, or the logs' clock was set back: the outcome is still to come.
	case replaced:
		r.post(id, known{State: withdrawn, Round: k.Round, Since: r.now}, k.Firing, nil)
	default:
		// A stuck operation that succeeds after all leaves no incident behind.
		over := *k.Firing
		over.Status = incident.Recovered
		r.post(id, known{State: state(&over), Round: k.Round, Since: r.now}, k.Firing, &over)
	}
}

// post notes an incident's next state, and makes an alert of it unless it is history.
func (r *review) post(id string, next known, previous, news *incident.Incident) {
	silent := r.past || r.Known[id] == nil && r.history(news)
	if !silent && r.set.frozen[id] == nil && r.settler.holds(id, r.wall) {
		return
	}
	if !silent && (previous != nil || next.Firing != nil) {
		if old := r.Known[id]; old != nil && old.Round == next.Round {
			next.Told = old.Told
		}
		if next.Announced = r.wall; slices.Contains(next.Told, next.State) {
			r.end(previous, r.wall)
		} else {
			next.Told = append(next.Told, next.State)
			r.enqueue(id+"/"+next.State, next.Round, r.wall, previous, news)
		}
	}
	r.Known[id], r.dirty, r.changed = &next, true, true
}

// followFormerIDs moves what is known of an incident under an earlier release's ID to the one that it has now.
func (a *alerter) followFormerIDs(current []*incident.Incident) {
	for _, i := range current {
		for _, former := range i.FormerIDs {
			k := a.Known[former]
			// Several incidents may have shared that ID.
			if k != nil && a.Known[i.ID] == nil && (k.Firing == nil || k.Firing.Subject.Name == i.Subject.Name) {
				delete(a.Known, former)
				a.Known[i.ID], a.dirty = k, true
			}
		}
	}
}

// subjects holds, by kind and name, the operations that are under way and the incidents that are not resolved.
type subjects map[[2]string][]unfinished

type unfinished struct {
	subject *incident.Subject
	// failure is nil for an operation that is under way.
	failure *incident.Incident
}

func (r *review) unfinished(current []*incident.Incident) subjects {
	all := subjects{}
	add := func(s *incident.Subject, failure *incident.Incident) {
		key := [2]string{s.Kind, s.Name}
		all[key] = append(all[key], unfinished{s, failure})
	}
	for n := range r.set.live.Open {
		add(&r.set.live.Open[n].Subject, nil)
	}
	for _, i := range current {
		if i.Unresolved() {
			add(&i.Subject, i)
		}
	}
	return all
}

// of reports whether an incident's own subject, and no namesake, is under way, and whether it has a later incident.
func (all subjects) of(i *incident.Incident) (moving, replaced bool) {
	differ := func(a, b string) bool { return a != "" && b != "" && a != b }
	s := &i.Subject
	for _, other := range all[[2]string{s.Kind, s.Name}] {
		sameID := s.ID != "" && s.ID == other.subject.ID
		switch {
		case !sameID && (differ(s.ID, other.subject.ID) || differ(s.Project, other.subject.Project)):
		case other.failure == nil:
			moving = true
		case i.Started == nil || !other.failure.Time().Before(*i.Started):
			replaced = true
		}
	}
	return moving, replaced
}

// summary returns as much of an incident as it takes to say that it is over.
func summary(i *incident.Incident) *incident.Incident {
	f := &i.Finding
	return detach(&incident.Incident{
		ID: i.ID, Subject: i.Subject, Cluster: i.Cluster, Status: i.Status, Verdict: i.Verdict, Action: i.Action,
		Started: i.Started, Ended: i.Ended, Impact: i.Impact,
		Finding: incident.Finding{Signature: f.Signature, Category: f.Category, Title: f.Title, Resource: f.Resource},
	})
}
