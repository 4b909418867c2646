package signatures

import "github.com/loglens/loglens/internal/prefilter"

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
	x := &index{owners: make([]*rule, 0, 2*len(rules))}
	literals := make([]string, 0, 2*len(rules))
	for _, r := range rules {
		c := requiredLiterals(r.pattern)
		if c.shortest() < usableLiteral {
			x.always = append(x.always, r)
			continue
		}
		for _, l := range c {
			literals, x.owners = append(literals, l), append(x.owners, r)
		}
	}
	x.literals = prefilter.New(literals)
	return x
}

// MayMatch reports whether some line of text could match a cause or a symptom.
// It runs no pattern and does not allocate.
func (db *DB) MayMatch(text []byte) bool {
	x := db.index()
	for _, r := range x.always {
		if r.role != Noise && !r.timedOut.Load() {
			return true
		}
	}
	found := false
	x.literals.Scan(text, func(literal, _ int) bool {
		found = x.owners[literal].role != Noise
		return !found
	})
	return found
}
