package parser

import "bytes"

// escapeSpellings are the ways in which the escape byte survives syslog, a pager, a terminal and JSON.
var escapeSpellings = [...]string{"\x1b", "#033", "^[", "ESC", `\u001b`, `\u001B`, `\x1b`, `\033`}

// nextColour returns the extent of the first ANSI control sequence in b, or -1.
func nextColour(b []byte) (start, end int) {
	for from := 0; ; {
		i := bytes.IndexByte(b[from:], '[')
		if i < 0 {
			return -1, -1
		}
		i += from
		from = i + 1
		end = from
		for end < len(b) && (isDigit(b[end]) || b[end] == ';' || b[end] == '?') {
			end++
		}
		if end == len(b) || !isLetter(b[end]) {
			continue
		}
		styling := b[end] == 'm' || b[end] == 'K'
		if !styling {
			if i > 0 && b[i-1] == 0x1b {
				return i - 1, end + 1
			}
			continue
		}
		for _, spelling := range escapeSpellings {
			if hasSuffix(b[:i], spelling) {
				start = i - len(spelling)
				for spelling[0] == '\\' && start > 0 && b[start-1] == '\\' {
					start-- // it was quoted more than once
				}
				return start, end + 1
			}
		}
		// A console can lose the escape byte. Only the commonest codes are safe to recognise then.
		if hasAnyPrefix(b[from:end+1], "0m", "00m", "0;", "1;", "00;", "01;") && !hasPrefix(b[end+1:], "]") {
			return i, end + 1
		}
	}
}

func hasColour(b []byte) bool {
	start, _ := nextColour(b)
	return start >= 0
}

// dropColour removes the control sequences from b, in place.
func dropColour(b []byte) []byte {
	start, end := nextColour(b)
	if start < 0 {
		return b
	}
	out := b[:0]
	for ; start >= 0; start, end = nextColour(b) {
		out, b = append(out, b[:start]...), b[end:]
	}
	return append(out, b...)
}
