package redact

import (
	"bytes"
	"encoding/base64"
	"html"
	"strconv"
)

// maxEncodings bounds how often text is decoded: a URL may stand in a parameter of one that stands in another.
const maxEncodings = 3

var percentByte = newClass(lowers + uppers + digits + "%_-.~+*!/[]")

// percentEncoded masks the secrets that show once the run of percent-encoded text round an offset is decoded.
func (f *finder) percentEncoded(at, _ int) {
	if !f.percents.covers(at) {
		f.percents = span{start: f.skipBack(at, percentByte, 128), end: f.skip(at, percentByte)}
		f.decode(f.percents, unescapePercent)
	}
}

// escapedLine masks the secrets that show once the quotes of a line, escaped for HTML or by number, are put back.
func (f *finder) escapedLine(at, _ int) {
	if !f.escapes.covers(at) {
		f.escapes = span{start: f.skipBack(at, lineByte, placeBefore), end: f.skip(at, lineByte)}
		f.decode(f.escapes, unescapeMarkup)
	}
}

// decode masks the secrets of a part of the text. next reads its first byte, and says how many stood for that.
func (f *finder) decode(part span, next func(text, before []byte) (c byte, size int)) {
	plain, offsets := make([]byte, 0, part.end-part.start), make([]int, 0, part.end-part.start+1)
	for i := part.start; i < part.end; {
		c, size := next(f.text[i:part.end], plain)
		plain, offsets, i = append(plain, c), append(offsets, i), i+size
	}
	offsets = append(offsets, part.end)
	for _, s := range f.within(plain) {
		// A plain quote may end the string round the encoded text. A value that it begins needs no decoding.
		if f.at(offsets[s.start]-1) != '"' {
			f.mask(offsets[s.start], offsets[s.end])
		}
	}
}

// within returns the secrets of a decoded text.
func (f *finder) within(plain []byte) []span {
	if f.encodings == maxEncodings {
		return nil
	}
	inner := finder{encodings: f.encodings + 1, scanner: f.scanner, text: plain}
	inner.find()
	return inner.spans
}

func unescapePercent(text, before []byte) (byte, int) {
	if n := len(before); text[0] == '+' && n > 0 && (before[n-1] == ':' || before[n-1] == ',') {
		return ' ', 1 // a form's space, where JSON has one
	}
	if text[0] == '%' && len(text) >= 3 {
		if c, err := strconv.ParseUint(string(text[1:3]), 16, 8); err == nil {
			return byte(c), 3
		}
	}
	return text[0], 1
}

func unescapeMarkup(text, _ []byte) (byte, int) {
	head := text[:min(len(text), 12)]
	switch text[0] {
	case '&':
		size := bytes.IndexByte(head, ';') + 1
		if plain := html.UnescapeString(string(head[:size])); len(plain) == 1 {
			return plain[0], size
		}
	case '\\':
		if n := backslash.span(head); startsWith(head[n:], "u0022", "u0027") {
			return `"'`[(head[n+4]-'2')/5], n + len("u0022")
		}
	}
	return text[0], 1
}

// encodedFile masks the base64 that begins at an offset, if the file that it stands for holds a secret.
func (f *finder) encodedFile(start int) {
	if len(f.within(f.decodeBase64(start, MaxBlock))) > 0 {
		f.run(start, base64Byte, 1)
	}
}

// encodedPEM masks a PEM file in base64, unless it is a certificate or a public key.
func (f *finder) encodedPEM(start, _ int) {
	if bytes.Contains(f.decodeBase64(start, 64), []byte("PRIVATE")) {
		f.run(start, base64Byte, 24)
	} else if !base64Byte[f.at(start-1)] || f.at(start-1) == '=' {
		f.encodedFile(start) // the key may follow its certificate
	}
}

// decodeBase64 decodes up to n bytes of text from an offset on.
func (f *finder) decodeBase64(start, n int) []byte {
	encoded := f.ahead(start, n)
	plain, _ := base64.StdEncoding.AppendDecode(nil, encoded[:base64Byte.span(encoded)&^3]) // a bad end leaves the rest
	return plain
}
