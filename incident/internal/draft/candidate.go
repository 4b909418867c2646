package draft

import (
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
)

// Role says what a line is to its operation. Package rank has the order of the roles.
type Role uint8

// The roles.
const (
	// Related is another program's line about the same thing.
	Related Role = iota
	// Consequence only followed from the failure, as a cancellation does.
	Consequence
	// Quotation is a known error that a person repeats.
	Quotation
	// Wait says that something has yet to happen, and ErrorWait says so at level ERROR.
	Wait
	ErrorWait
	// Remark is a bare line that only sounds bad.
	Remark
	// KnownLine is a line of an excerpt that a signature or a category fits.
	KnownLine
	// UnknownError and KnownError are lines of an excerpt at level ERROR.
	UnknownError
	KnownError
	// Confirmation is a client's view of a failure that a log shows too.
	Confirmation
	// Outcome is the subject's own word on how the operation stands.
	Outcome
	// NestedFault is a resource that failed because the stack within it did.
	NestedFault
	// FailedState is a failure as a client shows it.
	FailedState
	// Timeout is a resource that ran out of time, and SignalTimeout one that did so waiting for a server's signal.
	Timeout
	SignalTimeout
	// Fault is the error of the resource or object itself.
	Fault
	// WaitingScript and FailedScript are lines from the end of a node's script.
	WaitingScript
	FailedScript
)

// Inference names a finding that comes from the course of events, so that no signature can stand for it.
// Package explain has the words for each.
type Inference string

// The inferences.
const (
	Refused        Inference = "refused"
	Unanswered     Inference = "unanswered"
	Stalled        Inference = "stalled"
	EngineReplaced Inference = "engine-replaced"
	ScriptStopped  Inference = "script-stopped"
)

// Candidate is a line that may be an incident's finding.
type Candidate struct {
	*evidence.Line
	Role Role
	// Depth orders lines of one role: how deep in the tree of stacks, how many hops away, or how late in a script.
	Depth int
	// Secondary marks a line that is shown among the symptoms, and is the finding only if there is nothing else.
	Secondary bool
	// Title and Inference stand in for the words of a signature.
	Title     string
	Inference Inference
	// Lead goes before the title.
	Lead string

	Position
	// Lane is the stack, node or service that logged it.
	Lane string

	// From is the line that led to this one, and By is what the two share.
	From *Candidate
	By   string
	// Beside holds lines that make sense of this one.
	Beside []*evidence.Line
	// Unusual holds the first lines of its log that those of like nodes, which finished, lack.
	Unusual []*evidence.Line
}

// Position says where within its subject something happened.
type Position struct {
	// Path leads from the subject to the resource.
	Path []string
	// Target is the physical ID of the resource, and Class its kind.
	Target event.ID
	Class  string
	// Node is the server whose own log or calls show it.
	Node string
	// Part is the analyser's own handle on the place, for its Describe.
	Part any
}

// Level is how much a candidate tells: its grade, except that a known symptom says no more than an unknown one.
func (c *Candidate) Level() event.Grade {
	if c.Secondary {
		return event.Plain
	}
	return max(c.Grade, event.Symptom)
}
