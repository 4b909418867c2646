package incident

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/signatures"
)

// candidate is a line that may be an incident's finding.
type candidate struct {
	*sighting
	// weight decides between lines that tell as much: the nearer to where the failure began, the higher.
	weight int
	// aside marks a line that is shown among the symptoms, and is the finding only if there is nothing else.
	aside bool
	// title and advice stand in for those of a signature, for a finding that comes from the course of events.
	title  string
	advice *signatures.Signature

	// path leads from the subject to the resource, and lane is the stack, node or service that it happened in.
	path []string
	lane string
	run  *run
	// target is the physical ID of the resource, and class its kind.
	target event.ID
	class  string
	node   string

	// from is the line that led to this one, and by is what the two share.
	from *candidate
	by   string
	// beside holds lines that make sense of this one.
	beside []*sighting
}

// The weights. Depth in the stack tree, or hops from the subject, is added to some.
const (
	weightConsequence = 0
	weightWitness     = 50
	weightEcho        = 100
	weightTimeout     = 200
	weightFault       = 300
	weightNode        = 400
)

// level is a candidate's grade, except that a known symptom says no more than an unknown one.
func (c *candidate) level() event.Grade {
	if c.aside {
		return event.Plain
	}
	return max(c.Grade, event.Symptom)
}

func compareCandidates(a, b *candidate) int {
	if order := cmp.Or(cmp.Compare(b.level(), a.level()), cmp.Compare(b.weight, a.weight)); order != 0 {
		return order
	}
	return compareSightings(a.sighting, b.sighting)
}

// level returns that of the most telling line so far.
func (q *inquiry) level() event.Grade {
	level := event.Plain
	for _, c := range q.candidates {
		level = max(level, c.level())
	}
	return level
}

func (a *analysis) signature(c *candidate) *signatures.Signature {
	if c.advice != nil || c.Signature == "" {
		return c.advice
	}
	return a.db.Get(c.Signature)
}

func (a *analysis) explains(c, other *candidate) bool {
	s := a.signature(c)
	return s != nil && !c.aside && other.Signature != "" && slices.Contains(s.Explains, other.Signature)
}

// choose sorts q's candidates and returns the finding: the most telling line, or the one that explains it.
func (a *analysis) choose(q *inquiry) *candidate {
	a.setAsideBriefDrops(q)
	slices.SortStableFunc(q.candidates, compareCandidates)
	best := q.candidates[0]
	for range 8 { // Rules might explain each other.
		i := slices.IndexFunc(q.candidates, func(c *candidate) bool { return a.explains(c, best) })
		if i < 0 {
			break
		}
		best = q.candidates[i]
	}
	return best
}

// ranking says why best outranked the next few kinds of line.
func (a *analysis) ranking(q *inquiry, best *candidate) []string {
	var lines []string
	told := []uint64{best.Sort}
	for _, c := range q.candidates {
		if slices.Contains(told, c.Sort) || len(lines) == 4 {
			continue
		}
		told = append(told, c.Sort)
		why := "it came first"
		switch {
		case a.explains(best, c) || c.level() > best.level():
			why = "it is the deeper reason for that"
		case c.aside:
			why = "that was passing, or only followed"
		case best.level() == event.Cause && c.level() == event.Generic:
			why = "a specific cause outranks a general one"
		case best.level() > event.Reason && c.level() == event.Reason:
			why = "a known cause outranks an unknown error"
		case best.level() > c.level():
			why = "a reason outranks a symptom"
		case best.weight > c.weight:
			why = "it is nearer to where the failure began"
		}
		lines = append(lines, fmt.Sprintf("Outranks %q: %s.", a.title(c, q), why))
	}
	return lines
}
