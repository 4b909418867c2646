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
	*m = matcher{tries: m.tries[:0], candidates: m.candidates[:0], spans: m.spans[:0], runes: m.runes[:0]}
	matchers.Put(m)
}

// collect fills m.candidates with the first match of each rule.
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
	slices.SortFunc(m.tries, func(a, b try) int { return cmp.Compare(a.start, b.start) })
	for _, t := range m.tries {
		if slices.ContainsFunc(m.candidates, func(c candidate) bool { return c.rule == t.rule }) {
			continue
		}
		if c, ok := m.run(t); ok && appliesTo(t.rule.signature(), service) {
			m.candidates = append(m.candidates, c)
		}
	}
}

// plan makes sure that the rule is tried on the text round an offset. Parts are
// aligned, so that rules whose literals lie close together share one decoding.
func (m *matcher) plan(r *rule, at int) {
	at -= at % reach
	t := try{r, max(0, at-reach), min(len(m.line), at+2*reach)}
	n := 0
	for _, planned := range slices.Backward(m.tries) {
		if planned.rule == r {
			if n++; n == maxTries || planned.start <= t.start && planned.end >= t.end {
				return
			}
		}
	}
	m.tries = append(m.tries, t)
}

func (m *matcher) run(t try) (c candidate, ok bool) {
	r := t.rule
	if r.timedOut.Load() || r.compile() != nil {
		return c, false
	}
	// One character before the part keeps ^ and \b from matching at the cut.
	first := min(t.start, 1)
	m.decode(t.start-first, t.end)
	err := r.re.FindRunesMatches(m.runes, first, func(v regexp2.MatchView) bool {
		c, ok = candidate{rule: r, spans: len(m.spans)}, true
		c.start, c.end = m.span(v, 0)
		for _, g := range r.groups {
			start, end := m.span(v, g.number)
			m.spans = append(m.spans, start, end)
		}
		return false
	})
	if err != nil {
		r.timedOut.Store(true)
	}
	return c, ok
}

func (m *matcher) decode(from, to int) {
	if m.from == from && m.to == to {
		return
	}
	m.from, m.to = from, to
	runes, n := slices.Grow(m.runes[:0], to-from)[:to-from], 0
	for _, c := range m.line[from:to] {
		runes[n] = c
		n++
	}
	m.runes = runes[:n]
}

// span returns a group's byte offsets in the line; they are equal if it matched nothing.
func (m *matcher) span(v regexp2.MatchView, group int) (start, end int) {
	at, length, ok := v.GroupRange(group)
	if !ok {
		return 0, 0
	}
	start = m.advance(m.from, at)
	return start, m.advance(start, length)
}

func (m *matcher) advance(offset, runes int) int {
	if len(m.runes) == m.to-m.from {
		return offset + runes
	}
	for range runes {
		_, size := utf8.DecodeRuneInString(m.line[offset:m.to])
		offset += size
	}
	return offset
}

func appliesTo(s *Signature, service string) bool {
	return service == "" || len(s.Component) == 0 ||
		slices.ContainsFunc(s.Component, func(prefix string) bool { return strings.HasPrefix(service, prefix) })
}
