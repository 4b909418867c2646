package embedded

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strconv"
	"sync"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/scan"
	"github.com/loglens/loglens/index/internal/segment"
)

// view holds segments open, so that they stay readable when a writer removes them.
type view struct {
	manifest *manifest
	readers  []*segment.Reader
	files    []fs.File
	// missing is set if a file was not there; its reader reports damage. err is any other failure to open one.
	missing bool
	err     error
}

func (v *view) close() {
	for _, file := range v.files {
		_ = file.Close() // open for reading
	}
}

// absent stands in for a segment's file that is not there.
type absent struct{}

func (absent) ReadAt([]byte, int64) (int, error) { return 0, errors.New("it is missing") }

// caches remembers the segments' contents from one view to the next.
type caches struct {
	mu       sync.Mutex
	identity uint64
	byID     map[uint64]*segment.Cache
}

// of returns a cache for each of the manifest's segments, and forgets all others.
func (c *caches) of(m *manifest) map[uint64]*segment.Cache {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.identity != m.identity {
		c.byID = nil
	}
	kept := make(map[uint64]*segment.Cache, len(m.segments))
	for _, info := range m.segments {
		kept[info.ID] = cmp.Or(c.byID[info.ID], new(segment.Cache))
	}
	c.identity, c.byID = m.identity, kept
	return kept
}

// openSegments opens segments, with their caches if they have any.
func (s *Store) openSegments(infos []segment.Info, caches map[uint64]*segment.Cache) *view {
	v := new(view)
	for _, info := range infos {
		path := s.segmentPath(info.ID)
		var source io.ReaderAt = absent{}
		switch file, err := s.fs.Open(path); {
		case err == nil:
			source, v.files = file.(io.ReaderAt), append(v.files, file)
		case errors.Is(err, fs.ErrNotExist):
			v.missing = true
		default:
			v.err = err
		}
		cache := cmp.Or(caches[info.ID], new(segment.Cache))
		v.readers = append(v.readers, segment.NewReader(path, source, info, cache))
	}
	return v
}

// openView opens the wanted segments of the latest commit. If one is gone, a writer has just replaced it, and the new
// manifest says with what; if the manifest has not changed, it is lost.
func (s *Store) openView(ctx context.Context, wanted func(*segment.Info) (open, cache bool)) (*view, error) {
	var tried []segment.Info
	for {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		m, err := s.readManifest()
		if err != nil {
			return nil, err
		}
		var infos []segment.Info
		all, caches := s.caches.of(m), map[uint64]*segment.Cache{}
		for i := range m.segments {
			open, cache := wanted(&m.segments[i])
			if open {
				infos = append(infos, m.segments[i])
			}
			if cache {
				caches[m.segments[i].ID] = all[m.segments[i].ID]
			}
		}
		v := s.openSegments(infos, caches)
		v.manifest = m
		unchanged := slices.EqualFunc(infos, tried, func(a, b segment.Info) bool { return a.ID == b.ID })
		if v.err == nil && (!v.missing || unchanged) {
			return v, nil
		}
		v.close()
		if v.err != nil {
			return nil, v.err
		}
		tried = infos
	}
}

// uncached wants every segment, read from the disk.
func uncached(*segment.Info) (open, cache bool) { return true, false }

// parts is the scan.Engine's View.
func (s *Store) parts(ctx context.Context) ([]scan.Part, func(), error) {
	v, err := s.openView(ctx, func(*segment.Info) (open, cache bool) { return true, true })
	if err != nil {
		return nil, nil, err
	}
	parts := make([]scan.Part, len(v.readers))
	for i, r := range v.readers {
		parts[i] = r
	}
	return parts, v.close, nil
}

// Events implements backend.Backend. It caches only the tail's contents, so that a follower's memory stays flat.
func (s *Store) Events(ctx context.Context, after string, fn func([]byte) error) (string, error) {
	from, err := strconv.ParseUint(cmp.Or(after, "0"), 10, 64)
	if err != nil {
		return after, fmt.Errorf("%q is not a cursor of this store", after)
	}
	newer := func(info *segment.Info) (open, cache bool) { return info.Sequence > from, info.Directory == 0 }
	v, err := s.openView(ctx, newer)
	if err != nil {
		return after, err
	}
	defer v.close()
	var damage backend.Damage
	last := from
	for i, r := range v.readers {
		v.readers[i] = nil
		if err := damage.Note(r.Events(from, func(e segment.Events) error {
			if err := ctx.Err(); err != nil {
				return err
			}
			if err := fn(e.Data); err != nil {
				return err
			}
			last = e.Sequence
			return nil
		})); err != nil {
			return formatCursor(last), err
		}
	}
	return formatCursor(v.manifest.sequence), damage.Err()
}

// formatCursor returns the cursor after the events of a number. They are numbered from 1.
func formatCursor(n uint64) string {
	if n == 0 {
		return ""
	}
	return strconv.FormatUint(n, 10)
}
