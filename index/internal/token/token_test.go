package token

import (
	"bytes"
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"
)

const line = "2026-03-02 09:14:02.005 27252 INFO heat.engine.stack [None req-5c1e0b7a-11aa-4f00-9d3e-0123456789ab bob - - - - -] Stack CREATE FAILED (birch)\n"

// FuzzTokens holds the word-at-a-time code to the plain definitions.
func FuzzTokens(f *testing.F) {
	for _, seed := range []string{line, "", "Größe \u212Aelvin 日本語—x\xffabc", "@AZ[`az{/09:" + strings.Repeat("Long", 50) + " end"} {
		f.Add([]byte(seed))
		f.Add([]byte(line[:61] + " " + seed + line))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var want []byte
		for rest := text; len(rest) > 0; {
			r, size := utf8.DecodeRune(rest)
			if r == utf8.RuneError {
				want = append(want, rest[:size]...)
			} else {
				want = utf8.AppendRune(want, FoldRune(r))
			}
			rest = rest[size:]
		}
		if got := Fold(nil, text); !bytes.Equal(got, want) {
			t.Fatalf("Fold = %q, want %q", got, want)
		}
		set := new(Set)
		set.Add(bytes.Clone(text))
		filter := set.Bloom()
		for _, token := range Split(want) {
			for _, probe := range append(Probes(token, false), Probes(token, true)...) {
				if !filter.MayHold(probe) || !filter.Slice(SliceOf(probe)).MayHold(probe) {
					t.Fatalf("the filter lacks %q", token)
				}
			}
		}
	})
}

func TestFilterRulesOutMostAbsentTokens(t *testing.T) {
	set := new(Set)
	for i := range 3000 {
		set.Add(fmt.Appendf(nil, "%08x", uint32(i)*2654435761))
	}
	filter, wrong := set.Bloom(), 0
	for i := range 10000 {
		if filter.MayHold(Probes(fmt.Append(nil, "absent", i), false)[0]) {
			wrong++
		}
	}
	if wrong > 100 {
		t.Errorf("%d of 10000 absent tokens pass", wrong)
	}
}

func BenchmarkSet(b *testing.B) {
	text, set := bytes.Repeat([]byte(line), 2000), new(Set)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		set.Add(text)
		set.Bloom()
	}
}

func BenchmarkFold(b *testing.B) {
	text, out := []byte(line), []byte(nil)
	for name, fold := range map[string]func(){
		"by words": func() { out = Fold(out[:0], text) },
		"by runes": func() { out = bytes.Map(FoldRune, text) },
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				fold()
			}
		})
	}
}
