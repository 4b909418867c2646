package heat

import (
	"slices"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
)

// calledOff reports whether the operation's own user ended it before anything went wrong: by cancelling it, or by
// deleting its stack. Heat cancels nested stacks itself, but never a root.
func (op *operation) calledOff() bool {
	var at int64
	if i := slices.IndexFunc(op.steps, func(s *step) bool { return s.kind == cancelled }); i >= 0 {
		at = op.steps[i].at
	} else if next := op.next(); next != nil && next.action == "DELETE" && op.firstFailure != nil {
		at = next.start
	} else {
		return false
	}
	for r, s := range op.allSteps {
		wentWrong := s.isResourceError() || s.kind == event.Failure && !s.failure.IsCancellation()
		if wentWrong && !r.excused() && s.at <= at {
			return false
		}
	}
	return op.firstFailure == nil || op.firstFailure.at >= at-evidence.Second
}

// excuse accounts for the lines of an operation that was called off, so that no other step makes an incident of them.
func (w *drafter) excuse(d *draft.Draft, op *operation) {
	w.addMagnumReports(d, op)
	if d.Paste != "" {
		w.Succeeded[d.Paste] = true
	}
}

// next returns the next run on the same stack, or nil.
func (op *operation) next() *run {
	for _, r := range op.later {
		if mayBeSame(r.id, op.id) && r.action != scaling {
			return r
		}
	}
	return nil
}

// failedRollback returns the line by which the operation's rollback failed, or nil.
func (op *operation) failedRollback() *step {
	for _, s := range op.steps {
		if s.kind == event.Failure && s.action == "ROLLBACK" && op.action != "ROLLBACK" {
			return s
		}
	}
	return nil
}

// setRollbackApart keeps the lines of a failed rollback from explaining the operation before it, and tells the best
// of them beside that operation's cause.
func (w *drafter) setRollbackApart(d *draft.Draft, op *operation, rollback *step) {
	d.Mark(rollback.line(op.name), op.name, "consequence", "ROLLBACK failed")
	var own []*draft.Candidate
	d.Candidates = slices.DeleteFunc(d.Candidates, func(c *draft.Candidate) bool {
		ofRollback := op.end != rollback && c.At > op.end.at && c.Role != draft.Consequence && !isTimeout(c)
		if ofRollback = ofRollback || c.Log == rollback.log && c.Number == rollback.failure.Number; ofRollback {
			own = append(own, c)
		}
		return ofRollback
	})
	best := *slices.MinFunc(own, w.Compare)
	best.Line, best.Lead, best.Secondary, best.Role = new(*best.Line), "The rollback failed too: ", true, draft.Fault
	best.Shape++ // It is told even where the operation failed in the same words.
	d.Add(&best)
}

// isTimeout reports whether a line is one of those that trail an operation's own timeout.
func isTimeout(c *draft.Candidate) bool {
	return c.Role == draft.Timeout || c.Role == draft.SignalTimeout
}
