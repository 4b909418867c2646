package follow

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// watcher says when a Read is worth its cost. Notices tell of a write at once. Polling finds new files, and the writes
// that no notice told of: inotify may be used up, and is silent on network file systems.
type watcher struct {
	// noticed has a value while a notice is waiting.
	noticed   chan struct{}
	subscribe func(path string, changed func()) (cancel func(), err error)
	warn      func(format string, args ...any)
	warned    bool

	roots []string
	// dirs holds the roots and the directories under them, each as last seen: nil if it was not there.
	dirs  map[string]fs.FileInfo
	files map[string]*watched
}

type watched struct {
	info   fs.FileInfo
	cancel func()
}

func newWatcher(roots []string, warn func(string, ...any)) *watcher {
	w := &watcher{
		noticed: make(chan struct{}, 1), subscribe: subscribe, warn: warn,
		roots: roots, dirs: map[string]fs.FileInfo{}, files: map[string]*watched{},
	}
	w.list()
	return w
}

// watch makes paths the files that are watched. A new one counts as changed at the next poll.
func (w *watcher) watch(paths []string) {
	wanted := make(map[string]bool, len(paths))
	for _, path := range paths {
		if path = filepath.Clean(path); w.files[path] == nil {
			w.files[path] = &watched{}
		}
		wanted[path] = true
	}
	for path, f := range w.files {
		if !wanted[path] {
			f.stop()
			delete(w.files, path)
		}
	}
}

// poll reports whether anything has changed since the last poll. It costs a stat for each directory and live file.
func (w *watcher) poll() (changed bool) {
	for path, known := range w.dirs {
		if changed = differs(known, stat(path)); changed {
			w.list()
			break
		}
	}
	for path, f := range w.files {
		info := stat(path)
		changed = changed || differs(f.info, info)
		// A subscription stays with a file that is renamed.
		if info == nil || f.info == nil || !os.SameFile(f.info, info) {
			if f.stop(); info != nil {
				w.start(path, f)
			}
		}
		f.info = info
	}
	return changed
}

func (w *watcher) start(path string, f *watched) {
	var err error
	f.cancel, err = w.subscribe(path, func() {
		select {
		case w.noticed <- struct{}{}:
		default:
		}
	})
	if err != nil && !w.warned && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrPermission) {
		w.warned = true
		w.warn("no change notices for %s (%v): polling instead", path, err)
	}
}

func (f *watched) stop() {
	if f.cancel != nil {
		f.cancel()
		f.cancel = nil
	}
}

// list finds the directories anew. Each is looked at before it is listed, so that no new entry goes unnoticed.
func (w *watcher) list() {
	clear(w.dirs)
	for _, root := range w.roots {
		// The dot follows a root that is a link. What cannot be listed is the Reader's to report.
		_ = filepath.WalkDir(root+"/.", func(path string, entry fs.DirEntry, _ error) error {
			if path = filepath.Clean(path); entry == nil || entry.IsDir() {
				w.dirs[path] = stat(path)
			}
			return nil
		})
	}
}

func (w *watcher) close() { w.watch(nil) }

func stat(path string) fs.FileInfo {
	info, _ := os.Stat(path) // nil if it is not there
	return info
}

func differs(a, b fs.FileInfo) bool {
	if a == nil || b == nil {
		return a != b
	}
	return a.Size() != b.Size() || !a.ModTime().Equal(b.ModTime()) || !os.SameFile(a, b)
}
