package embedded

import (
	"errors"
	"fmt"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/parser"
)

// work does all that a writer can, going on from whatever the store has. It counts the alerts that it wins.
func (r *rig) work(s *Store, alerts *int) error {
	ctx := r.Context()
	positions, err := s.Positions(ctx, "a")
	if err != nil {
		return err
	}
	next := 1
	if len(positions) > 0 {
		next = int(positions[0].Offset) + 1
	}
	for line := next; line <= 9; line++ {
		if err := s.Append(ctx, r.batch("a", line)); err != nil {
			return err
		}
		if line == 5 { // enough positions to need a state file
			for i := range maxChanges + 1 {
				if err := s.Append(ctx, &backend.Batch{Position: backend.Position{Log: fmt.Sprint("log", i), Offset: 7}}); err != nil {
					return err
				}
			}
		}
		if line%4 != 3 {
			if err := s.Commit(ctx); err != nil {
				return err
			}
		}
	}
	won, err := s.Claim(ctx, "alert")
	if won {
		*alerts++
	}
	if err != nil {
		return err
	}
	r.now = r.at(5)
	if err := s.Trim(ctx, r.at(4), 0); err != nil {
		return err
	}
	var seen []byte
	if err := s.Replay(ctx, true, func(record *parser.Record) { seen = fmt.Append(seen, record.Line, ",") }, func() (events []byte) {
		events, seen = seen, nil
		return events
	}); err != nil {
		return err
	}
	return s.SaveReport(ctx, []byte("the report"), "")
}

// outcome describes what a reader finds in a store.
func (r *rig) outcome(dir string) string {
	s := r.open(dir, nil, 0)
	r.expectSound(s)
	lines, err := r.lines(s, "stack")
	r.must(err)
	var events []byte
	_, err = s.Events(r.Context(), "", func(e []byte) error {
		events = append(events, e...)
		return nil
	})
	r.must(err)
	st, err := s.committedState()
	r.must(err)
	report, _, err := s.Report(r.Context(), "")
	r.must(err)
	return fmt.Sprint(lines, string(events), st.positions, len(st.claims), string(report))
}

// TestEveryFailure fails each call to the file system in turn. Either that call alone fails and the same Store goes
// on, or all from then on fail, as if the process had died, and a new Store does.
func TestEveryFailure(t *testing.T) {
	r := newRig(t)
	run := func(disk *faultyFS, died bool) (outcome string, alerts int) {
		dir := filepath.Join(t.TempDir(), "store")
		r.now = r.at(5)
		s, err := Open(dir, r.options(disk, 3))
		if err == nil {
			err = r.work(s, &alerts)
		}
		if err != nil && !errors.Is(err, syscall.ENOSPC) {
			t.Fatalf("call %d: %v", disk.calls, err)
		}
		if s != nil && died {
			r.must(s.Close())
		}
		if disk.fail = nil; s == nil || died {
			s = r.open(dir, disk, 3)
		}
		if err != nil {
			r.must(r.work(s, &alerts))
		}
		r.must(s.Close())
		if len(disk.early) > 0 {
			t.Fatalf("a manifest was published before %v were synced", disk.early)
		}
		return r.outcome(dir), alerts
	}
	clean := new(faultyFS)
	want, _ := run(clean, false)
	for call := 1; call <= clean.calls; call++ {
		if got, alerts := run(&faultyFS{fail: func(n int) bool { return n == call }}, false); got != want || alerts != 1 {
			t.Fatalf("after call %d failed, %d alerts and\n got %.200s\nwant %.200s", call, alerts, got, want)
		}
		if got, alerts := run(&faultyFS{fail: func(n int) bool { return n >= call }}, true); got != want || alerts > 1 {
			t.Fatalf("after dying at call %d, %d alerts and\n got %.200s\nwant %.200s", call, alerts, got, want)
		}
	}
	t.Logf("%d calls", clean.calls)
}

func TestFailedClaimFailsTheNextAppend(t *testing.T) {
	r, disk := newRig(t), new(faultyFS)
	s := r.open(t.TempDir(), disk, 0)
	r.must(s.Append(t.Context(), r.batch("a", 1)))
	disk.fail = func(int) bool { return true }
	if _, err := s.Claim(t.Context(), "alert"); err == nil {
		t.Fatal("the claim did not fail")
	}
	disk.fail = nil
	if err := s.Append(t.Context(), r.batch("a", 2)); err == nil {
		t.Fatal("line 2 was accepted though line 1 is gone")
	}
	r.fill(s, "a", 1, 2)
	if lines, err := r.lines(s, ""); fmt.Sprint(lines) != "[1 2]" || err != nil {
		t.Errorf("lines = %v, %v", lines, err)
	}
}

func TestTrimMakesRoomOnAFullDisk(t *testing.T) {
	r, disk, dir := newRig(t), new(faultyFS), t.TempDir()
	s := r.open(dir, disk, 4)
	r.fill(s, "a", 1, 5)
	first := disk.calls + 1
	disk.fail = func(n int) bool { return n == first }
	r.must(s.Trim(t.Context(), r.at(5), 0))
	if lines, err := r.lines(s, ""); fmt.Sprint(lines) != "[5]" || err != nil {
		t.Errorf("lines = %v, %v", lines, err)
	}
}
