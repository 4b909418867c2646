package heat

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
)

// BenchmarkHealthySteps reports the memory that a healthy stack keeps, in the store and in a plain map.
func BenchmarkHealthySteps(b *testing.B) {
	const stacks = 50_000
	log := &evidence.Log{}
	fill := func(put func(name string, s *step)) {
		for i := range stacks {
			name, id := fmt.Sprint("web-tier-", i), event.ID{byte(i), byte(i >> 8), 1}
			for n, kind := range []event.Kind{event.Begin, event.Activity, event.Activity, identified, event.Complete} {
				put(name, &step{at: int64(i+n) << 32, log: log, request: id, stack: id, kind: kind, label: label{action: "CREATE"}})
			}
		}
	}
	heap := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc)
	}
	for name, keep := range map[string]func() any{
		"packed": func() any {
			st := newStore()
			fill(st.put)
			return st
		},
		"plain": func() any {
			steps := map[string][]step{}
			fill(func(name string, s *step) { steps[name] = append(steps[name], *s) })
			return steps
		},
	} {
		b.Run(name, func(b *testing.B) {
			var kept any
			before := heap()
			for b.Loop() {
				kept = keep()
			}
			b.ReportMetric((heap()-before)/stacks, "B/stack")
			runtime.KeepAlive(kept)
		})
	}
}
