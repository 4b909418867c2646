package index

import (
	"path/filepath"
	"testing"
)

// A subject is one kind of backend under the conformance suite.
type subject struct {
	// open returns a new, empty, writable store, which is closed when the test ends.
	open func(t *testing.T) *Store
	// reopen returns another Store on the same data, as another process would get. It is nil if there can be none.
	reopen func(t *testing.T, s *Store, options Options) *Store
}

// conformance runs the tests that every backend must pass.
func conformance(t *testing.T, b subject) {
	for name, test := range map[string]func(*testing.T, subject){
		"Queries": testQueries, "AgainstScan": testAgainstScan, "Signatures": testSignatures, "Untimed": testUntimed,
		"Context": testContext, "Around": testAround, "Histogram": testHistogram, "Stopping": testStopping,
		"Commit": testCommit, "Positions": testPositions, "Events": testEvents, "Replay": testReplay,
		"Report": testReport, "Claim": testClaim, "Retention": testRetention, "SizeLimit": testSizeLimit,
		"Reader": testReader, "Restart": testRestart, "Decisions": testDecisions, "Heartbeat": testHeartbeat,
		"Tracebacks": testTracebacks,
	} {
		t.Run(name, func(t *testing.T) { test(t, b) })
	}
}

func TestMemory(t *testing.T) {
	conformance(t, subject{open: func(*testing.T) *Store { return OpenMemory() }})
}

func TestEmbedded(t *testing.T) {
	conformance(t, subject{
		open:   func(t *testing.T) *Store { return openAt(t, filepath.Join(t.TempDir(), "store"), Options{Write: true}) },
		reopen: func(t *testing.T, s *Store, options Options) *Store { return openAt(t, s.Location(), options) },
	})
}
