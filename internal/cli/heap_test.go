package cli

import "testing"

func TestGrowth(t *testing.T) {
	f := func(live, scanned, floor uint64, want int) {
		t.Helper()
		if got := growth(live<<20, scanned<<20, floor<<20); got != want {
			t.Errorf("%d MiB live, %d with pointers, floor %d: %d%%, want %d%%", live, scanned, floor, got, want)
		}
	}
	f(0, 0, 80, 1900)
	f(1, 1, 80, 1900)
	f(40, 40, 80, 100)
	f(78, 5, 80, leastGrowth)
	f(5000, 2500, 80, scanGrowth/2)
	f(5000, 6000, 80, scanGrowth)
}
