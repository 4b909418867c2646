package follow

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/run/pipeline"
)

func TestFrozenIncidents(t *testing.T) {
	r := newRig(t).start()
	r.fails("ash")
	r.fails("birch")
	r.fails("cedar")
	r.expect("ash failed", "birch failed", "cedar failed")
	before := must(json.Marshal(r.saved()))
	r.pass(26 * time.Hour)
	if len(r.incidents.frozen) != 3 || len(r.incidents.derive(r.wall).Incidents) != 0 {
		t.Fatalf("%d are frozen", len(r.incidents.frozen))
	}
	r.start().expect()
	if after := must(json.Marshal(r.saved())); string(after) != string(before) || len(r.incidents.live.Incidents) != 0 {
		t.Fatalf("before: %s\nafter: %s", before, after)
	}
	r.succeeds("UPDATE", "ash")
	r.succeeds("DELETE", "birch")
	r.write(engineLog, operation{"cedar", "DELETE", 1}.begin(r.wall)+operation{"cedar", "DELETE", 1}.complete(r.wall)) // a namesake
	r.expect("ash recovered", "birch failed deleted")
	r.start().expect()
	if got := brief(r.saved()); len(got) != 3 || got[0] != "cedar failed" {
		t.Fatalf("saved %q", got)
	}
	r.pass(30 * day)
	r.expect()
	r.expectSaved()
	if len(r.Follower.alerts.Known) != 0 {
		t.Errorf("the ledger still holds %v", r.Follower.alerts.Known)
	}
}

func TestIncidentOutlivesItsTrimmedRecords(t *testing.T) {
	r := newRig(t).start()
	r.fails("ash")
	r.expect("ash failed")
	r.check(r.store.Trim(t.Context(), time.Time{}, 1))
	r.start().expect()
	r.expectSaved("ash failed")
}

// Two engines share each stack, and the backlog of one is stored before that of the other.
func TestBacklogIsForgottenInOrderOfTime(t *testing.T) {
	r := newRig(t)
	reader := pipeline.NewReader(r.store, r.options.Reading)
	for _, host := range []string{"ctl1", "ctl2"} {
		for n := range 40 {
			o, at := operation{fmt.Sprint("s", n), "CREATE", n + 1}, r.wall.Add(time.Duration(n-40)*12*time.Hour)
			text := o.begin(at)
			if host == "ctl2" {
				text = map[bool]string{false: o.complete(at.Add(time.Minute)), true: o.fail(at.Add(time.Minute), noCores)}[n%10 == 0]
			}
			r.write(host+"/"+engineLog, text)
			must(reader.Read(t.Context(), r.options.Paths, false))
		}
	}
	r.start().expect()
	r.expectSaved("s30 failed", "s20 failed", "s10 failed", "s0 failed")
	if len(r.incidents.frozen) != 4 {
		t.Errorf("%d are frozen", len(r.incidents.frozen))
	}
}

// BenchmarkYear follows a million stacks, one in fifty failing, through a year in steps of six hours, and then restarts.
// It reports the live heap at the end of each quarter.
func BenchmarkYear(b *testing.B) {
	heap := func(unit string) {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		b.ReportMetric(float64(m.HeapAlloc)/1e6, unit)
	}
	for b.Loop() {
		const steps, each = 365 * 4, 685
		r := newRig(b)
		r.store, r.options.Receivers = must(index.Open(b.Context(), b.TempDir(), index.Options{Write: true})), nil
		r.start().portion = portion
		alerts := 0
		for step := range steps {
			var text strings.Builder
			for n := step * each; n < (step+1)*each; n++ {
				r.wall = r.wall.Add(6 * time.Hour / each)
				o := operation{fmt.Sprint("stack", n), "CREATE", n + 1}
				if text.WriteString(o.begin(r.wall)); n%50 == 0 {
					text.WriteString(o.fail(r.wall, noCores))
				} else {
					text.WriteString(o.complete(r.wall))
				}
			}
			if step%28 == 27 {
				r.check(os.Rename(filepath.Join(r.dir, engineLog), filepath.Join(r.dir, engineLog+".1")))
			}
			r.write(engineLog, text.String())
			r.pass(0)
			alerts, r.alerts = alerts+len(r.alerts), nil
			if (step+1)%365 == 0 {
				heap(fmt.Sprintf("MB-quarter%d", (step+1)/365))
			}
		}
		r.kill()
		r.Follower = must(New(r.store, r.options))
		r.expect()
		heap("MB-restarted")
		if want := steps * each / 50; alerts != want {
			b.Errorf("%d alerts, want %d", alerts, want)
		}
		r.kill()
		r.check(r.store.Close())
	}
}
