// Package segment writes and reads the files that hold blocks and events.
//
// A segment is a sequence of checksummed frames. Sealing adds the token filters and a directory, both of which
// can be made again from the rest. A segment that lacks them is read by scanning its frames.
package segment

import (
	"encoding/binary"
	"errors"
	"math"
	"slices"

	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/wire"
	"github.com/loglens/loglens/internal/varint"
)

// A frame is the magic, a checksum of the rest, the kind, the payload's length, and the payload.
const (
	magic      = "\xf3LLf"
	headerSize = len(magic) + 4 + 1 + 4
)

// The kinds of frame.
const (
	blockFrame     = 'B' // a block.Meta and the block's body
	eventsFrame    = 'E' // the last sequence number, and a compressed list of Events
	filtersFrame   = 'F' // one slice of each block's token filter
	directoryFrame = 'D' // the Contents
)

var errChecksum = errors.New("a checksum does not match")

// appendFrame appends a frame whose payload is what fill appends.
func appendFrame(dst []byte, kind byte, fill func([]byte) []byte) []byte {
	start := len(dst)
	dst = fill(append(append(dst, magic...), 0, 0, 0, 0, kind, 0, 0, 0, 0))
	frame := dst[start:]
	binary.LittleEndian.PutUint32(frame[9:], uint32(len(frame)-headerSize))
	binary.LittleEndian.PutUint32(frame[4:], wire.Checksum(frame[8:]))
	return dst
}

// readFrame returns the frame at the start of data, if it is whole and sound.
func readFrame(data []byte) (kind byte, payload []byte, ok bool) {
	if len(data) < headerSize || string(data[:len(magic)]) != magic {
		return 0, nil, false
	}
	end := int64(headerSize) + int64(binary.LittleEndian.Uint32(data[9:]))
	if end > int64(len(data)) || wire.Checksum(data[8:end]) != binary.LittleEndian.Uint32(data[4:]) {
		return 0, nil, false
	}
	return data[8], data[headerSize:end], true
}

// Info is what the manifest says of a segment.
type Info struct {
	ID uint64
	// Size is the number of bytes that count. Directory is the offset of the last frame of a sealed segment, or zero.
	Size, Directory int64
	// Oldest and Newest span the moments of its blocks and events. Dated is the oldest that is not block.NoTime.
	Oldest, Newest, Dated int64
	// Written is when it was last added to, in Unix microseconds.
	Written int64
	// Sequence is the highest number among its events.
	Sequence uint64
	// Loose is set if it has many small blocks that a rewrite would join.
	Loose bool
}

// NewInfo describes an empty segment.
func NewInfo(id uint64) Info {
	return Info{ID: id, Oldest: math.MaxInt64, Newest: block.NoTime, Dated: math.MaxInt64}
}

// UnknownInfo describes a segment of which only the file is known: it may hold any moment, and has to be scanned.
func UnknownInfo(id uint64, size, written int64) Info {
	return Info{ID: id, Size: size, Written: written, Oldest: block.NoTime, Newest: math.MaxInt64, Dated: math.MaxInt64}
}

func (i *Info) cover(moment int64) {
	i.Oldest, i.Newest = min(i.Oldest, moment), max(i.Newest, moment)
	if moment != block.NoTime {
		i.Dated = min(i.Dated, moment)
	}
}

// Age returns the moment by which retention judges something of the segment: its own, or else Written.
func (i *Info) Age(moment int64) int64 {
	if moment == block.NoTime {
		return i.Written
	}
	return moment
}

// Append appends the encoded form of i to dst.
func (i *Info) Append(dst []byte) []byte {
	dst = binary.AppendUvarint(binary.AppendUvarint(dst, i.ID), i.Sequence)
	span, undated, lag := i.Newest-i.Oldest, i.Dated-i.Oldest, i.Written-i.Newest
	for _, n := range [...]int64{i.Size, i.Directory, i.Oldest, span, undated, lag} {
		dst = binary.AppendVarint(dst, n)
	}
	return varint.AppendBool(dst, i.Loose)
}

// ReadInfo reads what Append wrote.
func ReadInfo(r *varint.Reader[[]byte]) Info {
	i := Info{ID: r.Uint(), Sequence: r.Uint(), Size: r.Signed(), Directory: r.Signed(), Oldest: r.Signed()}
	i.Newest = i.Oldest + r.Signed()
	i.Dated = i.Oldest + r.Signed()
	i.Written = i.Newest + r.Signed()
	i.Loose = r.Bool()
	return i
}

// Events is one batch's events.
type Events struct {
	Sequence uint64
	// Moment is the newest of the batch's records.
	Moment int64
	Data   []byte
}

// extent is the place of a frame.
type extent struct{ offset, size int64 }

// pack is an events frame.
type pack struct {
	extent
	sequence uint64
}

// Contents lists the frames of a segment.
type Contents struct {
	blocks  []block.Meta
	bodies  []extent
	packs   []pack
	filters []extent
	// scanned is the size that a scan covered, and damage what it met on the way.
	scanned int64
	damage  error
}

// clone copies the lists of blocks and events.
func (c *Contents) clone() *Contents {
	return &Contents{blocks: slices.Clone(c.blocks), bodies: slices.Clone(c.bodies), packs: slices.Clone(c.packs)}
}

func (e extent) append(dst []byte) []byte {
	return binary.AppendVarint(binary.AppendVarint(dst, e.offset), e.size)
}

func readExtent(r *varint.Reader[[]byte]) extent { return extent{r.Signed(), r.Signed()} }

func (c *Contents) append(dst []byte) []byte {
	dst = varint.AppendInt(dst, len(c.filters))
	for _, at := range c.filters {
		dst = at.append(dst)
	}
	dst = varint.AppendInt(dst, len(c.blocks))
	for i := range c.blocks {
		dst = c.blocks[i].Append(c.bodies[i].append(dst))
	}
	dst = varint.AppendInt(dst, len(c.packs))
	for _, p := range c.packs {
		dst = binary.AppendUvarint(p.append(dst), p.sequence)
	}
	return dst
}

// readHead reads the start of a directory: the places of the filters' slices, and the number of blocks.
func readHead(r *varint.Reader[[]byte]) (filters []extent, blocks int) {
	for range r.Count() {
		filters = append(filters, readExtent(r))
	}
	return filters, r.Count()
}

func readContents(payload []byte) (*Contents, error) {
	r := varint.NewReader(payload)
	filters, n := readHead(&r)
	c := &Contents{filters: filters}
	c.blocks, c.bodies = make([]block.Meta, n), make([]extent, n)
	for i := range n {
		c.bodies[i], c.blocks[i] = readExtent(&r), block.ReadMeta(&r)
	}
	for range r.Count() {
		c.packs = append(c.packs, pack{readExtent(&r), r.Uint()})
	}
	return c, r.Err()
}
