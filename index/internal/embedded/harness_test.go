package embedded

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/query"
	"github.com/loglens/loglens/parser"
)

// faultyFS counts the calls that change the disk and fails those that fail picks. A failed write writes half.
// It skips real syncs, but notes any rename of a manifest that a power cut could undo in part.
type faultyFS struct {
	Disk
	calls    int
	fail     func(call int) bool
	unsynced map[string]bool
	early    []string
}

func (f *faultyFS) step() error {
	if f.calls++; f.fail != nil && f.fail(f.calls) {
		return syscall.ENOSPC
	}
	return nil
}

func (f *faultyFS) OpenFile(path string, mode fs.FileMode) (File, error) {
	if err := f.step(); err != nil {
		return nil, err
	}
	if f.unsynced == nil {
		f.unsynced = map[string]bool{}
	}
	file, err := Disk{}.OpenFile(path, mode)
	return &faultyFile{file, f, filepath.Base(path)}, err
}

func (f *faultyFS) Rename(from, to string) error {
	if err := f.step(); err != nil {
		return err
	}
	if data, _ := os.ReadFile(from); filepath.Base(to) == manifestFile {
		m, _ := decodeManifest(data)
		needed := m.files()
		needed[filepath.Base(from)] = true
		for name := range needed {
			if f.unsynced[name] {
				f.early = append(f.early, name)
			}
		}
	}
	return os.Rename(from, to)
}

func (f *faultyFS) Remove(path string) error {
	if err := f.step(); err != nil {
		return err
	}
	return os.Remove(path)
}

func (f *faultyFS) SyncDir(string) error { return f.step() }

type faultyFile struct {
	File
	fs   *faultyFS
	name string
}

func (f *faultyFile) WriteAt(data []byte, at int64) (int, error) {
	f.fs.unsynced[f.name] = true
	if err := f.fs.step(); err != nil {
		n, _ := f.File.WriteAt(data[:len(data)/2], at)
		return n, err
	}
	return f.File.WriteAt(data, at)
}

func (f *faultyFile) Truncate(size int64) error {
	if err := f.fs.step(); err != nil {
		return err
	}
	return f.File.Truncate(size)
}

func (f *faultyFile) Sync() error {
	err := f.fs.step()
	if err == nil {
		delete(f.fs.unsynced, f.name)
	}
	return err
}

// rig makes stores and batches for one test.
type rig struct {
	*testing.T
	builder *block.Builder
	// step is the time between two lines, and now the clock.
	step time.Duration
	now  time.Time
}

func newRig(t *testing.T) *rig {
	r := &rig{T: t, builder: block.NewBuilder(), step: time.Second}
	r.now = r.at(0)
	return r
}

func (r *rig) at(line int) time.Time {
	return time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC).Add(time.Duration(line) * r.step)
}

func (r *rig) must(err error) {
	if err != nil {
		r.Helper()
		r.Fatal(err)
	}
}

func (r *rig) options(disk FS, tailFrames int) Options {
	return Options{Write: disk != nil, FS: disk, TailFrames: tailFrames, Now: func() time.Time { return r.now }}
}

// open opens a store, for writing if disk is not nil.
func (r *rig) open(dir string, disk FS, tailFrames int) *Store {
	r.Helper()
	s, err := Open(dir, r.options(disk, tailFrames))
	r.must(err)
	r.Cleanup(func() { _ = s.Close() })
	return s
}

func lineText(log string, line int) string {
	return fmt.Sprintf("2026-01-01 27252 INFO heat.engine.stack [req-5c1e0b7a-11aa-4f00 bob - - -] Stack CREATE IN_PROGRESS %s line%d", log, line)
}

// batch returns one line of a log, whose offset is its number.
func (r *rig) batch(log string, line int) *backend.Batch {
	r.builder.Add(&parser.Record{Origin: &parser.Origin{File: log}, Line: line, Lines: 1, Time: r.at(line), Text: []byte(lineText(log, line))})
	b := &backend.Batch{Events: fmt.Append(nil, log, line), Position: backend.Position{Log: log, Generation: "g", Offset: int64(line)}}
	b.Blocks = r.builder.Finish(b.Position.Stream())
	return b
}

// fill commits lines one at a time.
func (r *rig) fill(s *Store, log string, from, to int) {
	r.Helper()
	for line := from; line <= to; line++ {
		r.must(s.Append(r.Context(), r.batch(log, line)))
		r.must(s.Commit(r.Context()))
	}
}

// lines returns the line numbers of the hits of a query.
func (r *rig) lines(s *Store, text string) (lines []int, err error) {
	q, err := query.Parse(text)
	if err != nil {
		return nil, err
	}
	err = s.Search(r.Context(), query.NewFilter(q), backend.Page{}, func(h *backend.Hit) error {
		if lines = append(lines, h.Line); h.Text != lineText(h.File, h.Line) {
			return fmt.Errorf("line %d reads %q", h.Line, h.Text)
		}
		return nil
	})
	return lines, err
}

func (r *rig) events(s *Store) (events []string, err error) {
	_, err = s.Events(r.Context(), "", func(e []byte) error {
		events = append(events, string(e))
		return nil
	})
	slices.Sort(events)
	return events, err
}

func (r *rig) expectSound(s *Store) {
	r.Helper()
	if problems, err := s.Check(r.Context()); len(problems) > 0 || err != nil {
		r.Fatalf("Check = %q, %v", problems, err)
	}
}
