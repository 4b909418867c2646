package incident

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
)

// retryPause is longer than Heat ever pauses between attempts at a resource.
const retryPause = 2 * minute

// judgeUnfinished decides whether an operation with no outcome is failing, stuck or only open.
// It returns false if it is none of these: something else has been done to the stack since.
func (a *analysis) judgeUnfinished(q *inquiry, op *operation) bool {
	r, step := op.frontier()
	if step == nil && op.begin == nil && !op.hasTrouble() {
		// Only nested stacks that completed are in these logs.
		return false
	}
	for _, s := range op.scripts {
		if s.state != scriptStarved {
			op.moved = max(op.moved, s.since)
		}
	}
	q.end = op.moved
	place := op.latest.log.place
	now := a.endOf(place)
	superseded := slices.IndexFunc(op.later, func(r *run) bool { return r.id == op.id || r.id.IsZero() || op.id.IsZero() })
	if superseded >= 0 {
		now = op.later[superseded].start
	}
	stalled := &candidate{sighting: op.latest.sighting(op.name), weight: weightEcho, lane: op.name, run: op.run, advice: &stalledAdvice}
	q.waitingOn = "the validation of its template, or its first resource"
	if step != nil {
		l := step.label
		stalled.sighting, stalled.run, stalled.lane, stalled.path = step.sighting(r.name), r, r.name, r.path()
		q.waitingOn = "stack " + r.name
		if step.kind == event.Activity {
			stalled.path, stalled.class = append(stalled.path, l.resource), l.class
			q.waitingOn = fmt.Sprintf("%s %q", l.class, l.resource)
		}
	} else if op.begin != nil && len(op.marks) == 1 && len(op.children) == 0 {
		stalled.advice = &refusedAdvice
	}

	restart := op.restart(place)
	switch {
	case superseded < 0 && (a.stillRetrying(op) || a.endsInError(q, op)), a.scriptsIn(op, scriptFailed):
		q.status = Failed
	case op.partial && !a.scriptsIn(op, scriptLooping, scriptStarved):
		return superseded < 0
	case restart != nil && restart.at <= now && (a.now == 0 || !op.partial):
		q.status = Stuck
		q.add(&candidate{
			sighting: engineReplaced(restart), weight: weightFault, path: stalled.path, run: stalled.run, lane: "heat-engine",
			advice: &replacedAdvice, beside: []*sighting{stalled.sighting},
		})
	case op.moved != 0 && now-op.moved >= a.stuckAfter, superseded < 0 && a.scriptsIn(op, scriptLooping, scriptStarved):
		q.status = Stuck
	default:
		return superseded < 0
	}
	a.addTroubles(q, op)
	if q.status == Failed {
		// No later line has blamed or cleared the attempts that are still going on.
		for _, c := range q.candidates {
			c.aside = c.aside && (c.weight == weightConsequence || place.last-c.last > retryPause)
		}
	}
	stalled.title = "No progress since Heat began to wait on " + q.waitingOn
	if a.now == 0 && now-op.moved >= minute {
		stalled.title = fmt.Sprintf("No progress for %s, waiting on %s", span(now-op.moved), q.waitingOn)
	}
	q.add(stalled)
	if q.status == Stuck {
		q.retry = retryStuck
	}
	return true
}

// frontier returns the deepest stack that is still open, and the last step that it took.
func (op *operation) frontier() (frontier *run, step *mark) {
	deepest := -1
	op.walk(0, func(r *run, depth int) {
		if r.end != nil || r.excused() || depth < deepest {
			return
		}
		for _, m := range slices.Backward(r.marks) {
			if m.kind == event.Activity || m.kind == event.Begin && depth > 0 {
				if depth > deepest || m.at < step.at {
					frontier, step, deepest = r, m, depth
				}
				return
			}
		}
	})
	return frontier, step
}

func (op *operation) hasTrouble() bool {
	found := false
	op.walk(0, func(r *run, _ int) {
		found = found || !r.excused() && slices.ContainsFunc(r.marks, func(m *mark) bool { return m.kind == event.Fault || m.kind == event.Timeout })
	})
	return found
}

// stillRetrying reports whether the log ends while a resource keeps failing.
func (a *analysis) stillRetrying(op *operation) bool {
	found := false
	op.walk(0, func(r *run, _ int) {
		for _, m := range r.marks {
			if m.kind != event.Fault && m.kind != event.Timeout || r.excused() || m.log.place.last-m.last() > retryPause {
				continue
			}
			movedOn := slices.ContainsFunc(r.marks, func(next *mark) bool {
				return next.kind == event.Activity && next.at > m.last() && next.label.resource != m.label.resource
			})
			found = found || !movedOn && a.settled(m.last(), retrySettles) && (a.now == 0 || !op.partial)
		}
	})
	return found
}

// endsInError reports whether the last that was heard of an operation is an error of Heat's under its request ID:
// the engine lost its database or queue, or an exception ended the work before any state was stored.
func (a *analysis) endsInError(q *inquiry, op *operation) bool {
	for _, id := range q.requests {
		if slices.ContainsFunc(a.notes.byID[id], func(n *note) bool {
			mended := n.flags.Has(event.Queue) && n.log.place.reconnected > n.last
			return n.flags.Has(event.Erroneous) && n.Grade >= event.Reason && strings.HasPrefix(n.log.Service, "heat") && n.last >= op.moved && !mended &&
				a.settled(n.at, retrySettles) && (!op.partial || len(op.marks) == 1)
		}) {
			return true
		}
	}
	return false
}

// restart returns the line that shows that the engine process which held the operation was replaced, or nil.
func (op *operation) restart(p *place) *sighting {
	pid := 0
	op.walk(0, func(r *run, _ int) {
		for _, m := range r.marks {
			if m.pid != 0 && m.at == op.latest.at {
				pid = int(m.pid)
			}
		}
	})
	var first *sighting
	for _, start := range p.starts {
		// A container gives its processes the same IDs after a restart, so the service's own start counts by itself.
		replaced := start.flags.Has(event.Whole) || pid != 0 && p.workers[pid] < start.at
		if replaced && start.at > op.latest.last() && op.latest.at != 0 && (first == nil || compareSightings(start, first) < 0) {
			first = start
		}
	}
	return first
}

func engineReplaced(start *sighting) *sighting {
	s := *start
	s.Grade, s.Signature = event.Cause, replacedAdvice.ID
	return &s
}
