package incident_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"github.com/loglens/loglens/incident"
)

// BenchmarkHealthyOperations reports the memory that a stack keeps when all went well with it.
func BenchmarkHealthyOperations(b *testing.B) {
	const batches, each = 100, 1000
	db := database(b)
	var all []incident.Events
	for batch := range batches {
		var engine, api strings.Builder
		for i := batch*each + 1; i <= (batch+1)*each; i++ {
			s := stack{fmt.Sprintf("web-tier-%d", i), i, i}
			engine.WriteString(s.begin(i, "Creating") + s.creating(i, "Port", "port") + s.creating(i, "Server", "server") + s.complete(i+1, "CREATE"))
			api.WriteString(access(i, i, "POST /v1/p1/stacks", 201))
		}
		all = append(all, eventsOf(db, engineLog, engine.String(), 1+4*batch*each), eventsOf(db, apiLog, api.String(), 1+batch*each))
	}
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	before := heap()
	var c *incident.Correlator
	for b.Loop() {
		c = incident.NewCorrelator(db)
		for _, events := range all {
			if err := c.Add(events); err != nil {
				b.Fatal(err)
			}
		}
		if r := c.Report(incident.Options{}); r.Seen["stack"] != batches*each {
			b.Fatalf("saw %d stacks", r.Seen["stack"])
		}
	}
	b.ReportMetric((heap()-before)/(batches*each), "B/stack")
	runtime.KeepAlive(c)
	runtime.KeepAlive(all)
}
