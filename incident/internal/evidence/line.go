// Package evidence holds what every step shares: the logs that were read, the lines that can be cited, and the
// errors that name no subject.
//
// Everything here merges by minimum, maximum, sum or union, which is why the order of events does not matter.
package evidence

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/reason"
)

// Line is a line that can be cited. It stands for Count like lines, of which it is the first.
type Line struct {
	event.Quote
	Log    *Log
	Number int
	// At is its time, and Last that of the last like line.
	At, Last int64
	Count    int
	Flags    event.Flags
	Refs     []event.Ref
}

// NewLine copies what it needs of e.
func NewLine(log *Log, e *event.Event) *Line {
	l := new(Line)
	l.set(log, e)
	return l
}

func (l *Line) set(log *Log, e *event.Event) {
	*l = Line{Log: log, Number: e.Line, At: e.Time, Last: e.Time, Count: 1, Flags: e.Flags}
	if q := e.Quote; q != nil {
		l.Quote = *q
		l.Values = slices.Clone(q.Values)
		for i := range l.Values {
			Own(&l.Values[i])
		}
		Own(&l.Signature, &l.Summary, &l.Category, &l.Text)
	}
	for _, ref := range e.Refs {
		l.Refs = append(l.Refs, event.Ref{What: strings.Clone(ref.What), ID: ref.ID})
	}
}

// Own replaces an event's strings, which die with its batch, by copies that share one allocation.
func Own(texts ...*string) {
	size := 0
	for _, s := range texts {
		size += len(*s)
	}
	var all strings.Builder
	all.Grow(size)
	for _, s := range texts {
		start := all.Len()
		all.WriteString(*s)
		*s = all.String()[start:]
	}
}

// Repeat counts e as one more of l, and puts it in l's place if it came first. It reports whether it did.
func (l *Line) Repeat(log *Log, e *event.Event) bool {
	count, last := l.Count+1, max(l.Last, e.Time)
	first := Compare(&Line{Log: log, Number: e.Line, At: e.Time}, l) < 0
	if first {
		l.set(log, e)
	}
	l.Count, l.Last = count, last
	return first
}

// Compare orders lines by time, and then by where they stand.
func Compare(a, b *Line) int {
	if a.At != b.At {
		return cmp.Compare(a.At, b.At)
	}
	return cmp.Or(cmp.Compare(a.Log.File, b.Log.File), cmp.Compare(a.Number, b.Number), cmp.Compare(a.Text, b.Text))
}

// Value returns a named group of the signature that matched.
func (l *Line) Value(name string) string {
	for pair := range slices.Chunk(l.Values, 2) {
		if len(pair) == 2 && pair[0] == name {
			return pair[1]
		}
	}
	return ""
}

// WithRefs returns l, or a copy of it that also has refs.
func (l *Line) WithRefs(refs ...event.Ref) *Line {
	if len(refs) == 0 {
		return l
	}
	copied := *l
	copied.Refs = slices.Concat(l.Refs, refs)
	return &copied
}

// IsCancellation reports whether l says only that work was given up because of something else.
func (l *Line) IsCancellation() bool { return l.Grade <= event.Symptom && reason.Cancelled(l.Text) }
