package incident_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/loglens/loglens/incident"
)

// wide has the ways in which one operation fails in n places.
var wide = map[string]func(n int) logs{
	"errors that differ": func(n int) logs {
		s := stack{"web", 1, 1}
		lines := []string{s.begin(0, "Creating")}
		for i := range n {
			word := fmt.Sprintf("%c%c%c%c", 'a'+i%26, 'a'+i/26%26, 'a'+i/676%26, 'a'+i/17576%26)
			lines = append(lines, s.fault(1, "Server", fmt.Sprint("s", i), 9+i, "ValueError: no such option: "+word))
		}
		return engine(append(lines, s.failed(60, "CREATE", "Resource CREATE failed"))...)
	},
	"root on another controller": func(n int) logs {
		var lines []string
		for i := range n {
			s := stack{fmt.Sprintf("web-servers-my4p5c34rtz2-%d-3hlqoxervppx", i), 1 + i, 1 + i}
			lines = append(lines, s.overQuota(i/100))
		}
		return engine(lines...)
	},
	"FAILED again and again": func(n int) logs {
		var lines []string
		for i := range n {
			lines = append(lines, stack{"web", 1, 1 + i}.failed(i/100, "CREATE", "Quota exceeded for cores (HTTP 403)"))
		}
		return engine(lines...)
	},
}

func TestWideFailureIsOneIncident(t *testing.T) {
	for name, shape := range wide {
		r := shape(1000).report(t)
		if len(r.Incidents) != 1 || r.Incidents[0].Status != incident.Failed {
			t.Errorf("%s: got %s", name, summary(r))
		}
	}
}

func TestLikeFailuresAreEachQuotedWordForWord(t *testing.T) {
	var lines []string
	failed := map[string]bool{}
	for i := range 20 {
		s := stack{"web", 1, 1 + 37*i}
		line := s.failed(100*i+1, "UPDATE", "Quota exceeded for cores (HTTP 403)")
		lines, failed[strings.TrimSpace(line)] = append(lines, s.begin(100*i, "Updating"), line), true
	}
	for _, i := range engine(lines...).report(t).Incidents {
		delete(failed, i.Finding.Evidence[0].Text)
	}
	if len(failed) > 0 {
		t.Errorf("no incident quotes %v", failed)
	}
}

// BenchmarkWide should take ten times as long for ten times the width. It also reports what is kept of each failure.
func BenchmarkWide(b *testing.B) {
	heap := func() float64 {
		var m runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&m)
		return float64(m.HeapAlloc)
	}
	for name, shape := range wide {
		for _, n := range []int{3000, 30_000} {
			b.Run(fmt.Sprint(name, "/", n), func(b *testing.B) {
				c := shape(n).correlator(b)
				for b.Loop() {
					c.Report(incident.Options{})
				}
				with := heap()
				runtime.KeepAlive(c)
				b.ReportMetric((with-heap())/float64(n), "B/failure")
			})
		}
	}
}
