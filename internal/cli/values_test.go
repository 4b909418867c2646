package cli

import (
	"testing"
	"time"
)

func TestParseMoment(t *testing.T) {
	now := time.Date(2026, 3, 2, 12, 0, 0, 0, time.UTC)
	f := func(text string, end bool, want string) {
		t.Helper()
		moment, err := parseMoment(text, now, time.FixedZone("CET", 3600), end)
		got := moment.UTC().Format(time.DateTime)
		if err != nil {
			got = ""
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
	f("2h", false, "2026-03-02 10:00:00")
	f("90m ago", false, "2026-03-02 10:30:00")
	f("1w1d12h", false, "2026-02-22 00:00:00")
	f("2026-03-01", false, "2026-02-28 23:00:00")
	f("2026-03-01", true, "2026-03-01 22:59:59")
	f("yesterday", false, "2026-02-28 23:00:00")
	f("2026-03-01 09:14", false, "2026-03-01 08:14:00")
	f("2026-03-01 09:14:02.317", false, "2026-03-01 08:14:02")
	f("2026-03-01T09:14:02Z", false, "2026-03-01 09:14:02")
	f("09:14", true, "2026-03-02 08:14:59")
	f("2026-03-01T09:14+02:00", true, "2026-03-01 07:14:59")
	f("09:14", false, "2026-03-02 08:14:00")
	for _, bad := range []string{"", "2", "0s", "soon", "NaNd", "1e9d", "2026-13-01", "25:00"} {
		f(bad, false, "")
	}
}

func TestEndOfPeriodIncludesItsSecond(t *testing.T) {
	for text, want := range map[string]int{"09:14:02": 999_999_999, "09:14:02.317": 317_000_000} {
		if end, err := parseMoment(text, time.Now(), time.UTC, true); err != nil || end.Nanosecond() != want {
			t.Errorf("%s ends at %v: %v", text, end, err)
		}
	}
}

func TestParseSize(t *testing.T) {
	for text, want := range map[string]int64{"4096": 4096, "512k": 512 << 10, "1.5GB": 3 << 29, "128MiB": 128 << 20, "0": 0, "-1M": 0, "M": 0, "NaN": 0, "9e30T": 0} {
		if got, err := parseSize(text); got != want || (err != nil) != (want == 0) {
			t.Errorf("%q: got %d, %v", text, got, err)
		}
	}
}

func FuzzFlagValues(f *testing.F) {
	for _, seed := range []string{"1w2d3h", "1.5GiB", "+02:00", "2026-03-01 09:14"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if n, err := parseSize(text); err == nil && n < 1 {
			t.Errorf("size %d", n)
		}
		if d, err := parseDuration(text); err == nil && d <= 0 {
			t.Errorf("duration %v", d)
		}
		_, _ = parseMoment(text, time.Unix(0, 0), time.UTC, true)
	})
}
