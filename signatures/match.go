package signatures

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"github.com/dlclark/regexp2/v2"
)

// Match is a signature found in a line.
type Match struct {
	Signature *Signature
	// Start and End are the byte offsets of the matched text.
	Start, End int
	// Values holds the named groups that matched some text. They may be parts of the line, not copies.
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
	skip       int // no match starts within this many bytes of start
}

// A candidate is a rule that matched.
type candidate struct {
	rule       *rule
	start, end int
	// groups is the match in part, which is the line or its normal form, cut to the try.
	groups *regexp2.Match
	part   string
}

// Match returns the best match on one line of a message that service logged;
// service is empty if it is not known.
//
// A line that copying has damaged, with runs of spaces, curly quotes or an ellipsis,
// matches as the undamaged one would.
//
// Noise wins. Otherwise a signature beats those it explains; then come specific
// causes, generic causes and symptoms; then the match that starts later, which
// is the innermost error; then the longer one.
func (db *DB) Match(service, line string) (Match, bool) {
	candidates := db.candidates(service, line)
	if len(candidates) == 0 {
		return Match{}, false
	}
	c := best(candidates)
	match := Match{Signature: c.rule.signature(), Start: c.start, End: c.end}
	for _, name := range c.rule.groups {
		if g := c.groups.GroupByName(name); g.RuneLength > 0 && g.String() != ellipsis {
			if match.Values == nil {
				match.Values = make(map[string]string, len(c.rule.groups))
			}
			at, length := g.ByteRange()
			match.Values[name] = c.part[at : at+length]
		}
	}
	return match, true
}

// candidates returns the first match of each rule that can affect the outcome. Rules see the line in its normal
// form, except the few that look for the damage itself.
func (db *DB) candidates(service, line string) (found []candidate) {
	x, n := db.index(), normal{text: line}
	if damaged(readOnly(line)) {
		n = normalise(line)
	}
	tries := x.plan(line)
	if n.text != line {
		tries = slices.DeleteFunc(tries, func(t try) bool { return !t.rule.verbatim })
		tries = append(tries, slices.DeleteFunc(x.plan(n.text), func(t try) bool { return t.rule.verbatim })...)
	}
	slices.SortFunc(tries, func(a, b try) int { return cmp.Or(a.rule.class()-b.rule.class(), a.start-b.start) })
	for _, t := range tries {
		matched := slices.ContainsFunc(found, func(c candidate) bool { return c.rule == t.rule })
		if matched || outranked(t.rule, found, tries) {
			continue
		}
		seen := n
		if t.rule.verbatim {
			seen = normal{text: line}
		}
		if c, ok := t.run(seen.text); ok && appliesTo(t.rule.signature(), service) {
			c.start, c.end = seen.original(c.start, c.end)
			found = append(found, c)
		}
	}
	return found
}

// plan returns the parts of a line that hold all the plain text of some rule.
func (x *index) plan(line string) []try {
	var tries []try
	w := window{text: line}
	add := func(r *rule, at int) {
		t, possible := w.around(r, at, reach)
		if !possible {
			return
		}
		n := 0
		for _, planned := range tries {
			if planned.rule == r {
				if n++; n == maxTries || planned.start <= t.start && planned.end >= t.end {
					return
				}
			}
		}
		tries = append(tries, t)
	}
	x.literals.Scan(readOnly(line), func(literal, at int) bool {
		add(x.owners[literal], at)
		return true
	})
	for _, r := range x.always {
		for at := 0; at <= min(len(line), maxTries*reach); at += reach {
			add(r, at)
		}
	}
	return tries
}

// readOnly returns the bytes of a string without copying them.
func readOnly(s string) []byte { return unsafe.Slice(unsafe.StringData(s), len(s)) }

func (t try) run(line string) (candidate, bool) {
	r := t.rule
	if r.compile() != nil {
		return candidate{}, false
	}
	// One character before the part keeps ^ and \b from matching at the cut.
	from := max(0, t.start-1)
	first := t.start + t.skip
	if _, size := utf8.DecodeRuneInString(line[from:]); first > from {
		first = max(first, from+size)
	}
	// The clock also runs while the process is suspended, so one timeout proves nothing. The only other error is a
	// full backtracking stack (100,000 slots), which marks a pattern as too costly just as well.
	part := line[from:t.end]
	for range 2 {
		m, err := r.re.FindStringMatchStartingAt(part, first-from)
		if m != nil {
			at, length := m.ByteRange()
			return candidate{rule: r, start: from + at, end: from + at + length, groups: m, part: part}, true
		}
		if err == nil {
			return candidate{}, false
		}
	}
	r.timedOut.Store(true)
	return candidate{}, false
}

func appliesTo(s *Signature, service string) bool {
	return service == "" || len(s.Component) == 0 ||
		slices.ContainsFunc(s.Component, func(prefix string) bool { return strings.HasPrefix(service, prefix) })
}
