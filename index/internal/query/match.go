package query

import (
	"bytes"
	"math"
	"slices"

	"github.com/loglens/loglens/index/internal/token"
	"github.com/loglens/loglens/parser"
)

// Filter is all that decides whether a record is a hit. It does not change, so goroutines may share it.
type Filter struct {
	Query Query
	// From and To are the first and last moment that count, in Unix microseconds.
	From, To int64
	// Classify calls found with the ID and category of each signature that a line of the record matches.
	// It must be safe for concurrent use, and is needed only for Signature and Category terms.
	Classify func(r *parser.Record, found func(id, category string))
}

// NewFilter returns a filter for the query at any time.
func NewFilter(q Query) *Filter { return &Filter{Query: q, From: math.MinInt64, To: math.MaxInt64} }

// Verdict is what can be said of records without reading them.
type Verdict uint8

// The verdicts. AND is their minimum and OR their maximum.
const (
	None Verdict = iota
	Some
	All
)

// Judge says which records of one level, service and host satisfy the query, given a test for their tokens,
// which may be nil.
func (q Query) Judge(level parser.Level, service, host string, mayHold func(probe uint64) bool) Verdict {
	all := All
	for _, clause := range q {
		best := None
		for i := range clause {
			t, verdict := &clause[i], None
			switch t.Field {
			case Level, Service, Host:
				if t.matchesLabel(level, service, host) {
					verdict = All
				} else if t.wantsTraceback(level) && (mayHold == nil || mayHold(tracebackProbe)) {
					verdict = Some
				}
			default:
				if mayHold == nil || t.mayBeIn(mayHold) {
					verdict = Some
				}
			}
			if t.Not {
				verdict = All - verdict
			}
			best = max(best, verdict)
		}
		if all = min(all, best); all == None {
			break
		}
	}
	return all
}

// Possible reports whether any record, whatever its level, service and host, could satisfy the query with those tokens.
func (q Query) Possible(mayHold func(probe uint64) bool) bool {
	return q.holds(func(t *Term) bool { return t.Not || t.mayBeIn(mayHold) })
}

// holds reports whether each clause has a term that passes the test.
func (q Query) holds(test func(*Term) bool) bool {
clauses:
	for _, clause := range q {
		for i := range clause {
			if test(&clause[i]) {
				continue clauses
			}
		}
		return false
	}
	return true
}

func (t *Term) mayBeIn(mayHold func(probe uint64) bool) bool {
	return !slices.ContainsFunc(t.probes, func(probe uint64) bool { return !mayHold(probe) })
}

func (t *Term) matchesLabel(level parser.Level, service, host string) bool {
	switch t.Field {
	case Service:
		return t.matchesName(service, "-")
	case Host:
		return t.matchesName(host, ".")
	default:
		return level == t.Level
	}
}

// matchesName reports whether name is the term's value, or is that followed by a separator, if there is one, and more.
func (t *Term) matchesName(name, separator string) bool {
	var buf [64]byte
	rest, ok := bytes.CutPrefix(token.Fold(buf[:0], []byte(name)), t.Value)
	return ok && (t.Prefix || len(rest) == 0 || separator != "" && rest[0] == separator[0])
}

// Matcher applies a Filter's query to records. It is not safe for concurrent use.
type Matcher struct {
	filter *Filter
	// text is the current record's folded text, once folded is set.
	text, scratch []byte
	folded        bool
}

// NewMatcher returns a matcher for one goroutine.
func (f *Filter) NewMatcher() *Matcher { return &Matcher{filter: f} }

// Match reports whether the record satisfies the query. The times are for the caller to check.
func (m *Matcher) Match(r *parser.Record) bool {
	m.folded = false
	return m.filter.Query.holds(func(t *Term) bool { return m.matchTerm(t, r) != t.Not })
}

func (m *Matcher) matchTerm(t *Term, r *parser.Record) bool {
	switch t.Field {
	case Text:
		return m.inText(t, r)
	case Request:
		return m.in(t, r.RequestID) || m.in(t, r.GlobalRequestID)
	case Project:
		return t.matchesName(string(r.Project), "") || len(r.Project) == 0 && m.inText(t, r)
	case Signature, Category:
		return m.classified(t, r)
	default:
		return t.matchesLabel(r.Level, r.Service, r.Host) || t.wantsTraceback(r.Level) && hasErrorTraceback(r.Text)
	}
}

func (m *Matcher) classified(t *Term, r *parser.Record) (matched bool) {
	m.filter.Classify(r, func(name, category string) {
		if t.Field == Category {
			name = category
		}
		matched = matched || t.MatchesID(name)
	})
	return matched
}

// MatchesID reports whether a Signature or Category term selects the signature or category of that name.
func (t *Term) MatchesID(name string) bool { return t.matchesName(name, "") }

func (m *Matcher) inText(t *Term, r *parser.Record) bool {
	if !m.folded {
		m.text, m.folded = token.Fold(m.text[:0], r.Text), true
	}
	return token.Index(m.text, t.Value, 0, t.Prefix) >= 0
}

func (m *Matcher) in(t *Term, value []byte) bool {
	m.scratch = token.Fold(m.scratch[:0], value)
	return token.Index(m.scratch, t.Value, 0, t.Prefix) >= 0
}
