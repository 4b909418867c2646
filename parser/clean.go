package parser

import (
	"bufio"
	"bytes"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const byteOrderMark = "\xef\xbb\xbf"

// Decode returns r as UTF-8: it drops a byte order mark, and converts UTF-16, with a mark or without.
// Any other text passes through. Nothing is read from r before the first Read.
func Decode(r io.Reader) io.Reader { return &decodingReader{from: r} }

type decodingReader struct {
	from    io.Reader
	sniffed bool
}

func (d *decodingReader) Read(b []byte) (int, error) {
	if !d.sniffed {
		d.sniffed = true
		d.from = sniffEncoding(d.from)
	}
	return d.from.Read(b)
}

func sniffEncoding(r io.Reader) io.Reader {
	const sample = 16
	// A read larger than this buffer bypasses it.
	buffered := bufio.NewReaderSize(r, sample)
	start, err := buffered.Peek(sample)
	r = buffered
	if err != nil {
		r = io.MultiReader(buffered, failedReader{err})
	}
	switch {
	case hasPrefix(start, byteOrderMark):
		_, _ = buffered.Discard(len(byteOrderMark)) // cannot fail: the bytes are buffered
	case hasPrefix(start, "\xff\xfe") || isWideASCII(start, 1):
		return transform.NewReader(r, unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder())
	case hasPrefix(start, "\xfe\xff") || isWideASCII(start, 0):
		return transform.NewReader(r, unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewDecoder())
	}
	return r
}

// failedReader repeats the error that Peek consumed.
type failedReader struct{ err error }

func (f failedReader) Read([]byte) (int, error) { return 0, f.err }

// isWideASCII reports whether every other byte of b, from the one at zeros, is NUL and the rest are text.
func isWideASCII(b []byte, zeros int) bool {
	for i, c := range b {
		if (i%2 == zeros) != (c == 0) || (c != 0 && c < '\t') {
			return false
		}
	}
	return len(b) >= 8
}

// clean returns chunk as valid UTF-8 with no NUL and no CR before a newline. It keeps the number of lines.
// The result is chunk, perhaps overwritten, or one of p's buffers.
func (p *Parser) clean(chunk []byte) []byte {
	ended := hasSuffix(chunk, "\n")
	chunk, _ = skip(chunk, byteOrderMark)
	if bytes.IndexByte(chunk, 0) >= 0 {
		if mentionsExport(chunk) {
			p.escaped = appendExportAsText(p.escaped[:0], chunk)
			chunk = p.escaped
		}
		chunk = dropNULs(chunk)
	}
	if bytes.IndexByte(chunk, '\r') >= 0 {
		chunk = dropLineEndCRs(chunk)
	}
	if !utf8.Valid(chunk) {
		p.cleaned = appendValid(p.cleaned[:0], chunk)
		chunk = p.cleaned
	}
	if !ended && hasSuffix(chunk, "\n") {
		chunk = append(chunk, '\n') // the last line has become empty, and still counts
	}
	return chunk
}

func dropNULs(b []byte) []byte {
	n := 0
	for _, c := range b {
		if c != 0 {
			b[n] = c
			n++
		}
	}
	return b[:n]
}

func dropLineEndCRs(b []byte) []byte {
	out := b[:0]
	for len(b) > 0 {
		text, rest, found := cutByte(b, '\n')
		out = append(out, bytes.TrimRight(text, "\r")...)
		if found {
			out = append(out, '\n')
		}
		b = rest
	}
	return out
}

// appendValid appends b, reading each byte that is not UTF-8 as Windows-1252, which includes Latin-1.
func appendValid(dst, b []byte) []byte {
	start := 0
	for i := 0; i < len(b); {
		if b[i] < utf8.RuneSelf {
			i++
			continue
		}
		r, size := utf8.DecodeRune(b[i:])
		if r == utf8.RuneError && size == 1 {
			dst = utf8.AppendRune(append(dst, b[start:i]...), charmap.Windows1252.DecodeByte(b[i]))
			start = i + 1
		}
		i += size
	}
	return append(dst, b[start:]...)
}
