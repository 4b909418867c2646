package pipeline

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"sync"

	"github.com/loglens/loglens/internal/read/source"
	"github.com/loglens/loglens/parser"
)

const (
	// chunkSize lets a chunk stay in a core's cache through the passes that parse it, and makes little of what it
	// costs to find a cut.
	chunkSize = 512 << 10
	// endSample is how much of the text before a cut tells whether it is mixed there.
	endSample = 16 << 10
)

// buffer holds one chunk. Whoever has it last releases it.
type buffer struct{ b []byte }

var buffers = sync.Pool{New: func() any { return &buffer{make([]byte, 0, chunkSize)} }}

func newBuffer() *buffer { return buffers.Get().(*buffer) }

func (b *buffer) release() {
	if cap(b.b) <= 8*chunkSize {
		b.b = b.b[:0]
		buffers.Put(b)
	}
}

// holdBack says what to leave unread at the end of a text that may still grow. Each includes those before it.
type holdBack int

const (
	holdNothing holdBack = iota
	holdLine             // a line without its newline
	holdSecret           // a key whose last line has not come
	holdRecord           // the last record
)

// chunk is whole records of one log.
type chunk struct {
	*buffer
	// start is the offset in the log that the chunk was read from, and line the number of its first line.
	start int64
	line  int
	// shortened is set if it is the beginning of a line whose end is passed over.
	shortened bool
}

// chunker cuts a text into chunks, and moves a cursor past each. For a text that has ended, the cuts depend on its
// bytes alone.
type chunker struct {
	text      io.Reader
	cursor    *cursor
	maxRecord int
	hold      holdBack
	// framed is set if the text ends without an error only once it is complete, as a compressed one does.
	framed bool
	// sections asks for a cut at each container's log.
	sections bool

	// rest has been read and not yet cut.
	rest *buffer
	// bare is set while the text has shown no boundary, as in a script's output.
	bare bool
	// err is what ended the text, io.EOF included.
	err error
}

// newChunker returns the chunker that suits a log, still without its text and cursor.
func newChunker(log *source.Log) chunker {
	return chunker{maxRecord: log.Origin.MaxRecord, sections: isDump(log.Head)}
}

// next returns the next chunk, or false at the end. A chunk is empty if the cursor passed nothing worth parsing.
func (c *chunker) next() (chunk, bool) {
	if c.rest == nil {
		c.rest = newBuffer()
	}
	out := chunk{start: c.cursor.offset}
	c.fill(chunkSize)
	c.finishLine()
	out.line = c.cursor.lines + 1
	// The parser cuts a record at maxRecord and marks it, so it must get somewhat more.
	limit := max(c.maxRecord+chunkSize/4, chunkSize)
	size := chunkSize
	if c.bare {
		size = limit
	}
	for {
		c.fill(size)
		b := c.rest.b
		if c.sections && len(b) > 0 {
			if i := bytes.Index(b[1:], sectionStart); i >= 0 && b[i] == '\n' {
				return c.cut(out, i+1)
			}
		}
		lines := b[:bytes.LastIndexByte(b, '\n')+1]
		if c.err != nil && len(b) < limit {
			return c.cut(out, c.lastCut(lines))
		}
		n := boundary(lines)
		if c.bare = n == 0; n > 0 {
			return c.cut(out, n)
		}
		nuls := len(b) - len(bytes.TrimLeft(b, "\x00"))
		switch {
		case nuls > chunkSize/4: // the hole that copytruncate leaves before a writer's next line
			c.drop(nuls)
		case len(b) < limit:
			size = limit
		case len(lines) == 0:
			c.cursor.cutLine, out.shortened = true, true
			return c.cut(out, len(b))
		default:
			if secret := parser.OpenSecret(lines); secret > 0 {
				return c.cut(out, secret)
			}
			return c.cut(out, len(lines))
		}
	}
}

// boundary returns where to cut lines that more text follows, or 0.
func boundary(lines []byte) int {
	_, end, _ := bytes.Cut(lines[max(0, len(lines)-endSample):], []byte{'\n'})
	if parser.IsMixed(end, &parser.Origin{}) {
		if n := parser.MixedBoundary(lines); n > 0 {
			return n
		}
	}
	return parser.Boundary(lines)
}

// lastCut returns how much of the end of the text can go. lines is its complete lines.
func (c *chunker) lastCut(lines []byte) int {
	if (c.hold == holdNothing || c.framed) && errors.Is(c.err, io.EOF) {
		return len(c.rest.b)
	}
	if c.hold >= holdRecord {
		return parser.Boundary(lines) // which lies before any open secret
	}
	if c.hold == holdSecret {
		if i := parser.OpenSecret(lines); i >= 0 {
			return i
		}
	}
	return len(lines)
}

// fill reads until rest has size bytes or the text ends.
func (c *chunker) fill(size int) {
	b := c.rest.b
	for len(b) < size && c.err == nil {
		if len(b) == cap(b) {
			b = slices.Grow(b, size-len(b))
		}
		var n int
		n, c.err = c.text.Read(b[len(b):min(size, cap(b))])
		b = b[:len(b)+n]
	}
	c.rest.b = b
}

// drop moves past n bytes that will not be parsed.
func (c *chunker) drop(n int) {
	c.cursor.consume(c.rest.b[:n])
	c.rest.b = c.rest.b[:copy(c.rest.b, c.rest.b[n:])]
}

// finishLine passes the end of a line whose beginning has been read: its newline, or all of it if it was too long.
func (c *chunker) finishLine() {
	for c.cursor.cutLine && len(c.rest.b) > 0 {
		if i := bytes.IndexByte(c.rest.b, '\n'); i >= 0 {
			c.drop(i + 1)
			c.cursor.cutLine = false
		} else {
			c.drop(len(c.rest.b))
		}
		c.fill(chunkSize)
	}
	if b := bytes.TrimPrefix(c.rest.b, []byte{'\r'}); c.cursor.midLine && len(b) > 0 && b[0] == '\n' {
		c.drop(len(c.rest.b) - len(b) + 1)
	}
}

func (c *chunker) cut(out chunk, n int) (chunk, bool) {
	if n == 0 && c.cursor.offset == out.start {
		return out, false
	}
	out.buffer, c.rest = c.rest, newBuffer()
	c.rest.b = append(c.rest.b, out.b[n:]...)
	out.b = out.b[:n]
	c.cursor.consume(out.b)
	if c.cursor.key.Hide(out.b); c.err != nil { // the writer may only have paused
		c.cursor.key.Note(out.b)
	}
	return out, true
}

// close returns a copy of what was held back, and the error that ended the text early.
func (c *chunker) close() (held []byte, err error) {
	if c.rest != nil {
		held = append(held, c.rest.b...)
		c.rest.release()
	}
	if errors.Is(c.err, io.EOF) {
		return held, nil
	}
	return held, c.err
}
