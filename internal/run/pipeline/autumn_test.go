package pipeline

import (
	"fmt"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"

	"github.com/loglens/loglens/index"
)

// Each line says its own Unix time. The first pass of the hour alone takes several chunks.
func TestRepeatedHourKeepsItsOrder(t *testing.T) {
	for name, change := range map[string]time.Time{
		"Europe/Prague":       time.Date(2025, 10, 26, 1, 0, 0, 0, time.UTC),
		"America/New_York":    time.Date(2024, 11, 3, 6, 0, 0, 0, time.UTC),
		"Australia/Lord_Howe": time.Date(2025, 4, 5, 15, 0, 0, 0, time.UTC), // by half an hour
	} {
		opts := options(t)
		var err error
		opts.Zone, err = time.LoadLocation(name)
		must(t, err)
		s, file := index.OpenMemory(), t.TempDir()+"/heat-engine.log"
		for _, part := range [][2]int{{-4000, 1000}, {1000, 1002}, {1002, 4000}} {
			var text strings.Builder
			for n := part[0]; n < part[1]; n += 2 {
				for _, late := range []int{0, 3} { // the second is another worker's
					at := change.Add(time.Duration(n-late) * time.Second)
					stamp := at.In(opts.Zone).Format("2006-01-02 15:04:05.000")
					fmt.Fprintf(&text, "%s 7 INFO heat.engine [-] %0150d\n", stamp, at.Unix())
				}
			}
			appendTo(t, file, text.String())
			_, err := Ingest(t.Context(), s, []string{file}, opts)
			must(t, err)
		}
		records := stored(t, s)
		for _, r := range records {
			if want := fmt.Sprintf("%0150d", r.Time.Unix()); r.Message != want || len(records) != 8000 {
				t.Fatalf("%s: line %d of %d, %s, has the time %s", name, r.Line, len(records), r.Text[:23], r.Time)
			}
		}
	}
}
