package report

import (
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/loglens/loglens/incident"
)

func TestSafe(t *testing.T) {
	for input, want := range map[string]string{
		"plain žluť 名前":       "plain žluť 名前",
		"\x1b]0;title\x07":    `\x1b]0;title\x07`,
		"a\tb\r\nc\x7f":       `a b\x0d\nc\x7f`,
		"\u009b2J \u202egpj.": `\u009b2J \u202egpj.`,
		"\x9b\xff":            `\x9b\xff`,
	} {
		if got := Safe(input); got != want {
			t.Errorf("Safe(%q) = %q, want %q", input, got, want)
		}
	}
}

// FuzzNoFormDrivesTheTerminal puts the same text in every field of a report.
func FuzzNoFormDrivesTheTerminal(f *testing.F) {
	f.Add("\x1b[2J\u009b\u202e\x7f\r\xff", uint8(80))
	f.Add("", uint8(1))
	f.Add("`a b` 名前/"+strings.Repeat("é", 90), uint8(33))
	f.Fuzz(func(t *testing.T, text string, columns uint8) {
		r := reportOf(failures(2)...)
		r.Incidents[0].Outage = "x"
		r.Open, r.Missing = make([]incident.Open, 1), make([]incident.Missing, 1)
		r.OtherErrors = []incident.OtherError{{Evidence: make([]incident.Evidence, 1)}}
		r = rewrite(reflect.ValueOf(r), "", func(_, _ string) string { return text }).Interface().(*incident.Report)
		for _, write := range []renderer{Text, Explain, List, markdown, asJSON} {
			for _, r := range []*incident.Report{r, Anonymize(r)} {
				out := render(t, write, r, Options{Width: int(columns), Store: text, More: text})
				if !utf8.ValidString(out) || strings.ContainsFunc(out, func(r rune) bool { return r != '\n' && dangerous(r) }) {
					t.Fatalf("%q", out)
				}
			}
		}
	})
}
