package incident_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/loglens/loglens/incident"
)

// storm is one create whose cause lies amid n timeouts, each under a request ID of its own.
func storm(n int) logs {
	s := stack{"web", 1, 1}
	lines := []string{s.begin(0, "Creating")}
	for i := range n {
		if lines = append(lines, s.under(100+i).timeout(1, "Server", "slow")); i == n/2 {
			lines = append(lines, s.fault(1, "Server", "db", 7, "novaclient.exceptions.Forbidden: Quota exceeded for cores: Requested 8, but already used 18 of 20 cores (HTTP 403)"))
		}
	}
	return engine(append(lines, s.failed(1, "CREATE", "Timed out"))...)
}

func TestStormKeepsItsCauseAndCount(t *testing.T) {
	const n = 2000
	c := storm(n).correlator(t)
	for range 2 { // a report must leave the counts as they were
		r := c.Report(incident.Options{})
		if len(r.Incidents) != 1 || r.Incidents[0].Finding.Category != "quota" {
			t.Fatalf("got %s", summary(r))
		}
		total := 0
		for _, s := range r.Incidents[0].Symptoms {
			total += s.Count
		}
		if total != n+1 {
			t.Errorf("the symptoms count %d lines, want %d", total, n+1)
		}
	}
}

func TestEachOfManyStacksHasItsIncidentInOrder(t *testing.T) {
	const n = 700
	var lines, want, got []string
	for i := range n {
		s := stack{fmt.Sprint("s", i*37%n), i + 1, i + 1}
		lines, want = append(lines, s.overQuota(3*i)), append(want, s.name)
	}
	for _, inc := range engine(lines...).report(t).Incidents {
		got = append(got, inc.Subject.Name)
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %s", strings.Join(got, " "))
	}
}

func BenchmarkReportOfStorm(b *testing.B) {
	for _, n := range []int{5000, 50000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			c := storm(n).correlator(b)
			for b.Loop() {
				c.Report(incident.Options{})
			}
		})
	}
}
