package incident

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
)

// These bound the walk through other services' logs.
const (
	maxHops      = 4
	maxWitnesses = 64
)

// followLeads adds the lines of other services that share a server, port, volume or returned request ID with
// q's own lines, then those that share one with these. Nearness in time ties nothing.
func (a *analysis) followLeads(q *inquiry) {
	if len(a.notes.all) == 0 {
		return
	}
	followed, found := map[event.ID]bool{}, map[*note]bool{}
	for _, id := range q.requests {
		followed[id] = true
	}
	hops, links := map[*candidate]int{}, map[*candidate]bool{}
	// A link is a step of the chain, and no symptom.
	defer func() { q.candidates = slices.DeleteFunc(q.candidates, func(c *candidate) bool { return links[c] }) }()
	for i := 0; i < len(q.candidates); i++ {
		from := q.candidates[i]
		if hops[from] == maxHops || from.aside && from.from == nil && from.weight == weightConsequence {
			continue
		}
		for _, lead := range from.leads {
			if followed[lead.ID] {
				continue
			}
			followed[lead.ID] = true
			for _, n := range a.notes.byID[lead.ID] {
				if found[n] || !testifies(n, lead) {
					continue
				}
				found[n] = true
				a.notes.take(n)
				if len(found) <= maxWitnesses {
					c := q.add(witness(n, from, lead, hops[from]+1))
					if hops[c] = hops[from] + 1; n.isLink() {
						links[c] = true
					}
				}
			}
		}
	}
}

// testifies reports whether a note that has lead's ID can tell why that thing failed.
// An API also talks of it when it is polled or deleted afterwards.
func testifies(n *note, lead event.Lead) bool {
	if n.flags.Has(event.MagnumStack) {
		return false
	}
	polled := n.flags.Has(event.Access) || n.flags.Has(event.Chatter) && (strings.HasSuffix(n.log.Service, "-api") || n.log.Service == "neutron-server")
	return !polled || lead.What == "request" || lead.What == "call" || lead.What == "user"
}

func witness(n *note, from *candidate, lead event.Lead, hop int) *candidate {
	s := *n.sighting
	// A periodic task has one request ID for every tenant's servers, and no user.
	if n.user != "" && !n.request.IsZero() {
		s.leads = append(s.leads[:len(s.leads):len(s.leads)], event.Lead{What: "request", ID: n.request})
	}
	by := lead.What + " " + lead.ID.String()
	switch lead.What {
	case "request":
		by = lead.ID.Request()
	case "user":
		by = "user " + strings.ReplaceAll(lead.ID.String(), "-", "")
	case "call":
		by = "the UUID " + lead.ID.String() + " in its URL"
	}
	return &candidate{
		sighting: &s, weight: weightWitness + hop, aside: from.aside && from.from == nil || n.Grade < event.Reason,
		path: from.path, run: from.run, target: from.target, class: from.class, node: from.node,
		lane: n.log.Service, from: from, by: by,
	}
}

// addRequestNotes adds the errors that were logged under the operation's own request IDs.
// They are the cause only where its failure gives none: an operation can live through many.
func (a *analysis) addRequestNotes(q *inquiry) {
	explained, added := q.level() > event.Symptom, 0
	for _, id := range q.requests {
		for _, n := range a.notes.byID[id] {
			if n.isLink() {
				q.alias(n.id.String())
				continue
			}
			a.notes.take(n)
			if added++; added <= maxWitnesses && !n.flags.Has(event.Access) {
				s := a.db.Get(n.Signature)
				passing := s != nil && s.Persistent && n.count < 3
				q.add(&candidate{sighting: n.sighting, weight: weightWitness, aside: explained || passing || n.Grade < event.Reason, lane: n.log.Service})
			}
		}
	}
}

// addHostNotes adds the known causes in the logs of the operation's own servers, where nothing else gives a reason.
// A booting node logs many passing errors, so only specific causes count, and the general ones of its first boot.
func (a *analysis) addHostNotes(q *inquiry, name string) {
	if q.level() > event.Symptom || len(q.candidates) == 0 {
		return
	}
	from := a.choose(q)
	for _, k := range a.notes.byHost[name] {
		firstBoot := strings.HasPrefix(k.log.Service, "cloud-init") || strings.HasPrefix(k.log.Service, "ignition")
		if s := a.db.Get(k.Signature); s == nil || k.Grade != event.Cause && (k.Grade != event.Generic || !firstBoot) || s.Persistent && k.log.place.last-k.last > 2*minute {
			continue
		}
		a.notes.used[k] = k.count
		q.add(&candidate{sighting: k.sighting, weight: weightWitness, path: from.path, run: from.run, lane: k.log.Host, node: k.log.Host, from: from, by: "host " + k.log.Host})
	}
}

// withLeads returns s, or a copy of it that also has leads.
func withLeads(s *sighting, leads ...event.Lead) *sighting {
	if len(leads) == 0 {
		return s
	}
	copied := *s
	copied.leads = slices.Concat(s.leads, leads)
	return &copied
}
