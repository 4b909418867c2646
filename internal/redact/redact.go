// Package redact takes secrets out of log text.
package redact

import (
	"bytes"
	"regexp"

	"github.com/loglens/loglens/internal/prefilter"
)

var (
	words  = prefilter.New([]string{"password", "token=", "token:"})
	assign = regexp.MustCompile(`(?i)((?:password|token)\\?["']?[=:] ?\\?["']?)[^\s"'\\{]+`)
)

// Bytes returns text itself when it holds no secret, else a redacted copy in *scratch.
func Bytes(scratch *[]byte, text []byte) []byte {
	found := false
	words.Scan(text, func(int, int) bool { found = true; return false })
	if !found {
		return text
	}
	*scratch = append((*scratch)[:0], assign.ReplaceAll(text, []byte("${1}[redacted]"))...)
	return *scratch
}

// String returns text without its secrets.
func String(text string) string {
	var scratch []byte
	return string(Bytes(&scratch, []byte(text)))
}

// Open returns where an unfinished PEM block begins near the end of text, or -1.
func Open(text []byte) int {
	from := max(0, len(text)-16<<10)
	at := bytes.LastIndex(text[from:], []byte("-----BEGIN "))
	if at < 0 || bytes.Contains(text[from+at:], []byte("-----END ")) {
		return -1
	}
	return from + at
}
