// Package heat follows stacks, nested stacks and the operations on them, and the clusters of Magnum's Heat driver.
//
// A stack's lines are its steps. They are sorted into runs, one for each action on it. A root stack's run, with the
// runs of the stacks below it, is an operation.
package heat

import (
	"cmp"
	"slices"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/extract"
)

// Program is the analyser of heat-engine's and heat-api's logs.
var Program = draft.Program{
	Reader: extract.Reader{Log: read, Wants: wants},
	Kinds: []event.Kind{
		event.Begin, event.Activity, event.Fault, event.Timeout, event.Complete, event.Failure, event.Consequence,
		event.EngineStart, event.Request, event.Poll, event.Signal,
		identified, cancelled, hookReached, hookCleared, rolledBack, clusterOperation,
	},
	New: func() draft.Analyser {
		return &analyser{
			stacks: newStore(), api: newAPI(), starts: map[*evidence.Stream][]start{}, resets: map[event.ID][]reset{},
		}
	},
}

type analyser struct {
	stacks *store
	api    *api
	starts map[*evidence.Stream][]start
	// resets holds by request the stacks that an engine failed because another had died.
	resets          map[event.ID][]reset
	clusterRequests []*clusterRequest
}

// start is the line with which an engine process began, or by which all of a host's were replaced.
type start struct {
	*evidence.Line
	pid int
}

type reset struct {
	at    int64
	stack event.ID
}

func (a *analyser) Add(log *evidence.Log, e *event.Event) {
	switch {
	case e.Kind == event.Request:
		a.api.addRequest(log, e)
	case e.Kind == event.Poll, e.Kind == event.Signal:
		a.api.addCall(log, e)
	case e.Kind == event.EngineStart:
		a.starts[log.Stream] = append(a.starts[log.Stream], start{evidence.NewLine(log, e), e.PID})
	case e.Kind == clusterOperation:
		a.clusterRequests = append(a.clusterRequests, newClusterRequest(log, e))
	case e.Kind == identified && e.Name == "":
		a.resets[e.Request] = append(a.resets[e.Request], reset{e.Time, e.ID})
	default:
		a.stacks.add(log, e)
	}
}

// steps returns the steps of a name in time order, each reset with the UUID that its request named just before.
func (a *analyser) steps(name string) []*step {
	steps := a.stacks.steps(name)
	for i, s := range steps {
		if s.kind == event.Failure && s.stack.IsZero() {
			var last reset
			for _, r := range a.resets[s.request] {
				if r.at <= s.at && cmp.Or(cmp.Compare(r.at, last.at), r.stack.Compare(last.stack)) > 0 {
					last = r
				}
			}
			isNamed := func(other *step) bool { return other.stack == last.stack }
			if !last.stack.IsZero() && slices.ContainsFunc(steps, isNamed) {
				steps[i] = new(*s)
				steps[i].stack = last.stack
			}
		}
	}
	return steps
}

// drafter is an analyser within one pass.
type drafter struct {
	*analyser
	*draft.Pass
	forest   *forest
	clusters *clusters
	// byUUID is made when stackName first needs it.
	byUUID map[event.ID]*history
}

func (a *analyser) Draft(p *draft.Pass) {
	w := &drafter{analyser: a, Pass: p, clusters: a.indexClusters()}
	w.forest = a.arrange(w.unsettledStacks())
	w.draftOperations()
	w.draftLostRequests()
	w.draftMagnumFailures()
	p.StackIsWell = func(name string) bool {
		runs := w.forest.named(name)
		return len(runs) > 0 && runs[len(runs)-1].complete()
	}
	p.Names = append(p.Names, a.stacks.allNames)
}

// Forget drops each operation whole or not at all.
func (a *analyser) Forget(h *draft.Horizon) {
	kept, needed := newStore(), map[event.ID]bool{}
	for root := range a.arrange(slices.Collect(a.stacks.allNames)).roots {
		var last int64
		for r := range root.tree {
			last = max(last, r.last)
		}
		if h.Old(last) {
			continue
		}
		for r, s := range root.allSteps {
			kept.put(r.name, s)
			needed[s.request], needed[root.id] = true, true
		}
	}
	delete(needed, event.ID{})
	a.stacks, h.HasStack = kept, kept.has
	a.api.forget(h, needed)
	a.resets = evidence.Without(a.resets, func(request event.ID, _ []reset) bool { return !needed[request] })
	a.clusterRequests = slices.DeleteFunc(a.clusterRequests, func(r *clusterRequest) bool {
		return h.Old(r.At) && !needed[r.stack]
	})
	for stream, starts := range a.starts {
		a.starts[stream] = slices.DeleteFunc(starts, func(s start) bool { return h.Old(s.At) })
		if h.Old(stream.Last) {
			delete(a.starts, stream)
		}
	}
}

func (a *analyser) Mend(d *draft.Draft) {
	if d.Subject.Kind == "stack" {
		(&drafter{analyser: a, clusters: a.indexClusters()}).findSequelAfter(d, d.End)
	}
}
