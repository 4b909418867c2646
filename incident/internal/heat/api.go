package heat

import (
	"cmp"
	"slices"
	"strings"
	"unique"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
)

// api is what heat-api's logs show.
type api struct {
	requests map[event.ID]request
	calls    map[string][]*nodeCalls
	// streams holds the logs that are known to record requests.
	streams map[*evidence.Stream]bool
}

// request is a call that changes a stack.
type request struct {
	at      int64
	project unique.Handle[string]
	// refusal is its access line, if the answer was an error.
	refusal *refusal
}

type refusal struct {
	*evidence.Line
	status int
	// These are known where heat-api failed on a create, update or delete.
	action, name, user string
	stack              event.ID
}

// nodeCalls is what servers asked of and told to heat-api about one stack.
type nodeCalls struct {
	stack                       event.ID
	firstPoll, lastPoll, signal int64
	refusal                     *evidence.Line
}

func newAPI() *api {
	return &api{map[event.ID]request{}, map[string][]*nodeCalls{}, map[*evidence.Stream]bool{}}
}

func (a *api) addRequest(log *evidence.Log, e *event.Event) {
	a.streams[log.Stream] = true
	r, known := a.requests[e.Request]
	if !known || e.Project < r.project.Value() {
		r.project = unique.Make(e.Project)
	}
	r.at = max(r.at, e.Time)
	if e.Quote != nil {
		if l := evidence.NewLine(log, e); r.refusal == nil || evidence.Compare(l, r.refusal.Line) < 0 {
			r.refusal = &refusal{l, e.Status, e.Action, e.Name, e.User, e.ID}
			evidence.Own(&r.refusal.action, &r.refusal.name, &r.refusal.user)
		}
	}
	a.requests[e.Request] = r
}

func (a *api) addCall(log *evidence.Log, e *event.Event) {
	a.streams[log.Stream] = true
	all := a.calls[e.Name]
	i := slices.IndexFunc(all, func(n *nodeCalls) bool { return n.stack == e.ID })
	if i < 0 {
		i, all = len(all), append(all, &nodeCalls{stack: e.ID})
		a.calls[strings.Clone(e.Name)] = all
	}
	switch n := all[i]; {
	case e.Quote != nil && n.refusal == nil:
		n.refusal = evidence.NewLine(log, e)
	case e.Quote != nil:
		n.refusal.Repeat(log, e)
	case e.Kind == event.Signal:
		n.signal = max(n.signal, e.Time)
	default:
		n.firstPoll, n.lastPoll = evidence.Earliest(n.firstPoll, e.Time), max(n.lastPoll, e.Time)
	}
}

// callsOf returns the calls about a run's stack.
func (a *api) callsOf(r *run) nodeCalls {
	var found nodeCalls
	for _, n := range a.calls[r.name] {
		if mayBeSame(n.stack, r.id) && n.stack.Compare(found.stack) >= 0 {
			found = *n
		}
	}
	return found
}

// mayBeSame reports whether two IDs are equal, or one is not known.
func mayBeSame(a, b event.ID) bool { return a == b || a.IsZero() || b.IsZero() }

// refusalOf returns the error with which heat-api answered the request that began r, or nil.
func (a *api) refusalOf(r *run) *refusal {
	if r.begin == nil {
		return nil
	}
	return a.requests[r.begin.request].refusal
}

// owner returns who asked for a run. The project's ID is in heat-api's URL, while the engine logs at best its name.
func (a *api) owner(r *run) (o draft.Subject) {
	for _, s := range r.steps {
		o.User, o.ProjectName = cmp.Or(o.User, s.user), cmp.Or(o.ProjectName, s.project)
		if request, ok := a.requests[s.request]; ok && o.Project == "" {
			o.Project = request.project.Value()
		}
	}
	if o.Project = cmp.Or(o.Project, o.ProjectName); o.Project == o.ProjectName {
		o.ProjectName = ""
	}
	return o
}

// covers reports whether a log of requests runs from one time to another.
func (a *api) covers(from, to int64) bool {
	for s := range a.streams {
		if from != 0 && s.First <= from && s.Last >= to-30*evidence.Second {
			return true
		}
	}
	return false
}

// forget keeps the needed requests however old they are.
func (a *api) forget(h *draft.Horizon, needed map[event.ID]bool) {
	limit := int64(h.Cutoff)
	recent := func(n *nodeCalls) bool { return max(n.lastPoll, n.signal) >= limit }
	a.requests = evidence.Without(a.requests, func(id event.ID, r request) bool { return r.at < limit && !needed[id] })
	a.calls = evidence.Without(a.calls, func(name string, all []*nodeCalls) bool {
		return !h.HasStack(name) && !slices.ContainsFunc(all, recent)
	})
	a.streams = evidence.Without(a.streams, func(s *evidence.Stream, _ bool) bool { return h.Old(s.Last) })
}
