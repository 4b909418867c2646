package extract

import (
	"strings"
	"unicode/utf8"
	"unsafe"
)

// View returns b as a string without copying it. The string dies with the record, so events are encoded at once.
func View(b []byte) string { return unsafe.String(unsafe.SliceData(b), len(b)) }

// FirstLine returns s up to its first newline.
func FirstLine(s string) string {
	if i := strings.IndexByte(s, '\n'); i >= 0 {
		return s[:i]
	}
	return s
}

// Cut returns the whole characters within the first n bytes of s.
func Cut(s string, n int) string {
	if len(s) <= n {
		return s
	}
	for n > 0 && !utf8.RuneStart(s[n]) {
		n--
	}
	return s[:n]
}

// Between returns what stands in s between open and the next end.
func Between(s, open, end string) string {
	_, rest, _ := strings.Cut(s, open)
	inner, _, ok := strings.Cut(rest, end)
	if !ok {
		return ""
	}
	return inner
}

// WordAfter returns the run of name characters that follows lead in s.
func WordAfter(s, lead string) string {
	_, rest, _ := strings.Cut(s, lead)
	after := strings.TrimLeft(rest, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./")
	return strings.TrimRight(rest[:len(rest)-len(after)], "./")
}
