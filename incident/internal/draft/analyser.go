// Package draft is the contract between the analysers and the steps after them: what an analyser is, and the
// drafts of incidents that it gives.
package draft

import (
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/extract"
)

// Program is all that the engine needs to know of one analyser.
type Program struct {
	// Reader turns the program's records into events.
	extract.Reader
	// Kinds lists the events that go to its analyser.
	Kinds []event.Kind
	// New returns an analyser that has seen nothing.
	New func() Analyser
}

// Analyser follows the operations of one program. It is not used concurrently.
type Analyser interface {
	// Add takes an event, and keeps no reference to it. Events come once each, in any order, and the order must not
	// change what Draft gives.
	Add(log *evidence.Log, e *event.Event)
	// Draft adds to the pass a draft of each operation that failed, is stuck or is open. It changes nothing that a
	// later Draft depends on.
	Draft(p *Pass)
	// Forget drops what ended before the horizon, so that memory stays flat while logs grow.
	Forget(h *Horizon)
}

// Mender is an Analyser that can tell what became of an incident which it has forgotten.
type Mender interface {
	// Mend updates the status and subject of d from the events after d.End, if the subject is one of its own.
	Mend(d *Draft)
}

// Horizon says what to forget. Analysers forget in the reverse of their order.
type Horizon struct {
	evidence.Cutoff
	// HasStack reports whether a stack is still known. The heat analyser sets it.
	HasStack func(name string) bool
}
