package incident

import (
	"slices"
	"strings"
	"unique"

	"github.com/loglens/loglens/incident/internal/event"
)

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
