package paste

import (
	"strings"
	"testing"
)

func TestMarksOf(t *testing.T) {
	for s, want := range map[string]marks{
		"":                        0,
		"ok: [oak] changed 2 ids": 0,
		"a > b":                   prompt,
		"a &amp; b":               encoded,
		"\x1b[mred":               encoded,
		"**bold**":                markup,
		"[/code]":                 markup,
		`one\ntwo`:                escaped,
		"a | b":                   barred, // the last sign, which is lost if they have too many places
		"café":                    wide,
	} {
		if got := marksOf(s); got != want {
			t.Errorf("marksOf(%q) = %b, want %b", s, got, want)
		}
	}
}

// A header, table or prompt that signs lacks would never be cut from the words before it.
func TestRepairCutsAtEachOpening(t *testing.T) {
	openings := []string{
		"E0302 09:14:02.123456 1 a.go:1] x", "2026-03-02 09:14:02.123 77 ERROR a.b x",
		"[2026/03/02 09:14:02 (a) x", `time="2026-03-02" level=info`, "2026-03-02 09:14:02Z [a]: CREATE_FAILED x",
		"Warning FailedCreate 2m x", "Normal Pulled 2m x", "NAME READY STATUS", "+------+----+",
		"Events: Type Reason", "$ kubectl get pods", "oak@lab:~> ls", "(lab) bash-5% ls",
	}
	for month := range strings.FieldsSeq("Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec") {
		openings = append(openings, month+" 12 09:14:02 oak tag: x")
	}
	for _, s := range openings {
		lines, _ := Repair("and then it printed just this "+s, false)
		if got, want := Join(lines), "and then it printed just this\n"+s; got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
