package heat

import (
	"fmt"
	"maps"
	"slices"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
)

func (r *refusal) candidate() *draft.Candidate {
	c := &draft.Candidate{Line: r.Line, Role: draft.Outcome, Lane: r.Log.Service, Inference: draft.Refused}
	c.Title = fmt.Sprintf("Heat refused the request with HTTP %d, and told only the client why", r.status)
	if r.status >= 500 {
		c.Title, c.Inference = fmt.Sprintf("heat-api answered the request with HTTP %d", r.status), draft.Unanswered
	}
	return c
}

// draftLostRequests makes an incident of each request that heat-api failed on, and that no engine took up.
func (w *drafter) draftLostRequests() {
	lost := map[event.ID]request{}
	for id, r := range w.api.requests {
		if r.refusal != nil && r.refusal.action != "" {
			lost[id] = r
		}
	}
	if len(lost) == 0 {
		return
	}
	for h := range w.stacks.histories.all {
		delete(lost, h.request)
	}
	byTime := func(a, b event.ID) int { return evidence.Compare(lost[a].refusal.Line, lost[b].refusal.Line) }
	for _, id := range slices.SortedFunc(maps.Keys(lost), byTime) {
		r := lost[id].refusal
		if slices.ContainsFunc(w.forest.named(r.name), func(run *run) bool { return run.hasRequest(id) }) {
			continue
		}
		d := &draft.Draft{
			Subject: draft.Subject{Kind: "stack", Name: r.name, ID: r.stack.String(), User: r.user},
			Action:  r.action, Key: id.String(), Status: draft.Failed, End: r.At, Requests: []event.ID{id},
			Retry: draft.RetryRequest, Paste: r.Log.Paste,
		}
		d.Subject.Project = lost[id].project.Value()
		d.Add(r.candidate())
		w.Join.ByRequest(d)
		w.findSequelAfter(d, r.At)
		w.File(d)
	}
}
