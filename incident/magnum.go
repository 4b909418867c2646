package incident

import (
	"cmp"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
)

// magnumOwner returns the stack_id of the Magnum cluster that an object belongs to, and its project where the namespace tells.
// Magnum's Cluster API drivers use the namespace magnum-system, or one for each project.
func (o *object) magnumOwner() (stackID, project string) {
	rest, ok := strings.CutPrefix(namespaceOf(o.name), "magnum-")
	if !ok {
		return "", ""
	}
	if !event.ParseHex(rest).IsZero() {
		project = rest
	}
	return event.MagnumStackID(cmp.Or(o.cluster, bareName(o.name))), project
}

// addMagnumCluster gives an object's inquiry the names, requests and lines by which Magnum knows its cluster.
func (a *analysis) addMagnumCluster(q *inquiry, o *object) {
	stackID, _ := o.magnumOwner()
	if stackID == "" {
		return
	}
	q.alias(stackID)
	if name, ok := cutShortID(stackID); ok {
		q.alias(name)
	}
	told := map[*note]bool{}
	for _, n := range a.notes.byName[stackID] {
		if n.log.Service != "magnum-conductor" {
			continue
		}
		q.alias(n.id.String())
		// An error that has a reason of its own is another failure.
		if !n.isLink() && n.Grade <= event.Symptom && q.status != Recovered {
			a.notes.take(n)
			q.add(&candidate{sighting: n.sighting, weight: weightConsequence, aside: true, lane: n.log.Service})
		}
		for _, start := range a.notes.byID[n.request] {
			// A periodic task has one request ID for every cluster, and never starts one.
			if start.isLink() && start.name == "" && !told[start] {
				told[start] = true
				q.alias(start.id.String())
				q.request(start.request)
				q.steps = append(q.steps, Moment{Time: timeOf(start.at), Lane: start.log.Service, Role: "step", What: start.Summary, File: start.log.File, Line: start.line})
			}
		}
	}
}
