package rank_test

import (
	"slices"
	"testing"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/rank"
	"github.com/loglens/loglens/signatures"
)

// Each candidate outranks the next, although that one came earlier and is better by every later criterion.
func TestEachCriterionDecidesBeforeTheNext(t *testing.T) {
	db, err := signatures.Load()
	if err != nil {
		t.Fatal(err)
	}
	var order []*draft.Candidate
	var because []string
	add := func(grade event.Grade, role draft.Role, depth int, why string) *draft.Candidate {
		line := &evidence.Line{Quote: event.Quote{Grade: grade}, Log: &evidence.Log{}, At: int64(100 - len(order))}
		order, because = append(order, &draft.Candidate{Line: line, Role: role, Depth: depth}), append(because, why)
		return order[len(order)-1]
	}
	const nearer = "it is nearer to where the failure began"
	add(event.Cause, draft.Consequence, 0, "a specific cause outranks a general one")
	add(event.Generic, draft.Related, 1, "a known cause outranks an unknown error")
	add(event.Reason, draft.Outcome, 2, "a reason outranks a symptom")
	add(event.Vague, draft.FailedScript, 3, nearer)
	add(event.Symptom, draft.FailedScript, 2, nearer)
	for i, role := range []draft.Role{
		draft.WaitingScript, draft.Fault, draft.SignalTimeout, draft.Timeout, draft.FailedState, draft.NestedFault,
		draft.Outcome, draft.Confirmation, draft.KnownError, draft.ErrorWait, draft.UnknownError, draft.KnownLine,
		draft.Related, draft.Remark, draft.Wait, draft.Quotation,
	} {
		add(event.Symptom, role, 4+i, nearer)
	}
	add(event.Symptom, draft.Consequence, 50, "that was passing, or only followed")
	add(event.Cause, draft.FailedScript, 60, "").Secondary = true

	d := &draft.Draft{Candidates: slices.Clone(order)}
	slices.Reverse(d.Candidates)
	if rank.Finding(db, d) != order[0] || !slices.Equal(d.Candidates, order) {
		t.Error("the candidates are in another order")
	}
	for i := range len(order) - 1 {
		if got := rank.Because(db, order[i], order[i+1]); got != because[i] {
			t.Errorf("candidate %d: got %q, want %q", i, got, because[i])
		}
	}
}
