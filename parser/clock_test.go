package parser

import (
	"testing"
	"time"
	_ "time/tzdata"
)

func TestTimes(t *testing.T) {
	f := func(zone, written, text, want string) {
		t.Helper()
		location, err := time.LoadLocation(zone)
		if err != nil {
			t.Fatal(err)
		}
		at, err := time.Parse(time.DateOnly, written)
		if err != nil {
			t.Fatal(err)
		}
		if got := parseAll(&Origin{Zone: location, Written: at}, text)[0].Time.Format(time.DateTime); got != want {
			t.Errorf("%s in %s, written %s: got %s, want %s", text, zone, written, got, want)
		}
	}
	const oslo, klog = ".000 1 INFO a.b [-] x", ".000000 1 a.go:1] x"
	f("UTC", "2026-01-02", "Dec 31 23:59:59 h a: x", "2025-12-31 23:59:59")
	f("UTC", "2026-01-02", "I0101 00:00:01"+klog, "2026-01-01 00:00:01")
	f("UTC", "2025-12-31", "I0101 00:00:01"+klog, "2026-01-01 00:00:01")
	f("UTC", "2026-06-01", "I0229 12:00:00"+klog, "2024-02-29 12:00:00")
	f("Asia/Kathmandu", "2026-06-01", "2026-03-02 05:45:00"+oslo, "2026-03-02 00:00:00")
	f("Europe/Berlin", "2026-12-01", "2026-03-29 01:59:59"+oslo, "2026-03-29 00:59:59")
	f("Europe/Berlin", "2026-12-01", "2026-03-29 03:00:00"+oslo, "2026-03-29 01:00:00")
	f("Europe/Berlin", "2026-12-01", "2026-10-25 02:30:00"+oslo, "2026-10-25 00:30:00")
	f("Europe/Berlin", "2026-12-01", "2026-10-25 03:00:00"+oslo, "2026-10-25 02:00:00")
	f("America/New_York", "2026-12-01", "2026-11-01 01:30:00"+oslo, "2026-11-01 05:30:00")
	// A wrapper supplies the year and zone that its body lacks.
	f("UTC", "2030-01-01", "2025-12-31T23:30:01Z I0101 00:30:00"+klog, "2025-12-31 23:30:00")
	f("UTC", "2030-01-01", "2026-03-02T07:00:01Z 2026-03-02 09:00:00"+oslo, "2026-03-02 07:00:00")
	f("UTC", "2030-01-01", "2026-03-02T09:07:00Z 2026-03-02 09:00:00"+oslo, "2026-03-02 09:00:00")
	f("UTC", "2030-01-01", "2026-03-02T09:07:00Z I0302 09:00:00"+klog, "2026-03-02 09:07:00")
}

func TestLastDated(t *testing.T) {
	f := func(sample, want string) {
		t.Helper()
		got, ok := LastDated([]byte(sample), time.FixedZone("", 3600))
		if ok != (want != "") || (ok && got.Format(time.DateTime) != want) {
			t.Errorf("LastDated(%q) = %v, %v", sample, got, ok)
		}
	}
	f(klogAt+"x\nMar 02 09:14:02 h a: x\n", "")
	f(osloAt+"INFO a.b [-] x\n"+klogAt+"x\n", "2026-03-02 08:14:02")
	f(`{"ts":1772442842123.5,"msg":"hi","v":2}`, "2026-03-02 09:14:02")
	f("-- Logs begin at Tue 2022-02-01 07:12:45 UTC, end at Wed 2022-02-09 18:03:27 UTC. --\nFeb 01 07:12:45 h a: x", "2022-02-09 18:03:27")
}

func TestClockHasOnlyDigitsAndColons(t *testing.T) {
	const clock = "19:58:07"
	for at := range len(clock) {
		for c := range 256 {
			text := []byte(clock)
			text[at] = byte(c)
			var s stamp
			_, ok := s.cutClock(text)
			want, err := time.Parse(time.TimeOnly, string(text))
			if ok != (err == nil) || ok && int(s.second) != want.Hour()*3600+want.Minute()*60+want.Second() {
				t.Errorf("%q: read %v as second %d", text, ok, s.second)
			}
		}
	}
}
