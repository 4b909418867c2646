package extract

import (
	"slices"

	"github.com/loglens/loglens/incident/internal/event"
)

// Most of Heat's events say that it started on a resource, and each is made needless by the next in its stack.
// Dropping them here is only a saving: the correlator does the same across batches.

type startKey struct {
	request, stack event.ID
	server         bool
}

// extent is where an event stands in the batch, and its time.
type extent struct {
	start, end int
	time       int64
}

func (x *Extractor) emitActivity(e *event.Event) {
	key := startKey{e.Request, e.ID, event.IsServer(e.Class)}
	last, known := x.started[key]
	if known && last.time > x.time {
		return
	}
	start := len(x.events)
	x.emit(e, nil)
	if known {
		x.stale = append(x.stale, last)
	}
	if !e.ID.IsZero() {
		x.started[key] = extent{start, len(x.events), x.time}
	}
}

// fresh returns the events without the stale ones.
func (x *Extractor) fresh() []byte {
	slices.SortFunc(x.stale, func(a, b extent) int { return a.start - b.start })
	kept, from := x.events[:0], 0
	for _, e := range x.stale {
		kept, from = append(kept, x.events[from:e.start]...), e.end
	}
	x.stale = x.stale[:0]
	clear(x.started)
	return append(kept, x.events[from:]...)
}
