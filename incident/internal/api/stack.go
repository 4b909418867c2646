package api

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/naming"
)

// draftStack judges a root stack, in the draft that Heat's log gave its operation if there is one.
func (b *bundle) draftStack(s *object) {
	parts := b.where(func(o *object) bool { return o.stack == s.id && o != s })
	b.withdrawGuesses(s, parts.of(server))
	d := b.logged(s)
	if d == nil {
		b.Seen["stack"]++
	}
	if isWell(s.status) {
		b.outdate(s)
		return
	}
	if d == nil {
		d = newStackDraft(s, parts.of(stackEvent))
		b.File(d)
	}
	d.Subject.ID, d.Subject.Project = s.id.String(), cmp.Or(d.Subject.Project, s.project)

	found := failures(s, parts)
	scripts := b.scriptsOf(parts)
	idle := b.taken - s.At
	// A healthy node waits in loops for some minutes too.
	looping := idle >= draft.LoopSettles && slices.ContainsFunc(scripts, script.isStalled)
	switch {
	case !s.waits() || len(parts.of(resource).where((*object).failed)) > 0:
		d.Status, d.End = draft.Failed, cmp.Or(d.End, s.At)
	case d.Status == draft.Failed:
	case idle >= b.StuckAfter || looping:
		d.Status, d.End, d.Retry = draft.Stuck, s.At, draft.RetryAfterStall
		found = append(found, stalled(s, parts, idle))
	default:
		d.Status, d.WaitingOn = draft.Open, waitingOn(frontier(s, parts))
		return
	}
	for _, c := range found {
		if d.InHeatLog && !c.Secondary {
			c.Role, c.Depth = draft.Confirmation, 0
		}
		d.Add(c)
	}
	b.addParts(d, parts)
	b.addNodes(d, parts, scripts)
	b.Join.ByID(d)
	addBeside(d, parts)
}

// withdrawGuesses takes back what was made of the nodes' logs alone, for want of the stack that they belong to.
func (b *bundle) withdrawGuesses(s *object, servers objects) {
	onOwnNode := func(c *draft.Candidate) bool { return b.serverOf(c.Log, servers) != nil }
	b.Drafts = slices.DeleteFunc(b.Drafts, func(d *draft.Draft) bool {
		guessed := !d.InHeatLog && d.Subject.ID == "" && d.Retry == draft.RetryStack
		isNode := slices.ContainsFunc(servers, func(o *object) bool { return o.name == d.Subject.Name })
		return guessed && (d.Subject.Name == s.name || isNode || slices.ContainsFunc(d.Candidates, onOwnNode))
	})
}

func isAbout(d *draft.Draft, s *object) bool {
	sameName := d.Subject.Name == s.name && !draft.Differ(d.Subject.Project, s.project)
	return d.Subject.Kind == "stack" && (d.Subject.ID == s.id.String() || d.Subject.ID == "" && sameName)
}

// logged returns the draft that the logs gave a stack's last operation, or nil.
func (b *bundle) logged(s *object) (last *draft.Draft) {
	for _, d := range b.Drafts {
		sameAction := d.Action == s.action() || s.action() == "ROLLBACK" || isWell(s.status)
		if isAbout(d, s) && sameAction && d.Unresolved() && (last == nil || d.Start > last.Start) {
			last = d
		}
	}
	return last
}

// outdate settles what logs that end earlier leave open or failed, now that the stack is well.
func (b *bundle) outdate(s *object) {
	b.Drafts = slices.DeleteFunc(b.Drafts, func(d *draft.Draft) bool {
		if !isAbout(d, s) || d.End > b.taken {
			return false
		}
		if d.Status == draft.Failed {
			d.Status = draft.Recovered
		}
		return d.Status != draft.Recovered
	})
}

func newStackDraft(s *object, events objects) *draft.Draft {
	d := &draft.Draft{Subject: draft.Subject{Kind: "stack", Name: s.name}, Action: s.action(), Retry: draft.RetryStack}
	if len(events) > 0 && events[0].id == s.id && events[0].waits() {
		// A rollback only follows from the operation that failed.
		d.Action, d.Start = events[0].action(), events[0].At
		d.Mark(events[0].Line, s.name, "step", d.Action+" began")
	}
	if d.Action != "CREATE" || s.cluster.IsZero() {
		d.Key = fmt.Sprint(s.id, d.Start)
	}
	return d
}

// failures returns Heat's own reasons: the stack's, its resources', and those that only its events still have.
func failures(s *object, parts objects) []*draft.Candidate {
	resources := parts.of(resource)
	var found []*draft.Candidate
	if !s.waits() {
		found = append(found, &draft.Candidate{Line: s.Line, Role: draft.Outcome, Lane: s.name})
	}
	forgotten := parts.of(stackEvent).where(func(e *object) bool {
		listed := slices.ContainsFunc(resources, func(r *object) bool { return r.path == e.path && r.failed() })
		// Where the stack has not rolled back, Heat retried such a resource and got past it.
		return !listed && e.failed() && s.action() == "ROLLBACK" || !e.failed() && e.Grade >= event.Generic
	})
	for _, r := range append(resources.where((*object).failed), forgotten...) {
		c := &draft.Candidate{Line: r.Line, Role: draft.Fault, Lane: s.name, Position: r.position()}
		switch {
		case r.IsCancellation():
			c.Role = draft.Consequence
			// Where the stack ran out of time, what it cancelled is what it was waiting for.
			if c.Secondary = !r.isLeaf(resources) || !strings.Contains(r.Text, "Timed out"); !c.Secondary {
				c.Role, c.Depth = draft.Timeout, len(c.Path)
			}
		case !r.isLeaf(resources):
			c.Role, c.Depth = draft.NestedFault, len(c.Path)
		case !r.id.IsZero():
			c.Line = r.WithRefs(event.Ref{What: strings.ToLower(r.class), ID: r.id})
		}
		found = append(found, c)
	}
	return found
}

func (o *object) position() draft.Position {
	return draft.Position{Path: naming.SplitPath(o.path), Target: o.id, Class: o.class}
}

func (o *object) isLeaf(resources objects) bool {
	return !slices.ContainsFunc(resources, func(r *object) bool { return strings.HasPrefix(r.path, o.path+"/") })
}

// frontier returns the innermost resource that has been under way the longest, or else the stack.
func frontier(s *object, parts objects) *object {
	waiting := parts.of(resource).where((*object).waits)
	leaves := waiting.where(func(r *object) bool { return r.isLeaf(waiting) })
	if len(leaves) == 0 {
		return s
	}
	return slices.MinFunc(leaves, func(a, b *object) int { return evidence.Compare(a.Line, b.Line) })
}

func waitingOn(o *object) string {
	if o.kind != resource {
		return o.kind + " " + o.name
	}
	return fmt.Sprintf("%s %q", o.class, o.name)
}

func stalled(s *object, parts objects, idle int64) *draft.Candidate {
	o := frontier(s, parts)
	return &draft.Candidate{
		Line: o.Line, Role: draft.Outcome, Inference: draft.Stalled, Lane: s.name, Position: o.position(),
		Title: fmt.Sprintf("No progress for %s, waiting on %s", evidence.Roughly(idle), waitingOn(o)),
	}
}
