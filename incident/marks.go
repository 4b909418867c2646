package incident

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
)

// mark is one thing that heat-engine said about a stack.
type mark struct {
	at             int64
	log            *log
	request, stack event.ID
	label          label
	// trouble is set for a Fault, Timeout, Failure or Aftermath.
	trouble   *trouble
	line, pid int32
	kind      event.Kind
	// implied marks a Begin that is only an IN_PROGRESS state.
	implied bool
}

// label holds the words of a mark.
type label struct{ action, class, resource, user, project string }

type trouble struct {
	*sighting
	// targets holds the resource's physical IDs: Heat makes a new one on each attempt.
	targets []event.ID
}

func compareMarks(a, b mark) int {
	if a.at != b.at {
		return cmp.Compare(a.at, b.at)
	}
	return cmp.Or(cmp.Compare(a.kind, b.kind), strings.Compare(a.log.File, b.log.File), cmp.Compare(a.line, b.line))
}

// last returns the time of the last line that m stands for.
func (m *mark) last() int64 {
	if m.trouble != nil {
		return m.trouble.last
	}
	return m.at
}

// sighting returns m's line. Those of healthy steps are not kept, but their message is known word for word.
func (m *mark) sighting(stack string) *sighting {
	if m.trouble != nil {
		return m.trouble.sighting
	}
	s := &sighting{log: m.log, line: int(m.line), at: m.at, last: m.at, count: 1}
	s.Grade = event.Vague
	switch l := m.label; {
	case m.kind == event.Activity && (l.action == "creating" || m.stack.IsZero()):
		s.Text = fmt.Sprintf("%s %s %q Stack %q [%s]", l.action, l.class, l.resource, stack, m.stack)
	case m.kind == event.Activity:
		s.Text = fmt.Sprintf("%s %s %q ... Stack %q [%s]", l.action, l.class, l.resource, stack, m.stack)
	case m.kind == event.Complete:
		s.Text = fmt.Sprintf("Stack %s COMPLETE (%s)", l.action, stack)
	case m.implied:
		s.Text = fmt.Sprintf("Stack %s IN_PROGRESS (%s)", l.action, stack)
	default:
		s.Text = map[string]string{"CREATE": "Creating", "UPDATE": "Updating", "DELETE": "Deleting"}[l.action] + " stack " + stack
	}
	return s
}
