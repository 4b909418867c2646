package parser

import (
	"bytes"
	"slices"
)

// The helpers here allocate nothing, and return parts of their argument.

func isDigit(c byte) bool  { return c-'0' < 10 }
func isUpper(c byte) bool  { return c-'A' < 26 }
func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

// isNameByte reports whether c can be part of a host, module or program name.
func isNameByte(c byte) bool { return isLetter(c) || isDigit(c) || c == '.' || c == '_' || c == '-' }

func hasPrefix(b []byte, s string) bool { return len(b) >= len(s) && string(b[:len(s)]) == s }
func hasSuffix(b []byte, s string) bool { return len(b) >= len(s) && string(b[len(b)-len(s):]) == s }
func contains(b []byte, s string) bool  { return bytes.Contains(b, []byte(s)) }

// containsAround is like contains, and faster where the byte s[rare] is rare in b.
func containsAround(b []byte, s string, rare int) bool {
	for from := rare; from < len(b); from++ {
		i := bytes.IndexByte(b[from:], s[rare])
		if i < 0 {
			break
		}
		if from += i; hasPrefix(b[from-rare:], s) {
			return true
		}
	}
	return false
}

func hasAnyPrefix(b []byte, prefixes ...string) bool {
	for _, s := range prefixes {
		if hasPrefix(b, s) {
			return true
		}
	}
	return false
}

func hasAnySuffix(b []byte, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(s string) bool { return hasSuffix(b, s) })
}

// skip returns b without the prefix s, and whether it was there.
func skip(b []byte, s string) ([]byte, bool) {
	if hasPrefix(b, s) {
		return b[len(s):], true
	}
	return b, false
}

func skipSpace(b []byte) []byte {
	b, _ = skip(b, " ")
	return b
}

func skipSpaces(b []byte) []byte {
	for len(b) > 0 && b[0] == ' ' {
		b = b[1:]
	}
	return b
}

// head returns at most the first n bytes of b.
func head(b []byte, n int) []byte { return b[:min(n, len(b))] }

// cutByte splits b round the first c. With no c, all of b comes before.
func cutByte(b []byte, c byte) (before, after []byte, found bool) {
	if i := bytes.IndexByte(b, c); i >= 0 {
		return b[:i:i], b[i+1:], true
	}
	return b, nil, false
}

func cutWord(b []byte) (word, rest []byte) {
	word, rest, _ = cutByte(b, ' ')
	return word, rest
}

func cutLine(b []byte) (first, rest []byte) {
	first, rest, _ = cutByte(b, '\n')
	return first, rest
}

// cutName splits b after its leading name bytes.
func cutName(b []byte) (name, rest []byte) {
	i := 0
	for i < len(b) && isNameByte(b[i]) {
		i++
	}
	return b[:i:i], b[i:]
}

// cutEnclosed splits b after a short leading part such as "[text]".
func cutEnclosed(b []byte, opener, closer byte) (inside, rest []byte, ok bool) {
	if len(b) == 0 || b[0] != opener {
		return nil, b, false
	}
	i := bytes.IndexByte(head(b, 512), closer)
	if i < 0 {
		return nil, b, false
	}
	return b[1:i:i], b[i+1:], true
}

// cutNumber splits b after a leading decimal number of at most nine digits.
func cutNumber(b []byte) (n int, rest []byte, ok bool) {
	for i, c := range b {
		if !isDigit(c) {
			return n, b[i:], i > 0
		} else if i == 9 {
			return 0, b, false
		}
		n = n*10 + int(c-'0')
	}
	return n, b[len(b):], len(b) > 0
}

// twoDigits returns the number at b[i:i+2], or -1.
func twoDigits(b []byte, i int) int {
	hi, lo := b[i]-'0', b[i+1]-'0'
	if hi > 9 || lo > 9 {
		return -1
	}
	return int(hi)*10 + int(lo)
}

func isHex(b []byte) bool {
	for _, c := range b {
		if !isDigit(c) && (c|0x20)-'a' >= 6 {
			return false
		}
	}
	return len(b) > 0
}

func countNewlines(b []byte) int { return bytes.Count(b, []byte{'\n'}) }
