// Package extract reduces records to events. It has the tools for that: judging a record's most telling line, finding
// its IDs, and storing an event. The wording of each program is with its analyser's Reader.
package extract

import (
	_ "embed"
	"strings"
	"time"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/internal/data"
	"github.com/loglens/loglens/parser"
	"github.com/loglens/loglens/signatures"
)

//go:embed wording.yaml
var wordingFile []byte

var wording = data.Load[struct {
	Own                      []struct{ Word, Kind string }
	Controllers, Scaffolding data.Phrases
	Enclosing, Frameworks    data.Phrases
	CalledByNodes            data.Phrases `yaml:"called_by_nodes"`
}](wordingFile)

// Reader emits the events of one program's records. An event depends on its own record alone. Any field may be nil.
type Reader struct {
	// Log is offered each record of a log that no earlier Reader took, and reports whether it takes it.
	Log func(x *Extractor) bool
	// Excerpt is given each record of client output or of an excerpt, whoever takes it.
	Excerpt func(x *Extractor)
	// Wants foretells what Log would do with a record below ERROR, so that one which gives no event need not be parsed.
	// It goes by the Level, Format, Service and Message, and but for klog the Logger. Nil wants all.
	Wants func(x *Extractor) Interest
}

// Extractor gathers the events of one chunk. It is not for concurrent use.
type Extractor struct {
	// Record and Message are those of the running Add.
	Record  *parser.Record
	Message string
	// About is the Kubernetes object that an earlier Reader's Excerpt found the record to be about.
	About struct{ Kind, Name string }
	// Taken is set by a Reader's Excerpt that leaves nothing of the record to the later ones.
	Taken bool
	time  int64

	db      *signatures.DB
	readers []Reader
	spans   []event.Span
	// current indexes spans, and index finds the others.
	current int
	index   map[event.Source]int
	events  []byte
	// latest finds the events of EmitLatest, and stale lists those that a later one has replaced.
	latest map[LatestKey]extent
	stale  []extent

	judged   memo[setting, Judgement]
	blanked  []byte
	quote    event.Quote
	mayMatch memo[struct{}, bool]
	wanted   memo[heading, bool]
}

// New returns an empty Extractor.
func New(db *signatures.DB, readers []Reader) *Extractor {
	return &Extractor{db: db, readers: readers, index: map[event.Source]int{}, latest: map[LatestKey]extent{}}
}

// A time outside these Unix times is a clock that was never set, or does not fit in nanoseconds.
const year1971, year2200 = 31536000, 7258118400

func nanoseconds(t time.Time) int64 {
	if second := t.Unix(); second >= year1971 && second < year2200 {
		return t.UnixNano()
	}
	return 0
}

// Add takes the next record.
func (x *Extractor) Add(r *parser.Record) {
	x.Record, x.Message, x.time = r, View(r.Message), nanoseconds(r.Time)
	if x.cover(); r.PassedOver() {
		return
	}
	if x.InExcerpt() || r.Format == parser.CLI {
		x.About.Kind, x.About.Name, x.Taken = "", "", false
		for _, reader := range x.readers {
			if reader.Excerpt != nil && !x.Taken {
				reader.Excerpt(x)
			}
		}
	}
	if r.Format == parser.Text && x.Field("prose", "command", "source", "ignored", "quoted") != "" {
		return // no program logged it
	}
	for i := range x.readers {
		if read := x.readers[i].Log; r.Format == parser.CLI || read != nil && read(x) {
			return
		}
	}
}

// InExcerpt reports whether the record is from a paste, or from mixed text of any size.
func (x *Extractor) InExcerpt() bool { return x.Record.Origin.Paste != "" || x.Record.Origin.Mixed }

// IsController reports whether the log's name says that it is CAPO's, machine-api's or the cloud controller's.
func (x *Extractor) IsController() bool {
	return wording().Controllers.Match(x.Record.Service) || wording().Controllers.Match(x.Record.Origin.Pod)
}

// Multiline reports whether the message has several lines. The record's own count says how it was wrapped.
func (x *Extractor) Multiline() bool { return strings.IndexByte(x.Message, '\n') >= 0 }

// Flush returns the batch of events since the last Flush, or nil if there was no record. It may overwrite spare.
func (x *Extractor) Flush(spare []byte) []byte {
	if len(x.spans) == 0 {
		return nil
	}
	batch := event.Seal(spare, x.spans, x.fresh())
	x.spans, x.events, x.Record, x.Message = x.spans[:0], x.events[:0], nil, ""
	clear(x.index)
	return batch
}

// cover extends the span of the record's source.
func (x *Extractor) cover() {
	r := x.Record
	long := r.Origin.Mixed && r.Origin.Paste == ""
	known := x.current < len(x.spans) && x.spans[x.current].Is(r.Origin.File, r.Host, r.Service)
	if !known || x.spans[x.current].Long != long {
		x.enter(long)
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
	workers, pid := s.Workers, r.PID
	for i := range workers {
		if w := &workers[i]; w.PID == pid {
			w.Last = max(w.Last, x.time)
			return
		}
	}
	if len(s.Workers) < maxWorkers {
		s.Workers = append(s.Workers, event.Worker{PID: r.PID, Last: x.time})
	}
}

// enter makes the span of the record's source the current one.
func (x *Extractor) enter(long bool) {
	r := x.Record
	source := event.Source{File: r.Origin.File, Host: r.Host, Service: r.Service}
	source.Paste, source.ForcePaste = r.Origin.Paste, r.Origin.ForcePaste
	if long {
		source.Paste, source.ForcePaste, source.Long = r.Origin.File, false, true
	}
	i, ok := x.index[source]
	if !ok {
		i = len(x.spans)
		x.index[source] = i
		x.spans = append(x.spans, event.Span{Source: source})
	}
	x.current = i
}

// maxWorkers is above the number of engine processes on any host.
const maxWorkers = 512

// Emit fills in what every event takes from its record, and stores it. v may be nil.
func (x *Extractor) Emit(e *event.Event, v *Judgement) {
	r := x.Record
	e.Span, e.Time, e.Line = x.current, x.time, r.Line
	switch {
	case r.Level >= parser.Error:
		e.Flags |= event.Erroneous
	case r.Level == parser.Info || r.Level == parser.Debug:
		e.Flags |= event.Chatter
	}
	if v != nil {
		e.Quote, e.Line = x.Quote(v), r.LineAt(v.Offset)
	}
	x.events = e.Append(x.events)
}

// EmitAt is Emit for something that the record says happened at another time.
func (x *Extractor) EmitAt(at time.Time, e *event.Event, v *Judgement) {
	own := x.time
	x.time = nanoseconds(at)
	x.Emit(e, v)
	x.time = own
}

// EmitPart is Emit for a judgement whose Line is the only part of the record that may be shown.
func (x *Extractor) EmitPart(e *event.Event, v *Judgement) {
	whole := x.Record.Text
	x.Record.Text = []byte(v.Line)
	x.Emit(e, v)
	x.Record.Text = whole
}

// Field returns the value of the first of keys that the record has.
func (x *Extractor) Field(keys ...string) string {
	for _, key := range keys {
		if value := x.Record.Field(key); len(value) > 0 {
			return View(value)
		}
	}
	return ""
}
