package cli

import (
	"testing"
	"time"
)

func TestUntilLiesAhead(t *testing.T) {
	now := time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"2h": "2026-03-02 11:00:00", "10:30": "2026-03-02 10:30:00", "08:00": "2026-03-03 08:00:00",
		"tomorrow": "2026-03-03 23:59:59", "2026-03-09": "2026-03-09 23:59:59", "2026-03-09 08:00": "2026-03-09 08:00:00",
	} {
		if got, err := parseUntil(text, now, time.UTC); err != nil || got.Format(time.DateTime) != want {
			t.Errorf("%s: got %v, %v; want %s", text, got, err, want)
		}
	}
}
