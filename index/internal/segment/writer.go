package segment

import (
	"encoding/binary"
	"io"

	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/token"
	"github.com/loglens/loglens/index/internal/wire"
	"github.com/loglens/loglens/internal/varint"
)

// packSize is the amount of events at which a pack is closed.
const packSize = 256 << 10

// Writer appends to a segment. What is added waits in memory until Flush. After an error the Writer is of no more use.
type Writer struct {
	// Info describes what has been added.
	Info Info
	// TextSize is the size of the blocks' text when expanded.
	TextSize int

	file     io.WriterAt
	contents Contents
	filters  []token.Bloom
	// buf holds the frames that are not written yet, and events those that are in no frame yet.
	buf, events []byte
}

// NewWriter returns a Writer for an empty file.
func NewWriter(file io.WriterAt, id uint64) *Writer {
	return &Writer{Info: NewInfo(id), file: file}
}

// Resume returns a Writer that goes on at the end of a sound segment that is not sealed.
func Resume(file io.WriterAt, r *Reader) (*Writer, error) {
	c, err := r.Contents()
	if err != nil {
		return nil, err
	}
	w := &Writer{Info: r.Info, file: file, contents: *c.clone()}
	for _, b := range c.blocks {
		w.TextSize += b.TextSize
	}
	w.filters, err = r.MakeFilters()
	return w, err
}

// Frames returns the number of frames so far.
func (w *Writer) Frames() int { return len(w.contents.blocks) + len(w.contents.packs) }

// Loose reports whether there are many small blocks for each stream.
func (w *Writer) Loose() bool {
	streams := map[uint64]bool{}
	for i := range w.contents.blocks {
		streams[w.contents.blocks[i].Stream] = true
	}
	n := len(w.contents.blocks)
	return n >= 4*len(streams)+8 && w.TextSize < n*block.Size/16
}

func (w *Writer) add(kind byte, fill func([]byte) []byte) extent {
	before := len(w.buf)
	w.buf = appendFrame(w.buf, kind, fill)
	at := extent{w.Info.Size, int64(len(w.buf) - before)}
	w.Info.Size += at.size
	return at
}

// AddBlock copies the block's body, and keeps its Meta and Tokens.
func (w *Writer) AddBlock(b *block.Block) {
	at := w.add(blockFrame, func(dst []byte) []byte { return append(b.Append(dst), b.Body...) })
	w.contents.blocks, w.contents.bodies = append(w.contents.blocks, b.Meta), append(w.contents.bodies, at)
	w.filters = append(w.filters, b.Tokens)
	w.TextSize += b.TextSize
	w.Info.cover(b.Oldest)
	w.Info.cover(b.Newest)
}

// AddEvents copies the events.
func (w *Writer) AddEvents(e Events) {
	w.events = varint.AppendBytes(binary.AppendVarint(binary.AppendUvarint(w.events, e.Sequence), e.Moment), e.Data)
	w.Info.Sequence = max(w.Info.Sequence, e.Sequence)
	w.Info.cover(e.Moment)
	if len(w.events) >= packSize {
		w.closePack()
	}
}

func (w *Writer) closePack() {
	if len(w.events) == 0 {
		return
	}
	at := w.add(eventsFrame, func(dst []byte) []byte {
		return wire.Compress(binary.AppendUvarint(dst, w.Info.Sequence), w.events)
	})
	w.contents.packs, w.events = append(w.contents.packs, pack{at, w.Info.Sequence}), w.events[:0]
}

// Flush writes all that was added. It does not sync.
func (w *Writer) Flush() error {
	w.closePack()
	return w.write()
}

// Spill writes the finished frames if enough of them wait.
func (w *Writer) Spill() error {
	if len(w.buf) < 1<<20 {
		return nil
	}
	return w.write()
}

func (w *Writer) write() error {
	if len(w.buf) == 0 {
		return nil
	}
	_, err := w.file.WriteAt(w.buf, w.Info.Size-int64(len(w.buf)))
	w.buf = w.buf[:0]
	return err
}

// Seal adds the filters and the directory, and flushes. Nothing may be added afterwards.
func (w *Writer) Seal() error {
	w.closePack()
	for i := range token.Slices {
		w.contents.filters = append(w.contents.filters, w.add(filtersFrame, func(dst []byte) []byte {
			for _, filter := range w.filters {
				dst = varint.AppendBytes(dst, filter.Slice(i))
			}
			return dst
		}))
	}
	w.Info.Directory = w.add(directoryFrame, w.contents.append).offset
	return w.write()
}
