package paste

import "strings"

// unflatten splits lines that hold several: at record headers, prompts and the rows of tables.
func (d *document) unflatten() {
	var pieces []Line
	d.divide(func(i int) []Line {
		l := &d.lines[i]
		runsOn := l.lead == '+' || l.lead == '|' || l.lead == 'N' || l.lead == '{'
		// A record's own header is no place to cut.
		if !runsOn && (!l.has(opening) || l.family != none && marksOf(trimLeft(l.Text)[1:])&opening == 0) {
			return nil
		}
		if pieces = appendPieces(pieces[:0], *l); len(pieces) == 1 {
			return nil
		}
		return pieces
	})
}

// appendPieces appends the lines that l holds, which is not blank.
func appendPieces(out []Line, l Line) []Line {
	s := l.Text
	from := Indent(s)
	flat := false
	for from < len(s) {
		rest := s[from:]
		var ends []int
		switch {
		case HasPrefix(rest, "+---", "| "):
			ends = boxRows(rest)
		case headingEnd(rest) > 0:
			ends = kubeRows(rest)
		}
		if len(ends) == 0 {
			end := pieceEnd(rest, flat)
			if flat = flat || end < len(rest); flat {
				ends = divide(rest[:end])
			} else {
				ends = []int{end}
			}
		}
		base := from
		for _, end := range ends {
			if end += base; end > from {
				out = append(out, l.Slice(from, from+len(trimRight(s[from:end]))))
				from = end + Indent(s[end:])
			}
		}
		flat = true
	}
	return out
}

// pieceEnd returns where the line that s begins with ends. flat says that s is known to be part of a flattened line.
func pieceEnd(s string, flat bool) int {
	own := familyOf(head(s, 600))
	if own == jsonLog {
		n := strings.Index(s, `} {"`)
		if n > 0 && familyOf(head(s[n+2:], 600)) == jsonLog && HasPrefix(s[n+2:], head(s, 5)) {
			return n + 1
		}
		return len(s)
	}
	if HasPrefix(s, "+ ", "++ ") && !flat {
		return len(s)
	}
	// The first header belongs to this line, whatever stands before it.
	seen := own == none || familyAt(s) != none
	for i := max(1, promptEnd(s)); i < len(s); i++ {
		c, before := s[i], s[i-1]
		if isLower(c) && before != ' ' || c == ' ' || isDigit(c) && isDigit(before) {
			continue
		}
		if f := familyAt(s[i:]); f != none && f != dated {
			if seen && separates(s[:i], own, f) {
				return i
			}
			seen = true
		}
		if before != ' ' {
			continue
		}
		rest, open := s[i:], own == none || flat
		heading := c == 'N' && s[max(i-2, 0)] != ' ' && headingEnd(rest) > 0
		table := heading || HasPrefix(rest, "+-----", "Events: Type")
		if open && table || (open || c != '#' && c != '$') && startsPrompt(rest) && promptEnd(s) <= i {
			return i
		}
	}
	return len(s)
}

// separates reports whether a header of family f, after the text before, begins a new line rather than being quoted
// or wrapped by the record of family own.
func separates(before string, own, f family) bool {
	closed := HasSuffix(before, `""`) || own == f && HasSuffix(before, `"`) && !HasSuffix(before, `="`, ` "`)
	if HasSuffix(before, `\n`, `"`, `'`, "=", "#012", "(", `\t`) && !closed {
		return false
	}
	t := trimRight(before)
	if f == kubeEvent && HasSuffix(t, "False", "Unknown", "True") {
		return false // a condition's severity and reason
	}
	switch own {
	case none:
		// A short prefix is a wrapper, or the beginning of an old kubectl's event.
		sentence := len(t) < len(before) && strings.Count(head(t, 200), " ") >= 2
		return sentence && f != console && (f != kubeEvent || !isDigit(t[0])) &&
			(f != syslog || !HasSuffix(t, weekdays...))
	case syslog:
		return f == syslog && !HasSuffix(t, ":") && !HasSuffix(t, weekdays...)
	case agent, console:
		return f == own && !HasSuffix(t, "]", ":")
	case oslo, klog:
		return (f == own || f == oslo || f == klog) && !HasSuffix(t, ":") || f == own && len(t) > 60
	}
	return f == own || (own == stackEvent || own == kubeEvent) && (f == oslo || f == klog)
}

// startsPrompt reports whether s begins with a prompt that cannot be anything else.
func startsPrompt(s string) bool {
	if c := s[0]; c != '$' && c != '#' && c != 0xe2 && c != '(' {
		if at := strings.IndexByte(head(s, 100), '@'); at < 0 || Contains(trimLeft(s[:at]), " ", "\t") {
			return false
		}
	}
	n := promptEnd(s)
	program, _ := Word(head(s[n:], 100))
	return n > 0 && (isProgram(program) || HasPrefix(program, "./") || n > 8 && strings.Contains(s[:n], "@"))
}

// divide returns the ends of the lines in one piece of a flattened line: a command and its output,
// or a record and the person's words after it.
func divide(s string) []int {
	if n := promptEnd(s); n > 0 {
		previous := ""
		for rest := s[n:]; rest != ""; {
			word, after := Word(rest)
			isArgument := HasPrefix(previous, "-", "grep", "show", "list")
			if word == "{" {
				if end := strings.LastIndex(rest, "} ") + 1; end > 0 && startsSentence(rest[end+1:]) {
					return []int{len(s) - len(rest), len(s) - len(rest) + end, len(s)}
				}
			}
			if previous != "" && (word == "{" || HasSuffix(word, ":") || IsCamel(word) && !isArgument) {
				return []int{len(s) - len(rest), len(s)}
			}
			previous, rest = word, after
		}
		return []int{len(s)}
	}
	if familyAt(s) != none {
		return []int{messageEnd(s, 0), len(s)}
	} else if n := strings.LastIndex(s, " openstack "); n > 0 && isBareCommand(s[n+1:]) {
		return []int{n, len(s)}
	}
	return []int{len(s)}
}

// messageEnd returns where a person's question follows the message that begins at from, or else len(s).
func messageEnd(s string, from int) int {
	for i := from + 20; i < len(s); i++ {
		if s[i-1] == ' ' && isUpper(s[i]) && opensQuestion(s[i:]) {
			return i - 1
		}
	}
	return len(s)
}
