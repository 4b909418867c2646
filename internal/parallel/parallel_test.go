package parallel

import (
	"slices"
	"testing"
)

func TestForVisitsEachNumberOnce(t *testing.T) {
	for _, n := range []int{0, 1, 15, 16, 64, 1000, 100_001} {
		visits := make([]int, n)
		For(n, func(i int) { visits[i]++ })
		if i := slices.IndexFunc(visits, func(v int) bool { return v != 1 }); i >= 0 {
			t.Errorf("of %d, %d was visited %d times", n, i, visits[i])
		}
	}
}
