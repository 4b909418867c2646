package pipeline

import (
	"bytes"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/loglens/loglens/internal/text/redact"
)

// tailSize is how many bytes are compared to tell that a file is still the one that was being read.
const tailSize = 1024

// cursor is how far one generation of a log has been read. It knows the generation by those bytes alone.
type cursor struct {
	offset int64
	// lines counts the newlines before offset.
	lines  int
	digest xxhash.Digest
	// marks[i] is the end of the first 2^i lines. They tell other content apart early, and recognise a shorter copy.
	marks []mark
	// tail covers the last bytes before offset. Its offset is their number.
	tail mark
	// midLine is set if the last line had no newline yet, and cutLine if that line was too long to keep as well.
	midLine, cutLine bool
	// key is set if a private key began before offset and has not ended.
	key redact.UnfinishedKey
}

// mark is the hash of the bytes before an offset.
type mark struct {
	offset int64
	sum    uint64
}

func newCursor() cursor {
	var c cursor
	c.digest.Reset()
	return c
}

func (c cursor) clone() cursor {
	c.marks = slices.Clip(c.marks)
	return c
}

func tailOf(b []byte) mark {
	b = b[max(len(b)-tailSize, 0):]
	return mark{int64(len(b)), xxhash.Sum64(b)}
}

// consume moves the cursor past text.
func (c *cursor) consume(text []byte) {
	if len(text) == 0 {
		return
	}
	c.tail, c.midLine = tailOf(text), text[len(text)-1] != '\n'
	total := c.lines + bytes.Count(text, []byte{'\n'})
	for total >= 1<<len(c.marks) {
		end := 0
		for ; c.lines < 1<<len(c.marks); c.lines++ {
			end += bytes.IndexByte(text[end:], '\n') + 1
		}
		c.hash(text[:end])
		c.marks, text = append(c.marks, mark{c.offset, c.digest.Sum64()}), text[end:]
	}
	c.hash(text)
	c.lines = total
}

func (c *cursor) hash(b []byte) {
	_, _ = c.digest.Write(b) // never fails
	c.offset += int64(len(b))
}
