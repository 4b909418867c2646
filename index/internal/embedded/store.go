// Package embedded is the backend that keeps a store in a directory: immutable segments, a short open tail, and a
// manifest that is swapped atomically. One process writes; readers take no lock.
package embedded

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/scan"
)

const (
	formatPrefix  = "loglens store, format "
	formatVersion = 1
)

// Options says how to open a store. Each may be zero.
type Options struct {
	Write bool
	FS    FS
	Now   func() time.Time
	// TailFrames is the number of frames at which a commit seals the tail.
	TailFrames int
}

// Store implements backend.Backend.
type Store struct {
	scan.Engine
	dir              string
	writable, onDisk bool
	fs               FS
	now              func() time.Time
	tailFrames       int
	mode             fs.FileMode
	// lock is nil for a reader, and in memory.
	lock *flock.Flock

	caches   caches
	amending sync.Mutex

	// mu guards what follows, which no search needs.
	mu sync.Mutex
	// w is nil until the first change, and again after a failed one.
	w      *writer
	closed bool
	// lost is the error that made a Claim or Trim drop appended batches, until Append or Commit has returned it.
	lost error
	// unsure holds the claims whose commit failed, and yet may have reached the disk.
	unsure map[string]bool
}

func newStore(dir string, o Options) *Store {
	s := &Store{
		dir: dir, writable: o.Write, fs: cmp.Or(o.FS, FS(Disk{})), now: o.Now, tailFrames: cmp.Or(o.TailFrames, 1024),
		unsure: map[string]bool{},
	}
	if s.now == nil {
		s.now = time.Now
	}
	s.Engine = scan.Engine{View: s.parts}
	return s
}

// Open opens the store in a directory. A writer makes it if the directory is empty or not there.
func Open(dir string, o Options) (*Store, error) {
	s := newStore(dir, o)
	s.onDisk = true
	err := s.checkFormat()
	if o.Write && (err == nil || errors.Is(err, backend.ErrNoStore)) {
		err = s.openForWriting()
	} else if err == nil {
		s.mode, err = makeDir(dir) // it is there; a reader needs the mode for Amend
	}
	if errors.Is(err, fs.ErrPermission) {
		advice := "if it was made with sudo, use sudo again"
		if _, missing := os.Stat(dir); errors.Is(missing, fs.ErrNotExist) {
			advice = "name a place that this user may write to"
		}
		err = fmt.Errorf("the store %s is not open to this user; %s: %w", dir, advice, err)
	}
	if err != nil {
		return nil, err
	}
	return s, nil
}

// checkFormat returns nil for a store that this version can read, and ErrNoStore for a place where one may be made.
func (s *Store) checkFormat() error {
	if info, err := os.Stat(s.dir); err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; a store is a directory", s.dir)
	}
	// The format file comes before all others, so listing first cannot misjudge a store in the making.
	entries, _ := os.ReadDir(s.dir)
	text, err := os.ReadFile(s.path(formatFile))
	if errors.Is(err, fs.ErrNotExist) {
		for _, entry := range entries {
			if name := entry.Name(); name != lockFile && name != formatFile+draftSuffix && name != "lost+found" {
				return fmt.Errorf("%s is not a loglens store and is not empty: "+
					"name a store, or a new or empty directory", s.dir)
			}
		}
		return fmt.Errorf("%w at %s: `loglens ingest` makes one", backend.ErrNoStore, s.dir)
	}
	if err != nil {
		return err
	}
	number, ok := strings.CutPrefix(strings.TrimSpace(string(text)), formatPrefix)
	version, err := strconv.Atoi(number)
	switch {
	case !ok || err != nil || version < 1:
		return fmt.Errorf("%s is not a loglens store: its file %q does not read %q",
			s.dir, formatFile, formatPrefix+"1")
	case version > formatVersion:
		return fmt.Errorf("the store %s has format %d, and this loglens reads only up to %d: use a newer loglens",
			s.dir, version, formatVersion)
	}
	return nil
}

func (s *Store) openForWriting() (err error) {
	if s.mode, err = makeDir(s.dir); err != nil {
		return fmt.Errorf("making the store: %w", err)
	}
	file, err := s.fs.OpenFile(s.path(lockFile), s.mode)
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	s.lock = flock.New(s.path(lockFile))
	if locked, err := s.lock.TryLock(); err != nil {
		return fmt.Errorf("locking the store %s: %w", s.dir, err)
	} else if !locked {
		return fmt.Errorf("%w %s; it can be read meanwhile", backend.ErrLocked, s.dir)
	}
	if err = s.checkFormat(); errors.Is(err, backend.ErrNoStore) {
		err = s.replaceFile(formatFile, fmt.Appendf(nil, "%s%d\n", formatPrefix, formatVersion))
	}
	if err != nil {
		return errors.Join(err, s.lock.Close())
	}
	return nil
}

// Location implements backend.Backend.
func (s *Store) Location() string { return s.dir }

// CacheDir implements backend.Backend.
func (s *Store) CacheDir() string {
	if !s.onDisk {
		return ""
	}
	return s.dir
}

// Close implements backend.Backend.
func (s *Store) Close() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.abandon()
	s.closed = true
	if s.lock == nil {
		return nil
	}
	return s.lock.Close()
}

// Size implements backend.Backend. It counts every file in the directory that this user can see.
func (s *Store) Size(ctx context.Context) (size int64, err error) {
	err = fs.WalkDir(s.fs, s.dir, func(_ string, entry fs.DirEntry, err error) error {
		if entry == nil {
			return err
		}
		if info, err := entry.Info(); err == nil && info.Mode().IsRegular() {
			size += info.Size()
		}
		return ctx.Err()
	})
	return size, err
}

// SaveReport implements backend.Backend.
func (s *Store) SaveReport(_ context.Context, data []byte, _ string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed {
		return s.failed(fs.ErrClosed)
	}
	return s.failed(s.replaceFile(reportFile, data))
}

// Report implements backend.Backend. The version is the report's size and leading checksum.
func (s *Store) Report(_ context.Context, known string) (data []byte, version string, err error) {
	file, err := s.fs.Open(s.path(reportFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, "", nil
	} else if err != nil {
		return nil, "", err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, "", err
	}
	data = make([]byte, min(info.Size(), 8))
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, "", err
	}
	if version = fmt.Sprintf("%d-%x", info.Size(), data); version == known {
		return nil, version, nil
	}
	rest, err := io.ReadAll(file)
	return append(data, rest...), version, err
}

// failed names the store in an error from changing it.
func (s *Store) failed(err error) error {
	if err == nil || errors.Is(err, backend.ErrDamaged) {
		return err
	}
	return fmt.Errorf("writing to the store %s: %w", s.dir, err)
}
