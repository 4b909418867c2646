package incident

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unique"

	"github.com/loglens/loglens/incident/internal/event"
)

// mark is one thing that heat-engine said about a stack. A healthy operation leaves three or four, so it is kept small.
type mark struct {
	at             int64
	log            *log
	request, stack event.ID
	label          unique.Handle[label]
	// trouble is set for a Fault, Timeout, Failure or Aftermath.
	trouble   *trouble
	line, pid int32
	kind      event.Kind
	// implied marks a Begin that is only an IN_PROGRESS state.
	implied bool
}

// label holds the words of a mark, which repeat from stack to stack.
type label struct{ action, class, resource, user, project string }

type trouble struct {
	*sighting
	// targets holds the resource's physical IDs: Heat makes a new one on each attempt.
	targets []event.ID
}

const (
	// mergeWindow is how far back a new mark looks for its like. Missing it costs memory, and changes no result.
	mergeWindow = 64
	maxTargets  = 8
)

func (c *Correlator) addMark(l *log, e *event.Event) {
	marks, known := c.stacks[e.Name]
	for i := len(marks) - 1; i >= max(0, len(marks)-mergeWindow); i-- {
		if m := &marks[i]; m.kind == e.Kind && m.request == e.Request && m.stack == e.ID && m.absorb(l, e) {
			return
		}
	}
	m := newMark(l, e)
	if e.Clue != nil {
		m.trouble = &trouble{sighting: newSighting(l, e)}
		m.trouble.addTarget(e.Target)
	}
	if !known {
		marks = make([]mark, 0, 4)
	}
	// Assigning to a map replaces its key, so the name is copied each time.
	c.stacks[strings.Clone(e.Name)] = append(marks, m)
}

func newMark(l *log, e *event.Event) mark {
	return mark{
		at: e.Time, log: l, request: e.Request, stack: e.ID, line: int32(e.Line), pid: int32(e.PID), kind: e.Kind,
		implied: e.Flags.Has(event.Repeats), label: unique.Make(label{e.Action, e.Class, e.Resource, e.User, e.Project}),
	}
}

// absorb merges e into a mark of the same kind, request and stack if it can: of the resources that were started
// it keeps the last server and the last of any other kind, and of like errors the first.
func (m *mark) absorb(l *log, e *event.Event) bool {
	was := m.label.Value()
	switch {
	case e.Request.IsZero() && e.Kind == event.Activity && m.log != l:
		return false
	case e.Kind == event.Activity:
		if isServer(was.class) != isServer(e.Class) {
			return false
		}
		if cmp.Or(cmp.Compare(e.Time, m.at), strings.Compare(l.File, m.log.File), cmp.Compare(int32(e.Line), m.line)) > 0 {
			*m = newMark(l, e)
		}
		return true
	case m.trouble == nil || e.Clue == nil || was.resource != e.Resource || was.action != e.Action || m.trouble.Sort != e.Clue.Sort || e.Request.IsZero():
		return false
	}
	t := m.trouble
	if t.repeat(l, e) {
		*m = newMark(l, e)
		m.trouble = t
	}
	t.addTarget(e.Target)
	return true
}

func (t *trouble) addTarget(id event.ID) {
	if !id.IsZero() {
		t.targets = addLowest(t.targets, id, maxTargets, event.ID.Compare)
	}
}

func isServer(class string) bool { return class == "Server" || class == "Instance" }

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
	switch l := m.label.Value(); {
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

// apiRequest is a call to heat-api that changes a stack.
type apiRequest struct {
	at      int64
	project unique.Handle[string]
	// refusal is its access line, if the answer was an error.
	refusal *refusal
}

type refusal struct {
	*sighting
	status int
}

func (c *Correlator) addRequest(l *log, e *event.Event) {
	l.place.logsCalls = true
	r, known := c.requests[e.Request]
	if !known || e.Project < r.project.Value() {
		r.project = unique.Make(e.Project)
	}
	r.at = max(r.at, e.Time)
	if e.Clue != nil {
		if s := newSighting(l, e); r.refusal == nil || compareSightings(s, r.refusal.sighting) < 0 {
			r.refusal = &refusal{s, e.Status}
		}
	}
	c.requests[e.Request] = r
}

// nodeCalls is what servers asked of and told to heat-api about one stack.
type nodeCalls struct {
	stack                       event.ID
	firstPoll, lastPoll, signal int64
	refusal                     *sighting
}

func (c *Correlator) addCall(l *log, e *event.Event) {
	l.place.logsCalls = true
	all := c.calls[e.Name]
	i := slices.IndexFunc(all, func(n *nodeCalls) bool { return n.stack == e.ID })
	if i < 0 {
		i, all = len(all), append(all, &nodeCalls{stack: e.ID})
		c.calls[strings.Clone(e.Name)] = all
	}
	switch n := all[i]; {
	case e.Clue != nil && n.refusal == nil:
		n.refusal = newSighting(l, e)
	case e.Clue != nil:
		n.refusal.repeat(l, e)
	case e.Kind == event.Signal:
		n.signal = max(n.signal, e.Time)
	default:
		n.firstPoll, n.lastPoll = earliest(n.firstPoll, e.Time), max(n.lastPoll, e.Time)
	}
}

// callsOf returns the calls about a run's stack, or nil.
func (c *Correlator) callsOf(r *run) *nodeCalls {
	var found *nodeCalls
	for _, n := range c.calls[r.name] {
		if (n.stack == r.id || n.stack.IsZero() || r.id.IsZero()) && (found == nil || n.stack.Compare(found.stack) > 0) {
			found = n
		}
	}
	return found
}
