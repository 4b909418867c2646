// Package heat follows stacks, nested stacks and the operations on them, and the clusters of Magnum's Heat driver.
//
// A stack's lines are its steps. They are sorted into runs, one for each action on it. A root stack's run, with the
// runs of the stacks below it, is an operation.
package heat

import (
	"slices"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/extract"
)

// Program is the analyser of heat-engine's and heat-api's logs.
var Program = draft.Program{
	Reader: extract.Reader{Log: read},
	Kinds: []event.Kind{
		event.Begin, event.Activity, event.Fault, event.Timeout, event.Complete, event.Failure, event.Consequence,
		event.EngineStart, event.Request, event.Poll, event.Signal,
	},
	New: func() draft.Analyser {
		return &analyser{stacks: newStore(), api: newAPI(), starts: map[*evidence.Stream][]*evidence.Line{}}
	},
}

type analyser struct {
	stacks *store
	api    *api
	// starts holds the lines with which engine processes began.
	starts map[*evidence.Stream][]*evidence.Line
}

func (a *analyser) Add(log *evidence.Log, e *event.Event) {
	switch e.Kind {
	case event.Request:
		a.api.addRequest(log, e)
	case event.Poll, event.Signal:
		a.api.addCall(log, e)
	case event.EngineStart:
		a.starts[log.Stream] = append(a.starts[log.Stream], evidence.NewLine(log, e))
	default:
		a.stacks.add(log, e)
	}
}

// drafter is an analyser within one pass.
type drafter struct {
	*analyser
	*draft.Pass
	forest *forest
}

func (a *analyser) Draft(p *draft.Pass) {
	w := &drafter{analyser: a, Pass: p}
	w.forest = a.arrange(w.unsettledStacks())
	w.draftOperations()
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
			needed[s.request] = true
		}
	}
	a.stacks, h.HasStack = kept, kept.has
	a.api.forget(h, needed)
	for stream, starts := range a.starts {
		a.starts[stream] = slices.DeleteFunc(starts, func(l *evidence.Line) bool { return h.Old(l.At) })
		if h.Old(stream.Last) {
			delete(a.starts, stream)
		}
	}
}

func (a *analyser) Mend(d *draft.Draft) {
	if d.Subject.Kind != "stack" {
		return
	}
	name := d.Subject.Name
	later := slices.DeleteFunc(splitRuns(name, a.stacks.steps(name)), func(r *run) bool {
		return !r.complete() || r.end.at <= d.End
	})
	a.findSequel(d, &operation{run: &run{name: name, id: event.ParseID(d.Subject.ID)}, later: later})
}
