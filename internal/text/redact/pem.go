package redact

import "bytes"

const (
	// pemWords are in both markers of a private key. A PEM label is always in upper case.
	pemWords = "PRIVATE KEY"
	// maxStrays is how many lines in a row may lack key material before a block
	// counts as cut short: headers, or lines of another process.
	maxStrays = 4
	// MaxBlock bounds the look back for the start of a block.
	MaxBlock = 64 << 10
)

// Open returns the start of the line on which an unfinished multi-line secret
// begins near the end of text, or -1. Text that is cut there keeps it in one piece.
func Open(text []byte) int {
	f := finder{text: text}
	at, body := f.lastBegin()
	if body < 0 || !f.pemBody(body) {
		at = len(text)
	}
	last := bytes.TrimRight(text, " \t\r\n")
	if at == len(text) && announces(last[bytes.LastIndexByte(last, '\n')+1:]) {
		at = len(last) - 1
	}
	if at == len(text) {
		return -1
	}
	return bytes.LastIndexByte(text[:at], '\n') + 1
}

// lastBegin returns where the words of the last BEGIN marker near the end of the text stand, and where it ends, or -1.
func (f *finder) lastBegin() (words, body int) {
	from := max(0, len(f.text)-MaxBlock)
	tail := f.text[from:]
	// Another process may write the words, without a marker, amid the lines of a key.
	for n := lastIndex(tail, pemWords); n >= 0; n = lastIndex(tail[:n], pemWords) {
		if body, isBegin := f.pemMarker(from+n, from+n+len(pemWords)); isBegin {
			return from + n, body
		}
	}
	return -1, -1
}

// AmidKey reports whether all of text could be the middle of a private key, so that Open needs what came before.
func AmidKey(text []byte) bool { return (&finder{text: text}).pemBody(0) }

// lastIndex is bytes.LastIndex for a word that is seldom there. Only the forward search is vectorised.
func lastIndex(text []byte, word string) int {
	if !bytes.Contains(text, []byte(word)) {
		return -1
	}
	return bytes.LastIndex(text, []byte(word))
}

var markerByte = newClass(uppers + digits + " ")

// pemMarker reads the marker round the words text[start:end]. It returns the end
// of a BEGIN marker, the start of an END marker, or -1.
func (f *finder) pemMarker(start, end int) (at int, isBegin bool) {
	if string(f.text[start:end]) != pemWords {
		return -1, false
	}
	start = f.skipBack(start, markerByte, 32)
	switch {
	case f.at(start-1) != '-':
		return -1, false
	case f.has(start, "BEGIN "):
		if f.has(end, " BLOCK") {
			end += len(" BLOCK")
		}
		return end + dash.span(f.ahead(end, 5)), true
	case f.has(start, "END "):
		return f.skipBack(start, dash, 5), false
	}
	return -1, false
}

var dash = newClass("-")

func (f *finder) pem(start, end int) {
	if at, isBegin := f.pemMarker(start, end); isBegin {
		f.pemBody(at)
	} else if at >= 0 {
		f.pemTail(at)
	}
}

// pemBody masks the key material from at on, and reports whether the text ended
// before the block did. Each line may have a log prefix, which stays.
func (f *finder) pemBody(at int) (open bool) {
	rest := f.ahead(at, MaxBlock/8)
	closed := f.has(at+bytes.Index(rest, []byte("-----")), "-----END")
	for strays := 0; strays <= maxStrays; {
		end, next := f.pemLine(at)
		word := f.skip(at, blank)
		if closed && word < end && encodedByte.all(bytes.TrimRight(f.text[word:end], " \r")) {
			f.maskKey(word, f.skipBack(end, space, end-word))
			at, strays = next, 0
			continue
		}
		if f.has(end, "-----BEGIN") || f.has(end, "-----END") {
			if f.keyMaterial(at, end) && f.at(end-1) == ' ' { // spaces for line breaks
				f.lastWord(at, end, 1)
			}
			return false
		}
		after, _ := f.pemLine(next)
		switch {
		case f.keyMaterial(at, end):
			strays = 0
		case strays <= 1 && f.has(after, "-----END") && f.lastWord(at, end, 1), f.lastWord(at, end, 16):
			strays = 0
		case end > at:
			strays++
		}
		if next >= len(f.text) {
			return strays <= maxStrays
		}
		at = next
	}
	return false
}

// pemTail masks the key material before an END marker, for a log that begins inside a key.
func (f *finder) pemTail(marker int) {
	from := max(0, marker-MaxBlock)
	if n := bytes.LastIndex(f.text[from:marker], []byte("-----")); n >= 0 {
		from += n
		label := f.text[max(0, from-32):from]
		if bytes.HasSuffix(label, []byte(pemWords)) && bytes.Contains(label, []byte("BEGIN")) {
			return
		}
	}
	start := from + bytes.LastIndexByte(f.text[from:marker], '\n') + 1
	f.keyMaterial(start, marker)
	for line := 0; start > from; line++ {
		end := start - 1
		start = from + bytes.LastIndexByte(f.text[from:end], '\n') + 1
		isHeader := f.at(end-1) == ']' && !quote[f.at(end-2)]
		if !f.keyMaterial(start, end) && (line > 0 || !f.lastWord(start, end, 16) && isHeader) {
			return
		}
	}
}

// pemLine returns the end of the line that begins at an offset, and the start of
// the next. A line also ends at an escaped line break and at a PEM marker.
func (f *finder) pemLine(at int) (end, next int) {
	for i := at; i < len(f.text); i++ {
		switch f.text[i] {
		case '\n':
			return i, i + 1
		case '\\':
			n := f.skip(i, backslash)
			if f.at(n) == 'n' {
				return i, n + 1
			}
			i = n - 1
		case '#': // as syslog writes it
			if f.has(i, "#012") {
				return i, i + 4
			}
		case '-':
			if f.has(i, "-----BEGIN") || f.has(i, "-----END") {
				return i, i
			}
		}
	}
	return len(f.text), len(f.text)
}

// keyMaterial masks the long random base64 runs of text[start:end], and reports whether it has any.
func (f *finder) keyMaterial(start, end int) (found bool) {
	for i := start; i < end; i++ {
		if f.text[i] == '\\' {
			if i++; f.at(i) == 'u' {
				i += 4
			}
			continue
		}
		found = found || f.has(i, Mask) // so that a second pass takes the same steps
		n := base64Byte.span(f.text[i:end])
		if n >= 20 && isRandom(f.text[i:i+n]) {
			f.maskKey(i, i+n)
			found = true
		}
		i += max(0, n-1)
	}
	return found
}

// lastWord masks the last word of text[start:end] if it is base64 of some length, and no ID or path.
func (f *finder) lastWord(start, end, atLeast int) bool {
	end = start + len(bytes.TrimSuffix(bytes.TrimRight(f.text[start:end], " \t\r|,\"'\\"), []byte(`\r`)))
	from := f.skipBack(end, base64Byte, end-start)
	v := f.text[from:end]
	if len(v) < atLeast || from > start && !space[f.text[from-1]] && !quote[f.text[from-1]] ||
		atLeast > 1 && (hex.all(v) || isPath(v) || isWord(v)) {
		return false
	}
	f.maskKey(from, end)
	return true
}

// maskKey gives a key on one line one mask.
func (f *finder) maskKey(start, end int) {
	if n := len(f.spans); n > 0 {
		last := &f.spans[n-1]
		if last.end <= start && start-last.end <= 8 && len(bytes.Trim(f.text[last.end:start], `\nr #012`)) == 0 {
			last.end = end
			return
		}
	}
	f.mask(start, end)
}
