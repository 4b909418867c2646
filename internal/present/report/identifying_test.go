package report

import (
	"slices"
	"testing"
)

func TestOnlyWordsSpeltOutInANamedGroupAreCaptured(t *testing.T) {
	got := capturedWords(`(?:over|out) of (?<what>(?:cores|ram)\b[a-z)]{1,3}\)|disk) on (?<host>\S+) (?<!not )today`)
	if want := []string{"cores", "ram", "disk"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
