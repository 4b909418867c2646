package kube

import (
	"slices"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
)

// waitDraft returns the draft of a unit that waits, or nil. The first milestone that it waits for is the finding.
func (w *drafter) waitDraft(u *unit, waits []*problem) *draft.Draft {
	if len(waits) == 0 {
		return nil
	}
	wanted, action := waits[0].milestone, ""
	if u.deleting != 0 {
		action = deleteAction
	}
	d := w.newDraft(u, action)
	first := slices.DeleteFunc(slices.Clone(waits), func(p *problem) bool { return p.milestone != wanted })
	if slices.ContainsFunc(first, func(p *problem) bool { return !p.weak }) {
		first = slices.DeleteFunc(first, func(p *problem) bool { return p.weak && p.Grade < event.Generic })
	}
	if slices.ContainsFunc(first, (*problem).isKnown) {
		first = slices.DeleteFunc(first, func(p *problem) bool { return !p.isKnown() })
	}
	for _, p := range first {
		c := d.Add(p.candidate(draft.Outcome))
		switch {
		case p.Value(unresolved) != "":
			c.Role = draft.Fault
		case p.milestone == pause:
			c.Depth = -c.Depth // a pause is handed down
		case p.Flags.Has(event.Repeats) && p.milestone == node:
			c.Role = draft.Wait
		}
		d.End = evidence.Earliest(d.End, p.since)
	}
	if wanted != pause {
		d.End = max(d.End, u.progress(wanted))
	}
	if slices.ContainsFunc(first, func(p *problem) bool { return w.isStuck(u, p, d) }) {
		d.Status = draft.Stuck
	}
	best := slices.Index(d.Candidates, slices.MinFunc(d.Candidates, w.Compare))
	if p := first[best]; p.Grade < event.Generic {
		if d.Candidates[best].Inference = u.inference(p); d.Candidates[best].Inference != "" {
			d.Retry, d.WaitingOn = "", milestoneWords[wanted].awaited
		}
	}
	isFirst := func(p *problem) bool { return slices.Contains(first, p) }
	addConsequences(d, slices.DeleteFunc(slices.Clone(waits), isFirst))
	return d
}

// isKnown reports whether a wait says what it is for, in words that a signature knows or with a reason.
func (p *problem) isKnown() bool { return p.Grade >= event.Symptom || p.Value(unresolved) != "" }

// progress returns when the unit, or the rest of its cluster, last came nearer to a milestone.
func (u *unit) progress(wanted milestone) (at int64) {
	for _, member := range append([]*unit{u}, u.machines...) {
		for _, k := range member.marks {
			at = max(at, k.first)
		}
		at = max(at, member.deleted)
	}
	if u.cluster != nil && wanted < drain {
		for _, k := range u.cluster.marks {
			if k.milestone <= controlPlane && k.of.kind.Subject == clusterSubject {
				at = max(at, k.first)
			}
		}
	}
	if at <= 1 {
		return 0
	}
	return at
}

// isStuck reports whether a wait has lasted too long since d.End. One that repeats has lasted only as long as it has.
func (w *drafter) isStuck(u *unit, p *problem, d *draft.Draft) bool {
	switch inDump := p.Flags.Has(fromDump); {
	case p.age != 0:
		return p.age >= w.StuckAfter
	case inDump && (d.End == 0 || u.now < d.End && w.Present() == 0):
		d.Note = draft.AgeUnknown
		return true
	case !inDump && p.Flags.Has(event.Repeats):
		return p.At != 0 && p.Last-d.End >= w.StuckAfter
	}
	return d.End != 0 && u.now-d.End >= w.StuckAfter
}

// inference returns what the course of events says of a wait whose line gives no cause, or nothing.
func (u *unit) inference(p *problem) draft.Inference {
	switch k := p.of.kind; {
	case p.Value(unresolved) != "":
		return draft.Unresolved
	case p.milestone == pause:
		return draft.Paused
	case k.isMagnum():
		return draft.MagnumWaits
	case k.Controller != "cluster-api":
		return ""
	case p.milestone == infrastructure:
		return draft.NoInfrastructure
	case p.milestone == server:
		return draft.NoServer
	case p.milestone == controlPlane && u.reached(controlPlane) != nil:
		return draft.APILost
	case p.milestone == controlPlane && u.firstControlPlane() != nil && u.firstControlPlane().reached(server) != nil:
		return draft.NoControlPlane
	case p.milestone == node && u.cluster != nil && u.cluster.firstWithoutNode() == u:
		return draft.NoProviderID
	case p.milestone == node && u.reached(server) != nil:
		return draft.NoNode
	}
	return ""
}
