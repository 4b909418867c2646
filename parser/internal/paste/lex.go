package paste

import (
	"strconv"
	"strings"
)

func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isLower(c byte) bool  { return c >= 'a' && c <= 'z' }
func isUpper(c byte) bool  { return c >= 'A' && c <= 'Z' }
func isLetter(c byte) bool { return isLower(c) || isUpper(c) }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }

func trim(s string) string { return trimRight(trimLeft(s)) }

func trimLeft(s string) string { return s[Indent(s):] }

func trimRight(s string) string {
	for s != "" && (s[len(s)-1] == ' ' || s[len(s)-1] == '\t') {
		s = s[:len(s)-1]
	}
	return s
}

// Indent returns the number of spaces and tabs that s begins with.
func Indent(s string) int {
	i := 0
	for i < len(s) && (s[i] == ' ' || s[i] == '\t') {
		i++
	}
	return i
}

// Word returns the first word of s, and what follows the white space after it.
func Word(s string) (word, rest string) {
	s = trimLeft(s)
	i := 0
	for i < len(s) && s[i] != ' ' && s[i] != '\t' {
		i++
	}
	return s[:i], trimLeft(s[i:])
}

func lastWord(s string) string { return s[strings.LastIndexByte(s, ' ')+1:] }

// Shape returns the length of the prefix of s that fits pattern, or 0. In a pattern '9' is a digit, '#' a run of
// digits, 'x' a hexadecimal digit, '_' a run of spaces, and any other byte itself.
func Shape(s, pattern string) int {
	i := 0
	for j := range len(pattern) {
		if i >= len(s) {
			return 0
		}
		switch p, c := pattern[j], s[i]; {
		case p == '9' && isDigit(c), p == 'x' && (isDigit(c) || c >= 'a' && c <= 'f'):
			i++
		case p == '#' && isDigit(c):
			for i < len(s) && isDigit(s[i]) {
				i++
			}
		case p == '_' && (c == ' ' || c == '\t'):
			i += Indent(s[i:])
		case c == p && p != '#' && p != '_' && p != 'x':
			i++
		default:
			return 0
		}
	}
	return i
}

// HasPrefix reports whether s begins with any of the prefixes.
func HasPrefix(s string, prefixes ...string) bool {
	for _, p := range prefixes {
		if len(s) >= len(p) && (p == "" || s[0] == p[0] && s[:len(p)] == p) {
			return true
		}
	}
	return false
}

// HasSuffix reports whether s ends with any of the suffixes, of which none is empty.
func HasSuffix(s string, suffixes ...string) bool {
	for _, p := range suffixes {
		if len(s) >= len(p) && s[len(s)-1] == p[len(p)-1] && s[len(s)-len(p):] == p {
			return true
		}
	}
	return false
}

// Contains reports whether s holds any of the parts, of which none is empty. It is quickest if their first bytes are
// rare.
func Contains(s string, parts ...string) bool {
	for _, p := range parts {
		if i := strings.IndexByte(s, p[0]); i >= 0 && strings.Contains(s[i:], p) {
			return true
		}
	}
	return false
}

// head returns at most the first n bytes of s.
func head(s string, n int) string { return s[:min(len(s), n)] }

// IsAge reports whether word is a duration as kubectl prints it.
func IsAge(word string) bool {
	if word == "<unknown>" || word == "<invalid>" {
		return true
	}
	for word != "" {
		n := Shape(word, "#")
		if n == 0 || n == len(word) || strings.IndexByte("smhdy", word[n]) < 0 {
			return false
		}
		if word = word[n+1:]; word == "" {
			return true
		}
	}
	return false
}

// IsName reports whether word can be the name of a Kubernetes object, perhaps with its kind before a slash.
func IsName(word string) bool {
	for i := range len(word) {
		if c := word[i]; !isLower(c) && !isDigit(c) && (i == 0 || c != '-' && c != '.' && c != '/' && c != '*') {
			return false
		}
	}
	return word != ""
}

// IsCamel reports whether word is a capital followed by letters and digits, not all of them capitals.
func IsCamel(word string) bool {
	lower := false
	for i := range len(word) {
		if !isAlnum(word[i]) {
			return false
		}
		lower = lower || isLower(word[i])
	}
	return lower && isUpper(word[0])
}

// IsStackStatus reports whether word is an action and a state of Heat or Magnum, such as CREATE_FAILED.
func IsStackStatus(word string) bool {
	action, state, _ := strings.Cut(word, "_")
	return action != "" && isCapitals(action) && (state == "FAILED" || state == "COMPLETE" || state == "IN_PROGRESS")
}

func isCapitals(word string) bool {
	for i := range len(word) {
		if c := word[i]; !isUpper(c) && (i == 0 || strings.IndexByte("-_()", c) < 0) {
			return false
		}
	}
	return word != ""
}

// IsBorder reports whether s is a rule of an OpenStack client's table.
func IsBorder(s string) bool {
	s = trim(s)
	return HasPrefix(s, "+---", "+===") && strings.Trim(s, "+-= ") == ""
}

// IsHeading reports whether s is the first line of one of kubectl's tables.
func IsHeading(s string) bool {
	if s = trimLeft(s); !HasPrefix(s, "NAME", "LAST SEEN", "LASTSEEN") {
		return false
	}
	n := 0
	for word := range strings.FieldsSeq(s) {
		if n++; !isCapitals(word) {
			return false
		}
	}
	return n >= 2
}

// IsSnip reports whether s only marks a place where lines were left out.
func IsSnip(s string) bool {
	if s = trim(s); len(s) < 3 || len(s) > 40 || Contains(s, ":") {
		return false
	}
	switch strings.ToLower(strings.Trim(s, ".…-<>[]()*~= ")) {
	case "":
		return Contains(s, "..", "…")
	case "snip", "snipped", "cut", "truncated", "omitted", "output omitted":
		return true
	}
	return false
}

// Unescape undoes the backslash escapes of JSON, Python and YAML strings. It leaves unknown ones as they are.
func Unescape(s string) string {
	if !strings.Contains(s, `\`) {
		return s
	}
	var b strings.Builder
	for i := 0; i < len(s); i++ {
		if s[i] != '\\' || i+1 == len(s) {
			b.WriteByte(s[i])
			continue
		}
		i++
		switch c := s[i]; {
		case c == 'n':
			b.WriteByte('\n')
		case c == 't':
			b.WriteByte('\t')
		case c == 'r':
		case strings.IndexByte(`"'\/ `, c) >= 0:
			b.WriteByte(c)
		case c == 'u' && Shape(s[i+1:], "00xx") > 0 && s[i+3] >= '2' && s[i+3] <= '7':
			b.WriteByte(hexByte(s[i+3 : i+5]))
			i += 4
		default:
			b.WriteString(s[i-1 : i+1])
		}
	}
	return StripColour(b.String())
}

// hexByte returns the value of two hexadecimal digits.
func hexByte(digits string) byte {
	n, _ := strconv.ParseUint(digits, 16, 8)
	return byte(n)
}
