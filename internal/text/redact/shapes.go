package redact

import (
	"bytes"
	"encoding/base64"
)

// shapeTriggers lists the beginnings of secrets that need no name. Case matters in them.
func shapeTriggers() (all []trigger) {
	add := func(c *class, atLeast int, prefixes ...string) {
		for _, prefix := range prefixes {
			all = append(all, trigger{prefix, func(f *finder, start, end int) {
				if string(f.text[start:end]) == prefix {
					f.run(start, c, atLeast)
				}
			}})
		}
	}
	add(tokenByte, 24,
		"gAAAAA",                                       // Fernet: Keystone's tokens and Heat's encrypted values
		"eyJhbGci", "eyJ0eXAi", "eyJraWQi", "eyJ4NWMi", // JSON Web Tokens
		"glpat-", "github_pat_")
	add(base64Byte, 24,
		"Q29udGVudC1UeX", "I2Nsb3VkLWNvbm", "IyMgdGVtcGxhdG", // Content-Type, #cloud-config, ## template
		"IyEvYmluL", "IyEvdXNyL", "eyJpZ25pdGlvbi", // #!/bin/, #!/usr/, {"ignition"
		"Y2xvdWRzO", "LS0tCmNsb3Vkcz", "W0dsb2JhbF", // clouds:, the same after ---, [Global]
		"YXBpVmVyc2lvbj", "eyJhdXRocy") // apiVersion: as in a kubeconfig, {"auths"
	return append(all,
		trigger{"LS0tLS1CRUdJTi", (*finder).encodedPEM},
		trigger{"sha256~", func(f *finder, _, end int) { f.run(end, tokenByte, 24) }}, // OpenShift's tokens
		trigger{"%3a%2f%2f", (*finder).percentEncoded},                                // ://
		trigger{"bearer ", (*finder).bearer},
		trigger{certificateKey, (*finder).certificateKey})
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

// encodedPEM masks a PEM file in base64, unless it is a certificate or a public key.
func (f *finder) encodedPEM(start, _ int) {
	var header [48]byte
	encoded := f.ahead(start, 64)
	n, _ := base64.StdEncoding.Decode(header[:], encoded[:base64Byte.span(encoded)&^3]) // only its start matters
	if bytes.Contains(header[:n], []byte("PRIVATE")) {
		f.run(start, base64Byte, 24)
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

// Announces reports whether a line marks something in the next one as secret.
func Announces(line []byte) bool {
	for clause := range bytes.SplitAfterSeq(line, []byte(":")) {
		if oneOf(clause[max(0, len(clause)-len(certificateKey)):], certificateKey) {
			return true
		}
	}
	return false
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
