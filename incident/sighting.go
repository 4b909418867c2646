package incident

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
)

// sighting is the first of one or more like lines.
type sighting struct {
	event.Clue
	log      *log
	line     int
	at, last int64
	count    int
	flags    event.Flags
	leads    []event.Lead
}

// newSighting copies what it needs of e.
func newSighting(l *log, e *event.Event) *sighting {
	s := &sighting{log: l, line: e.Line, at: e.Time, last: e.Time, count: 1, flags: e.Flags}
	if c := e.Clue; c != nil {
		s.Clue = *c
		s.Values = append([]string(nil), c.Values...)
		detach(s.Values, &s.Signature, &s.Summary, &s.Category, &s.Text)
	}
	for _, lead := range e.Leads {
		s.leads = append(s.leads, event.Lead{What: strings.Clone(lead.What), ID: lead.ID})
	}
	return s
}

// detach replaces strings by copies that share one allocation.
func detach(list []string, others ...*string) {
	size := 0
	for _, s := range list {
		size += len(s)
	}
	for _, s := range others {
		size += len(*s)
	}
	var all strings.Builder
	all.Grow(size)
	move := func(s *string) {
		start := all.Len()
		all.WriteString(*s)
		*s = all.String()[start:]
	}
	for i := range list {
		move(&list[i])
	}
	for _, s := range others {
		move(s)
	}
}

// repeat counts e as one more of s, and puts it in its place if it came first. It reports whether it did.
func (s *sighting) repeat(l *log, e *event.Event) bool {
	count, last := s.count+1, max(s.last, e.Time)
	first := compareSightings(&sighting{log: l, line: e.Line, at: e.Time}, s) < 0
	if first {
		*s = *newSighting(l, e)
	}
	s.count, s.last = count, last
	return first
}

func compareSightings(a, b *sighting) int {
	if a.at != b.at {
		return cmp.Compare(a.at, b.at)
	}
	return cmp.Or(strings.Compare(a.log.File, b.log.File), cmp.Compare(a.line, b.line), strings.Compare(a.Text, b.Text))
}

// value returns a named group of the signature that matched.
func (s *sighting) value(name string) string {
	for pair := range slices.Chunk(s.Values, 2) {
		if len(pair) == 2 && pair[0] == name {
			return pair[1]
		}
	}
	return ""
}

func (s *sighting) evidence() Evidence {
	return Evidence{File: s.log.File, Line: s.line, Host: s.log.Host, Time: timeOf(s.at), Text: s.Text, Service: s.log.Service, Focus: s.Focus}
}
