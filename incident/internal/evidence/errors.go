package evidence

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/internal/naming"
)

// Errors that name no subject are kept by kind. These limits keep an error storm from filling the memory:
// past them the oldest can no longer be tied to an incident, but are still counted and searchable.
const (
	maxErrorsOfKind = 2048
	maxKinds        = 8192
)

type kindKey struct {
	stream *Stream
	shape  uint64
	flags  event.Flags
}

// ErrorKind is all the like errors of one stream.
type ErrorKind struct {
	*Line
	// errors holds those that have an ID or name to be found by.
	errors map[errorKey]*Error
}

type errorKey struct {
	ids  event.ID
	name string
}

// Error is a line that may be evidence for an incident that it shares an ID or name with.
// Its fields are those of its event.
type Error struct {
	*Line
	Request, ID            event.ID
	Name, Action, Resource string
	User, Project          string

	kind *ErrorKind
	keys []event.ID
}

// IsLink reports whether e is a healthy line, which only ties two identifiers together.
func (e *Error) IsLink() bool { return e.Action == event.Link }

// Anonymous reports whether none of these errors has an ID or a name.
func (k *ErrorKind) Anonymous() bool { return len(k.errors) == 0 }

func (s *Store) addError(log *Log, e *event.Event) {
	key := kindKey{log.Stream, e.Quote.Shape, e.Flags}
	k := s.errors[key]
	if k == nil {
		if len(s.errors) >= 2*maxKinds {
			s.errors = newest(s.errors, maxKinds)
		}
		k = &ErrorKind{Line: NewLine(log, e), errors: map[errorKey]*Error{}}
		s.errors[key] = k
	} else {
		k.Repeat(log, e)
	}
	if len(e.Keys) > 0 || e.Name != "" {
		k.add(log, e)
	}
}

func (k *ErrorKind) add(log *Log, e *event.Event) {
	key := errorKey{name: e.Name}
	for _, id := range e.Keys {
		for i := range id {
			key.ids[i] = key.ids[i]*31 + id[i]
		}
	}
	known := k.errors[key]
	if known == nil {
		if len(k.errors) >= 2*maxErrorsOfKind {
			k.errors = newest(k.errors, maxErrorsOfKind)
		}
		key.name = strings.Clone(e.Name)
		known = &Error{Line: NewLine(log, e), kind: k, Name: key.name}
		k.errors[key] = known
	} else if !known.Repeat(log, e) {
		return
	}
	known.keys, known.Request, known.ID = slices.Clone(e.Keys), e.Request, e.ID
	known.Action, known.Resource, known.User, known.Project = e.Action, e.Resource, e.User, e.Project
	Own(&known.Action, &known.Resource, &known.User, &known.Project)
}

func (l *Line) line() *Line { return l }

// newest returns the n entries of m that were seen last.
func newest[K comparable, V interface{ line() *Line }](m map[K]V, n int) map[K]V {
	if len(m) <= n {
		return m
	}
	type entry struct {
		key K
		*Line
	}
	entries := make([]entry, 0, len(m))
	for key, value := range m {
		entries = append(entries, entry{key, value.line()})
	}
	slices.SortFunc(entries, func(a, b entry) int {
		if a.Last != b.Last {
			return cmp.Compare(b.Last, a.Last)
		}
		return Compare(b.Line, a.Line)
	})
	kept := make(map[K]V, n)
	for _, e := range entries[:n] {
		kept[e.key] = m[e.key]
	}
	return kept
}

// Errors finds errors while one report is made, and remembers which of them an incident accounts for.
// Its lists are in time order.
type Errors struct {
	Kinds  []*ErrorKind
	All    []*Error
	ByID   map[event.ID][]*Error
	ByName map[string][]*Error
	// ByHost finds kinds by the root stack that their host's name holds, or else by its short name.
	ByHost map[string][]*ErrorKind

	taken  map[*Error]bool
	counts map[*ErrorKind]int
}

// Errors indexes the errors so far.
func (s *Store) Errors() *Errors {
	x := &Errors{
		ByID: map[event.ID][]*Error{}, ByName: map[string][]*Error{}, ByHost: map[string][]*ErrorKind{},
		taken: map[*Error]bool{}, counts: map[*ErrorKind]int{},
	}
	s.errors = newest(s.errors, maxKinds)
	x.Kinds = slices.SortedFunc(maps.Values(s.errors), func(a, b *ErrorKind) int { return Compare(a.Line, b.Line) })
	for _, k := range x.Kinds {
		k.errors = newest(k.errors, maxErrorsOfKind)
		x.All = slices.AppendSeq(x.All, maps.Values(k.errors))
		if host, _, _ := strings.Cut(k.Log.Host, "."); host != "" {
			host = cmp.Or(naming.RootOfHost(host), host)
			x.ByHost[host] = append(x.ByHost[host], k)
		}
	}
	slices.SortFunc(x.All, func(a, b *Error) int { return Compare(a.Line, b.Line) })
	for _, e := range x.All {
		for _, id := range e.keys {
			x.ByID[id] = append(x.ByID[id], e)
		}
		if name := naming.Bare(e.Name); e.Name != "" {
			x.ByName[name] = append(x.ByName[name], e)
		}
	}
	return x
}

// Take records that an incident, or a step that was retried, accounts for e.
func (x *Errors) Take(e *Error) {
	if !x.taken[e] {
		x.taken[e] = true
		x.counts[e.kind] += e.Count
	}
}

// TakeAll is Take for every error of a kind.
func (x *Errors) TakeAll(k *ErrorKind) { x.counts[k] = k.Count }

// Taken reports whether Take was called for e.
func (x *Errors) Taken(e *Error) bool { return x.taken[e] }

// Left returns how many errors of a kind nothing accounts for, and the first of them that is known.
func (x *Errors) Left(k *ErrorKind) (count int, example *Line) {
	if x.counts[k] > 0 {
		for _, e := range k.errors {
			if !x.taken[e] && (example == nil || Compare(e.Line, example) < 0) {
				example = e.Line
			}
		}
	}
	return k.Count - x.counts[k], cmp.Or(example, k.Line)
}
