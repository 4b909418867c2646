package incident

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/loglens/loglens/incident/internal/event"
)

// Times inside the package are nanoseconds since 1970, and zero where unknown.
const (
	second = int64(time.Second)
	minute = int64(time.Minute)
	hour   = int64(time.Hour)
)

func timeOf(at int64) *time.Time {
	if at == 0 {
		return nil
	}
	t := time.Unix(0, at).UTC()
	return &t
}

// earliest returns the smaller of two times, passing over an unknown one.
func earliest(a, b int64) int64 {
	if a == 0 || b != 0 && b < a {
		return b
	}
	return a
}

// log is what one service on one host wrote to one file.
type log struct {
	event.Source
	place    *place
	first    int64
	lastLine int
	// number is its place in the markStore's list plus one, or zero.
	number int
	// lastCommand is the last line of a paste at which a traced script was still at work.
	lastCommand int
}

// placeKey is the same for a log's rotated files.
type placeKey struct{ host, directory, service string }

// place is everything that one service on one host wrote.
type place struct {
	placeKey
	first, last int64
	// workers holds the last time of each heat-engine process, and starts the lines with which they began.
	workers map[int]int64
	starts  []*sighting
	// reconnected is when it last got its queue back.
	reconnected int64
	// logsCalls is set for an API log that is known to record requests.
	logsCalls bool
}

func (c *Correlator) cover(s event.Span) *log {
	l := c.logs[s.Source]
	if l == nil {
		l = &log{Source: event.Source{
			File: strings.Clone(s.File), Host: strings.Clone(s.Host), Service: strings.Clone(s.Service),
			Paste: strings.Clone(s.Paste), ForcePaste: s.ForcePaste,
		}}
		key := placeKey{l.Host, path.Dir(l.File), l.Service}
		if c.places[key] == nil {
			c.places[key] = &place{placeKey: key}
		}
		l.place, c.logs[l.Source] = c.places[key], l
	}
	l.first, l.lastLine = earliest(l.first, s.First), max(l.lastLine, s.LastLine)
	p := l.place
	p.first, p.last = earliest(p.first, s.First), max(p.last, s.Last)
	for _, w := range s.Workers {
		if p.workers == nil {
			p.workers = map[int]int64{}
		}
		p.workers[w.PID] = max(p.workers[w.PID], w.Last)
	}
	return l
}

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

// addLowest adds item to a sorted set that keeps only its limit lowest items, whatever order they come in.
func addLowest[T any](set []T, item T, limit int, compare func(a, b T) int) []T {
	i, found := slices.BinarySearchFunc(set, item, compare)
	if found || i >= limit {
		return set
	}
	set = slices.Insert(set, i, item)
	return set[:min(len(set), limit)]
}
