package finder

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/blevesearch/bleve/v2"
	"github.com/cespare/xxhash/v2"

	"github.com/loglens/loglens/incident"
)

// A cache is a directory named for the checksum of its files: a bleve index, and the list of its keys. It is built
// under another name and never changes, so any number of processes may open it. Failing to use it is never an error.
const (
	cachePrefix = "incidents-"
	draftPrefix = cachePrefix + "draft-"
)

// openCache returns a sound cache, or nil.
func (f *Finder) openCache() *catalogue {
	entries, _ := os.ReadDir(f.dir)
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), cachePrefix) || strings.HasPrefix(entry.Name(), draftPrefix) {
			continue
		}
		dir := filepath.Join(f.dir, entry.Name())
		if name, err := cacheName(dir); err != nil || name != entry.Name() {
			continue
		}
		keys, err := os.ReadFile(filepath.Join(dir, "keys"))
		if err != nil {
			continue
		}
		readOnly := map[string]any{"read_only": true, "bolt_timeout": "1s"}
		index, err := bleve.OpenUsing(filepath.Join(dir, "bleve"), readOnly)
		if err != nil {
			continue
		}
		c := &catalogue{index: index, keys: map[string]bool{}}
		for key := range strings.FieldsSeq(string(keys)) {
			c.keys[key] = true
		}
		return c
	}
	return nil
}

// writeCache builds the cache of these incidents and opens it, or returns nil.
func (f *Finder) writeCache(ctx context.Context, incidents map[string]*incident.Incident) *catalogue {
	if f.dir == "" {
		return nil
	}
	draft, err := os.MkdirTemp(f.dir, draftPrefix)
	if err != nil {
		return nil
	}
	defer func() { _ = os.RemoveAll(draft) }()
	c, err := build(ctx, filepath.Join(draft, "bleve"), incidents)
	if err != nil {
		return nil
	}
	keys := strings.Join(slices.Sorted(maps.Keys(c.keys)), "\n")
	if errors.Join(c.close(), os.WriteFile(filepath.Join(draft, "keys"), []byte(keys), 0o600), f.share(draft)) != nil {
		return nil
	}
	name, err := cacheName(draft)
	if err != nil || os.Rename(draft, filepath.Join(f.dir, name)) != nil {
		return nil
	}
	_ = f.removeCaches(name)
	if c = f.openCache(); c != nil && len(c.lacks(incidents)) > 0 {
		_ = c.close() // another process replaced it meanwhile
		return nil
	}
	return c
}

// share gives a draft the modes of the store's directory.
func (f *Finder) share(draft string) error {
	store, err := os.Stat(f.dir)
	if err != nil {
		return err
	}
	return filepath.WalkDir(draft, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		mode := fs.FileMode(0o700)
		if store.Mode()&fs.ModeSetgid != 0 {
			mode = store.Mode()&0o770 | fs.ModeSetgid
		}
		if !entry.IsDir() {
			mode &= 0o660
		}
		return os.Chmod(path, mode)
	})
}

func cacheName(dir string) (string, error) {
	digest := xxhash.New()
	err := filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer file.Close()
		_, err = io.Copy(digest, file)
		return err
	})
	return fmt.Sprintf("%s%016x", cachePrefix, digest.Sum64()), err
}

// removeCaches removes every cache but one, and the drafts that nobody can still be working on.
func (f *Finder) removeCaches(keep string) error {
	if f.dir == "" {
		return nil
	}
	entries, err := os.ReadDir(f.dir)
	for _, entry := range entries {
		name := entry.Name()
		info, gone := entry.Info()
		inUse := gone != nil || strings.HasPrefix(name, draftPrefix) && time.Since(info.ModTime()) < time.Hour
		if strings.HasPrefix(name, cachePrefix) && name != keep && !inUse {
			err = errors.Join(err, os.RemoveAll(filepath.Join(f.dir, name)))
		}
	}
	return err
}
