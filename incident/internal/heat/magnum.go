package heat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/naming"
)

func isMagnumReport(e *evidence.Error) bool { return e.Flags.Has(event.MagnumStack) }

func magnumCandidate(e *evidence.Error, role draft.Role) *draft.Candidate {
	return &draft.Candidate{
		Line: e.Line, Role: role, Lane: e.Log.Service, Position: draft.Position{Path: naming.SplitPath(e.Resource)},
	}
}

// addMagnumReports adds Magnum's reports of the same failure, which join by the root stack's UUID.
// They repeat Heat's reason, so they decide only where Heat's own line is on another controller.
// Magnum reports again at each poll, until the stack's next operation.
func (w *drafter) addMagnumReports(d *draft.Draft, op *operation) {
	failsAgain := func(r *run) bool { return r.action == op.action && r.id == op.id && r.failed() }
	next := slices.IndexFunc(op.later, failsAgain)
	for _, e := range w.Errors.ByID[op.id] {
		ofNext := next >= 0 && e.At >= op.later[next].start
		if isMagnumReport(e) && strings.HasPrefix(e.Action, d.Action) && !ofNext && !w.Errors.Taken(e) {
			w.Errors.Take(e)
			d.Add(magnumCandidate(e, draft.Related))
		}
	}
}

// draftMagnumFailures makes incidents of the failures that only Magnum's conductor shows.
func (w *drafter) draftMagnumFailures() {
	type key struct {
		id      event.ID
		action  string
		request *clusterRequest
	}
	drafts := map[key]*draft.Draft{}
	for _, e := range w.Errors.All {
		asked := len(w.clusters.byID[e.Request]) > 0
		failsCall := e.Flags.Has(event.MagnumCall) || asked && e.Flags.Has(event.Erroneous) && e.Grade >= event.Reason
		if !isMagnumReport(e) && !failsCall || w.Errors.Taken(e) {
			continue
		}
		w.Errors.Take(e)
		k, open := key{id: e.Request}, w.failedCall
		if isMagnumReport(e) {
			k, open = key{e.ID, reportedAction(e), w.clusters.lastBefore(e.ID, e.At)}, w.failedStack
		}
		if drafts[k] == nil {
			drafts[k] = open(e)
		}
		d := drafts[k]
		if d.Subject.Name == "" && !e.ID.IsZero() {
			d.Subject.Name, d.Subject.ID = e.ID.String(), e.ID.String()
		}
		d.Add(magnumCandidate(e, draft.Outcome))
		if !isMagnumReport(e) {
			w.Join.ByRequest(d)
		}
		w.Join.ByID(d)
	}
	w.draftRefusedCalls()
}

func reportedAction(e *evidence.Error) string {
	action, _, _ := strings.Cut(e.Action, "_")
	return action
}

// stackName returns the name of the stack with a UUID, or "".
func (w *drafter) stackName(id event.ID) string {
	if w.byUUID == nil {
		w.byUUID = map[event.ID]*history{}
		for h := range w.stacks.histories.all {
			w.byUUID[h.stack] = cmp.Or(w.byUUID[h.stack], h)
		}
	}
	if h := w.byUUID[id]; h != nil && !id.IsZero() {
		return w.stacks.name(h)
	}
	return ""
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
		Retry: draft.RetryStack, Paste: paste, Cluster: draft.Cluster{Driver: draft.MagnumHeat},
	}
	if request := w.clusters.lastBefore(e.ID, e.At); request != nil && request.Action == d.Action {
		request.tell(d)
		d.Start, d.Key = request.At, request.request.String()
	}
	if name := w.stackName(e.ID); name != "" {
		d.Subject.Name, d.Subject.ID = name, id
		d.Cluster.Name, _ = naming.CutShortID(name)
		w.findSequelAfter(d, e.Last)
	}
	d.Cluster.Name = cmp.Or(d.Cluster.Name, d.Cluster.ID)
	d.Set("cluster", d.Cluster.Name)
	w.File(d)
	return d
}
