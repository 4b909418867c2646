package heat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/naming"
)

// These bound what one incident lists. The stacks on the way to the finding are always there.
const (
	maxNodes  = 32
	maxStacks = 64
)

// addNodes says of each server that Heat waited for when it was created, polled and signalled.
func (w *drafter) addNodes(d *draft.Draft, op *operation) {
	startsServer := func(s *step) bool { return s.kind == event.Activity && event.IsServer(s.class) }
	for r := range op.tree {
		calls := w.api.callsOf(r)
		server := slices.IndexFunc(r.steps, startsServer)
		waited := r.has(func(s *step) bool { return waitsForSignal(s.class) })
		if !waited || server < 0 && calls.firstPoll == 0 || len(d.Nodes) == maxNodes {
			continue
		}
		host := naming.MagnumNode(op.name, r.path())
		n := draft.Node{Name: cmp.Or(host, r.name)}
		n.FirstPoll, n.LastPoll, n.Signalled = calls.firstPoll, calls.lastPoll, calls.signal
		if server >= 0 {
			s := r.steps[server]
			n.Created, n.Name = s.at, cmp.Or(host, strings.Join(append(r.path(), s.resource), "/"), r.name)
		}
		n.Contact = calls.contact(r, !op.partial && w.api.covers(n.Created, d.End), d.End)
		if n.Contact == draft.CallRefused && !r.excused() && (calls.refusal.Last < d.End || d.Status == draft.Stuck) {
			c := d.Add(&draft.Candidate{Line: calls.refusal, Role: draft.Related, Position: r.position()})
			c.Lane, c.Node = n.Name, n.Name
		}
		d.Nodes = append(d.Nodes, n)
		d.Alias(host)
	}
}

// contact sums up a server's calls until end. covered says that an API log would show every one.
func (c nodeCalls) contact(r *run, covered bool, end int64) draft.Contact {
	switch polled := c.firstPoll != 0; {
	case c.refusal != nil && c.refusal.Last >= max(c.lastPoll, c.signal):
		return draft.CallRefused
	case c.signal != 0:
		return draft.Signalled
	case r.complete():
		return draft.StackCompleted
	case polled && covered && end-c.lastPoll > 90*evidence.Second:
		return draft.StoppedPolling
	case polled && covered:
		return draft.OnlyPolled
	case polled:
		return draft.PolledAtLeast
	case covered:
		return draft.NeverCalled
	}
	return draft.ContactNotKnown
}

// describe adds a root's tree of stacks to its draft, and the beginning and end of those that lead to the finding.
func (r *run) describe(d *draft.Draft, finding *draft.Candidate) {
	found, _ := finding.Part.(*run)
	var path []*run
	for on := found; on != nil; on = on.parent {
		path = append(path, on)
	}
	for member, depth := range r.tree {
		if onPath := slices.Contains(path, member); len(r.children) > 0 && (onPath || len(d.Stacks) < maxStacks) {
			d.Stacks = append(d.Stacks, member.asStack(depth, onPath))
		}
	}
	for on := cmp.Or(found, r); on != nil; on = on.parent {
		if on.begin != nil {
			d.Mark(on.begin.line(on.name), on.name, "step", on.action+" began")
		}
		if on.failed() && on.end.failure.Number != finding.Number {
			d.Mark(on.end.line(on.name), on.name, "consequence", on.action+" failed")
		}
	}
	for _, s := range r.only(rolledBack) {
		d.Mark(s.line(r.name), r.name, "step", "Heat rolled the stack back")
	}
}

func (r *run) asStack(depth int, onPath bool) draft.Stack {
	s := draft.Stack{Name: r.name, ID: r.id.String(), Resource: r.resource, Depth: depth, OnPath: onPath}
	s.Started = evidence.Time(r.start)
	switch {
	case r.end == nil:
		s.State = "open"
		return s
	case r.complete():
		s.State = "complete"
	case r.end.failure.IsCancellation() && !onPath:
		s.State = "cancelled"
	default:
		s.State = "failed"
	}
	s.Ended = evidence.Time(r.end.at)
	return s
}
