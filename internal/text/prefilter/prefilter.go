// Package prefilter finds many literals in text at once, ignoring ASCII case.
//
// It samples the text: if a literal is at least width+stride-1 bytes long, then
// wherever it stands, one of the width-byte grams read at every stride-th byte
// lies wholly inside it. Only those grams are hashed, and only a gram that some
// literal owns leads to a comparison.
package prefilter

// Set is an immutable set of literals. Concurrent use is safe.
type Set struct {
	literals []string
	tiers    []tier
}

// Literals are sampled in up to three tiers, so that one short literal does not
// cost the long ones their wide grams and long stride.
const (
	longLiteral  = 15
	shortLiteral = 5
)

// New returns the set of the given literals, which must not change afterwards.
// An empty literal is never found. A scan is fastest when none is under 15
// bytes, and slowest when one is under 5.
func New(literals []string) *Set {
	var long, short, tiny []int32
	for i, l := range literals {
		switch {
		case len(l) >= longLiteral:
			long = append(long, int32(i))
		case len(l) >= shortLiteral:
			short = append(short, int32(i))
		case l != "":
			tiny = append(tiny, int32(i))
		}
	}
	s := &Set{literals: literals}
	for _, members := range [][]int32{long, short, tiny} {
		if len(members) > 0 {
			s.tiers = append(s.tiers, newTier(literals, members))
		}
	}
	return s
}

// Scan calls hit once for each occurrence of each literal, with the literal's
// index and the offset of its first byte, until hit returns false. The
// occurrences of one literal come in order; those of different literals do not.
func (s *Set) Scan(text []byte, hit func(literal, offset int) bool) {
	s.Walk(text, func(literal, offset int) int {
		if hit(literal, offset) {
			return 0
		}
		return Stop
	})
}

// Stop is what a caller of Walk returns to end it.
const Stop = -1

// Walk is Scan for a caller that can pass over parts of the text. hit returns Stop, or an offset before which it needs
// no more occurrences. It may get some all the same.
func (s *Set) Walk(text []byte, hit func(literal, offset int) (resume int)) {
	for i := range s.tiers {
		t := &s.tiers[i]
		for at := t.next(text, 0); at+t.width <= len(text); at = t.next(text, at+t.stride) {
			resume := s.confirm(t, text, at, hit)
			if resume == Stop {
				return
			}
			if resume > at {
				at += (resume - at - 1) / t.stride * t.stride
			}
		}
	}
}

// confirm reports the literals that own the gram at an offset, and returns the furthest that hit asked for.
func (s *Set) confirm(t *tier, text []byte, at int, hit func(literal, offset int) int) (resume int) {
	gram := t.gram(text, at)
	for e := t.heads[t.slot(gram)]; e != 0; e = t.entries[e].next {
		entry := &t.entries[e]
		start := at - int(entry.offset)
		if entry.gram != gram || start < 0 {
			continue
		}
		rest, literal := text[start:], s.literals[entry.literal]
		if !endsAlike(rest, literal) || !HasPrefix(rest, literal) { // the first is inlined
			continue
		}
		asked := hit(int(entry.literal), start)
		if asked == Stop {
			return Stop
		}
		resume = max(resume, asked)
	}
	return resume
}

// HasPrefix reports whether text begins with literal, ignoring ASCII case.
func HasPrefix(text []byte, literal string) bool {
	if !endsAlike(text, literal) {
		return false
	}
	if string(text[:len(literal)]) == literal {
		return true
	}
	for i := range len(literal) {
		if a, b := text[i], literal[i]; a != b && (a^b != 0x20 || (a|0x20)-'a' > 'z'-'a') {
			return false
		}
	}
	return true
}

// endsAlike is a first test of HasPrefix: literals that share a gram mostly differ at their ends.
func endsAlike(text []byte, literal string) bool {
	n := len(literal)
	return n == 0 || len(text) >= n && text[n-1]|0x20 == literal[n-1]|0x20
}
