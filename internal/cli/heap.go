package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// diagnoseHeap and ingestHeap are the heap sizes below which collecting garbage is not worth its time.
	diagnoseHeap = 92 << 20
	ingestHeap   = 192 << 20
	// leastGrowth is the percentage by which a larger heap grows between collections. Most of it is there to stay.
	leastGrowth = 8
	// Beyond largeHeap it grows by largeGrowth, or the collections would take more than their share of the time.
	largeHeap, largeGrowth = 192 << 20, 60
	// startingHeap is the size from which the runtime counts growth before its first collection.
	startingHeap = 4 << 20
)

// paceCollector sets the garbage collector for the commands that read logs once and end, unless the user has set it.
func paceCollector(command string) {
	switch {
	case os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "":
	case command == "diagnose":
		collectAbove(diagnoseHeap)
	case command == "ingest":
		collectAbove(ingestHeap)
	}
}

// collectAbove makes the collector wait for a heap of floor bytes, and keep a larger one tight, from now on.
func collectAbove(floor uint64) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(growth(live[0].Value.Uint64(), floor))
	// The next collection finds this object dead, and so calls again.
	runtime.AddCleanup(new(*byte), collectAbove, floor)
}

// growth returns the percentage that takes a live heap to floor, or else the one for its size.
func growth(live, floor uint64) int {
	if live > largeHeap {
		return largeGrowth
	}
	return max(int(100*floor/max(live, startingHeap))-100, leastGrowth)
}
