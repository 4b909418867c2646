package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// These are the heap sizes below which collecting garbage is not worth its time.
	diagnoseHeap = 80 << 20
	ingestHeap   = 192 << 20
	followHeap   = 44 << 20
	// A larger heap grows between collections by leastGrowth percent, since most of it is there to stay,
	// or by scanGrowth percent of the part with pointers, which is what a collection costs.
	leastGrowth, scanGrowth = 8, 60
	// startingHeap is the size from which the runtime counts growth before its first collection.
	startingHeap = 4 << 20
)

// paceCollector sets the garbage collector for the commands that read logs, unless the user has set it.
func paceCollector(command string) {
	switch {
	case os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "":
	case command == "diagnose":
		collectAbove(diagnoseHeap)
	case command == "ingest":
		collectAbove(ingestHeap)
	case command == "follow":
		collectAbove(followHeap)
	}
}

// collectAbove makes the collector wait for a heap of floor bytes, and keep a larger one tight, from now on.
func collectAbove(floor uint64) {
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(heap)
	debug.SetGCPercent(growth(heap[0].Value.Uint64(), heap[1].Value.Uint64(), floor))
	// The next collection finds this object dead, and so calls again.
	runtime.AddCleanup(new(*byte), collectAbove, floor)
}

// growth returns the percentage that takes a live heap to floor, or the one that pays for scanning it if that is more.
func growth(live, scanned, floor uint64) int {
	live = max(live, startingHeap)
	return max(int(100*floor/live)-100, int(scanGrowth*min(scanned, live)/live), leastGrowth)
}
