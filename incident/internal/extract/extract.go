// Package extract reduces records to events. It knows the wording of Heat, the node agent and the Kubernetes
// controllers as far as that gives structure; what an error means is left to the signatures.
package extract

import (
	"strings"
	"unsafe"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/parser"
	"github.com/loglens/loglens/signatures"
)

// Extractor gathers the events of one chunk. It is not for concurrent use.
type Extractor struct {
	db    *signatures.DB
	spans []event.Span
	// current indexes spans, and index finds the others.
	current int
	index   map[event.Source]int
	events  []byte
	// started finds the latest Activity of each stack in events, and stale lists those that a later one has replaced.
	started map[startKey]extent
	stale   []extent

	verdicts memo[setting, verdict]
	mayMatch memo[struct{}, bool]

	// record and message are those of the running Add.
	record  *parser.Record
	message string
	time    int64
}

// New returns an empty Extractor.
func New(db *signatures.DB) *Extractor {
	return &Extractor{db: db, index: map[event.Source]int{}, started: map[startKey]extent{}}
}

// view returns b as a string without copying it. The string dies with the record, so events are encoded at once.
func view(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// A time outside these Unix times is a clock that was never set, or does not fit in nanoseconds.
const year1971, year2200 = 31536000, 7258118400

// Add takes the next record.
func (x *Extractor) Add(r *parser.Record) {
	x.record, x.message, x.time = r, view(r.Message), 0
	if second := r.Time.Unix(); second >= year1971 && second < year2200 {
		x.time = r.Time.UnixNano()
	}
	x.cover()
	if r.Origin.Paste != "" {
		x.pasted()
	}
	switch {
	case r.Format == parser.CLI:
		x.row()
	case isNodeLog(r):
		x.node()
	case r.Level == parser.Debug:
		x.link()
	case r.Format == parser.Klog || r.Format == parser.KlogJSON:
		if !x.traffic() && !x.object() {
			x.note()
		}
	case !x.heat() && !x.access():
		x.note()
	}
}

// ReadsDebug reports whether Add may look at the message of an unwrapped oslo DEBUG record from a log.
func ReadsDebug(o *parser.Origin) bool {
	return o.Paste != "" || o.Service == "" || isNodeService(o.Service) || linker(o.Service) != nil
}

// multiline reports whether the message has several lines. The record's own count says how it was wrapped.
func (x *Extractor) multiline() bool { return strings.IndexByte(x.message, '\n') >= 0 }

// Flush returns the batch of events since the last Flush, or nil if there was no record. It may overwrite spare.
func (x *Extractor) Flush(spare []byte) []byte {
	if len(x.spans) == 0 {
		return nil
	}
	batch := event.Seal(spare, x.spans, x.fresh())
	x.spans, x.events, x.record, x.message = x.spans[:0], x.events[:0], nil, ""
	clear(x.index)
	return batch
}

// cover extends the span of the record's source.
func (x *Extractor) cover() {
	r := x.record
	if x.current >= len(x.spans) || !x.spans[x.current].Is(r.Origin.File, r.Host, r.Service) {
		source := event.Source{File: r.Origin.File, Host: r.Host, Service: r.Service, Paste: r.Origin.Paste, ForcePaste: r.Origin.ForcePaste}
		i, ok := x.index[source]
		if !ok {
			i = len(x.spans)
			x.index[source] = i
			x.spans = append(x.spans, event.Span{Source: source})
		}
		x.current = i
	}
	s := &x.spans[x.current]
	s.LastLine = max(s.LastLine, r.Line+r.Lines-1)
	if x.time == 0 {
		return
	}
	if s.First == 0 || x.time < s.First {
		s.First = x.time
	}
	s.Last = max(s.Last, x.time)
	if r.Service != "heat-engine" || r.PID == 0 {
		return
	}
	for i := range s.Workers {
		if w := &s.Workers[i]; w.PID == r.PID {
			w.Last = max(w.Last, x.time)
			return
		}
	}
	if len(s.Workers) < maxWorkers {
		s.Workers = append(s.Workers, event.Worker{PID: r.PID, Last: x.time})
	}
}

// maxWorkers is above the number of engine processes on any host.
const maxWorkers = 512

// emit fills in what every event takes from its record, and stores it. v may be nil.
func (x *Extractor) emit(e *event.Event, v *verdict) {
	r := x.record
	e.Span, e.Time, e.Line = x.current, x.time, r.Line
	switch {
	case r.Level >= parser.Error:
		e.Flags |= event.Erroneous
	case r.Level == parser.Info || r.Level == parser.Debug:
		e.Flags |= event.Chatter
	}
	if v != nil {
		e.Clue, e.Line = x.clue(v), r.LineAt(v.offset)
	}
	x.events = e.Append(x.events)
}

// field returns the value of the first of keys that the record has.
func (x *Extractor) field(keys ...string) string {
	for _, key := range keys {
		if value := x.record.Field(key); len(value) > 0 {
			return view(value)
		}
	}
	return ""
}

func firstLine(s string) string {
	if i := strings.IndexByte(s, '\n'); i >= 0 {
		return s[:i]
	}
	return s
}

// between returns what stands in s between open and the next end.
func between(s, open, end string) string {
	_, rest, _ := strings.Cut(s, open)
	inner, _, ok := strings.Cut(rest, end)
	if !ok {
		return ""
	}
	return inner
}

// wordAfter returns the run of name characters that follows lead in s.
func wordAfter(s, lead string) string {
	_, rest, _ := strings.Cut(s, lead)
	n := 0
	for n < len(rest) && (isAlphanumeric(rest[n]) || strings.IndexByte("-_./", rest[n]) >= 0) {
		n++
	}
	return strings.TrimRight(rest[:n], "./")
}

func isAlphanumeric(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9' }
