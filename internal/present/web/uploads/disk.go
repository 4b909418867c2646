package uploads

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"syscall"

	"github.com/loglens/loglens/internal/run/atomicfile"
)

var errNoRoom = fmt.Errorf("%w for the disk space that is left; delete earlier uploads, or raise --max-disk",
	ErrTooLarge)

// charge records that an upload takes so many bytes, and fails if it has grown and all are now past the limit.
func (d *Directory) charge(e *entry, bytes int64) error {
	d.mu.Lock()
	defer d.mu.Unlock()
	growth := bytes - e.disk
	d.disk, e.disk = d.disk+growth, bytes
	if growth > 0 && d.disk > d.limits.Disk {
		return errNoRoom
	}
	return nil
}

// diskUse adds up the files below dir. One that vanishes meanwhile counts for nothing.
func diskUse(dir string) (bytes int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() {
			if info, err := entry.Info(); err == nil {
				bytes += info.Size()
			}
		}
		return nil
	})
	return bytes
}

// save replaces an upload's record atomically.
func (d *Directory) save(u Upload) error {
	data, err := json.Marshal(u)
	if err != nil {
		return err
	}
	return atomicfile.Write(d.path(u.ID, recordFile), data)
}

// whenFull words a full disk as the limit that it is.
func whenFull(err error) error {
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
		return fmt.Errorf("%w: the server's disk is full; delete earlier uploads", ErrTooLarge)
	}
	return err
}
