package signatures

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dlclark/regexp2/v2"
)

var literalCases = map[string]clause{
	`No valid host`:                      {"No valid host"},
	`Quota (?<x>\w+) exceeded for`:       {" exceeded for"},
	`one thing|another`:                  {"one thing", "another"},
	`a (?:first way|second way) b`:       {"first way", "second way"},
	`short(?: a much longer option)?`:    {"short"},
	`colou?r is`:                         {"colo"},
	`ab+cdef`:                            {"cdef"},
	`abcd{0,3}e`:                         {"abc"},
	`a{b} \(x\)\.`:                       {"a{b} (x)."},
	`[a-z)|\]]+ port`:                    {" port"},
	`(?!not this long one)yes`:           {"yes"},
	`(?i)abc(?-i:DEFG)`:                  {"DEFG"},
	`\x41bcdef gh\p{Lu}i`:                {" gh"},
	`(?<a>x)\k<a> again`:                 {" again"},
	`caféteria`:                          {"teria"},
	`plain|\d+`:                          nil,
	`(?x) spaced out`:                    nil,
	`(a)?(?(1)first branch|other thing)`: nil,
	`unclosed (`:                         {"unclosed "},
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
		if ok, _ := re.MatchString(text); ok &&
			!slices.ContainsFunc(literals, func(l string) bool { return strings.Contains(strings.ToLower(text), strings.ToLower(l)) }) {
			t.Errorf("%q matches %q, which holds none of %q", pattern, text, literals)
		}
	})
}
