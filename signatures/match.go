package signatures

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
	"unsafe"

	"github.com/dlclark/regexp2/v2"
)

// Match is a signature found in a line.
type Match struct {
	Signature *Signature
	// Start and End are the byte offsets of the matched text.
	Start, End int
	// Values holds the named groups that matched some text. They are parts of the line, not copies.
	Values map[string]string
}

const (
	// reach is how much of a long line, at least, a pattern sees on each side of its literal.
	reach = 1024
	// maxTries bounds the parts of one line on which one pattern is run.
	maxTries = 64
)

// A try is a part of the line on which a rule's pattern is to run.
type try struct {
	rule       *rule
	start, end int
	earliest   int // no match starts before this
}

// A candidate is a rule that matched.
type candidate struct {
	rule       *rule
	start, end int
	spans      int // where the offsets of its groups begin in matcher.spans
}

// A matcher holds the buffers of one call of Match.
type matcher struct {
	line       string
	tries      []try
	candidates []candidate
	spans      []int
	runes      []rune // line[from:to], decoded
	from, to   int
	lower      []byte // the part of the line in lowered, in lower case
	lowered    [2]int
	rejected   try // the latest that could not match
}

var matchers = sync.Pool{New: func() any { return new(matcher) }}

// Match returns the best match on one line of a message that service logged;
// service is empty if it is not known.
//
// Noise wins. Otherwise a signature beats those it explains; then come specific
// causes, generic causes and symptoms; then the match that starts later, which
// is the innermost error; then the longer one.
func (db *DB) Match(service, line string) (Match, bool) {
	m := matchers.Get().(*matcher)
	defer m.release()
	m.collect(db.index(), service, line)
	if len(m.candidates) == 0 {
		return Match{}, false
	}
	c := best(m.candidates)
	match := Match{Signature: c.rule.signature(), Start: c.start, End: c.end}
	for i, g := range c.rule.groups {
		if span := m.spans[c.spans+2*i:]; span[0] < span[1] {
			if match.Values == nil {
				match.Values = make(map[string]string, len(c.rule.groups))
			}
			match.Values[g.name] = line[span[0]:span[1]]
		}
	}
	return match, true
}

func (m *matcher) release() {
	*m = matcher{tries: m.tries[:0], candidates: m.candidates[:0], spans: m.spans[:0], runes: m.runes[:0], lower: m.lower[:0]}
	matchers.Put(m)
}

// collect fills m.candidates with the first match of each rule that can affect the outcome.
func (m *matcher) collect(x *index, service, line string) {
	m.line = line
	// Scan only reads the bytes.
	x.literals.Scan(unsafe.Slice(unsafe.StringData(line), len(line)), func(literal, at int) bool {
		m.plan(x.owners[literal], at)
		return true
	})
	for _, r := range x.always {
		for at := 0; at <= min(len(line), maxTries*reach); at += reach {
			m.plan(r, at)
		}
	}
	slices.SortFunc(m.tries, func(a, b try) int { return cmp.Or(a.rule.class()-b.rule.class(), a.start-b.start) })
	for _, t := range m.tries {
		if slices.ContainsFunc(m.candidates, func(c candidate) bool { return c.rule == t.rule }) || m.outranked(t.rule) {
			continue
		}
		if c, ok := m.run(t); ok && appliesTo(t.rule.signature(), service) {
			m.candidates = append(m.candidates, c)
		}
	}
}

// plan makes sure that the rule is tried on the text round an offset, if it can match there.
func (m *matcher) plan(r *rule, at int) {
	t, n := m.around(r, at, reach), 0
	for _, planned := range m.tries {
		if planned.rule == r {
			if n++; n == maxTries || planned.start <= t.start && planned.end >= t.end {
				return
			}
		}
	}
	if t.earliest = m.earliest(t); t.earliest >= 0 {
		m.tries = append(m.tries, t)
	}
}

func (m *matcher) run(t try) (c candidate, ok bool) {
	r := t.rule
	if r.timedOut.Load() || r.compile() != nil {
		return c, false
	}
	// One character before the part keeps ^ and \b from matching at the cut.
	m.decode(max(0, t.start-1), t.end)
	first := t.earliest - m.from
	if len(m.runes) < m.to-m.from {
		first = utf8.RuneCountInString(m.line[m.from:t.earliest])
	}
	keep := func(v regexp2.MatchView) bool {
		c, ok = candidate{rule: r, spans: len(m.spans)}, true
		c.start, c.end = m.span(v, 0)
		for _, g := range r.groups {
			start, end := m.span(v, g.number)
			m.spans = append(m.spans, start, end)
		}
		return false
	}
	// The clock also runs while the process is suspended, so one timeout proves nothing. The only other error is a
	// full backtracking stack (100,000 slots), which marks a pattern as too costly just as well.
	for range 2 {
		if r.re.FindRunesMatches(m.runes, first, keep) == nil {
			return c, ok
		}
	}
	r.timedOut.Store(true)
	return c, false
}

func appliesTo(s *Signature, service string) bool {
	return service == "" || len(s.Component) == 0 ||
		slices.ContainsFunc(s.Component, func(prefix string) bool { return strings.HasPrefix(service, prefix) })
}
