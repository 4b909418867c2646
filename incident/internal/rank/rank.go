// Package rank decides which candidate is the finding. The whole decision is on this page.
package rank

import (
	"cmp"
	"slices"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/signatures"
)

// criteria are asked in order, and the first that tells two candidates apart decides: the higher score wins.
// Where none does, the earlier line wins. Then a line whose signature explains the winner's takes its place.
var criteria = []struct {
	name, because string
	score         func(c *draft.Candidate) int
}{
	{"primary", "that was passing, or only followed", atLeast(event.Symptom)},
	{"gives a reason", "a reason outranks a symptom", atLeast(event.Reason)},
	{"known", "a known cause outranks an unknown error", atLeast(event.Generic)},
	{"specific", "a specific cause outranks a general one", atLeast(event.Cause)},
	{"role", "it is nearer to where the failure began", nearness},
	{"depth", "it is nearer to where the failure began", func(c *draft.Candidate) int { return c.Depth }},
}

// roles runs from where a failure begins to where it is last heard of.
var roles = []draft.Role{
	// On the node.
	draft.FailedScript, draft.WaitingScript,
	// In the log of the program that ran the operation, or as a client shows it.
	draft.Fault, draft.SignalTimeout, draft.Timeout, draft.FailedState, draft.NestedFault, draft.Outcome,
	draft.Confirmation,
	// In other programs' logs, and loose in an excerpt.
	draft.KnownError, draft.ErrorWait, draft.UnknownError, draft.KnownLine, draft.Related, draft.Remark, draft.Wait,
	// At second hand.
	draft.Quotation, draft.Consequence,
}

func nearness(c *draft.Candidate) int { return -slices.Index(roles, c.Role) }

func atLeast(level event.Grade) func(*draft.Candidate) int {
	return func(c *draft.Candidate) int { return min(1, int(c.Level()/level)) }
}

// decide returns the order of two candidates, the better first, and the reason for it.
func decide(a, b *draft.Candidate) (order int, because string) {
	for _, criterion := range criteria {
		if order := cmp.Compare(criterion.score(b), criterion.score(a)); order != 0 {
			return order, criterion.because
		}
	}
	return evidence.Compare(a.Line, b.Line), "it came first"
}

// Compare orders candidates by the criteria, the better first.
func Compare(a, b *draft.Candidate) int {
	order, _ := decide(a, b)
	return order
}

// Finding sorts d's candidates and returns the best, or the one that explains it.
func Finding(db *signatures.DB, d *draft.Draft) *draft.Candidate {
	slices.SortStableFunc(d.Candidates, Compare)
	best := d.Candidates[0]
	for range 8 { // Signatures might explain each other.
		i := slices.IndexFunc(d.Candidates, func(c *draft.Candidate) bool { return explains(db, c, best) })
		if i < 0 {
			break
		}
		best = d.Candidates[i]
	}
	return best
}

// Because says why the finding outranks another candidate.
func Because(db *signatures.DB, finding, other *draft.Candidate) string {
	order, because := decide(finding, other)
	if order > 0 || explains(db, finding, other) {
		return "it is the deeper reason for that"
	}
	return because
}

func explains(db *signatures.DB, c, other *draft.Candidate) bool {
	if c.Secondary || c.Inference != "" || other.Signature == "" {
		return false
	}
	s := db.Get(c.Signature)
	return s != nil && slices.Contains(s.Explains, other.Signature)
}
