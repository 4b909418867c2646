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
	Service, Title string
	Count          int
	Examples       []*evidence.Line
	Last           int64
}

// OtherErrors groups the errors that belong to no incident, the most frequent first.
func OtherErrors(p *draft.Pass) []*OtherError {
	type group struct {
		service string
		shape   uint64
	}
	var all []*OtherError
	groups, words := map[group]*OtherError{}, &Answer{Draft: &draft.Draft{}, db: p.DB}
	for _, k := range p.Errors.Kinds {
		count, example := p.Errors.Left(k)
		if count <= 0 || !k.Flags.Has(event.Erroneous) || p.Excerpts[k.Log.Paste] {
			continue
		}
		e := groups[group{k.Log.Service, k.Shape}]
		if e == nil {
			e = &OtherError{Service: k.Log.Service, Title: words.title(&draft.Candidate{Line: example})}
			groups[group{k.Log.Service, k.Shape}], all = e, append(all, e)
		}
		if e.Count, e.Last = e.Count+count, max(e.Last, k.Last); len(e.Examples) < maxExamples {
			e.Examples = append(e.Examples, example)
		}
	}
	slices.SortStableFunc(all, func(a, b *OtherError) int { return cmp.Compare(b.Count, a.Count) })
	return all[:min(len(all), maxOtherErrors)]
}
