package incident

import (
	"path"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
)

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

// addLowest adds item to a sorted set that keeps only its limit lowest items, whatever order they come in.
func addLowest[T any](set []T, item T, limit int, compare func(a, b T) int) []T {
	i, found := slices.BinarySearchFunc(set, item, compare)
	if found || i >= limit {
		return set
	}
	set = slices.Insert(set, i, item)
	return set[:min(len(set), limit)]
}
