package explain

import (
	"cmp"
	"slices"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
)

// These bound the kinds of error that a report lists, and the examples of each.
const (
	maxOtherErrors = 100
	maxExamples    = 3
)

// OtherError is one kind of error of one service that failed no operation.
type OtherError struct {
	Service string
	// Answer is what would be said of it if it had failed an operation.
	*Answer
	Count    int
	Examples []*evidence.Line
	Last     int64
}

// OtherErrors groups the errors that belong to no incident: those of a job's output first, the most telling ahead, and
// then those of logs, the most frequent ahead.
func OtherErrors(p *draft.Pass) []*OtherError {
	type group struct {
		service string
		shape   uint64
	}
	var all []*OtherError
	groups := map[group]*OtherError{}
	add := func(d *draft.Draft, finding *draft.Candidate, count int, last int64) {
		key := group{finding.Log.Service, finding.Shape}
		if groups[key] == nil {
			groups[key] = &OtherError{Service: key.service, Answer: &Answer{Draft: d, Finding: finding}}
			all = append(all, groups[key])
		}
		e := groups[key]
		if e.Count, e.Last = e.Count+count, max(e.Last, last); len(e.Examples) < maxExamples {
			e.Examples = append(e.Examples, finding.Line)
		}
	}
	for _, d := range p.Loose {
		finding := p.Finding(d)
		add(d, finding, finding.Count, finding.Last)
	}
	slices.SortStableFunc(all, func(a, b *OtherError) int { return p.Compare(a.Finding, b.Finding) })
	loose := len(all)
	for _, k := range p.Errors.Kinds {
		if count, example := p.Errors.Left(k); count > 0 && k.Flags.Has(event.Erroneous) && !p.Excerpts[k.Log.Paste] {
			d := &draft.Draft{Subject: draft.Subject{Kind: "unknown"}, Status: draft.Failed}
			add(d, d.Add(&draft.Candidate{Line: example, Lane: k.Log.Service}), count, k.Last)
		}
	}
	slices.SortStableFunc(all[loose:], func(a, b *OtherError) int { return cmp.Compare(b.Count, a.Count) })
	all = all[:min(len(all), maxOtherErrors)]
	for i, e := range all {
		if e.Answer = Explain(p, e.Draft, e.Finding); i < loose && len(e.Examples) == 1 {
			e.Examples = e.Proof
		}
	}
	return all
}
