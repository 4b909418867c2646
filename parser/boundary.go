package parser

import (
	"bytes"
	"slices"
)

// exportSample is how far into a buffer the first entry of export output is looked for.
const exportSample = 64 << 10

// Boundary returns the offset of the last whole line of buf that certainly starts a record, or 0 if there is none.
// All before it is whole records, and holds no unfinished secret. buf must begin at the start of a line.
func Boundary(buf []byte) int {
	c := newCutter(buf)
	end := bytes.LastIndexByte(buf, '\n') + 1
	for end > 0 {
		start := c.previous(end)
		if start == 0 || !c.startsRecord(start, end) {
			end = start
			continue
		}
		secret := c.openSecret(start)
		if secret < 0 {
			return start
		}
		for end = start; c.previous(end) > secret; { // the secret's own first entry may start a record
			end = c.previous(end)
		}
	}
	return 0
}

// cutter examines the entries of a buffer without changing it. An entry is a line, or one of journalctl's export
// format.
type cutter struct {
	buf     []byte
	entries []int // where each export entry starts
	parser  Parser
	copied  []byte
	// plainFrom is where the text begins that endsPlainly has found plain.
	plainFrom int
}

func newCutter(buf []byte) *cutter {
	c := &cutter{buf: buf, plainFrom: len(buf)}
	if mentionsExport(head(buf, exportSample)) {
		c.entries = exportEntries(buf)
	}
	return c
}

// exportEntries returns where each entry starts in a buffer that has export output, whose binary fields can hold any
// lines. The last may be unfinished.
func exportEntries(buf []byte) []int {
	var entries []int
	for rest, inEntry := buf, false; len(rest) > 0; {
		if _, _, _, after, ok := cutBinaryField(rest); ok && inEntry {
			rest = after
			continue
		}
		text, after, whole := cutByte(rest, '\n')
		blank := len(bytes.TrimRight(text, "\r")) == 0
		switch {
		case inEntry && (!whole || (len(text) > 0 && isExportKey(text))):
			return entries // a line or a binary field is not all here yet
		case inEntry && blank:
			if inEntry = false; len(after) == 0 {
				return append(entries, len(buf))
			}
		case !inEntry || !continuesExport(text):
			entries, inEntry = append(entries, len(buf)-len(rest)), startsExport(text)
		}
		rest = after
	}
	return entries
}

// previous returns the start of the entry that ends at end.
func (c *cutter) previous(end int) int {
	if c.entries == nil {
		return bytes.LastIndexByte(c.buf[:end-1], '\n') + 1
	}
	i, _ := slices.BinarySearch(c.entries, end)
	return c.entries[i-1]
}

// clean returns a cleaned copy of an entry, valid until the next call.
func (c *cutter) clean(start, end int) []byte {
	c.copied = append(c.copied[:0], c.buf[start:end]...)
	return c.parser.clean(c.copied)
}

// read returns an entry's first logical line as Parse would see it, and whether the entry has no other.
func (c *cutter) read(start, end int) (l *line, single bool) {
	c.parser.decoder.decode(c.clean(start, end))
	text, rest := cutLine(c.parser.decoder.plain)
	return c.parser.read(text), len(rest) == 0
}

func (c *cutter) startsRecord(start, end int) bool {
	if c.entries != nil && start == c.entries[len(c.entries)-1] {
		return false // unfinished
	}
	if hasPrefix(c.buf[start:], byteOrderMark) || (c.entries == nil && startsExport(c.buf[start:])) {
		return false
	}
	l, _ := c.read(start, end)
	if l.kind != headed || l.indented {
		w := l.wrapper
		if l.kind == traced || w.format != Journal {
			return false
		}
		if before, single := c.read(c.previous(start), start); !single || !before.wrapper.apart(&w) {
			return false
		}
	}
	return !c.amidPieces(start, end) && !c.isPartial(start, end) && !c.isPartial(c.previous(start), start)
}

// isPartial reports whether an entry is the journal's, and goes on in the next.
func (c *cutter) isPartial(start, end int) bool {
	c.parser.decoder.decode(c.clean(start, end))
	return c.parser.decoder.entry.partial
}

// amidPieces reports whether a line is a container runtime's partial line, or one before it still awaits its end.
func (c *cutter) amidPieces(start, end int) bool {
	var w wrapper
	var ended [2]bool
	for i := 0; i <= maxInterleaved+1; i++ {
		text, _ := cutLine(c.clean(start, end))
		if c.parser.decoder.piece(text, &w); !w.container {
			return false
		}
		if w.partial && !ended[w.stream] {
			return true
		}
		if start == 0 {
			break
		}
		ended[w.stream] = i > 0
		start, end = c.previous(start), start
	}
	return false
}
