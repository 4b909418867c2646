package extract

import (
	"slices"

	"github.com/loglens/loglens/incident/internal/event"
)

// LatestKey is the same for events of which only the latest matters.
type LatestKey struct {
	Request, ID event.ID
	Server      bool
}

// extent is where an event stands in the batch, and its time.
type extent struct {
	start, end int
	time       int64
}

// EmitLatest is Emit, but keeps in a batch only the latest event of each key.
// That is only a saving: the analyser must do the same across batches.
func (x *Extractor) EmitLatest(key LatestKey, e *event.Event) {
	last, known := x.latest[key]
	if known && last.time > x.time {
		return
	}
	start := len(x.events)
	x.Emit(e, nil)
	if known {
		x.stale = append(x.stale, last)
	}
	x.latest[key] = extent{start, len(x.events), x.time}
}

// fresh returns the events without the stale ones.
func (x *Extractor) fresh() []byte {
	slices.SortFunc(x.stale, func(a, b extent) int { return a.start - b.start })
	kept, from := x.events[:0], 0
	for _, e := range x.stale {
		kept, from = append(kept, x.events[from:e.start]...), e.end
	}
	x.stale = x.stale[:0]
	clear(x.latest)
	return append(kept, x.events[from:]...)
}
