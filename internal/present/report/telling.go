package report

import (
	"time"

	"github.com/loglens/loglens/incident"
)

// Overview is what every form of a report says of it as a whole. Its text is not escaped.
type Overview struct {
	// Doubt warns that some logs could not be read.
	Outcome, Doubt string
	// Read has a sentence for each host, and Open one for each of the first operations that have no outcome.
	Read, Open []string
	Gaps       []Gap
}

// Overview words a report for a form that is laid out elsewhere.
func (o Options) Overview(r *incident.Report) Overview {
	v := Overview{Outcome: o.outcome(r), Doubt: doubt(r), Read: o.read(r.Inputs), Gaps: o.gaps(r)}
	v.Open = each(First(r.Open, o.limit(20)), o.waiting)
	if rest := len(r.Open) - len(v.Open); rest > 0 {
		v.Open = append(v.Open, "And "+number(rest)+" more.")
	}
	return v
}

// Telling is an incident in the words that every form of a report uses. Its text is not escaped.
type Telling struct {
	*incident.Incident
	// State is FAILED, STUCK, RECOVERED or DELETED. Label names the finding, and Caveat says what a weak verdict means.
	State, Who, Course, Owner, Label, Caveat, Headline string
	// Kind is that of the thing that Who leads with, and Part names the subject within its cluster.
	Kind, Part string
	// Harm is the impact in plain words, and Others names the incidents that this one stands for.
	Harm, Others string
	// Decided is the triage in a sentence.
	Decided string
	Steps   Plan
	// Where is the way from the subject down to the resource that failed.
	Where []string
}

// Tell words one incident.
func (o Options) Tell(i *incident.Incident) Telling {
	t := Telling{
		Incident: i, Who: group{i}.who(), Kind: i.Subject.Kind, Course: o.course(i), Owner: owner(i.Subject),
		Headline: Headline(i), Harm: Impact(i), Decided: o.Triage(i.Triage), Steps: plan(i.Advice, i.NextSteps),
		Where: way(&i.Finding),
	}
	if cluster := ClusterName(i); cluster != "" {
		t.Who, t.Kind, t.Part = cluster, "cluster", part(i)
	}
	t.State, _ = state(i)
	t.Label, t.Caveat = findingLabel(i.Verdict)
	return t
}

func (o Options) tellGroups(groups []group) (all []Telling) {
	for _, g := range groups {
		t := o.Tell(g[0])
		t.Others = o.others(g)
		all = append(all, t)
	}
	return all
}

// TellAll words incidents, with one standing for all that share its cause where there are many.
func (o Options) TellAll(incidents []incident.Incident) []Telling {
	return o.tellGroups(o.groups(incidents))
}

// TellEach words one page of a list in its order, and counts the list's rows. One row stands for all of a cluster's
// machines that failed alike.
func (o Options) TellEach(incidents []incident.Incident, offset, limit int) (page []Telling, rows int) {
	groups := byMachines(incidents)
	return o.tellGroups(Window(groups, offset, limit)), len(groups)
}

// Functions returns the functions that word numbers and times, by the names that templates call them.
func (o Options) Functions() map[string]any {
	return map[string]any{
		"number": number, "count": Count, "stamp": o.stamp, "clock": o.clock, "place": place,
		"nodeTimes": o.nodeTimes, "when": func(t time.Time) string { return o.stamp(&t) },
	}
}
