package signatures

import (
	"strings"
	"testing"
)

// nearMisses returns long lines that hold a rule's literals and much of an example, but rarely all.
func nearMisses(r *rule) (lines []string) {
	const size = 3 * reach
	repeat := func(unit string) string { return strings.Repeat(unit, size/len(unit)+1) }
	for _, literal := range requiredLiterals(r.pattern) {
		lines = append(lines, repeat(literal), repeat(literal+" "))
	}
	for _, example := range r.signature().Examples.Match[:min(1, len(r.signature().Examples.Match))] {
		m, _ := newDB([]*rule{r}).Match("", example)
		text := example[m.Start:m.End] + " "
		lines = append(lines, repeat(text[:len(text)/2+1]), repeat(text[:len(text)*9/10+1]), repeat(text[len(text)/4:]))
		for _, filler := range []string{"a", " ", "1, "} {
			run := repeat(filler)[:reach]
			lines = append(lines, run+text[len(text)/4:], text[:len(text)*3/4]+run, run+"!"+text[:len(text)/2]+run+"!"+text[len(text)/2:])
		}
	}
	return lines
}

func TestBuiltinPatternsSurviveNearMisses(t *testing.T) {
	for _, r := range load(t).rules {
		alone := newDB([]*rule{r})
		for _, line := range nearMisses(r) {
			if alone.Match("", line); r.timedOut.Load() {
				t.Errorf("%s:%d: rule %s: match: timed out on %.80q...", r.file, r.line, r.id, line)
				break
			}
		}
	}
}
