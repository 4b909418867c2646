package heat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
)

// judgeUnfinished decides whether an operation with no outcome is failing, stuck or only open.
// It returns false if it is none of these: something else has been done to the stack since.
func (w *drafter) judgeUnfinished(d *draft.Draft, op *operation) bool {
	stalled, waitingOn := op.stalledAt()
	if stalled == nil {
		return false
	}
	for _, s := range op.scripts {
		if s.State != draft.ScriptStarved {
			op.moved = max(op.moved, s.Since)
		}
	}
	d.End, d.WaitingOn = op.moved, waitingOn
	stream := op.latest.log.Stream
	now, current := w.EndOf(stream), true
	if next := op.next(); next != nil {
		now, current = next.start, false
	}
	restart := w.restart(op, stream)
	scriptWaits := w.scriptsIn(op, draft.ScriptLooping, draft.ScriptStarved)
	switch {
	case current && (w.stillRetrying(op) || w.endsInError(d, op)), w.scriptsIn(op, draft.ScriptFailed):
		d.Status = draft.Failed
	case op.partial && !scriptWaits:
		return current
	case restart != nil && restart.At <= now && (w.Now == 0 || !op.partial):
		d.Status = draft.Stuck
		d.Add(engineReplaced(*restart, stalled))
	case op.moved != 0 && now-op.moved >= w.StuckAfter, current && scriptWaits:
		d.Status = draft.Stuck
	default:
		return current
	}
	addFailures(d, op)
	if d.Status == draft.Stuck {
		d.Retry = draft.RetryAfterStall
	} else {
		// No later line has blamed or cleared the attempts that are still going on.
		for _, c := range d.Candidates {
			c.Secondary = c.Secondary && (c.Role == draft.Consequence || stream.Last-c.Last > evidence.RetryPause)
		}
	}
	stalled.Title = "No progress since Heat began to wait on " + waitingOn
	if w.Now == 0 && now-op.moved >= evidence.Minute {
		stalled.Title = fmt.Sprintf("No progress for %s, waiting on %s", evidence.Roughly(now-op.moved), waitingOn)
	}
	if stalled.Grade < event.Cause { // A hook is among the candidates already.
		d.Add(stalled)
	}
	return true
}

// stalledAt returns the last step of an unfinished operation, and what it waits on.
// It returns nil if only nested stacks that completed are in these logs.
func (op *operation) stalledAt() (c *draft.Candidate, waitingOn string) {
	c = &draft.Candidate{Role: draft.Outcome, Inference: draft.Stalled}
	r, s := op.frontier()
	switch {
	case s != nil:
		c.Line, c.Position, c.Lane = s.line(r.name), r.position(), r.name
		if s.kind == event.Begin {
			return c, "stack " + r.name
		}
		c.Path, c.Class = append(c.Path, s.resource), s.class
		return c, fmt.Sprintf("%s %q", s.class, s.resource)
	case op.begin == nil && !op.hasResourceError():
		return nil, ""
	case op.begin != nil && !op.begin.implied && len(op.steps) == 1 && len(op.children) == 0:
		c.Inference = draft.Refused
	}
	c.Line, c.Position, c.Lane = op.latest.line(op.name), op.position(), op.name
	return c, "the validation of its template, or its first resource"
}

// frontier returns the deepest stack that is still open, and the last step that it took.
func (op *operation) frontier() (frontier *run, last *step) {
	deepest := -1
	for r, depth := range op.tree {
		if r.end != nil || r.excused() || depth < deepest {
			continue
		}
		for _, s := range slices.Backward(r.steps) {
			if s.kind == event.Activity || s.kind == event.Begin && depth > 0 || r.pausedAt(s) {
				if depth > deepest || s.at < last.at {
					frontier, last, deepest = r, s, depth
				}
				break
			}
		}
	}
	return frontier, last
}

func (op *operation) hasResourceError() bool {
	for r := range op.tree {
		if !r.excused() && r.has((*step).isResourceError) {
			return true
		}
	}
	return false
}

// stillRetrying reports whether the log ends while a resource keeps failing.
func (w *drafter) stillRetrying(op *operation) bool {
	if w.Now != 0 && op.partial {
		return false
	}
	for r := range op.tree {
		activities := r.only(event.Activity)
		keepsFailing := func(s *step) bool {
			movesOn := func(next *step) bool { return next.at > s.last() && next.resource != s.resource }
			return s.isResourceError() && s.log.Stream.Last-s.last() <= evidence.RetryPause &&
				w.Settled(s.last(), draft.RetrySettles) && !slices.ContainsFunc(activities, movesOn)
		}
		if !r.excused() && r.has(keepsFailing) {
			return true
		}
	}
	return false
}

// endsInError reports whether the last that was heard of an operation is an error of Heat's under its request ID:
// the engine lost its database or queue, or an exception ended the work before any state was stored.
func (w *drafter) endsInError(d *draft.Draft, op *operation) bool {
	isLastWord := func(e *evidence.Error) bool {
		grave := e.Flags.Has(event.Erroneous) && e.Grade >= event.Reason && strings.HasPrefix(e.Log.Service, "heat")
		mended := e.Flags.Has(event.Queue) && e.Log.Stream.Reconnected > e.Last
		return grave && !mended && e.Last >= op.moved && w.Settled(e.At, draft.RetrySettles)
	}
	return (!op.partial || len(op.steps) == 1) && slices.ContainsFunc(d.Requests, func(id event.ID) bool {
		return slices.ContainsFunc(w.Errors.ByID[id], isLastWord)
	})
}

// restart returns the line that shows that the engine process which held the operation was replaced, or nil.
func (w *drafter) restart(op *operation, stream *evidence.Stream) (first *evidence.Line) {
	pid := 0
	for _, s := range op.allSteps {
		if s.pid != 0 && s.at == op.latest.at {
			pid = int(s.pid)
		}
	}
	for _, start := range w.starts[stream] {
		// A container gives its processes the same IDs after a restart, so the process need not have gone quiet.
		replaced := start.Flags.Has(event.Whole) || pid != 0 && (start.pid == pid || stream.Workers[pid] < start.At)
		since := op.latest.at != 0 && start.At > op.latest.last()
		if replaced && since && (first == nil || evidence.Compare(start.Line, first) < 0) {
			first = start.Line
		}
	}
	return first
}

func engineReplaced(start evidence.Line, stalled *draft.Candidate) *draft.Candidate {
	start.Grade, start.Signature = event.Cause, "heat-engine-replaced"
	return &draft.Candidate{
		Line: &start, Role: draft.Fault, Inference: draft.EngineReplaced, Lane: "heat-engine",
		Position: draft.Position{Path: stalled.Path, Part: stalled.Part}, Beside: []*evidence.Line{stalled.Line},
	}
}
