package source

import (
	"bytes"
	"io"
)

// endsLinesWithReturns reports whether a text has carriage returns alone between its lines, as some editors save it.
func endsLinesWithReturns(head []byte) bool {
	return bytes.IndexByte(head, '\n') < 0 && bytes.Count(head, []byte{'\r'}) >= 2
}

// returnsAsNewlines reads a text with a newline for each carriage return.
type returnsAsNewlines struct{ io.Reader }

func (r returnsAsNewlines) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	for i, c := range p[:n] {
		if c == '\r' {
			p[i] = '\n'
		}
	}
	return n, err
}
