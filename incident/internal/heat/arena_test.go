package heat

import (
	"math/rand/v2"
	"strings"
	"testing"
)

func TestArenaKeepsStringsOfAnySize(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var a arena
	var addresses table[address]
	var want []string
	for i := range 3 * tablePage {
		size := rng.IntN([]int{2, 300, arenaPage / 4, 2 * arenaPage}[rng.IntN(4)])
		want = append(want, strings.Repeat(string(rune('a'+i%26)), size))
		if n := addresses.add(a.put([]byte(want[i]))); int(n) != i+1 || *addresses.row(n) == 0 {
			t.Fatalf("string %d is row %d, at %d", i, n, *addresses.row(n))
		}
	}
	for i := range want {
		if got := string(a.get(*addresses.row(int32(i + 1)))); got != want[i] {
			t.Fatalf("string %d has %d bytes, want %d", i, len(got), len(want[i]))
		}
	}
}
