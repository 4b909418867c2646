package embedded

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/loglens/loglens/index/internal/backend"
)

func TestOpenRefuses(t *testing.T) {
	r := newRig(t)
	f := func(name, content, want string) {
		t.Helper()
		dir := t.TempDir()
		r.must(os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600))
		for _, disk := range []FS{nil, Disk{}} {
			if _, err := Open(dir, r.options(disk, 0)); err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), dir) {
				t.Errorf("Open = %v, want %q", err, want)
			}
		}
		if entries, _ := os.ReadDir(dir); len(entries) != 1 {
			t.Errorf("the directory now holds %v", entries)
		}
	}
	f("notes.txt", "mine", "is not a loglens store")
	f(formatFile, "something else", "is not a loglens store")
	f(formatFile, formatPrefix+"2\n", "use a newer loglens")

	dir := filepath.Join(t.TempDir(), "store")
	if _, err := Open(dir, r.options(nil, 0)); !errors.Is(err, backend.ErrNoStore) {
		t.Errorf("reading no store: %v", err)
	}
	first := r.open(dir, Disk{}, 0)
	if _, err := Open(dir, r.options(Disk{}, 0)); !errors.Is(err, backend.ErrLocked) {
		t.Errorf("a second writer: %v", err)
	}
	r.must(first.Close())
	if err := first.Append(t.Context(), r.batch("a", 1)); !errors.Is(err, fs.ErrClosed) {
		t.Errorf("appending after Close: %v", err)
	}
	r.open(dir, Disk{}, 0)
}

func TestModes(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("setgid directories differ by system")
	}
	r := newRig(t)
	f := func(parentMode, dirMode, fileMode fs.FileMode) {
		t.Helper()
		parent := t.TempDir()
		r.must(os.Chmod(parent, parentMode))
		r.fill(r.open(filepath.Join(parent, "new", "store"), Disk{}, 0), "a", 1, 1)
		r.must(filepath.Walk(filepath.Join(parent, "new"), func(path string, info fs.FileInfo, err error) error {
			if err == nil && info.Mode() != fileMode && info.Mode() != dirMode|fs.ModeDir {
				t.Errorf("in a directory of mode %v, %s has %v", parentMode, path, info.Mode())
			}
			return err
		}))
	}
	f(0o777, 0o700, 0o600)
	f(0o755|fs.ModeSetgid, 0o750|fs.ModeSetgid, 0o640)
	f(0o775|fs.ModeSetgid, 0o770|fs.ModeSetgid, 0o660)
}

// TestReadersDuringWrites has readers that share nothing with the writer but the directory.
func TestReadersDuringWrites(t *testing.T) {
	r, dir := newRig(t), t.TempDir()
	s := r.open(dir, new(faultyFS), 3)
	var committed atomic.Int64
	var stop atomic.Bool
	var readers sync.WaitGroup
	defer readers.Wait()
	defer stop.Store(true)
	for range 2 {
		reader := r.open(dir, nil, 0)
		readers.Go(func() {
			for !stop.Load() {
				want := int(committed.Load())
				lines, err := r.lines(reader, "stack")
				_, eventsErr := r.events(reader)
				if n := len(lines); err != nil || eventsErr != nil || want > 0 && (n == 0 || lines[n-1] < want || lines[n-1]-lines[0] != n-1) {
					t.Errorf("with %d committed: %v, %v, %v", want, lines, err, eventsErr)
					return
				}
			}
		})
	}
	for line := 1; line <= 300; line++ {
		r.fill(s, "a", line, line)
		committed.Store(int64(line))
		if line%25 == 0 {
			r.must(s.Trim(t.Context(), r.at(line-60), 0))
		}
	}
}

func TestQuietStoreIsCompacted(t *testing.T) {
	r := newRig(t)
	r.step = 24 * time.Hour
	s := r.open(t.TempDir(), new(faultyFS), 200)
	for line := 1; line <= 200; line++ {
		r.now = r.at(line)
		r.fill(s, "a", line, line)
	}
	if size, err := s.Size(t.Context()); size > int64(200*len(lineText("a", 100))/4) || err != nil {
		t.Errorf("Size = %d, %v", size, err)
	}
}

func TestTinyCommitsStayCompact(t *testing.T) {
	const days, perDay = 6, 300
	r, dir := newRig(t), t.TempDir()
	r.step = 24 * time.Hour / perDay
	s := r.open(dir, new(faultyFS), 32)
	for line := 1; line <= days*perDay; line++ {
		r.now = r.at(line)
		r.fill(s, []string{"a", "b"}[line%2], line, line)
	}
	m := s.w.committed
	size, err := s.Size(t.Context())
	r.must(err)
	text := int64(days * perDay * len(lineText("a", 1000)))
	if len(m.segments) > days+2*fanIn || len(m.changes) != 2 || size > text/4 {
		t.Errorf("%d segments, %d changes, %d bytes for %d of text", len(m.segments), len(m.changes), size, text)
	}
	if files, _ := s.fileIDs(segmentSuffix); len(files) != len(m.segments) {
		t.Errorf("%d files for %d segments", len(files), len(m.segments))
	}
	lines, err := r.lines(s, "")
	if events, _ := r.events(s); len(lines) != days*perDay || len(events) != days*perDay || err != nil {
		t.Errorf("%d lines, %d events, %v", len(lines), len(events), err)
	}
	r.expectSound(s)
}
