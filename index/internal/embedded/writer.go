package embedded

import (
	"context"
	"io/fs"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/segment"
)

const (
	// A segment is sealed at either of these sizes.
	maxSegmentText = 256 << 20
	maxSegmentSize = 32 << 20
	// maxSegmentFrames bounds the memory that a segment of tiny blocks takes while it is written.
	maxSegmentFrames = 16 << 10
	// maxTailText bounds the tail at a commit, since every search scans it.
	maxTailText = 4 << 20
)

// writer is what the writing process knows beyond the disk. After any failure it is dropped and read again.
type writer struct {
	*Store
	committed *manifest
	state     *state
	// prepared is set once the files that the manifest does not know have been cleared away.
	prepared bool

	// segments, lastFile and sequence are as in the next manifest. dirty is set if that has new batches.
	segments           []segment.Info
	lastFile, sequence uint64
	dirty              bool
	pending            map[string][]change
	// newFiles is set if the directory has entries that are not synced.
	newFiles bool

	// tail writes the last of segments, and is nil if there is no open one.
	tail     *segment.Writer
	tailFile File
	// unmergeable holds the segments in which a rewrite has met damage.
	unmergeable map[uint64]bool
}

// load reads what is committed, unless the writer is there. It writes nothing, and so works on a full disk.
func (s *Store) load() error {
	if s.closed {
		return fs.ErrClosed
	}
	if s.w != nil {
		return nil
	}
	m, err := s.readManifest()
	if err != nil {
		return err
	}
	st, err := s.readState(m)
	if err == nil {
		s.startWriter(m, st)
	}
	return err
}

func (s *Store) startWriter(m *manifest, st *state) {
	s.w = &writer{
		Store: s, committed: m, state: st, segments: slices.Clone(m.segments), lastFile: m.lastFile,
		sequence: m.sequence, pending: map[string][]change{}, unmergeable: map[uint64]bool{},
	}
}

// abandon drops all that is not committed, and frees its space if it can.
func (s *Store) abandon() {
	w := s.w
	if s.w = nil; w == nil {
		return
	}
	if w.tailFile != nil {
		_ = w.tailFile.Close() // what is committed of it was synced
	}
	if m, err := s.readManifest(); err == nil && w.prepared {
		_ = s.sweep(m) // the next writer tries again
	}
}

// sweep removes the numbered files that the manifest on disk does not need.
func (s *Store) sweep(m *manifest) error {
	needed := m.files()
	var litter []string
	for _, suffix := range []string{segmentSuffix, stateSuffix} {
		ids, err := s.fileIDs(suffix)
		if err != nil {
			return err
		}
		for _, id := range ids {
			if name := numbered(id, suffix); !needed[name] {
				litter = append(litter, name)
			}
		}
	}
	if len(litter) == 0 {
		return nil
	}
	// Until the manifest's name is durable, a crash could bring back one that needs them.
	err := s.fs.SyncDir(s.dir)
	for _, name := range litter {
		if err == nil {
			err = s.fs.Remove(s.path(name))
		}
	}
	return err
}

// change runs fn with the writer, for the caller that appends. If that fails, all that is not committed is dropped.
func (s *Store) change(fn func(*writer) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if err := s.lost; err != nil {
		s.lost = nil
		s.abandon()
		return err
	}
	return s.changeLocked(fn)
}

// changeAside is change for any other caller. If it drops batches, the next Append or Commit fails, to say so.
func (s *Store) changeAside(fn func(*writer) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	w := s.w
	err := s.changeLocked(fn)
	if err != nil && w != nil && (w.dirty || len(w.pending) > 0) {
		s.lost = err
	}
	return err
}

func (s *Store) changeLocked(fn func(*writer) error) error {
	err := s.load()
	if err == nil && !s.w.prepared {
		err = s.w.prepare()
	}
	if err == nil {
		err = fn(s.w)
	}
	if err != nil {
		s.abandon()
	}
	return s.failed(err)
}

func (w *writer) prepare() error {
	if err := w.sweep(w.committed); err != nil {
		return err
	}
	w.prepared = true
	if w.committed.identity != 0 {
		return nil
	}
	first := w.committed.clone()
	first.identity = rand.Uint64() | 1
	return w.publish(first)
}

// Append implements backend.Backend.
func (s *Store) Append(_ context.Context, b *backend.Batch) error {
	return s.change(func(w *writer) error {
		if len(b.Blocks)+len(b.Events) > 0 {
			if err := w.addBatch(b); err != nil {
				return err
			}
		}
		if b.Position.Log != "" {
			w.pend(change{setPosition, b.Position})
		}
		return nil
	})
}

// pend keeps a change of position for the next commit.
func (w *writer) pend(c change) { w.pending[c.Log] = withChange(w.pending[c.Log], c) }

func (w *writer) addBatch(b *backend.Batch) error {
	if err := w.openTail(); err != nil {
		return err
	}
	w.dirty = true
	w.sequence++
	moment := int64(block.NoTime)
	for _, one := range b.Blocks {
		w.tail.AddBlock(one)
		moment = max(moment, one.Newest)
	}
	if len(b.Events) > 0 {
		w.tail.AddEvents(segment.Events{Sequence: w.sequence, Moment: moment, Data: b.Events})
	}
	w.tail.Info.Written = w.now().UnixMicro()
	if w.tail.TextSize >= maxSegmentText || w.tail.Info.Size >= maxSegmentSize || w.tail.Frames() >= maxSegmentFrames {
		return w.sealTail()
	}
	return w.tail.Spill()
}

// Commit implements backend.Backend.
func (s *Store) Commit(ctx context.Context) error {
	return s.change(func(w *writer) error {
		if !w.dirty && len(w.pending) == 0 {
			return nil
		}
		if err := w.commit(); err != nil {
			return err
		}
		// The commit stands whether or not merging works. Trim tries again, and tells why not.
		if w.tail == nil && w.merge(ctx) != nil {
			s.abandon()
		}
		return nil
	})
}

func (w *writer) commit() error {
	if !w.dirty && len(w.pending) == 0 {
		return nil
	}
	if w.dirty && w.tail != nil {
		if err := w.syncTail(); err != nil {
			return err
		}
	}
	changes := slices.Concat(slices.Collect(maps.Values(w.pending))...)
	if err := w.publishSegments(changes...); err != nil {
		return err
	}
	w.dirty, w.pending = false, map[string][]change{}
	return nil
}
