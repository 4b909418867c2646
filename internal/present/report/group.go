package report

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/loglens/loglens/incident"
)

// fullLimit is how many incidents, or groups of them, a report tells in full.
const fullLimit = 8

// group is incidents that are told as one. The newest comes first, and stands for the rest.
type group []*incident.Incident

// groups puts the incidents of each outage together, ahead of the rest, and otherwise keeps their order.
// Incidents that share a cause become one group within an outage, among the machines of one cluster, and anywhere
// when there are many.
func (o Options) groups(incidents []incident.Incident) []group {
	groups := groupBy(group(Pointers(incidents)), func(i *incident.Incident) string {
		switch {
		case o.All:
			return ""
		case i.Outage != "" || len(incidents) > fullLimit:
			return fmt.Sprint(i.Outage, "\x00", Cause(i), "\x00", TriageState(i), i.Status, i.Unresolved())
		case Alike(i) != "":
			return Alike(i) + string(i.Status)
		}
		return ""
	})
	outages := map[string]int{"": len(groups)}
	for n, g := range groups {
		slices.SortStableFunc(g, NewestFirst)
		if _, ok := outages[g[0].Outage]; !ok {
			outages[g[0].Outage] = n
		}
	}
	slices.SortStableFunc(groups, func(a, b group) int {
		return cmp.Or(before(a[0].Unresolved(), b[0].Unresolved()), outages[a[0].Outage]-outages[b[0].Outage])
	})
	return groups
}

// byMachines makes one group of each cluster's machines that failed alike, and otherwise keeps the order.
func byMachines(incidents []incident.Incident) []group {
	return groupBy(group(Pointers(incidents)), Alike)
}

// MostPressing orders the unresolved first, and then the newest.
func MostPressing(a, b *incident.Incident) int {
	return cmp.Or(before(a.Unresolved(), b.Unresolved()), NewestFirst(a, b))
}

// Pointers returns the address of each incident.
func Pointers(incidents []incident.Incident) []*incident.Incident {
	all := make([]*incident.Incident, len(incidents))
	for n := range all {
		all[n] = &incidents[n]
	}
	return all
}

// Cause returns a text that is equal for incidents with one signature, or with none and one wording.
func Cause(i *incident.Incident) string {
	if i.Finding.Signature != "" && i.Verdict != incident.Unrecognised {
		return i.Finding.Signature
	}
	return shape(i.Finding.Title)
}

// shape returns text without the words that hold a digit, which are mostly IDs, times and counts.
func shape(text string) string {
	return strings.Join(slices.DeleteFunc(strings.Fields(text), func(word string) bool {
		return strings.ContainsFunc(word, unicode.IsDigit)
	}), " ")
}

// who names a group's subject, or counts its subjects. A cluster that they share comes first.
func (g group) who() string {
	cluster := ""
	if OneCluster(g) {
		cluster = ClusterName(g[0])
	}
	if s := g[0].Subject; len(g) == 1 {
		switch {
		case cluster == "":
			return cmp.Or(s.Name, subject(s))
		case s.Kind == "stack":
			return cluster
		}
		return join(", ", cluster, part(g[0]))
	}
	noun := g[0].Subject.Kind
	if noun == "unknown" || slices.ContainsFunc(g, func(i *incident.Incident) bool { return i.Subject.Kind != noun }) {
		noun = "incident"
	}
	return join(", ", cluster, Count(len(g), noun))
}

// headline is the finding of a group, marked as an example where the others differ in their details.
func (g group) headline() string {
	if slices.ContainsFunc(g, func(i *incident.Incident) bool { return i.Finding.Title != g[0].Finding.Title }) {
		return "e.g. " + Headline(g[0])
	}
	return Headline(g[0])
}

// others names the incidents that a group's first stands for, and says how far they reach.
func (o Options) others(g group) string {
	if len(g) == 1 {
		return ""
	}
	names := make([]string, len(g)-1)
	projects := map[string]bool{g[0].Subject.Project: true}
	for n, i := range g[1:] {
		names[n], projects[i.Subject.Project] = cmp.Or(i.Subject.Name, i.ID), true
	}
	if OneCluster(g) && Alike(g[0]) != "" {
		more := Count(len(names), "more "+g[0].Subject.Kind)
		return more + " of this cluster failed alike: " + some(each(names, path.Base), o.limit(4))
	}
	spread := ""
	if delete(projects, ""); len(projects) > 1 {
		spread = "across " + Count(len(projects), "project")
	}
	since := named("since", o.stamp(new(g[len(g)-1].Time())))
	return join(", ", number(len(names))+" more like this", spread, since) + ": " + some(names, 4)
}

// state is an incident's status in capitals, or DELETED or CLOSED where that has settled it.
func state(i *incident.Incident) (string, ink) {
	switch {
	case i.Status == incident.Recovered:
		return "RECOVERED", green
	case i.Subject.Deleted:
		return "DELETED", faint
	case TriageState(i) == Closed:
		return "CLOSED", faint
	case i.Status == incident.Stuck:
		return "STUCK", yellow
	}
	return "FAILED", red
}
