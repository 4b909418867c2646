package embedded

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/loglens/loglens/index/internal/backend"
)

// damagedStore returns a store of five lines, in two sealed segments and a tail, after harm has been done to a file.
func (r *rig) damagedStore(name string, harm func([]byte) []byte) *Store {
	dir := r.TempDir()
	s := r.open(dir, new(faultyFS), 4)
	r.fill(s, "a", 1, 5)
	r.must(s.Close())
	path := filepath.Join(dir, name)
	data, err := os.ReadFile(path)
	r.must(err)
	if data = harm(data); data == nil {
		r.must(os.Remove(path))
	} else {
		r.must(os.WriteFile(path, data, 0o600))
	}
	return r.open(dir, new(faultyFS), 4)
}

// expectRepair checks that damage is named, that the rest answers, and that Rebuild leaves a sound store with the rest.
func (r *rig) expectRepair(s *Store, name string, atLeast int) {
	r.Helper()
	problems, err := s.Check(r.Context())
	if err != nil || len(problems) != 1 || !strings.Contains(problems[0], name) {
		r.Fatalf("Check = %q, %v", problems, err)
	}
	lines, err := r.lines(s, "stack")
	named := errors.Is(err, backend.ErrDamaged) && strings.Contains(err.Error(), name)
	if len(lines) < atLeast || len(lines) < 5 && !named || err != nil && !named {
		r.Fatalf("lines = %v, %v", lines, err)
	}
	events, _ := r.events(s)
	r.fill(s, "a", 6, 14)
	losses, err := s.Rebuild(r.Context())
	if err != nil || len(lines)+len(events) < 10 && len(losses) == 0 {
		r.Fatalf("Rebuild = %q, %v", losses, err)
	}
	r.expectSound(s)
	if after, err := r.lines(s, "stack"); err != nil || len(after) != len(lines)+9 || !slices.Equal(after[:len(lines)], lines) {
		r.Fatalf("after Rebuild, lines = %v, %v; before, %v", after, err, lines)
	}
	r.must(s.Close())
}

func TestFlippedBit(t *testing.T) {
	r := newRig(t)
	for _, name := range []string{numbered(1, segmentSuffix), numbered(3, segmentSuffix), manifestFile} {
		for at, size := 0, 1; at < size; at += 23 {
			s := r.damagedStore(name, func(data []byte) []byte {
				// The manifest's size differs by a byte or two from store to store.
				size = len(data)
				data[min(at, size-1)] ^= 1 << (at % 8)
				return data
			})
			r.expectRepair(s, name, 4)
		}
	}
}

func TestLostSegment(t *testing.T) {
	r := newRig(t)
	for _, name := range []string{numbered(2, segmentSuffix), numbered(3, segmentSuffix)} {
		r.expectRepair(r.damagedStore(name, func([]byte) []byte { return nil }), name, 3)
		r.expectRepair(r.damagedStore(name, func(data []byte) []byte { return data[:len(data)/3] }), name, 3)
	}
}

func TestLostManifest(t *testing.T) {
	r := newRig(t)
	for _, content := range [][]byte{nil, {}, []byte("garbage")} {
		s := r.damagedStore(manifestFile, func([]byte) []byte { return content })
		if err := s.Append(t.Context(), r.batch("a", 6)); err == nil || !strings.Contains(err.Error(), "store rebuild") {
			t.Fatalf("Append = %v", err)
		}
		if problems, err := s.Check(t.Context()); len(problems) != 1 || err != nil {
			t.Fatalf("Check = %q, %v", problems, err)
		}
		if losses, err := s.Rebuild(t.Context()); len(losses) != 1 || err != nil {
			t.Fatalf("Rebuild = %q, %v", losses, err)
		}
		r.expectSound(s)
		r.fill(s, "a", 6, 6)
		lines, err := r.lines(s, "")
		if events, _ := r.events(s); len(lines) != 6 || len(events) != 6 || err != nil {
			t.Fatalf("lines = %v, %v; events = %v", lines, err, events)
		}
	}
}
