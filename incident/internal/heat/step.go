package heat

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
)

// step is one thing that heat-engine said about a stack.
type step struct {
	at             int64
	log            *evidence.Log
	request, stack event.ID
	label
	// failure is set for a Fault, Timeout, Failure or Consequence, and for a hook.
	failure     *failure
	number, pid int32
	kind        event.Kind
	// implied marks a Begin that is only an IN_PROGRESS state.
	implied bool
}

// label holds the words of a step.
type label struct{ action, class, resource, user, project string }

func compareSteps(a, b *step) int {
	if a.at != b.at {
		return cmp.Compare(a.at, b.at)
	}
	return cmp.Or(cmp.Compare(a.kind, b.kind), strings.Compare(a.log.File, b.log.File), cmp.Compare(a.number, b.number))
}

func (s *step) isOutcome() bool { return s.kind == event.Complete || s.kind == event.Failure }

// isResourceError reports whether a resource failed or ran out of time.
func (s *step) isResourceError() bool { return s.kind == event.Fault || s.kind == event.Timeout }

// last returns the time of the last line that s stands for.
func (s *step) last() int64 {
	if s.failure != nil {
		return s.failure.Last
	}
	return s.at
}

var verbs = map[string]string{"CREATE": "Creating", "UPDATE": "Updating", "DELETE": "Deleting", "CHECK": "Checking"}

// line returns the step's line. Those of healthy steps are not kept, but their message is known word for word.
func (s *step) line(stack string) *evidence.Line {
	if s.failure != nil {
		return s.failure.cited()
	}
	l := &evidence.Line{Log: s.log, Number: int(s.number), At: s.at, Last: s.at, Count: 1}
	l.Grade = event.Vague
	switch {
	case s.kind == event.Activity && (s.action == "creating" || s.stack.IsZero()):
		l.Text = fmt.Sprintf("%s %s %q Stack %q [%s]", s.action, s.class, s.resource, stack, s.stack)
	case s.kind == event.Activity:
		l.Text = fmt.Sprintf("%s %s %q ... Stack %q [%s]", s.action, s.class, s.resource, stack, s.stack)
	case s.kind == identified:
		l.Text = fmt.Sprintf("[%s(%s)] update traversal", stack, s.stack)
	case s.kind == cancelled:
		l.Text = "Starting cancel of updating stack " + stack
	case s.kind == event.Complete || s.kind == rolledBack:
		l.Text = fmt.Sprintf("Stack %s COMPLETE (%s)", s.action, stack)
	case s.implied:
		l.Text = fmt.Sprintf("Stack %s IN_PROGRESS (%s)", s.action, stack)
	default:
		l.Text = verbs[s.action] + " stack " + stack
	}
	return l
}
