package signatures

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dlclark/regexp2/v2"
)

var literalCases = map[string][]string{
	`No valid host`:                      {"No valid host"},
	`Quota (?<x>\w+) exceeded for`:       {" exceeded for"},
	`one thing|another`:                  {"one thing", "another"},
	`a (?:first way|second way) b`:       {"first way", "second way"},
	`short(?: a much longer option)?`:    {"short"},
	`colou?r is`:                         {"colo"},
	`ab+cdef`:                            {"cdef"},
	`abcd{0,3}e`:                         {"abc"},
	`a{b} \(x\)\.`:                       {"b} (x)."},
	`[a-z)|\]]+ port`:                    {" port"},
	`(?!not this long one)yes`:           {"yes"},
	`(?i)abc(?-i:DEFG)`:                  {"DEFG"},
	`\x41bcdef gh\p{Lu}i`:                {" gh"},
	`(?<a>x)\k<a> again`:                 {" again"},
	`caféteria`:                          {"teria"},
	`Resource \w+ failed`:                {" failed"},
	`plain|\d+`:                          nil,
	`(?x) spaced out`:                    nil,
	`(a)?(?(1)first branch|other thing)`: nil,
	`unclosed (`:                         {"unclosed "},
}

func requiredLiterals(pattern string) []string {
	if n := readNeeds(nil, pattern); n[0].strength > 0 {
		return n.appendKeys(nil)
	}
	return nil
}

func TestAllPlainTextIsRequired(t *testing.T) {
	db := only(Signature{ID: "a", Role: Cause, Match: `Resource (?:CREATE|UPDATE) failed(?: again)?|Stack \S+ \[gone\]`})
	for line, want := range map[string]bool{
		"resource update FAILED": true, "stack x [GONE]": true, "resource create done": false, "resource failed": false, "x [gone]": false,
	} {
		if got := db.MayMatch([]byte(line)); got != want {
			t.Errorf("%q: got %v", line, got)
		}
	}
}

func TestRequiredLiterals(t *testing.T) {
	for pattern, want := range literalCases {
		if got := requiredLiterals(pattern); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", pattern, got, want)
		}
	}
}

// Whatever a pattern matches holds one of its literals.
func FuzzRequiredLiterals(f *testing.F) {
	for pattern, literals := range literalCases {
		f.Add(pattern, strings.Join(literals, " "))
	}
	f.Fuzz(func(t *testing.T, pattern, text string) {
		literals := requiredLiterals(pattern)
		re, err := regexp2.Compile(pattern, regexp2.IgnoreCase)
		if err != nil || literals == nil || strings.ContainsFunc(text, func(c rune) bool { return c >= 0x80 }) {
			return
		}
		re.MatchTimeout = 100 * time.Millisecond
		m, _ := re.FindStringMatch(text)
		if m == nil {
			return
		}
		start, _ := m.ByteRange()
		if at := (&rule{pattern: pattern}).required().earliest(strings.ToLower(text)); at < 0 || at > start {
			t.Errorf("%q matches %q at %d, but the earliest is %d", pattern, text, start, at)
		}
		if !slices.ContainsFunc(literals, func(l string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(l)) }) {
			t.Errorf("%q matches %q, which holds none of %q", pattern, text, literals)
		}
	})
}
