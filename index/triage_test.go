package index

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"testing"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/parser"
)

func add(id string) func([]Decision) []Decision {
	return func(all []Decision) []Decision { return append(all, Decision{ID: id}) }
}

// testDecisions has readers decide at once, beside the writer.
func testDecisions(t *testing.T, b subject) {
	s := b.open(t)
	var group sync.WaitGroup
	for n := range 6 {
		reader := s
		if b.reopen != nil {
			reader = b.reopen(t, s, Options{})
		}
		group.Go(func() {
			if err := reader.Decide(t.Context(), add(fmt.Sprint(n))); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	check(t, s.Trim(t.Context(), second(1e9), 1))
	check(t, s.Replay(t.Context(), func(*parser.Record) {}, func() incident.Events { return nil }))
	losses, err := s.Rebuild(t.Context())
	check(t, err)
	decisions, err := s.Decisions(t.Context())
	check(t, err)
	expect(t, "decisions and losses", []int{len(decisions), len(losses)}, 6, 0)
}

func testHeartbeat(t *testing.T, b subject) {
	s := b.open(t)
	if last, err := s.Followed(t.Context()); err != nil || !last.IsZero() {
		t.Fatalf("with no follower: %v, %v", last, err)
	}
	check(t, s.Beat(t.Context(), second(1)))
	check(t, s.Beat(t.Context(), second(2)))
	if last, err := s.Followed(t.Context()); err != nil || !last.Equal(second(2)) {
		t.Fatalf("got %v, %v", last, err)
	}
}

func TestDamagedDecisionsAreNamedAndNotWrittenOver(t *testing.T) {
	dir := t.TempDir()
	s := openAt(t, dir, Options{Write: true})
	check(t, s.Decide(t.Context(), add("a")))
	check(t, os.WriteFile(filepath.Join(dir, triageDocument), []byte("rubbish"), 0o600))
	if err := s.Decide(t.Context(), add("b")); !errors.Is(err, ErrDamaged) {
		t.Fatalf("got %v", err)
	}
	problems, err := s.Check(t.Context())
	check(t, err)
	losses, err := s.Rebuild(t.Context())
	check(t, err)
	expect(t, "problems and losses", []int{len(problems), len(losses)}, 1, 1)
	check(t, s.Decide(t.Context(), add("b")))
}
