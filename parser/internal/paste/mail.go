package paste

import (
	"slices"
	"strings"
)

// isQuotedPrintable reports whether the lines are a raw mail's. In that, nearly every "=" is an escape or ends a full
// line.
func isQuotedPrintable(lines []Line) bool {
	signs, stray := 0, 0
	for _, l := range lines {
		s := l.Text
		if len(s) > 78 {
			stray++
		}
		if len(s) > 78 || !Contains(s, "=") {
			continue
		}
		for i := range len(s) {
			switch {
			case s[i] != '=':
			case i == len(s)-1 && i >= 69, HasPrefix(s[i:], "=3D", "=C2=A0", "=E2=80") || s[i:] == "=20":
				signs++
			case i+2 >= len(s) || !isCapitalHex(s[i+1]) || !isCapitalHex(s[i+2]):
				stray++
			}
		}
	}
	return signs > 2*stray && (signs > 1 || len(lines) <= 3)
}

// decodeQuotedPrintable undoes a raw mail's transfer encoding.
func (d *document) decodeQuotedPrintable() {
	header := slices.IndexFunc(d.lines, func(l Line) bool { return HasSuffix(l.Text, ": quoted-printable") })
	if !isQuotedPrintable(d.lines[max(header, 0):]) {
		return
	}
	var out []Line
	var b []byte
	first := 1
	for i, l := range d.lines {
		s, goesOn := strings.CutSuffix(l.Text, "=")
		for j := 0; j < len(s); j++ {
			c := s[j]
			if c == '=' && j+2 < len(s) && isCapitalHex(s[j+1]) && isCapitalHex(s[j+2]) {
				if c = hexByte(s[j+1 : j+3]); c == '\n' || c == '\r' {
					c = ' '
				}
				j += 2
			}
			b = append(b, c)
		}
		if !goesOn || i == len(d.lines)-1 {
			out = append(out, Line{Text: string(b), First: first, Last: l.Last})
			b, first = b[:0], l.Last+1
		}
	}
	d.lines, d.damaged = out, true
}

func isCapitalHex(c byte) bool { return isDigit(c) || c >= 'A' && c <= 'F' }
