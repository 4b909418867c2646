package parser

import (
	"bytes"

	"github.com/loglens/loglens/internal/text/redact"
)

// The look back for the start of a secret widens from the first size to the last, while all it sees could be part of a
// key.
const firstLookBack, lastLookBack = 4 << 10, 256 << 10

// OpenSecret returns the offset of the line on which a secret begins that may go on after the end of buf, or -1.
// A caller that cannot wait for a [Boundary] cuts there, so that the secret is redacted as a whole. buf holds whole
// lines.
func OpenSecret(buf []byte) int {
	if len(buf) == 0 {
		return -1
	}
	return newCutter(buf).openSecret(len(buf))
}

// openSecret examines the text before end in both forms that are redacted: as it stands, and decoded.
func (c *cutter) openSecret(end int) int {
	at := redact.Open(c.buf[:end])
	if !c.endsPlainly(end) {
		if decoded := c.openDecoded(end); at < 0 || decoded >= 0 && decoded < at {
			return decoded
		}
	}
	return at
}

// openDecoded sees through a wrapper that hides a key's marker, or puts lines of its own between the key's.
func (c *cutter) openDecoded(end int) int {
	d := &c.parser.decoder
	for size := firstLookBack; ; size *= 4 {
		from := c.previous(max(1, end-size))
		d.decode(c.clean(from, end))
		if at := redact.Open(d.plain); at >= 0 {
			_, rest := cutLines(c.buf[from:end], d.physicalLine(countNewlines(d.plain[:at])))
			return end - len(rest)
		}
		if from == 0 || size >= lastLookBack || !redact.AmidKey(d.plain) {
			return -1
		}
	}
}

// endsPlainly reports whether all in which a key that is open at end could begin needs no decoding.
// end never rises from one call to the next, so no line is looked at twice while the answer is yes.
func (c *cutter) endsPlainly(end int) bool {
	from := c.previous(max(1, end-redact.MaxBlock))
	unseen := c.buf[from:min(end, c.plainFrom)]
	if bytes.IndexByte(unseen, 0) >= 0 || c.parser.lines.split(unseen).encoded() {
		return false
	}
	c.plainFrom = from
	return true
}
