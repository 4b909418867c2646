package redact

import "bytes"

// shaped masks the secret that begins with a prefix at an offset. Case matters.
func (f *finder) shaped(start int, prefix string, alphabet *class) {
	// A short prefix may also be the middle or the start of a word.
	rest := f.ahead(start+len(prefix), 16)
	plausible := len(prefix) >= shortest || !isWord(rest[:alphabet.span(rest)]) && f.beginsWord(start)
	if bytes.HasPrefix(f.text[start:], []byte(prefix)) && plausible {
		f.run(start, alphabet, 24)
	}
}

// beginsWord reports whether no letter or digit stands before an offset, but for that of an escape.
func (f *finder) beginsWord(at int) bool { return !alnum[f.at(at-1)] || f.at(at-2) == '\\' }

// cephKey masks a Ceph key, given the offset of a Q: 28 bytes in base64, of which the first two are 1 and 0.
func (f *finder) cephKey(at int) {
	const size = 40
	if at--; f.at(at) == 'A' && f.has(at+size-2, "==") && f.beginsWord(at) && base64Byte.all(f.text[at:at+size]) {
		f.mask(at, at+size)
	}
}

// run masks the run of a class that begins at start, if it is long enough.
func (f *finder) run(start int, c *class, atLeast int) {
	end := f.skip(start, c)
	for end > start && f.text[end-1] == '.' {
		end--
	}
	if end-start >= atLeast {
		f.mask(start, end)
		f.wrapped(start, end)
	}
}

// wrapped masks the rest of a value that a table broke into rows, or of a long encoded one that a terminal or an
// encoder broke into lines.
func (f *finder) wrapped(start, end int) {
	f.restOfCell(end, 0)
	for end-start >= 20 && isRandom(f.text[start:end]) {
		if f.at(end) == '\r' {
			end++
		}
		if f.at(end) != '\n' {
			return
		}
		start = f.skip(end+1, blank)
		end = f.skip(start, encodedByte)
		v := bytes.TrimRight(f.text[start:end], "=")
		if len(v) < 8 || !isRandom(v) || bytes.IndexByte(v, '=') >= 0 || !f.endsLine(end) && f.quoteAt(end) == end {
			return
		}
		f.mask(start, end)
	}
}

var encodedByte = newClass(lowers + uppers + digits + "+/=_-")

// cutBase64 masks the end of an encoded file with which a truncated log begins.
func (f *finder) cutBase64() {
	if end := f.skip(0, base64Byte); end >= 200 && isRandom(f.text[:end]) && digit.count(f.text[:end]) > 0 {
		f.mask(0, end)
	}
}

func (f *finder) bearer(_, at int) {
	if end := f.skip(at, bearerByte); end-at >= 16 && !isWord(f.text[at:end]) {
		f.mask(at, end)
	}
}

var bearerByte = newClass(lowers + uppers + digits + "+/_-.~")

// isBootstrapToken reports whether v is a kubeadm token, such as abcdef.0123456789abcdef.
func isBootstrapToken(v []byte) bool {
	return len(v) == 23 && v[6] == '.' && lowerAlnum.count(v) == 22
}

// certificateKey is how kubeadm announces the key that it prints on the next line.
const certificateKey = "tificate key:"

// announces reports whether a line marks something in the next one as secret.
func announces(line []byte) bool {
	for clause := range bytes.SplitAfterSeq(line, []byte(":")) {
		if oneOf(clause[max(0, len(clause)-len(certificateKey)):], certificateKey) {
			return true
		}
	}
	return false
}

// MayBeCertificateKey reports whether a message ends like that key, which the line before it would announce.
func MayBeCertificateKey(message []byte) bool {
	message = bytes.TrimRight(message, ` "'.`)
	return len(message) >= 64 && hex.all(message[len(message)-64:])
}

func (f *finder) certificateKey(_, at int) {
	for range 2 {
		line := f.restOfLine(at, 512)
		for i := 0; i < len(line); i++ {
			if line[i] == '\\' {
				i++
				continue
			}
			n := alnum.span(line[i:])
			if n == 64 && hex.all(line[i:i+n]) && f.at(at+i-1) != 'u' {
				f.mask(at+i, at+i+n)
				return
			}
			i += max(0, n-1)
		}
		at = f.skip(at+len(line), space)
	}
}
