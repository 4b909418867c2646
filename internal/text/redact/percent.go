package redact

import (
	"strconv"
)

// maxEncodings bounds how often text is decoded: a URL may stand in a parameter of one that stands in another.
const maxEncodings = 3

var percentByte = newClass(lowers + uppers + digits + "%_-.~+*!/[]")

// percentEncoded masks the secrets that show once the run of percent-encoded text round an offset is decoded.
func (f *finder) percentEncoded(at, _ int) {
	if f.encodings == maxEncodings || f.decoded.start <= at && at < f.decoded.end {
		return
	}
	start, end := f.skipBack(at, percentByte, 128), f.skip(at, percentByte)
	f.decoded = span{start: start, end: end}
	plain, offsets := make([]byte, 0, end-start), make([]int, 0, end-start+1)
	for i := start; i < end; i++ {
		c := f.text[i]
		offsets = append(offsets, i)
		if n := len(plain); c == '+' && n > 0 && (plain[n-1] == ':' || plain[n-1] == ',') { // a space of JSON in a form
			c = ' '
		} else if c == '%' && i+2 < end {
			if n, err := strconv.ParseUint(string(f.text[i+1:i+3]), 16, 8); err == nil {
				c, i = byte(n), i+2
			}
		}
		plain = append(plain, c)
	}
	offsets = append(offsets, end)
	inner := finder{encodings: f.encodings + 1, scanner: f.scanner}
	inner.find(plain)
	for _, s := range inner.spans {
		f.mask(offsets[s.start], offsets[s.end])
	}
}
