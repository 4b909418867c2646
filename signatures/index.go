package signatures

import (
	"slices"
	"unsafe"

	"github.com/loglens/loglens/internal/text/prefilter"
)

const (
	// usableLiteral is the shortest literal that is worth scanning for.
	usableLiteral = 3
	// goodLiteral is the shortest that does not slow the scan down for every rule.
	goodLiteral = 6
)

// An index leads from the literals in a text to the rules that can match it.
type index struct {
	literals *prefilter.Set
	owners   []*rule // by literal
	always   []*rule // rules with no usable literal
}

func newIndex(rules []*rule) *index {
	x := &index{owners: make([]*rule, 0, 3*len(rules))}
	literals := make([]string, 0, 3*len(rules))
	var n needs
	for _, r := range rules {
		if n = readNeeds(n, r.pattern); n[0].strength < usableLiteral {
			x.always = append(x.always, r)
			continue
		}
		for literals = n.appendKeys(literals); len(x.owners) < len(literals); {
			x.owners = append(x.owners, r)
		}
	}
	x.literals = prefilter.New(literals)
	return x
}

// MayMatch reports whether some line of text could match a cause or a symptom,
// judging by the plain text that their patterns require. It runs no pattern.
func (db *DB) MayMatch(text []byte) bool {
	x := db.index()
	if slices.ContainsFunc(x.always, func(r *rule) bool { return r.role != Noise }) {
		return true
	}
	s := unsafe.String(unsafe.SliceData(text), len(text)) // dropped before text can change
	return x.mayMatch(s) || damaged(text) && x.mayMatch(normalise(s).text)
}

func (x *index) mayMatch(text string) (found bool) {
	w := window{text: text}
	x.literals.Scan(readOnly(text), func(literal, at int) bool {
		if r := x.owners[literal]; r.role != Noise {
			// Lines start anywhere in text, so this part covers whichever part Match will pick.
			_, found = w.around(r, at, 2*reach)
		}
		return !found
	})
	return found
}
