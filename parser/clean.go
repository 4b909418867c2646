package parser

import (
	"bytes"
	"io"
	"slices"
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
		start, err := io.ReadAll(io.LimitReader(d.from, 16))
		if err != nil {
			d.from = io.MultiReader(bytes.NewReader(start), failedReader{err})
		} else {
			whole := io.MultiReader(bytes.NewReader(start), d.from)
			d.from = transform.NewReader(whole, unicode.BOMOverride(unmarked(start)))
		}
	}
	return d.from.Read(b)
}

type failedReader struct{ err error }

func (f failedReader) Read([]byte) (int, error) { return 0, f.err }

// unmarked returns the decoder for a text that begins so, if it has no byte order mark.
func unmarked(start []byte) transform.Transformer {
	switch {
	case isWideASCII(start, 1):
		return unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewDecoder()
	case isWideASCII(start, 0):
		return unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM).NewDecoder()
	}
	return transform.Nop
}

// isWideASCII reports whether every other byte of b, from the one at zeros, is NUL and the rest are text.
func isWideASCII(b []byte, zeros int) bool {
	for i, c := range b {
		if (i%2 == zeros) != (c == 0) || (c != 0 && c < '\t') {
			return false
		}
	}
	return len(b) >= 8
}

// isClean reports whether clean has nothing to do.
func isClean(chunk []byte) bool {
	return !hasPrefix(chunk, byteOrderMark) && bytes.IndexByte(chunk, 0) < 0 && bytes.IndexByte(chunk, '\r') < 0 &&
		utf8.Valid(chunk)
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
	return slices.DeleteFunc(b, func(c byte) bool { return c == 0 })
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
		r, size := utf8.DecodeRune(b[i:])
		if r == utf8.RuneError && size == 1 {
			dst = utf8.AppendRune(append(dst, b[start:i]...), charmap.Windows1252.DecodeByte(b[i]))
			start = i + 1
		}
		i += size
	}
	return append(dst, b[start:]...)
}
