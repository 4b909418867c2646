package redact

import (
	"bytes"
	"slices"

	"github.com/loglens/loglens/internal/text/prefilter"
)

// A class is a set of bytes.
type class [256]bool

func newClass(members string) *class {
	var c class
	for i := range len(members) {
		c[members[i]] = true
	}
	return &c
}

func (c *class) inverse() *class {
	var others class
	for b, member := range c {
		others[b] = !member
	}
	return &others
}

const (
	lowers = "abcdefghijklmnopqrstuvwxyz"
	uppers = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	digits = "0123456789"
)

var (
	lower      = newClass(lowers)
	upper      = newClass(uppers)
	digit      = newClass(digits)
	letter     = newClass(lowers + uppers)
	alnum      = newClass(lowers + uppers + digits)
	lowerAlnum = newClass(lowers + digits)
	hex        = newClass(digits + "abcdef")
	nameByte   = newClass(lowers + uppers + digits + "_-.")
	envByte    = newClass(uppers + digits + "_")
	objectByte = newClass(lowers + digits + "-./")
	base64Byte = newClass(lowers + uppers + digits + "+/=")
	tokenByte  = newClass(lowers + uppers + digits + "_-.=%")
	joiner     = newClass("-._/'")
	blank      = newClass(" \t")
	space      = newClass(" \t\r\n\x00")
	quote      = newClass(`"'`)
	lineByte   = newClass("\n").inverse()
	backslash  = newClass(`\`)
	// closer holds what may follow a closing quote.
	closer = newClass(" \t\r\n\x00,:;)]}\"'\\")
)

// all reports whether every byte of v is in the class.
func (c *class) all(v []byte) bool { return c.span(v) == len(v) }

// span counts the bytes of the class that v starts with.
func (c *class) span(v []byte) int {
	for i, b := range v {
		if !c[b] {
			return i
		}
	}
	return len(v)
}

func (c *class) count(v []byte) (n int) {
	for _, b := range v {
		if c[b] {
			n++
		}
	}
	return n
}

// at returns the byte at an offset, and a line break outside the text.
func (f *finder) at(i int) byte {
	if i < 0 || i >= len(f.text) {
		return '\n'
	}
	return f.text[i]
}

// skip returns the first offset from i on whose byte is not in the class.
func (f *finder) skip(i int, c *class) int {
	i = min(i, len(f.text))
	return i + c.span(f.text[i:])
}

// skipBack returns the start of the run of the class, of at most limit bytes, that ends at i.
func (f *finder) skipBack(i int, c *class, limit int) int {
	for stop := max(0, i-limit); i > stop && c[f.text[i-1]]; {
		i--
	}
	return i
}

// has reports whether the literal stands at i, in either case.
func (f *finder) has(i int, literal string) bool {
	return i >= 0 && i <= len(f.text) && prefilter.HasPrefix(f.text[i:], literal)
}

// ahead returns up to n bytes from i on.
func (f *finder) ahead(i, n int) []byte {
	return f.text[min(i, len(f.text)):min(i+n, len(f.text))]
}

// restOfLine returns up to n bytes from i to the end of its line.
func (f *finder) restOfLine(i, n int) []byte {
	line, _, _ := bytes.Cut(f.ahead(i, n), []byte{'\n'})
	return bytes.TrimSuffix(line, []byte{'\r'})
}

// endsLine reports whether only blanks stand between i and a line break, real or escaped.
func (f *finder) endsLine(i int) bool {
	i = f.skip(i, blank)
	return f.at(i) == '\n' || f.at(i) == '\r' || f.at(i) == '\\' && f.at(f.skip(i, backslash)) == 'n'
}

// quoteAt returns the end of the quote, escaped or not, that stands at i, or else i.
func (f *finder) quoteAt(i int) int {
	if end := f.skip(i, backslash); quote[f.at(end)] {
		return end + 1
	}
	return i
}

func oneOf(v []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return len(v) == len(w) && prefilter.HasPrefix(v, w) })
}

func startsWith(v []byte, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(p string) bool { return prefilter.HasPrefix(v, p) })
}

func holds(v []byte, words ...string) bool {
	for i := range v {
		if startsWith(v[i:], words...) {
			return true
		}
	}
	return false
}

// isRandom reports whether v mixes capitals into small letters as words and paths do not.
func isRandom(v []byte) bool {
	v = v[:min(len(v), 256)]
	return 4*upper.count(v) >= len(v) && lower.count(v) > 0
}
