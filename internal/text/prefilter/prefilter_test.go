package prefilter

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func lowerASCII(b []byte) []byte {
	b = bytes.Clone(b)
	for i, c := range b {
		if c >= 'A' && c <= 'Z' {
			b[i] = c + 'a' - 'A'
		}
	}
	return b
}

// compare holds Scan equal to a naive search, in each literal's order of occurrences too.
func compare(t *testing.T, literals []string, text []byte) {
	t.Helper()
	got := make([][]int, len(literals))
	New(literals).Scan(text, func(literal, offset int) bool {
		got[literal] = append(got[literal], offset)
		return true
	})
	folded := lowerASCII(text)
	for i, literal := range literals {
		var want []int
		needle := lowerASCII([]byte(literal))
		for at := range folded {
			if literal != "" && bytes.HasPrefix(folded[at:], needle) {
				want = append(want, at)
			}
		}
		if !slices.Equal(got[i], want) {
			t.Fatalf("%q of %q in %q: got %v, want %v", literal, literals, text, got[i], want)
		}
	}
}

func TestScanEqualsNaiveSearch(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		// Small alphabets make overlaps; @ and ` differ by the case bit but are no letters.
		alphabet := []string{"aA", "aAbB", "ab@`\x00 \xc3\xe3", "stack ERROR"}[r.IntN(4)]
		random := func(n int) []byte {
			b := make([]byte, n)
			for i := range b {
				b[i] = alphabet[r.IntN(len(alphabet))]
			}
			return b
		}
		text, shortest := random(r.IntN(200)), r.IntN(30)
		literals := make([]string, r.IntN(8))
		for i := range literals {
			literal := random(shortest + r.IntN(14))
			if room := len(text) - len(literal); room >= 0 {
				copy(text[[]int{0, room, r.IntN(room + 1)}[r.IntN(3)]:], literal)
			}
			literals[i] = string(lowerASCII(literal))
		}
		compare(t, literals, text)
	}
}

func TestScanStops(t *testing.T) {
	calls := 0
	New([]string{"a", "quota", "no valid host was found"}).Scan([]byte("No valid host was found: quota"), func(int, int) bool {
		calls++
		return false
	})
	if calls != 1 {
		t.Errorf("hit was called %d times", calls)
	}
}

func TestWalkMissesNothingAfterWhatItPassesOver(t *testing.T) {
	for gap := range 40 {
		text := "secret" + strings.Repeat(" ", 20) + "secret" + strings.Repeat(" ", 20+gap) + "secret"
		last := strings.LastIndex(text, "secret")
		var got []int
		New([]string{"secret"}).Walk([]byte(text), func(_, offset int) int {
			got = append(got, offset)
			return last
		})
		if !slices.Equal(got, []int{0, last}) {
			t.Errorf("got %v, want 0 and %d", got, last)
		}
	}
}

func FuzzScan(f *testing.F) {
	f.Add("quota,No valid host was found,x", []byte("QUOTA: no valid host was found"))
	f.Fuzz(func(t *testing.T, literals string, text []byte) { compare(t, strings.Split(literals, ","), text) })
}
