package incident

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
)

// addMagnumNotes adds Magnum's report of the same failure, which joins by the root stack's UUID.
// It repeats Heat's reason, so it decides only where Heat's own line is on another controller.
func (a *analysis) addMagnumNotes(q *inquiry, op *operation) {
	if op.id.IsZero() {
		return
	}
	for _, n := range a.notes.byID[op.id] {
		if n.flags.Has(event.MagnumStack) && strings.HasPrefix(n.action, q.action) {
			a.notes.take(n)
			q.add(&candidate{sighting: n.sighting, weight: weightWitness, lane: n.log.Service, path: splitPath(n.resource)})
			q.alias(q.values["cluster"])
		}
	}
}

func splitPath(path string) []string {
	return strings.FieldsFunc(path, func(c rune) bool { return c == '/' })
}

// magnumInquiries makes incidents of the failures that only Magnum's conductor shows.
func (a *analysis) magnumInquiries(f *forest) {
	byKey := map[string]*inquiry{}
	for _, n := range a.notes.all {
		if !n.flags.Has(event.MagnumStack|event.MagnumCall) || a.notes.taken[n] {
			continue
		}
		a.notes.take(n)
		key, action := n.request.String(), ""
		if n.flags.Has(event.MagnumStack) {
			action, _, _ = strings.Cut(n.action, "_")
			key = n.id.String() + action
		}
		q := byKey[key]
		if q == nil {
			q = a.magnumInquiry(f, n, action)
			byKey[key] = q
		}
		if q.subject.Name == "" && !n.id.IsZero() {
			q.subject.Name, q.subject.ID = n.id.String(), n.id.String()
		}
		q.add(&candidate{sighting: n.sighting, weight: weightEcho, lane: n.log.Service, path: splitPath(n.resource)})
		if n.flags.Has(event.MagnumCall) {
			a.addRequestNotes(q)
		}
		a.followLeads(q)
	}
}

// magnumInquiry returns the inquiry that a conductor's error belongs to: Magnum may have seen the end of an operation that is open here.
func (a *analysis) magnumInquiry(f *forest, n *note, action string) *inquiry {
	if n.flags.Has(event.MagnumCall) {
		q := &inquiry{
			subject: Subject{Kind: "cluster", User: n.user, Project: n.project}, operation: n.request.String(), status: Failed,
			end: n.at, requests: []event.ID{n.request}, retry: retryMagnum, paste: n.log.Paste,
		}
		a.file(q)
		return q
	}
	id := n.id.String()
	if i := slices.IndexFunc(a.waiting, func(q *inquiry) bool { return q.subject.ID == id }); i >= 0 && id != "" {
		q := a.waiting[i]
		a.waiting = slices.Delete(a.waiting, i, i+1)
		q.status, q.end = Failed, n.at
		a.file(q)
		return q
	}
	// Heat's lines in a paste often lack the root's UUID.
	if i := slices.IndexFunc(a.inquiries, func(q *inquiry) bool {
		return q.root != nil && q.subject.ID == "" && q.paste != "" && q.paste == n.log.Paste
	}); i >= 0 {
		return a.inquiries[i]
	}
	q := &inquiry{subject: Subject{Kind: "stack"}, action: action, status: Failed, end: n.at, retry: retryStack, paste: n.log.Paste}
	for root, later := range f.roots {
		if root.id == n.id && id != "" {
			q.subject.Name, q.subject.ID = root.name, id
			if len(later) == 0 && root.complete() && root.end.at > n.last {
				q.subject.Deleted = root.action == "DELETE"
				if !q.subject.Deleted {
					q.status = Recovered
				}
			}
		}
	}
	a.file(q)
	return q
}

// serviceInquiries makes an incident of each service that cannot start or has lost its queue.
func (a *analysis) serviceInquiries() {
	byPlace := map[*place][]*noteKind{}
	var places []*place
	for _, k := range a.notes.kinds {
		if p := k.log.place; k.flags.Has(event.Down) {
			if byPlace[p] == nil {
				places = append(places, p)
			}
			byPlace[p] = append(byPlace[p], k)
		}
	}
	for _, p := range places {
		q := &inquiry{
			subject:   Subject{Kind: "service", Name: cmp.Or(p.service, "controller")},
			operation: p.host, status: Failed, retry: retryService, paste: byPlace[p][0].log.Paste,
		}
		var last int64
		count, queue := 0, true
		for _, k := range byPlace[p] {
			last, count, queue = max(last, k.last), count+k.count, queue && k.flags.Has(event.Queue)
		}
		for _, k := range byPlace[p] {
			c := q.add(&candidate{sighting: k.sighting, weight: weightEcho, lane: q.subject.Name, aside: last-k.last > retrySettles})
			if !c.aside {
				q.end = earliest(q.end, k.at)
			}
		}
		if p.last-last > retryPause || queue && p.reconnected > last {
			q.status = Recovered
		}
		// A connection that drops once and comes back is routine. Live, the error has to last and still be there.
		if queue && count < 3 || q.status == Failed && a.now != 0 && (queue && a.now-last > retryPause || !a.settled(q.end, outageSettles)) {
			continue
		}
		for _, k := range byPlace[p] {
			a.notes.used[k] = k.count
		}
		a.addLastWords(q, p, last)
		a.file(q)
	}
}

// addLastWords adds the known causes that a service logged just before it gave up without one.
func (a *analysis) addLastWords(q *inquiry, p *place, at int64) {
	for _, k := range a.notes.kinds {
		if k.log.place == p && !k.flags.Has(event.Down) && k.Grade == event.Cause && len(k.notes) == 0 && at-k.last < retryPause && k.at <= at {
			q.add(&candidate{sighting: k.sighting, weight: weightWitness, lane: q.subject.Name})
		}
	}
}
