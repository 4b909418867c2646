// Package atomicfile replaces small private files so that a crash leaves the old content or the new.
package atomicfile

import (
	"errors"
	"os"
	"path/filepath"
)

// Write durably replaces path with data. It goes through path+".tmp", so a path has one writer at a time.
func Write(path string, data []byte) error {
	draft := path + ".tmp"
	f, err := os.OpenFile(draft, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	if _, err = f.Write(data); err == nil {
		err = f.Sync()
	}
	if err = errors.Join(err, f.Close()); err == nil {
		err = os.Rename(draft, path)
	}
	if err != nil {
		_ = os.Remove(draft) // the next Write truncates it anyway
		return err
	}
	dir, err := os.Open(filepath.Dir(path))
	if err != nil {
		return err
	}
	return errors.Join(dir.Sync(), dir.Close())
}
