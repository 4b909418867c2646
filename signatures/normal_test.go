package signatures

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestDamageDoesNotDefeatASignature(t *testing.T) {
	db := only(
		Signature{ID: "type", Role: Cause, Match: `The Type \((?<type>[^)]+)\) could not be found`},
		Signature{ID: "image", Role: Cause, Match: `Image (?<type>\S*[^\s.]) isn't "active"$`},
	)
	for _, c := range []struct{ line, matched, value string }{
		{"é  x: The  Type \t (a  b) could\u00a0not be found  y", "The  Type \t (a  b) could\u00a0not be found", "a b"},
		{`The Type (a) could\    \ not be fo` + "\u200bund", `The Type (a) could\    \ not be fo` + "\u200bund", "a"},
		{"│ The Type (a) could   │ │ not be found │", "The Type (a) could   │ │ not be found", "a"},
		{"Image cirros isn’t “active”", "Image cirros isn’t “active”", "cirros"},
		{`Image cirr... isn't "active"…`, `Image cirr... isn't "active"`, "cirr"},
		{`... Image [...] isn't "active"`, `Image [...] isn't "active"`, ""},
	} {
		m, ok := db.Match("", c.line)
		if !ok || c.line[m.Start:m.End] != c.matched || m.Values["type"] != c.value || !db.MayMatch([]byte(c.line)) {
			t.Errorf("%q: got %q, %q, %v", c.line, c.line[m.Start:m.End], m.Values, ok)
		}
	}
}

func TestAPatternMayLookForDamage(t *testing.T) {
	for pattern, line := range map[string]string{
		`pool  is full`: "pool  is full", `pool\s{2,}is full`: "pool   is full", `pool\tis full`: "pool\tis full",
		`retrying\.\.\.`: "retrying...", `can’t retry`: "can’t retry",
	} {
		if db := only(Signature{ID: "a", Role: Cause, Match: pattern}); bestID(db, "", line) != "a" {
			t.Errorf("%s does not match %q", pattern, line)
		}
	}
}

// Every built-in example keeps its rule when its spaces are stretched, as folding and padding do.
func TestBuiltinExamplesSurviveDamage(t *testing.T) {
	db, random := load(t), rand.New(rand.NewPCG(1, 2))
	gaps := []string{" ", " ", "  ", "      ", "\u00a0", " \t"}
	for _, r := range db.rules {
		if seeksDamage(r.pattern) {
			continue
		}
		example := r.signature().Examples.Match[0]
		var line strings.Builder
		for i, word := range strings.Split(example, " ") {
			if i > 0 {
				line.WriteString(gaps[random.IntN(len(gaps))])
			}
			line.WriteString(word)
		}
		if bestID(newDB([]*rule{r}), "", line.String()) != r.id {
			t.Errorf("rule %s does not match %q", r.id, line.String())
		}
	}
}
