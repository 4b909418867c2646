package segment

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/wire"
	"github.com/loglens/loglens/internal/varint"
)

// Reader reads a segment as far as its Info says, and implements scan.Part. It is safe for concurrent use.
// Whatever keeps it from reading, its errors are backend.DamageErrors.
type Reader struct {
	Info Info

	name  string
	file  io.ReaderAt
	cache *Cache

	once     sync.Once
	contents *Contents
}

// Cache keeps the Contents of one segment between Readers, so that a growing one is scanned only once.
// The zero value is empty.
type Cache struct {
	mu       sync.Mutex
	info     Info
	contents *Contents
}

// NewReader returns a Reader, which has read nothing yet.
func NewReader(name string, file io.ReaderAt, info Info, cache *Cache) *Reader {
	return &Reader{Info: info, name: name, file: file, cache: cache}
}

// Name implements scan.Part.
func (r *Reader) Name() string { return r.name }

// Span implements scan.Part.
func (r *Reader) Span() (oldest, newest int64) { return r.Info.Oldest, r.Info.Newest }

func (r *Reader) damaged(err error) error {
	if err == nil {
		return nil
	}
	if errors.Is(err, io.EOF) {
		err = errors.New("it is cut short")
	}
	return &backend.DamageError{Part: r.name, Cause: err}
}

// frame returns the payload of the frame at a place, in *buf.
func (r *Reader) frame(kind byte, at extent, buf *[]byte) ([]byte, error) {
	if at.offset < 0 || at.size < 0 || at.size > r.Info.Size-at.offset {
		return nil, r.damaged(varint.ErrCorrupt)
	}
	*buf = slices.Grow((*buf)[:0], int(at.size))[:at.size]
	if _, err := r.file.ReadAt(*buf, at.offset); err != nil {
		return nil, r.damaged(err)
	}
	got, payload, ok := readFrame(*buf)
	if !ok || got != kind {
		return nil, r.damaged(errChecksum)
	}
	return payload, nil
}

// Contents lists the frames. With an error, it lists those that are sound.
func (r *Reader) Contents() (*Contents, error) {
	r.once.Do(func() {
		c := r.cache
		c.mu.Lock()
		defer c.mu.Unlock()
		if c.contents != nil && c.info == r.Info {
			r.contents = c.contents
			return
		}
		if r.Info.Directory > 0 {
			r.contents, _ = r.directory() // a scan finds the same frames
		}
		if r.contents == nil {
			known := new(Contents)
			if c.contents != nil && c.info.Directory == 0 && c.info.Size < r.Info.Size {
				known = c.contents
			}
			r.contents = r.scan(known)
		}
		if r.contents.damage == nil {
			c.info, c.contents = r.Info, r.contents
		}
	})
	return r.contents, r.damaged(r.contents.damage)
}

func (r *Reader) directory() (*Contents, error) {
	payload, err := r.frame(directoryFrame, extent{r.Info.Directory, r.Info.Size - r.Info.Directory}, new([]byte))
	if err != nil {
		return nil, err
	}
	c, err := readContents(payload)
	if err != nil {
		return nil, r.damaged(err)
	}
	return c, nil
}

// scan adds the frames beyond the known ones to a copy of them. After damage it goes on at the next sound frame.
func (r *Reader) scan(known *Contents) *Contents {
	end := r.Info.Size
	if r.Info.Directory > 0 {
		end = r.Info.Directory
	}
	c := known.clone()
	c.scanned = end
	data := make([]byte, max(end-known.scanned, 0))
	n, err := r.file.ReadAt(data, known.scanned)
	if n < len(data) {
		data, c.damage = data[:n], err
	}
	for i := 0; i < len(data); {
		kind, payload, ok := readFrame(data[i:])
		at := extent{known.scanned + int64(i), int64(headerSize + len(payload))}
		if ok && c.add(kind, payload, at) {
			i += int(at.size)
			continue
		}
		if c.damage == nil {
			c.damage = errChecksum
		}
		skip := bytes.Index(data[i+1:], []byte(magic))
		if skip < 0 {
			break
		}
		i += 1 + skip
	}
	return c
}

// add lists a frame, and reports whether it made sense.
func (c *Contents) add(kind byte, payload []byte, at extent) bool {
	p := varint.NewReader(payload)
	switch kind {
	case blockFrame:
		if meta := block.ReadMeta(&p); p.Err() == nil {
			c.blocks, c.bodies = append(c.blocks, meta), append(c.bodies, at)
		}
	case eventsFrame:
		c.packs = append(c.packs, pack{at, p.Uint()})
	case filtersFrame:
		c.filters = append(c.filters, at)
	}
	return p.Err() == nil
}

// Blocks implements scan.Part.
func (r *Reader) Blocks() ([]block.Meta, error) {
	c, err := r.Contents()
	return c.blocks, err
}

// BlockSize returns the bytes that block i takes in the file.
func (r *Reader) BlockSize(i int) int64 {
	c, _ := r.Contents()
	return c.bodies[i].size
}

// Body implements scan.Part.
func (r *Reader) Body(i int, buf *[]byte) ([]byte, error) {
	c, _ := r.Contents()
	payload, err := r.frame(blockFrame, c.bodies[i], buf)
	if err != nil {
		return nil, err
	}
	p := varint.NewReader(payload)
	block.ReadMeta(&p)
	return p.Take(p.Len()), r.damaged(p.Err())
}

// OpenBlock opens block i in a block.Reader, with its body in *buf.
func (r *Reader) OpenBlock(i int, reader *block.Reader, buf *[]byte) error {
	body, err := r.Body(i, buf)
	if err != nil {
		return err
	}
	return r.damaged(reader.Open(body))
}

// Events calls fn with the events whose number is above after; fn may keep them.
// It goes round damage, and returns it last.
func (r *Reader) Events(after uint64, fn func(Events) error) error {
	c, damage := r.Contents()
	var buf []byte
	for _, pack := range c.packs {
		if pack.sequence <= after {
			continue
		}
		list, err := r.readPack(pack, &buf)
		if err != nil {
			damage = err
		}
		for _, e := range list {
			if e.Sequence <= after {
				continue
			}
			if err := fn(e); err != nil {
				return err
			}
		}
	}
	return damage
}

func (r *Reader) readPack(at pack, buf *[]byte) (list []Events, err error) {
	payload, err := r.frame(eventsFrame, at.extent, buf)
	if err != nil {
		return nil, err
	}
	p := varint.NewReader(payload)
	p.Uint()
	data, err := wire.Expand(nil, p.Take(p.Len()))
	if err != nil {
		return nil, r.damaged(err)
	}
	for p = varint.NewReader(data); p.Len() > 0; {
		list = append(list, Events{Sequence: p.Uint(), Moment: p.Signed(), Data: slices.Clip(p.Bytes())})
	}
	if err := p.Err(); err != nil {
		return nil, r.damaged(err)
	}
	return list, nil
}
