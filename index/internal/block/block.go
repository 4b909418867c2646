// Package block packs consecutive records of one log into a compressed block, and unpacks them again.
//
// A block's body has three parts, compressed apart so that a reader expands only what it needs: the rows (time, line,
// length and kind of each record), the text, and the details (everything else, mostly as offsets into the text).
// The redact.Version that its records were redacted under follows them. A body without one has version 0.
package block

import (
	"encoding/binary"

	"github.com/loglens/loglens/index/internal/token"
	"github.com/loglens/loglens/internal/varint"
	"github.com/loglens/loglens/parser"
)

// Size is the amount of text at which a block is closed.
const Size = 256 << 10

// NoTime is the moment of a record for which no time can be told: Go's zero time, in Unix microseconds.
const NoTime = -62135596800 * 1e6

// Block is a sealed block. It does not change.
type Block struct {
	Meta
	Tokens token.Bloom
	Body   []byte
}

// Meta is what is known of a block without expanding it.
type Meta struct {
	File string
	// Stream is the same for the blocks of one generation of one log, whatever its file was called at the time.
	Stream uint64
	// FirstLine and LastLine span the physical lines.
	FirstLine, LastLine int
	// Oldest and Newest span the records' moments, in Unix microseconds.
	Oldest, Newest int64
	// TextSize is the size of the text when expanded.
	TextSize int
	Groups   []Group
}

// Group counts a block's records of one level, service and host.
type Group struct {
	Level         parser.Level
	Service, Host string
	Count         int
}

// Append appends the encoded form of m to dst.
func (m *Meta) Append(dst []byte) []byte {
	dst = varint.AppendBytes(dst, m.File)
	dst = binary.AppendUvarint(dst, m.Stream)
	dst = varint.AppendInt(dst, m.FirstLine)
	dst = varint.AppendInt(dst, m.LastLine)
	dst = binary.AppendVarint(dst, m.Oldest)
	dst = binary.AppendVarint(dst, m.Newest-m.Oldest)
	dst = varint.AppendInt(dst, m.TextSize)
	dst = varint.AppendInt(dst, len(m.Groups))
	for _, g := range m.Groups {
		dst = varint.AppendInt(dst, int(g.Level))
		dst = varint.AppendBytes(dst, g.Service)
		dst = varint.AppendBytes(dst, g.Host)
		dst = varint.AppendInt(dst, g.Count)
	}
	return dst
}

// ReadMeta reads what Append wrote.
func ReadMeta(r *varint.Reader[[]byte]) Meta {
	m := Meta{File: r.Text(), Stream: r.Uint(), FirstLine: r.Int(), LastLine: r.Int(), Oldest: r.Signed()}
	m.Newest, m.TextSize = m.Oldest+r.Signed(), r.Int()
	m.Groups = make([]Group, r.Count())
	for i := range m.Groups {
		m.Groups[i] = Group{Level: parser.Level(r.Uint()), Service: r.Text(), Host: r.Text(), Count: r.Int()}
	}
	return m
}

// Records returns the number of records in the block.
func (m *Meta) Records() (n int) {
	for _, g := range m.Groups {
		n += g.Count
	}
	return n
}

// Row is the part of a record that orders and counts it.
type Row struct {
	// Moment is the record's time in Unix microseconds. A record without one has that of the timed record before it in
	// its batch, or else after it, or else its Origin's Written, or else NoTime.
	Moment      int64
	Line, Lines int
	// Start and End delimit the record in the block's text.
	Start, End int
	// Kind is an index into the block's kinds.
	Kind int
}

// Kind holds the values that many records of a block share.
type Kind struct {
	Level         parser.Level
	Format        parser.Format
	Service, Host string
	// timed is set if the records have a time of their own, in a zone that is offset seconds east of UTC.
	timed  bool
	offset int
	origin int
}
