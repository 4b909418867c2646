package embedded

import (
	"io/fs"
	"slices"
	"sync"
	"testing/fstest"
)

// OpenMemory returns an empty, writable store whose files are in memory, for work straight on logs.
func OpenMemory() *Store {
	const dir = "memory"
	return newStore(dir, Options{Write: true, FS: &memory{files: fstest.MapFS{dir: {Mode: fs.ModeDir}}}})
}

// memory is an FS. A write replaces the file's entry, so whoever has it open for reading is not disturbed.
type memory struct {
	mu    sync.Mutex
	files fstest.MapFS
}

func (m *memory) Open(path string) (fs.File, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.files.Open(path)
}

func (m *memory) OpenFile(path string, _ fs.FileMode) (File, error) { return memoryFile{m, path}, nil }
func (m *memory) SyncDir(string) error                              { return nil }

func (m *memory) Rename(from, to string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.files[to] = m.files[from]
	delete(m.files, from)
	return nil
}

func (m *memory) Remove(path string) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.files, path)
	return nil
}

type memoryFile struct {
	*memory
	path string
}

// WriteAt ends the file with data: a store only ever appends.
func (f memoryFile) WriteAt(data []byte, at int64) (int, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	var kept []byte
	if old := f.files[f.path]; old != nil {
		if kept = old.Data[:at]; len(kept) < len(old.Data) {
			kept = slices.Clip(kept)
		}
	}
	if len(kept)+len(data) > cap(kept) {
		kept = slices.Grow(kept, len(kept)+len(data)) // append's own steps would leave four times the garbage
	}
	f.files[f.path] = &fstest.MapFile{Data: append(kept, data...)}
	return len(data), nil
}

func (f memoryFile) Truncate(size int64) error {
	_, err := f.WriteAt(nil, size)
	return err
}

func (memoryFile) Sync() error  { return nil }
func (memoryFile) Close() error { return nil }
