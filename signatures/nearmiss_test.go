// Patterns share nothing that the race detector could find, and it makes them many times slower.

//go:build unix && !race

package signatures

import (
	"strings"
	"syscall"
	"testing"
	"time"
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

// cost returns the processor time of one match. The rule's timeout, which goes by the wall clock, only ends a hang.
func cost(t *testing.T, alone *DB, line string) time.Duration {
	r := alone.rules[0]
	if err := r.compile(); err != nil {
		t.Fatal(err)
	}
	r.re.MatchTimeout = time.Minute
	var before, after syscall.Rusage
	errBefore := syscall.Getrusage(syscall.RUSAGE_SELF, &before)
	alone.Match("", line)
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &after); err != nil || errBefore != nil {
		t.Fatal(errBefore, err)
	}
	return time.Duration(after.Utime.Nano() + after.Stime.Nano() - before.Utime.Nano() - before.Stime.Nano())
}

// No pattern may backtrack far more than a quadratic one does in the same run, so the machine's speed cancels out.
func TestBuiltinPatternsSurviveNearMisses(t *testing.T) {
	quadratic := only(Signature{ID: "quadratic", Role: Cause, Match: `(a|bc)+\dneedle`})
	unit := cost(t, quadratic, strings.Repeat("a", reach-8)+" 1needle")
	var worst time.Duration
	for _, r := range load(t).rules {
		alone := newDB([]*rule{r})
		for _, line := range nearMisses(r) {
			took := cost(t, alone, line)
			if worst = max(worst, took); took > 10*unit {
				t.Errorf("%s:%d: rule %s: match: took %v, against %v for a quadratic pattern, on %.80q...", r.file, r.line, r.id, took, unit, line)
				break
			}
		}
	}
	t.Logf("the worst line took %v, and the quadratic pattern %v", worst, unit)
}
