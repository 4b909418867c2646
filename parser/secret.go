package parser

import "github.com/loglens/loglens/internal/redact"

// The look back for the start of a secret widens from the first size to the last, while all it sees could be part of a key.
const firstLookBack, lastLookBack = 4 << 10, 256 << 10

// OpenSecret returns the offset of the line on which a secret begins that may go on after the end of buf, or -1.
// A caller that cannot wait for a [Boundary] cuts there, so that the secret is redacted as a whole. buf holds whole lines.
func OpenSecret(buf []byte) int {
	if len(buf) == 0 {
		return -1
	}
	if at := newCutter(buf).openSecret(len(buf)); at >= 0 {
		return at
	}
	return redact.Open(buf) // buf may end inside an entry, which does not decode yet
}

// openSecret examines the text before end in the form that is redacted, since a wrapper can hide a key's marker or
// put lines of its own between the key's.
func (c *cutter) openSecret(end int) int {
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
