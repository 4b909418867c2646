package paste

import "strings"

// unquote turns output that Ansible, JSON or Python printed as a string back into lines.
func (d *document) unquote() {
	inList := false
	d.divide(func(i int) []Line {
		l := d.lines[i]
		s := trim(l.Text)
		switch inner, quoted := stringItem(s); {
		case quoted && (inList || familyAt(trimLeft(inner)) != none || strings.Count(inner, `\n`) > 1):
			inList, d.damaged, l.Text = true, true, Unescape(inner)
		case l.has(escaped) && holdsOutput(s, i > 0 && d.lines[i-1].family == oslo):
			inList, l.Text = false, expand(s)
		default:
			inList = HasSuffix(s, `": [`) && (l.Host != "" || Contains(s, "_lines"))
			return nil
		}
		return l.Split()
	})
}

// stringItem returns what is between the quotes, if s is one quoted string and perhaps a comma.
func stringItem(s string) (string, bool) {
	s = strings.TrimSuffix(s, ",")
	if HasPrefix(s, `u'`, `u"`, `b'`, `b"`) {
		s = s[1:]
	}
	if len(s) < 2 || s[0] != '"' && s[0] != '\'' || StringEnd(s) != len(s)-1 {
		return "", false
	}
	return s[1 : len(s)-1], true
}

// StringEnd returns the offset of the quote that closes the one that s begins with, or len(s).
func StringEnd(s string) int {
	for i := 1; i < len(s); i++ {
		switch s[i] {
		case '\\':
			i++
		case s[0]:
			return i
		}
	}
	return len(s)
}

// holdsOutput reports whether s is several escaped lines. Records and CLI output are not: their readers unquote them.
// After an oslo record, s may be the rest of that.
func holdsOutput(s string, afterRecord bool) bool {
	if !Contains(s, `\n`, `_lines": ["`) || s[0] == '|' || s[0] == '+' || familyOf(s) != none || hasPairs(s) {
		return false
	}
	if Contains(s, "FAILED! =>", `"stdout":`, `"stderr":`, `"stdout_lines":`, `"stderr_lines":`, `"msg":`) {
		return true
	}
	key, _, _ := strings.Cut(head(s, 40), ":")
	isValue := HasSuffix(key, "essage", "eason", "fault", "faults", "stdout", "stderr") ||
		Contains(s, `status_reason"`, `"apiVersion"`)
	several := len(s) > 130 && strings.Count(s, `\n`) > 1
	return several && !afterRecord && !isPair(s) && !HasPrefix(s, `"`) && !isValue
}

// expand puts each string of s that holds lines, and each item of a list of lines, on lines of its own.
func expand(s string) string {
	var b strings.Builder
	inList := false
	for {
		open := strings.IndexByte(s, '"')
		if open < 0 || strings.Contains(s[:open], `\n`) || open > 0 && s[open-1] == '\\' {
			return b.String() + Unescape(s)
		}
		before, end := s[:open], open+StringEnd(s[open:])
		inner, after := s[open+1:end], s[min(end+1, len(s)):]
		inList = inList && trim(before) == "," || trim(before) == ": [" && HasSuffix(b.String(), `_lines"`)
		switch {
		case inList:
			b.WriteString("\n" + Unescape(inner))
			if !HasPrefix(after, ",") {
				b.WriteByte('\n')
			}
		case strings.Contains(inner, `\n`):
			b.WriteString(before + "\n" + strings.Trim(Unescape(inner), "\n") + "\n\n")
		default:
			b.WriteString(s[:len(s)-len(after)])
		}
		s = after
	}
}
