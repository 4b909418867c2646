package heat

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
)

// addFailures makes candidates of what went wrong in each stack of an operation.
func addFailures(d *draft.Draft, op *operation) {
	for r, depth := range op.tree {
		if r.excused() {
			continue
		}
		gotPast, holdsStack := r.faultsGotPast(), r.nestedResources()
		for _, s := range foldFailures(r.steps) {
			if isHook := s.kind == hookReached || s.kind == hookCleared; s.failure == nil || isHook && !r.pausedAt(s) {
				continue
			}
			c := d.Add(r.candidate(s, depth, holdsStack(s)))
			c.Secondary = c.Secondary || s.kind == event.Fault && gotPast(s)
			// A hook explains a wait, and nothing that failed meanwhile.
			c.Secondary = c.Secondary || s.kind == hookReached && op.firstFailure != nil && !op.timedOut()
			for _, id := range s.failure.targets {
				d.Alias(id.String())
			}
		}
	}
}

// maxAlike is how many like failures of one run are weighed, each against all its steps.
const maxAlike = 256

// foldFailures returns steps without the like failures beyond maxAlike, which the last one kept counts.
func foldFailures(steps []*step) []*step {
	if len(steps) <= maxAlike {
		return steps
	}
	type likeness struct {
		kind  event.Kind
		shape uint64
	}
	var kept []*step
	alike := map[likeness][]*step{}
	for _, s := range steps {
		if s.failure == nil {
			continue
		}
		key := likeness{s.kind, s.failure.Shape}
		switch like := alike[key]; len(like) {
		case maxAlike:
			sum := like[maxAlike-1].failure
			sum.Count, sum.Last = sum.Count+s.failure.Count, max(sum.Last, s.failure.Last)
			continue
		case maxAlike - 1: // a copy, since a report leaves the store as it is
			s = new(*s)
			s.failure = new(*s.failure)
		}
		kept, alike[key] = append(kept, s), append(alike[key], s)
	}
	return kept
}

// position returns the place of r's own lines.
func (r *run) position() draft.Position { return draft.Position{Path: r.path(), Part: r} }

// candidate returns a failure of r's as a candidate.
func (r *run) candidate(s *step, depth int, nested bool) *draft.Candidate {
	f := s.failure
	c := &draft.Candidate{Line: f.cited(), Role: draft.Outcome, Depth: depth, Position: r.position(), Lane: r.name}
	if c.Class = s.class; s.resource != "" {
		c.Path = append(c.Path, strings.Split(s.resource, "/")...)
	}
	if len(f.targets) > 0 && !nested {
		refs := make([]event.Ref, len(f.targets))
		for i, id := range f.targets {
			refs[i] = event.Ref{What: strings.ToLower(s.class), ID: id}
		}
		c.Line, c.Target = c.WithRefs(refs...), f.targets[0]
	}
	switch {
	case s.kind == event.Consequence || f.IsCancellation():
		c.Role, c.Depth, c.Secondary = draft.Consequence, 0, true
	case s.kind == event.Timeout && waitsForSignal(s.class):
		c.Role = draft.SignalTimeout
	case s.kind == event.Timeout:
		c.Role = draft.Timeout
	case s.kind == event.Fault && nested:
		c.Role = draft.NestedFault
	case s.kind == event.Fault, s.kind == hookReached:
		// A resource's own error is where a failure begins, at any depth.
		c.Role, c.Depth = draft.Fault, 0
	case s.resource == "" && strings.HasSuffix(strings.ToLower(f.Text), "timed out"):
		// The legacy engine never names the resource that it waited for, but it is most often the last one started.
		for _, started := range slices.Backward(r.steps) {
			if started.kind == event.Activity && started.at <= s.at {
				c.Path, c.Class = append(c.Path, started.resource), started.class
				c.Beside = []*evidence.Line{started.line(r.name)}
				break
			}
		}
	}
	return c
}

// nestedResources returns a test of whether the resource that failed in a step is a nested stack.
func (r *run) nestedResources() func(s *step) bool {
	nested := make(map[string]bool, len(r.children))
	for _, child := range r.children {
		nested[child.resource] = true
	}
	return func(s *step) bool {
		return nested[s.resource] || strings.HasSuffix(s.class, "ResourceGroup") || s.class == "TemplateResource" ||
			strings.Contains(s.failure.Text, "ResourceFailure")
	}
}

// pausedAt reports whether s is a hook that nobody has cleared.
func (r *run) pausedAt(s *step) bool {
	return s.kind == hookReached && !r.has(func(next *step) bool {
		goesOn := next.kind == hookCleared || next.kind == event.Activity || next.kind == event.Fault
		return goesOn && next.resource == s.resource && next.last() > s.last()
	})
}

func (op *operation) timedOut() bool {
	return strings.Contains(strings.ToLower(op.firstFailure.failure.Text), "timed out")
}

func waitsForSignal(class string) bool {
	return strings.HasSuffix(class, "Deployment") || strings.HasSuffix(class, "WaitCondition")
}

// faultsGotPast returns a test of whether Heat retried the resource of a fault, and then went on without blaming it.
func (r *run) faultsGotPast() func(fault *step) bool {
	blamed, failures, lastActivity := map[string]bool{}, r.only(event.Failure), int64(0)
	for _, s := range r.steps {
		switch resource, _, _ := strings.Cut(s.resource, "/"); {
		case s.kind == event.Failure, s.kind == event.Timeout && !waitsForSignal(s.class):
			blamed[resource] = true
		case s.kind == event.Activity:
			lastActivity = s.at
		}
	}
	return func(fault *step) bool {
		atOnce := func(s *step) bool { return s.last() >= fault.last() && s.at-fault.last() < evidence.Second }
		return lastActivity > fault.last() && !blamed[fault.resource] && !slices.ContainsFunc(failures, atOnce)
	}
}
