package cli

import "testing"

func TestGrowth(t *testing.T) {
	f := func(live, floor uint64, want int) {
		t.Helper()
		if got := growth(live<<20, floor<<20); got != want {
			t.Errorf("%d MiB live, floor %d MiB: %d%%, want %d%%", live, floor, got, want)
		}
	}
	f(0, 80, 1900)
	f(1, 80, 1900)
	f(40, 80, 100)
	f(78, 80, leastGrowth)
	f(5000, 80, largeGrowth)
}
