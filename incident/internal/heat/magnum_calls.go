package heat

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/naming"
)

// answerTime is how far apart a call and its answer are logged, where one service calls another.
// Most of the conductor's errors name no cluster and share no request ID with the call, so the one call
// within that time tells. Where there are several, none does.
const answerTime = 2 * evidence.Second

// only returns the one item that fits, or the zero value.
func only[T comparable](items []T, fits func(T) bool) (none T) {
	i := slices.IndexFunc(items, fits)
	if i < 0 || slices.ContainsFunc(items[i+1:], fits) {
		return none
	}
	return items[i]
}

// failedCall returns the draft of a call that the conductor failed on.
func (w *drafter) failedCall(e *evidence.Error) *draft.Draft {
	// Heat tells only its client why it refuses a stack, and Magnum was that client.
	if d := only(w.Drafts, func(d *draft.Draft) bool {
		_, random := naming.CutShortID(d.Subject.Name)
		sameProject := e.Project != "" && d.Subject.Project == e.Project
		return d.Retry == draft.RetryRequest && random && sameProject && e.At >= d.End && e.At-d.End < answerTime
	}); d != nil {
		d.Cluster.Name, _ = naming.CutShortID(d.Subject.Name)
		d.Cluster.Driver, d.Retry = draft.MagnumHeat, draft.RetryStack
		d.Request(e.Request)
		return d
	}
	d := &draft.Draft{
		Subject: draft.Subject{Kind: "cluster", User: e.User, Project: e.Project}, Key: e.Request.String(),
		Status: draft.Failed, End: e.At, Requests: []event.ID{e.Request}, Paste: e.Log.Paste, Retry: draft.RetryCluster,
	}
	call := cmp.Or(
		only(w.clusters.calls, func(r *clusterRequest) bool { return r.request == e.Request && !e.Request.IsZero() }),
		only(w.clusters.calls, func(r *clusterRequest) bool { return max(r.At-e.At, e.At-r.At) < answerTime }),
	)
	request := call
	if own := w.clusters.byID[e.Request]; len(own) > 0 {
		request = own[0]
	}
	if request != nil {
		w.clusters.told[call] = true
		w.nameCall(d, request)
	}
	w.File(d)
	return d
}

// draftRefusedCalls makes an incident of each operation that magnum-api refused with no word from the conductor.
func (w *drafter) draftRefusedCalls() {
	for _, r := range w.clusters.calls {
		if r.status < 400 || w.clusters.told[r] {
			continue
		}
		d := &draft.Draft{
			Subject: draft.Subject{Kind: "cluster"}, Key: r.request.String(), Status: draft.Failed, End: r.At,
			Paste: r.Log.Paste, Retry: draft.RetryCluster,
		}
		what := cmp.Or(r.Operation, "delete")
		title := fmt.Sprintf("Magnum refused the %s with HTTP %d, and told only the client why", what, r.status)
		d.Add(&draft.Candidate{Line: r.Line, Role: draft.Outcome, Lane: r.Log.Service, Title: title})
		d.Request(r.request)
		w.nameCall(d, r)
		w.Join.ByRequest(d)
		w.File(d)
	}
}

// nameCall gives the draft of a failed call its cluster. It has recovered if Magnum took the same request later.
func (w *drafter) nameCall(d *draft.Draft, request *clusterRequest) {
	request.tell(d)
	d.Subject.ID, d.Subject.Name = d.Cluster.ID, d.Cluster.ID
	var stack string
	for _, other := range w.clusters.byID[request.cluster] {
		// A node group's stack has a longer name than its cluster's.
		if name := w.stackName(other.stack); name != "" && (stack == "" || len(name) < len(stack)) {
			stack, d.Values = name, map[string]string{"stack_id": other.stack.String()}
			d.Subject.Name, _ = naming.CutShortID(name)
		}
	}
	taken := func(other *clusterRequest) bool {
		same := other.cluster == request.cluster && other.magnumRequest == request.magnumRequest
		return same && other.At > d.End+answerTime && other.status < 400 && w.Errors.ByID[other.request] == nil
	}
	if slices.ContainsFunc(w.clusters.calls, taken) || slices.ContainsFunc(w.clusters.byID[request.cluster], taken) {
		d.Status = draft.Recovered
	}
}
