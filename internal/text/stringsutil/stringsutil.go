// Package stringsutil has what several packages need of a string and package strings lacks.
package stringsutil

import "strings"

// ContainsAny reports whether any of parts is within s.
func ContainsAny(s string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(s, part) {
			return true
		}
	}
	return false
}

// LowerASCII lowers the ASCII letters of s. Unlike strings.ToLower it keeps every offset.
func LowerASCII(s string) string {
	b := []byte(s)
	for i, c := range b {
		if c-'A' < 26 {
			b[i] = c + 'a' - 'A'
		}
	}
	return string(b)
}
