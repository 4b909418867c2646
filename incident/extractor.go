package incident

import (
	"time"

	"github.com/loglens/loglens/incident/internal/engine"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/parser"
	"github.com/loglens/loglens/signatures"
)

// Events is what some records tell about operations. It is opaque, versioned and redacted, and may be stored as it is.
// It depends on the signatures: extract it again when they change.
type Events []byte

// Extractor reduces records to Events. Use one for each goroutine.
type Extractor struct {
	x *extract.Extractor
}

// NewExtractor returns an empty Extractor.
func NewExtractor(db *signatures.DB) *Extractor { return &Extractor{engine.NewExtractor(db)} }

// Add takes a record, and keeps no reference to it.
func (e *Extractor) Add(r *parser.Record) { e.x.Add(r) }

// Wants is for [parser.Parser.Pick]. If it returns false, the events are the same whether Add is given the whole
// record, or only what Pick leaves of it.
func (e *Extractor) Wants(r *parser.Record) bool { return e.x.Wants(r) }

// ReadsDebug reports whether the events of a log may depend on its DEBUG messages. Wants knows that, and more.
func (e *Extractor) ReadsDebug(o *parser.Origin) bool {
	debug := parser.Record{Origin: o, Service: o.Service, Format: parser.Oslo, Level: parser.Debug}
	return o.Service == "" || e.Wants(&debug)
}

// Flush returns the events of the records added since the last Flush, or nil if there were none.
func (e *Extractor) Flush() Events { return e.x.Flush(nil) }

// FlushInto is Flush, but reuses the memory of spare: events that are no longer needed, or nil.
func (e *Extractor) FlushInto(spare Events) Events { return e.x.Flush(spare) }

// Spans tells fn, for each service whose dated records the events came from, the times of the first and the last.
// A follower needs them to know how far the logs have got. service is valid only during the call.
func (e Events) Spans(fn func(service string, first, last time.Time)) error {
	return event.Decode(extract.View(e), func(s event.Span) {
		if s.Last != 0 {
			fn(s.Service, *evidence.Time(evidence.Earliest(s.First, s.Last)), *evidence.Time(s.Last))
		}
	}, func(*event.Event) {})
}
