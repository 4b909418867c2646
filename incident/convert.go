package incident

import (
	"cmp"
	"slices"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/explain"
	"github.com/loglens/loglens/internal/advice"
)

// The engine's types become the public ones here, and nowhere else.

// each converts a list. It returns nil for an empty one.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := slices.Grow([]To(nil), len(list))
	for _, item := range list {
		converted = append(converted, convert(item))
	}
	return converted
}

func incidentOf(a *explain.Answer) Incident {
	i := Incident{
		Subject: Subject(a.Subject), Status: Status(a.Status), Verdict: Verdict(a.Verdict), Action: a.Action,
		Started: evidence.Time(a.Start), Ended: evidence.Time(a.End), Hosts: a.Hosts, Aliases: a.Aliases,
		Operation:  a.Operation,
		Finding:    findingOf(a),
		Symptoms:   append([]Symptom{}, each(a.Symptoms, symptomOf)...),
		Advice:     adviceOf(a.Advice),
		RequestIDs: append([]string{}, each(a.Requests, event.ID.Request)...),
		Stacks:     each(a.Stacks, func(s draft.Stack) Stack { return Stack(s) }),
		Nodes:      each(a.Nodes, nodeOf),
		Timeline:   each(a.Timeline, momentOf),
	}
	i.Impact, i.FormerIDs = Impact(a.Impact), explain.FormerIDs(a.Draft)
	i.Objects = each(a.Objects, func(o draft.Object) Object { return Object(o) })
	if a.Cluster.Name != "" {
		i.Cluster = new(Cluster(a.Cluster))
	}
	for _, c := range a.Candidates {
		if i.Verdict != RootCause && i.Unusual == nil {
			i.Unusual = each(c.Unusual, evidenceOf)
		}
	}
	i.NextSteps = slices.Concat(i.Advice.Likely, i.Advice.Check, i.Advice.Fix)
	// The chain is the hops from the subject's own log to the finding, and is empty where the finding is in that log.
	for c := a.Finding; c != nil && a.Finding.From != nil; c = c.From {
		i.Chain = slices.Insert(i.Chain, 0, Link{cmp.Or(c.Log.Service, c.Lane), c.By, evidenceOf(c.Line)})
	}
	return i
}

func adviceOf(a explain.Advice) Advice {
	line := func(s advice.Step) string { return s.Line }
	steps := each(slices.Concat(a.Check, a.Fix), stepOf)
	return Advice{Likely: a.Likely, Check: each(a.Check, line), Fix: each(a.Fix, line), Steps: steps}
}

func stepOf(s advice.Step) Step {
	step := Step{Text: s.Text, Command: s.Command, Who: "user", Where: string(s.Where), Changes: s.Changes}
	if s.Operator {
		step.Who = "operator"
	}
	return step
}

func findingOf(a *explain.Answer) Finding {
	f := Finding{
		Signature: a.Finding.Signature, Category: a.Category, Title: a.Title, Why: a.Why, Path: a.Finding.Path,
		Evidence: each(a.Proof, evidenceOf), Ranking: a.Ranking,
	}
	if len(f.Path) > 0 {
		f.Resource = f.Path[len(f.Path)-1]
	}
	return f
}

func evidenceOf(l *evidence.Line) Evidence {
	return Evidence{
		File: l.Log.File, Line: l.Number, Host: l.Log.Host, Service: l.Log.Service, Time: evidence.Time(l.At),
		Text: l.Text, Focus: l.Focus,
	}
}

func symptomOf(s explain.Symptom) Symptom {
	return Symptom{Signature: s.Signature, Title: s.Title, Count: s.Count, Evidence: []Evidence{evidenceOf(s.Line)}}
}

func nodeOf(n draft.Node) Node {
	at := evidence.Time
	return Node{n.Name, at(n.Created), at(n.FirstPoll), at(n.LastPoll), at(n.Signalled), explain.Note(n)}
}

func momentOf(m draft.Moment) Moment { return Moment(m) }

func otherErrorOf(e *explain.OtherError) OtherError {
	return OtherError{
		Service: e.Service, Title: e.Title, Count: e.Count, Last: evidence.Time(e.Last),
		Evidence: each(e.Examples, evidenceOf), Verdict: Verdict(e.Verdict), Signature: e.Finding.Signature,
		Category: e.Category, Why: e.Why, NextSteps: incidentOf(e.Answer).NextSteps,
	}
}
