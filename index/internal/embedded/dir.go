package embedded

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// FS holds a store's files: the disk, memory, or in tests a disk that fails.
type FS interface {
	// Open takes any path. Its files are io.ReaderAts.
	fs.FS
	// OpenFile opens a file for writing, and makes it with exactly that mode if it is not there.
	OpenFile(path string, mode fs.FileMode) (File, error)
	Rename(from, to string) error
	Remove(path string) error
	SyncDir(path string) error
}

// File is a file open for writing.
type File interface {
	io.WriterAt
	io.Closer
	Truncate(size int64) error
	Sync() error
}

// Disk is the real FS.
type Disk struct{}

// Open implements FS.
func (Disk) Open(path string) (fs.File, error) { return os.Open(path) }

// OpenFile implements FS.
func (Disk) OpenFile(path string, mode fs.FileMode) (File, error) {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err == nil {
		giveToOwner(file)
	} else if errors.Is(err, fs.ErrExist) {
		file, err = os.OpenFile(path, os.O_WRONLY, mode)
	}
	if err != nil {
		return nil, err
	}
	if mode&0o070 != 0 {
		_ = file.Chmod(mode) // overrides the umask; fails only on a file that another user made, with the same mode
	}
	return file, nil
}

// Rename implements FS.
func (Disk) Rename(from, to string) error { return os.Rename(from, to) }

// Remove implements FS.
func (Disk) Remove(path string) error { return os.Remove(path) }

// SyncDir implements FS.
func (Disk) SyncDir(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	dir, err := os.Open(path)
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}

// The files of a store. Segments and states are named by number, as in 00000012.segment.
const (
	formatFile    = "format"
	manifestFile  = "manifest"
	reportFile    = "report"
	lockFile      = "lock"
	segmentSuffix = ".segment"
	stateSuffix   = ".state"
	draftSuffix   = ".tmp"
)

func numbered(id uint64, suffix string) string { return fmt.Sprintf("%08d%s", id, suffix) }

func (s *Store) path(name string) string { return filepath.ToSlash(filepath.Join(s.dir, name)) }

func (s *Store) segmentPath(id uint64) string         { return s.path(numbered(id, segmentSuffix)) }
func (s *Store) readFile(name string) ([]byte, error) { return fs.ReadFile(s.fs, s.path(name)) }

// create opens a file for writing, cut to a size.
func (s *Store) create(name string, size int64) (File, error) {
	file, err := s.fs.OpenFile(s.path(name), s.mode)
	if err != nil {
		return nil, err
	}
	if err := file.Truncate(size); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// writeFile writes and syncs a whole file, or leaves none.
func (s *Store) writeFile(name string, data []byte) error {
	file, err := s.create(name, 0)
	if err != nil {
		return err
	}
	if _, err = file.WriteAt(data, 0); err == nil {
		err = file.Sync()
	}
	if err = errors.Join(err, file.Close()); err != nil {
		_ = s.fs.Remove(s.path(name))
	}
	return err
}

// replaceFile gives a file new content, atomically and durably. After an error it has the old content or the new.
func (s *Store) replaceFile(name string, data []byte) error {
	if err := s.writeFile(name+draftSuffix, data); err != nil {
		return err
	}
	if err := s.fs.Rename(s.path(name+draftSuffix), s.path(name)); err != nil {
		return err
	}
	return s.fs.SyncDir(s.dir)
}

// makeDir makes the store's directory if need be, and returns the mode for its files. Both are private to the user,
// unless the directory is setgid or made in one that is: then the group has the access that it has there.
func makeDir(dir string) (fs.FileMode, error) {
	info, err := os.Stat(dir)
	if errors.Is(err, fs.ErrNotExist) {
		parent := filepath.Dir(filepath.Clean(dir))
		if _, err := makeDir(parent); err != nil {
			return 0, err
		}
		mode := fs.FileMode(0o700)
		if above, err := os.Stat(parent); err == nil && above.Mode()&fs.ModeSetgid != 0 {
			mode |= above.Mode()&0o070 | fs.ModeSetgid
		}
		if err := os.Mkdir(dir, mode.Perm()); err != nil && !errors.Is(err, fs.ErrExist) {
			return 0, err
		}
		if info, err = os.Stat(dir); err == nil && info.Mode()&(fs.ModePerm|fs.ModeSetgid) != mode {
			_ = os.Chmod(dir, mode) // overrides the umask, where the file system has modes
			info, err = os.Stat(dir)
		}
	}
	if err != nil {
		return 0, err
	}
	if info.Mode()&fs.ModeSetgid != 0 {
		return 0o600 | info.Mode()&0o060, nil
	}
	return 0o600, nil
}
