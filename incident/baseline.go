package incident

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/loglens/loglens/incident/internal/baseline"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/parser"
)

// Baseline is a good run, which others are compared with. It is not for concurrent use.
type Baseline struct {
	shapes baseline.Set
	// services holds those that it has lines of, with whether it has their DEBUG lines.
	services map[string]bool
}

// NewBaseline returns an empty Baseline. Give it both the records of a good run and their events.
func NewBaseline() *Baseline { return &Baseline{shapes: baseline.Set{}, services: map[string]bool{}} }

// Add takes a record, and keeps no reference to it.
func (b *Baseline) Add(r *parser.Record) {
	b.services[r.Service] = b.services[r.Service] || r.Level == parser.Debug
	for line := range strings.Lines(extract.View(r.Message)) {
		b.shapes.Add(line)
	}
}

// AddEvents takes the errors that events cite, in the form in which they cite them.
func (b *Baseline) AddEvents(events Events) error {
	return event.Decode(extract.View(events), func(event.Span) {}, func(e *event.Event) {
		if e.Quote != nil {
			b.shapes.Add(e.Quote.Text[e.Quote.Focus:])
		}
	})
}

// CompareWith keeps the errors that a good run has too from being findings, or other errors, in later reports.
func (c *Correlator) CompareWith(b *Baseline) { c.engine.Baseline = b.shapes }

// MarkUnusual gives each incident with no known cause its first lines that the good run lacks.
// records calls its argument with each record that the report was made from.
func (b *Baseline) MarkUnusual(r *Report, records func(func(*parser.Record)) error) error {
	var searches []*unusualSearch
	for n := range r.Incidents {
		if i := &r.Incidents[n]; i.Verdict != RootCause {
			searches = append(searches, newUnusualSearch(i))
		}
	}
	if len(searches) == 0 {
		return nil
	}
	err := records(func(record *parser.Record) {
		if line, shape := b.firstUnusual(record); shape != 0 {
			for _, s := range searches {
				s.offer(record, line, shape)
			}
		}
	})
	for _, s := range searches {
		if len(s.found) > 0 {
			s.Unusual = each(s.found, func(u unusualLine) Evidence { return u.Evidence })
		}
	}
	return err
}

// firstUnusual returns a record's first line that the good run lacks. A service that it has no lines of, or none of
// that level, is not compared.
func (b *Baseline) firstUnusual(r *parser.Record) (Evidence, baseline.Shape) {
	debug, known := b.services[r.Service]
	_, unnamed := b.services[""]
	if compared := known || unnamed || r.Service == ""; !compared || known && !debug && r.Level == parser.Debug {
		return Evidence{}, 0
	}
	offset := 0
	for line := range strings.Lines(extract.View(r.Message)) {
		if shape := baseline.ShapeOf(line); shape != 0 && !b.shapes[shape] {
			e := Evidence{File: r.Origin.File, Line: r.LineAt(offset), Host: r.Host, Service: r.Service}
			if e.Text = strings.Clone(extract.Cut(strings.TrimSpace(line), maxEvidence)); !r.Time.IsZero() {
				e.Time = new(r.Time.UTC())
			}
			return e, shape
		}
		offset += len(line)
	}
	return Evidence{}, 0
}

// maxEvidence is the most bytes of an Evidence's Text.
const maxEvidence = 400

// unusualSearch gathers one incident's unusual lines: the first of each shape, in order.
type unusualSearch struct {
	*Incident
	names map[string]bool
	found []unusualLine
}

type unusualLine struct {
	Evidence
	shape baseline.Shape
}

func newUnusualSearch(i *Incident) *unusualSearch {
	s := &unusualSearch{Incident: i, names: map[string]bool{}}
	own := []string{i.Subject.Name, i.Subject.ID}
	for _, name := range slices.Concat(own, i.Aliases, i.RequestIDs) {
		// A machine's cluster has other machines too.
		s.names[name] = name != "" && (i.Subject.Kind != "machine" || i.Cluster == nil || name != i.Cluster.Name)
	}
	return s
}

func (s *unusualSearch) offer(r *parser.Record, e Evidence, shape baseline.Shape) {
	order := func(u unusualLine, e Evidence) int { return compareLines(u.Evidence, e) }
	at, _ := slices.BinarySearchFunc(s.found, e, order)
	same := slices.IndexFunc(s.found, func(u unusualLine) bool { return u.shape == shape })
	if at == baseline.MaxUnusual || same >= 0 && same < at || !s.owns(r) {
		return
	}
	if same >= 0 {
		s.found = slices.Delete(s.found, same, same+1)
	}
	s.found = slices.Insert(s.found, at, unusualLine{e, shape})
	s.found = s.found[:min(len(s.found), baseline.MaxUnusual)]
}

// compareLines orders lines by time. Those with none come first: they are a node's, where a failure begins.
func compareLines(a, b Evidence) int {
	at := func(e Evidence) time.Time { return *cmp.Or(e.Time, new(time.Time)) }
	return cmp.Or(at(a).Compare(at(b)), strings.Compare(a.File, b.File), a.Line-b.Line)
}

// owns reports whether a record belongs to the incident: by its request, its node or a name in it, or by standing in
// a cited log that tells of nothing else.
func (s *unusualSearch) owns(r *parser.Record) bool {
	if s.names[string(r.RequestID)] || s.names[string(r.GlobalRequestID)] || s.names[r.Host] {
		return true
	}
	ofNode, unnamed := r.Format == parser.Agent || r.Format == parser.Script, s.Subject.Name == ""
	cites := func(e Evidence) bool { return e.File == r.Origin.File }
	if (ofNode || unnamed || s.Subject.Kind == "service") && slices.ContainsFunc(s.Finding.Evidence, cites) {
		return true
	}
	early, late := s.Started != nil && r.Time.Before(*s.Started), s.Status == Failed && r.Time.After(s.Time())
	if !r.Time.IsZero() && (early || late) {
		return false
	}
	punctuation := func(c rune) bool { return strings.ContainsRune(` "'()[]{},:=`, c) }
	words := strings.FieldsFunc(extract.View(r.Text), punctuation)
	return slices.ContainsFunc(words, func(word string) bool { return s.names[word] })
}
