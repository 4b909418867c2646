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
		for _, s := range foldFailures(r.steps) {
			if s.failure == nil {
				continue
			}
			c := d.Add(r.candidate(s, depth))
			c.Secondary = c.Secondary || s.kind == event.Fault && r.gotPast(s)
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
func (r *run) candidate(s *step, depth int) *draft.Candidate {
	f := s.failure
	c := &draft.Candidate{Line: &f.Line, Role: draft.Outcome, Depth: depth, Position: r.position(), Lane: r.name}
	if c.Class = s.class; s.resource != "" {
		c.Path = append(c.Path, strings.Split(s.resource, "/")...)
	}
	nested := r.holdsStack(s) || strings.Contains(f.Text, "ResourceFailure")
	if len(f.targets) > 0 && !nested {
		refs := make([]event.Ref, len(f.targets))
		for i, id := range f.targets {
			refs[i] = event.Ref{What: strings.ToLower(s.class), ID: id}
		}
		c.Line, c.Target = f.WithRefs(refs...), f.targets[0]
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
	case s.kind == event.Fault:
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

// holdsStack reports whether the resource of a step is a nested stack.
func (r *run) holdsStack(s *step) bool {
	return strings.HasSuffix(s.class, "ResourceGroup") || s.class == "TemplateResource" ||
		slices.ContainsFunc(r.children, func(child *run) bool { return child.resource == s.resource })
}

func waitsForSignal(class string) bool {
	return strings.HasSuffix(class, "Deployment") || strings.HasSuffix(class, "WaitCondition")
}

// gotPast reports whether Heat retried the resource of a fault, and then went on without blaming it.
func (r *run) gotPast(fault *step) bool {
	retried := false
	for _, s := range r.steps {
		blamed, _, _ := strings.Cut(s.resource, "/")
		atOnce := s.last() >= fault.last() && s.at-fault.last() < evidence.Second
		switch {
		case s.kind == event.Timeout && blamed == fault.resource && !waitsForSignal(s.class),
			s.kind == event.Failure && (blamed == fault.resource || atOnce):
			return false
		case s.kind == event.Activity && s.at > fault.last():
			retried = true
		}
	}
	return retried
}
