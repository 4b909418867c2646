package kube

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
)

const deleteAction = "DELETE"

// briefError is how long an error may last in a healthy create, where its controller logs no success.
const briefError = evidence.Minute

// draft files a unit's errors, or else its waits. Its life up to a delete is one operation, and the delete another.
func (w *drafter) draft(u *unit, behind ...*problem) {
	if !u.troubled() && len(u.faults) == 0 {
		return
	}
	faults, waits := slices.Clone(u.faults), slices.Clone(u.waits)
	for _, used := range u.uses {
		if u.troubled() {
			faults = append(faults, slices.DeleteFunc(slices.Clone(used.faults), isOver)...)
			waits = append(waits, used.waits...)
		}
	}
	slices.SortStableFunc(waits, func(a, b *problem) int { return cmp.Compare(a.milestone, b.milestone) })
	var living, dying []*problem
	for _, p := range faults {
		// A dump's condition is what holds now, whenever it began.
		current := p.Flags.Has(fromDump) && !p.over && p.of.dump != nil && !p.Flags.Has(event.Terminal)
		if u.deleting != 0 && (p.Last >= u.deleting || current) {
			dying = append(dying, p)
		}
		if u.deleting == 0 || p.At < u.deleting && !current {
			living = append(living, p)
		}
	}
	before, during := w.faultDraft(u, "", living), w.faultDraft(u, deleteAction, dying)
	current := before
	if u.deleting != 0 {
		current = during
	}
	if current == nil || current.Status == draft.Recovered || current.Status == draft.Open {
		if waiting := w.waitDraft(u, waits); waiting != nil && (current == nil || waiting.Status == draft.Stuck) {
			// One operation has one draft, which keeps the errors that it got past.
			if current != nil {
				waiting.Candidates = append(waiting.Candidates, current.Candidates...)
				for _, c := range current.Candidates {
					c.Secondary = c.Secondary || current.Status == draft.Recovered
				}
			}
			current, waits = waiting, nil
		} else if waiting != nil && current.Status == draft.Recovered {
			w.File(waiting)
		}
	}
	if u.deleting != 0 && before != nil {
		w.file(u, before)
	}
	if current == nil {
		return
	}
	if current.Status != draft.Recovered {
		addConsequences(current, slices.Concat(waits, behind))
	}
	w.file(u, current)
}

func (p *problem) candidate(role draft.Role) *draft.Candidate {
	c := &draft.Candidate{Line: p.WithRefs(p.of.owns...), Role: role, Depth: p.of.kind.depth, Lane: p.of.name}
	if c.Part = p.of; p.of.kind.isMagnum() {
		c.Depth, c.Lane = -1, conductor
	}
	if p.beside != nil {
		c.Beside = []*evidence.Line{p.beside}
	}
	return c
}

// addConsequences adds the waits that a reader can make sense of: not those that only repeat other conditions.
func addConsequences(d *draft.Draft, waits []*problem) {
	// Magnum gives its own failure no reason, so there its last waits tell most.
	unexplained := !d.Explained() && d.Retry == draft.RetryNever
	for _, p := range waits {
		c := p.candidate(draft.Consequence)
		switch c.Secondary = true; {
		case p.of.kind.isMagnum() && unexplained && p.Signature != "":
			c.Role, c.Secondary = draft.Wait, false
		case p.stale:
			c.Inference = draft.StaleCondition
		case p.Signature == "" || p.repeatsAnother():
			continue
		}
		d.Add(c)
	}
}

// repeatsAnother reports whether a condition only quotes deeper ones, which it lists behind stars.
func (p *problem) repeatsAnother() bool {
	quotes := strings.HasPrefix(strings.TrimPrefix(strings.TrimLeft(p.Text, " '"), "message: '"), "*")
	return p.weak && (p.of.kind.Subject == machineSubject || quotes)
}

// faultDraft returns the draft for the errors of one operation, or nil if they amount to nothing.
func (w *drafter) faultDraft(u *unit, action string, faults []*problem) *draft.Draft {
	faults = slices.DeleteFunc(faults, func(p *problem) bool { return (p.over || u.gone) && p.isBrief() })
	if len(faults) == 0 {
		return nil
	}
	d := w.newDraft(u, action)
	stands := slices.ContainsFunc(faults, standing) && (action != deleteAction || !u.gone)
	d.Status, d.WaitingOn = draft.Recovered, ""
	if stands {
		d.Status, d.WaitingOn = draft.Open, "a retry"
	}
	for _, p := range faults {
		c := d.Add(p.candidate(draft.Outcome))
		terminal := p.Flags.Has(event.Terminal)
		switch {
		case p.stale && !stands:
			c.Role, c.Inference = draft.Fault, draft.StaleFailure
		case p.Signature == "" && p.Grade == event.Vague && terminal && !p.of.kind.isMagnum():
			c.Role = draft.Related
		case p.Flags.Has(event.Erroneous):
			c.Role = draft.Fault
		}
		if p.of.kind.isMagnum() && p.Grade < event.Reason && p.Flags.Has(event.Chatter) {
			c.Inference = draft.MagnumFailed
		}
		if c.Secondary = stands && p.over; !c.Secondary {
			d.End = evidence.Earliest(d.End, p.At)
		}
		if stands && !p.over && (terminal || w.hasLasted(u, p)) {
			d.Status, d.WaitingOn = draft.Failed, ""
		}
		if stands && !p.over && terminal && !slices.ContainsFunc(u.uses, (*unit).troubled) {
			d.Retry = p.of.kind.retry()
		}
		c.Secondary = c.Secondary || p.gaveWay(faults)
	}
	return d
}

// isBrief reports whether an error may be one of those that every create has.
func (p *problem) isBrief() bool {
	return !p.of.kind.Confirms && !p.Flags.Has(event.Terminal|fromDump) && p.Last-p.At < briefError
}

// hasLasted reports whether an error that is being retried is a failure yet.
func (w *drafter) hasLasted(u *unit, p *problem) bool {
	brief := p.isBrief() || !p.of.kind.Confirms && !p.Flags.Has(fromDump) && p.Last-p.since < briefError
	chosen := p.Log.Paste != "" && !p.Log.Long && !u.showsBeginning()
	return w.Settled(p.since, draft.RetrySettles) && (!brief || chosen) || p.Flags.Has(fromDump) && p.since == 0
}

// gaveWay reports whether retries got past p and keep meeting another error. The one that is left counts.
func (p *problem) gaveWay(faults []*problem) bool {
	return !p.Flags.Has(event.Terminal) && slices.ContainsFunc(faults, func(next *problem) bool {
		later := next.of.kind == p.of.kind && next.of.covers(p.of) && next.At > p.Last+evidence.Second
		return later && next.Count > 1 && next.Grade >= event.Reason
	})
}

// retry says what follows an error that the kind's controller has given up on.
func (k *kind) retry() draft.Retry {
	if k.Subject == machineSubject {
		return draft.RetryMachine
	}
	return draft.RetryNever
}
