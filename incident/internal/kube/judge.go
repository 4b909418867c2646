package kube

import (
	"cmp"
	"slices"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/naming"
)

func (o *object) newDraft(action string) *draft.Draft {
	d := &draft.Draft{
		Subject: draft.Subject{Kind: o.kind, Name: o.name, Deleted: o.gone()}, Action: action, Start: o.first,
		Paste: o.log.Paste, Retry: draft.RetryReconcile,
	}
	if action == "DELETE" {
		d.Start = o.deleting
	}
	d.Set("cluster", o.cluster)
	d.Subject.Project, _ = naming.MagnumNamespace(naming.Namespace(o.name))
	byAnother := func(l *line) bool { return l.controller != event.MachineAPI }
	if naming.Namespace(o.name) == "" && !slices.ContainsFunc(slices.Concat(o.faults, o.waits), byAnother) {
		d.Set("namespace", naming.MachineAPINamespace)
	}
	for _, ref := range o.owns {
		d.Alias(ref.ID.String())
		if ref.What == event.ServerRef {
			d.Set("server", ref.ID.String())
		}
	}
	return d
}

func (o *object) candidate(l *line) *draft.Candidate {
	return &draft.Candidate{Line: l.WithRefs(o.owns...), Role: draft.Outcome, Lane: o.name}
}

// draftFaults files the draft for the errors of one operation, and reports whether any of them still stands.
func (o *object) draftFaults(p *draft.Pass, action string, faults []*line) bool {
	if len(faults) == 0 {
		return false
	}
	d := o.newDraft(action)
	standing := o.standing(faults) && (action != "DELETE" || !o.gone())
	terminal, since := false, int64(0)
	for _, l := range faults {
		c := d.Add(o.candidate(l))
		if c.Secondary = standing && o.over(l); !c.Secondary {
			d.End, terminal = evidence.Earliest(d.End, l.At), terminal || l.Flags.Has(event.Terminal)
			since = evidence.Earliest(since, o.failingSince(l))
		}
		switch {
		case l.Signature == "" && l.Grade == event.Vague && l.Flags.Has(event.Terminal):
			c.Role = draft.Related
		case l.Flags.Has(event.Erroneous):
			c.Role = draft.Fault
		}
		c.Secondary = c.Secondary || l.gaveWay(faults)
	}
	switch {
	case !standing:
		d.Status = draft.Recovered
	case terminal:
		d.Status, d.Retry = draft.Failed, draft.RetryMachine
	case p.Settled(since, draft.RetrySettles):
		d.Status = draft.Failed
	default:
		d.WaitingOn = "a retry"
	}
	o.join(p, d)
	p.File(d)
	return standing
}

// gaveWay reports whether retries got past l and keep meeting another error. The one that is left counts.
func (l *line) gaveWay(faults []*line) bool {
	return !l.Flags.Has(event.Terminal) && slices.ContainsFunc(faults, func(next *line) bool {
		later := next.controller == l.controller && next.At > l.Last+evidence.Second
		return later && next.Count > 1 && next.Grade >= event.Reason
	})
}

// draftWait files an object that has no error, but waits. One whose cluster has failed is never stuck itself.
func (o *object) draftWait(p *draft.Pass, clusterFailed bool) {
	now := p.EndOf(o.log.Stream)
	waits := slices.DeleteFunc(slices.Clone(o.waits), func(l *line) bool {
		over := o.over(l)
		if l.Flags.Has(event.Repeats) {
			// machine-api has no line for a node that arrives: it only stops saying that there is none.
			over = now-l.Last > draft.RetrySettles || o.ready > l.Last+evidence.Second
		}
		return over || o.isDeleting() && l.Last < o.deleting
	})
	if len(waits) == 0 {
		return
	}
	wait := slices.MaxFunc(waits, func(a, b *line) int {
		return cmp.Or(cmp.Compare(a.Last, b.Last), evidence.Compare(a.Line, b.Line))
	})
	d := o.newDraft("")
	if o.isDeleting() {
		d = o.newDraft("DELETE")
	}
	c := d.Add(o.candidate(wait))
	if d.End = max(wait.At, o.readyServer); !clusterFailed && wait.At != 0 && now-d.End >= p.StuckAfter {
		d.Status = draft.Stuck
		o.join(p, d)
	}
	c.Secondary = d.Status == draft.Open
	p.File(d)
}

// join adds what other controllers and Magnum said of the same object, and what its own server logged.
func (o *object) join(p *draft.Pass, d *draft.Draft) {
	p.Join.ByName(d)
	if _, magnum := naming.MagnumNamespace(naming.Namespace(o.name)); magnum {
		addMagnumCluster(p, d, naming.MagnumStackID(cmp.Or(o.cluster, naming.Bare(o.name))))
	}
	if o.kind == "machine" {
		p.Join.ByHost(d, naming.Bare(o.name))
	}
	p.Join.ByID(d)
}

// addMagnumCluster gives a draft the names, requests and lines by which Magnum knows the cluster with that stack_id.
func addMagnumCluster(p *draft.Pass, d *draft.Draft, stackID string) {
	name, _ := naming.CutShortID(stackID)
	d.Alias(stackID)
	d.Alias(name)
	told := map[*evidence.Error]bool{}
	for _, e := range p.Errors.ByName[stackID] {
		if e.Log.Service != "magnum-conductor" {
			continue
		}
		d.Alias(e.ID.String())
		// An error that has a reason of its own is another failure.
		if !e.IsLink() && e.Grade <= event.Symptom && d.Status != draft.Recovered {
			p.Errors.Take(e)
			d.Add(&draft.Candidate{Line: e.Line, Role: draft.Consequence, Secondary: true, Lane: e.Log.Service})
		}
		for _, start := range p.Errors.ByID[e.Request] {
			// A periodic task has one request ID for every cluster, and never starts one.
			if start.IsLink() && start.Name == "" && !told[start] {
				told[start] = true
				d.Alias(start.ID.String())
				d.Request(start.Request)
				d.Mark(start.Line, start.Log.Service, "step", start.Summary)
			}
		}
	}
}
