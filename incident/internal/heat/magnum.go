package heat

import (
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/naming"
)

func magnumCandidate(e *evidence.Error, role draft.Role) *draft.Candidate {
	return &draft.Candidate{
		Line: e.Line, Role: role, Lane: e.Log.Service, Position: draft.Position{Path: naming.SplitPath(e.Resource)},
	}
}

// addMagnumReports adds Magnum's report of the same failure, which joins by the root stack's UUID.
// It repeats Heat's reason, so it decides only where Heat's own line is on another controller.
func (w *drafter) addMagnumReports(d *draft.Draft, op *operation) {
	for _, e := range w.Errors.ByID[op.id] {
		if e.Flags.Has(event.MagnumStack) && strings.HasPrefix(e.Action, d.Action) {
			w.Errors.Take(e)
			d.Add(magnumCandidate(e, draft.Related))
			d.Alias(d.Values["cluster"])
		}
	}
}

// draftMagnumFailures makes incidents of the failures that only Magnum's conductor shows.
func (w *drafter) draftMagnumFailures() {
	byKey := map[string]*draft.Draft{}
	for _, e := range w.Errors.All {
		if !e.Flags.Has(event.MagnumStack|event.MagnumCall) || w.Errors.Taken(e) {
			continue
		}
		w.Errors.Take(e)
		key, open := e.Request.String(), w.failedCall
		if e.Flags.Has(event.MagnumStack) {
			key, open = e.ID.String()+reportedAction(e), w.failedStack
		}
		if byKey[key] == nil {
			byKey[key] = open(e)
		}
		d := byKey[key]
		if d.Subject.Name == "" && !e.ID.IsZero() {
			d.Subject.Name, d.Subject.ID = e.ID.String(), e.ID.String()
		}
		d.Add(magnumCandidate(e, draft.Outcome))
		if e.Flags.Has(event.MagnumCall) {
			w.Join.ByRequest(d)
		}
		w.Join.ByID(d)
	}
}

func reportedAction(e *evidence.Error) string {
	action, _, _ := strings.Cut(e.Action, "_")
	return action
}

// failedCall files the draft of a call to the conductor.
func (w *drafter) failedCall(e *evidence.Error) *draft.Draft {
	d := &draft.Draft{
		Subject: draft.Subject{Kind: "cluster", User: e.User, Project: e.Project}, Key: e.Request.String(),
		Status: draft.Failed, End: e.At, Requests: []event.ID{e.Request}, Paste: e.Log.Paste,
		Retry: draft.RetryCluster,
	}
	w.File(d)
	return d
}

// failedStack returns the draft of a stack that Magnum saw fail: it may have seen the end of one that is open here.
func (w *drafter) failedStack(e *evidence.Error) *draft.Draft {
	id, paste := e.ID.String(), e.Log.Paste
	isOpen := func(d *draft.Draft) bool { return d.Status == draft.Open && d.Subject.ID == id && id != "" }
	if d := w.Find(isOpen); d != nil {
		d.Status, d.End = draft.Failed, e.At
		return d
	}
	for d := range w.Incidents {
		// Heat's lines in an excerpt often lack the root's UUID.
		if d.InHeatLog && d.Subject.ID == "" && paste != "" && d.Paste == paste {
			return d
		}
	}
	d := &draft.Draft{
		Subject: draft.Subject{Kind: "stack"}, Action: reportedAction(e), Status: draft.Failed, End: e.At,
		Retry: draft.RetryStack, Paste: paste,
	}
	for root, later := range w.forest.roots {
		if root.id != e.ID || id == "" {
			continue
		}
		d.Subject.Name, d.Subject.ID = root.name, id
		if len(later) == 0 && root.complete() && root.end.at > e.Last {
			if d.Subject.Deleted = root.action == "DELETE"; !d.Subject.Deleted {
				d.Status = draft.Recovered
			}
		}
	}
	w.File(d)
	return d
}
