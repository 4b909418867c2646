package incident

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"
)

// chain returns the hops from the subject's own log to the finding, or nil where the finding is in that log.
func chain(best *candidate) []Link {
	if best.from == nil {
		return nil
	}
	var links []Link
	for c := best; c != nil; c = c.from {
		links = append(links, Link{Service: cmp.Or(c.log.Service, c.lane), By: c.by, Evidence: c.evidence()})
	}
	slices.Reverse(links)
	return links
}

// maxTree bounds the stacks that an incident lists. Those on the way to the finding are always there.
const maxTree = 64

// stackTree lists the stacks of an operation, or nothing if it has only its root.
func stackTree(root, found *run) []Stack {
	if root == nil || len(root.children) == 0 {
		return nil
	}
	var stacks []Stack
	root.walk(0, func(r *run, depth int) {
		s := Stack{Name: r.name, ID: r.id.String(), Resource: r.resource, Depth: depth, State: "open", Started: timeOf(r.start)}
		for on := found; on != nil; on = on.parent {
			s.OnPath = s.OnPath || on == r
		}
		if r.end != nil {
			s.State, s.Ended = "complete", timeOf(r.end.at)
			if r.failed() {
				s.State = "failed"
				if isCancellation(r.end.trouble.sighting) && !s.OnPath {
					s.State = "cancelled"
				}
			}
		}
		if s.OnPath || len(stacks) < maxTree {
			stacks = append(stacks, s)
		}
	})
	return stacks
}

// timeline lists how the operation began, what caused its failure, and what followed.
func timeline(q *inquiry, best *candidate, inc *Incident) []Moment {
	moments := q.steps
	add := func(s *sighting, lane, role, what string) {
		moments = append(moments, Moment{Time: timeOf(s.at), Lane: lane, Role: role, What: what, File: s.log.File, Line: s.line})
	}
	for r := cmp.Or(best.run, q.root); r != nil; r = r.parent {
		if r.begin != nil {
			add(r.begin.sighting(r.name), r.name, "step", r.action+" began")
		}
		if r.failed() && r.end.trouble.line != best.line {
			add(r.end.trouble.sighting, r.name, "consequence", r.action+" failed")
		}
	}
	for _, n := range q.nodes {
		for _, step := range [...]struct {
			at   *time.Time
			what string
		}{{n.Created, "Server created"}, {n.FirstPoll, "First poll"}, {n.LastPoll, "Last poll"}, {n.Signalled, "Signal"}} {
			if step.at != nil {
				moments = append(moments, Moment{Time: step.at, Lane: n.Name, Role: "step", What: step.what})
			}
		}
	}
	add(best.sighting, best.lane, "cause", inc.Finding.Title)
	for _, symptom := range inc.Symptoms {
		e := symptom.Evidence[0]
		i := slices.IndexFunc(q.candidates, func(c *candidate) bool { return c.line == e.Line && c.log.File == e.File })
		if !slices.ContainsFunc(moments, func(m Moment) bool { return m.Line == e.Line && m.File == e.File }) {
			add(q.candidates[i].sighting, q.candidates[i].lane, "consequence", symptom.Title)
		}
	}
	// A script's lines have no time: they stand just before what they caused.
	key := func(m Moment) int64 {
		if m.Time == nil {
			return q.end - 1
		}
		return m.Time.UnixNano()
	}
	slices.SortStableFunc(moments, func(a, b Moment) int { return cmp.Compare(key(a), key(b)) })
	return moments
}

// outageGap is the longest pause between two failures of one outage.
const outageGap = 15 * minute

// markOutages gives one sentence to the unresolved incidents that failed together from one broken service or host.
func markOutages(incidents []Incident, inquiries []*inquiry) {
	groups := map[string][]int{}
	for i := range incidents {
		inc := &incidents[i]
		switch host := inquiries[i].values["failing-host"]; {
		case !inc.Unresolved() || inc.Verdict != RootCause || inc.Ended == nil:
		case host != "":
			groups["on host "+host] = append(groups["on host "+host], i)
		case slices.Contains([]string{"control-plane", "connectivity", "dns", "tls"}, inc.Finding.Category):
			key := "from one outage: " + inc.Finding.Signature
			groups[key] = append(groups[key], i)
		}
	}
	for key, members := range groups {
		slices.SortFunc(members, func(a, b int) int { return cmp.Or(cmp.Compare(inquiries[a].end, inquiries[b].end), cmp.Compare(a, b)) })
		for len(members) > 0 {
			n := 1
			for n < len(members) && inquiries[members[n]].end-inquiries[members[n-1]].end <= outageGap {
				n++
			}
			first := &incidents[members[0]]
			if slices.ContainsFunc(members[:n], func(i int) bool { return incidents[i].Subject.Name != first.Subject.Name }) {
				how, _, _ := strings.Cut(key, ":")
				sentence := fmt.Sprintf("Failed together %s, beginning %s", how, first.Ended.Format("2006-01-02 15:04:05 MST"))
				for _, i := range members[:n] {
					incidents[i].Outage = sentence
				}
			}
			members = members[n:]
		}
	}
}
