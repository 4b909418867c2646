package join

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
)

// maxHops bounds the walk through other services' logs.
const maxHops = 4

// ByID adds the lines of other services that share a server, port, volume or returned request ID with d's own lines,
// then those that share one with these.
func (j Joiner) ByID(d *draft.Draft) {
	errors := j.Pass.Errors
	if len(errors.All) == 0 {
		return
	}
	followed, found := map[event.ID]bool{}, map[*evidence.Error]bool{}
	for _, id := range d.Requests {
		followed[id] = true
	}
	hops, links := map[*draft.Candidate]int{}, map[*draft.Candidate]bool{}
	for i := 0; i < len(d.Candidates); i++ {
		from := d.Candidates[i]
		if hops[from] == maxHops || from.Role == draft.Consequence {
			continue
		}
		for _, ref := range from.Refs {
			if followed[ref.ID] {
				continue
			}
			followed[ref.ID] = true
			for _, e := range errors.ByID[ref.ID] {
				if found[e] || !tellsWhy(e, ref) {
					continue
				}
				found[e] = true
				errors.Take(e)
				if len(found) <= maxJoined {
					c := d.Add(hop(from, ref, e))
					c.Depth = hops[from] + 1
					hops[c], links[c] = c.Depth, e.IsLink()
				}
			}
		}
	}
	// A link is a step of the chain, and no symptom.
	d.Candidates = slices.DeleteFunc(d.Candidates, func(c *draft.Candidate) bool { return links[c] })
}

// tellsWhy reports whether an error that has ref's ID can tell why that thing failed.
func tellsWhy(e *evidence.Error, ref event.Ref) bool {
	polled := e.Flags.Has(event.Access) || e.Flags.Has(event.Chatter) && joins().APIs.Match(e.Log.Service)
	return !e.Flags.Has(event.MagnumStack) && (!polled || joins().Calls[ref.What] != "")
}

// hop returns the candidate that is reached from another by ref.
func hop(from *draft.Candidate, ref event.Ref, e *evidence.Error) *draft.Candidate {
	line := e.Line
	// A periodic task has one request ID for every tenant's servers, and no user.
	if e.User != "" && !e.Request.IsZero() {
		line = line.WithRefs(event.Ref{What: event.RequestRef, ID: e.Request})
	}
	c := related(line, from.Secondary && from.From == nil || e.Grade < event.Reason)
	id := ref.ID.String()
	c.Position, c.From, c.By = from.Position, from, ref.What+" "+id
	if by := joins().Calls[ref.What]; by != "" {
		c.By = strings.ReplaceAll(strings.ReplaceAll(by, "{id}", id), "{hex}", strings.ReplaceAll(id, "-", ""))
	}
	return c
}
