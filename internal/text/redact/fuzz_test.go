package redact

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"
)

func FuzzBytes(f *testing.F) {
	for _, s := range secrets {
		f.Add(s.input())
	}
	for _, s := range harmless {
		f.Add(s)
	}
	f.Fuzz(checkText)
}

// Samples that are cut short and joined at random meet the edges of every form.
func TestSplicedSamples(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		var text string
		for range 1 + r.IntN(3) {
			s := secrets[r.IntN(len(secrets))].input()
			text += [3]string{s[:r.IntN(len(s))], s[r.IntN(len(s)):], s}[r.IntN(3)]
		}
		checkText(t, text)
	}
}

func checkText(t *testing.T, text string) {
	got := String(text)
	if strings.Count(got, "\n") != strings.Count(text, "\n") {
		t.Errorf("the number of lines changed: %q became %q", text, got)
	}
	if again := String(got); !onlyMasks(got, again) {
		t.Errorf("%q became %q, then %q", text, got, again)
	}
	if at := Open([]byte(text)); at >= len(text) && at > 0 || at > 0 && text[at-1] != '\n' {
		t.Errorf("Open(%q) = %d, which starts no line", text, at)
	}
	object, err := json.Marshal(map[string]string{"msg": text, "next": "it's kept"})
	if err != nil {
		t.Fatal(err)
	}
	if got := String(string(object)); !json.Valid([]byte(got)) {
		t.Errorf("%s became %s", object, got)
	}
}

// onlyMasks reports whether after is before with nothing but masks, and their quotes, put in place of some parts.
func onlyMasks(before, after string) bool {
	if !strings.Contains(after, Mask) {
		return before == after
	}
	for kept := range strings.SplitSeq(after, Mask) {
		var found bool
		if _, before, found = strings.Cut(before, strings.Trim(kept, `"'\`)); !found {
			return false
		}
	}
	return true
}
