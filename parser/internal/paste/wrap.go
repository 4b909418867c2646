package paste

import "strings"

// widestWrap is the greatest width at which a mailer or a person is believed to have wrapped lines.
const widestWrap = 180

// merge returns the lines as one, with a space where a mailer broke them.
func merge(lines []Line) Line {
	l := lines[0]
	if len(lines) == 1 {
		return l
	}
	var b strings.Builder
	b.WriteString(l.Text)
	for i, next := range lines[1:] {
		if s := trim(next.Text); s != "" {
			if !BreaksAtHyphen(b.String()) && !breaksName(lines[i].Text, next.Text) {
				b.WriteByte(' ')
			}
			b.WriteString(s)
		}
		l.Last = next.Last
	}
	l.set(b.String())
	return l
}

// BreaksAtHyphen reports whether a wrapped line ends inside a word, after one of its hyphens.
func BreaksAtHyphen(s string) bool {
	return len(s) > 2 && s[len(s)-1] == '-' && isAlnum(s[len(s)-2])
}

// wrapWidth returns the length of the longest line that could have been broken, and how many lines begin a record.
func wrapWidth(block []Line) (width, headers int) {
	for _, l := range block {
		if l.family != none {
			headers++
		}
		if len(l.Text) <= width || l.First != l.Last || l.Kind != Output {
			continue
		}
		if s := trimLeft(l.Text); strings.Contains(s, " ") && s[0] != '|' && (len(s) < 100 || !IsProse(s)) {
			width = len(l.Text)
		}
	}
	return width, headers
}

// blockEnd returns the end of the run of blank or of filled lines that begins at from.
func blockEnd(lines []Line, from int) int {
	to, blank := from+1, lines[from].Blank()
	for to < len(lines) && lines[to].Blank() == blank {
		to++
	}
	return to
}

// joinRecords gives each line that begins a record the lines that were broken off it.
func (d *document) joinRecords() {
	out := d.lines[:0]
	for from := 0; from < len(d.lines); {
		block := d.lines[from:blockEnd(d.lines, from)]
		from += len(block)
		width, headers := wrapWidth(block)
		mixed := width > widestWrap && d.damaged
		if width > widestWrap || headers*5 > len(block)*4 {
			width = 0
		}
		for i := 0; i < len(block); {
			own := width
			if n := len(block[i].Text); mixed && n <= 80 {
				own = 80 // a mail in which only some lines were wrapped
			}
			n := recordLength(block[i:], own)
			out = append(out, merge(block[i:i+n]))
			i += n
		}
	}
	d.replace(out)
}

// recordLength returns how many lines make up the first one. A width of 0 says that the block is not wrapped.
func recordLength(lines []Line, width int) int {
	first := lines[0].Text
	if len(lines) == 1 || lines[0].Kind != Output {
		return 1
	}
	if lines[0].lead == '{' && trim(first) == "{" {
		return prettyRecordLength(lines)
	}
	f := lines[0].family
	structured := f == klog || f == jsonLog || hasPairs(first)
	if f == none && !structured {
		return 1
	}
	var state nesting
	n := 1
	for ; n < len(lines) && lines[n].Kind == Output; n++ {
		line, next := lines[n-1].Text, trimLeft(lines[n].Text)
		g := lines[n].family
		ownHeader := g == loose && f != loose && n == 1 && len(line) <= 60
		ownBody := g == jsonLog && f != jsonLog && state.depth <= 0
		if g != none && !ownHeader && !ownBody || HasSuffix(line, "=<") || HasPrefix(next, "|", "+--") || IsSnip(next) {
			break
		}
		if structured {
			state.read(line)
			onlyHeader := n == 1 && HasSuffix(line, "]") && strings.Contains(lastWord(line), ".go:")
			inBraces := state.depth > 0 && (HasSuffix(line, "{", ",", "[") || HasPrefix(next, "}", "]"))
			zapPairs := HasPrefix(next, `{"`) && HasSuffix(line, `"`, "error") && Contains(next, `"controller"`)
			if isPair(next) || onlyHeader || state.quoted && !opensProse(next) || inBraces || zapPairs {
				continue
			}
		}
		if width == 0 || !continues(line, next, width, f, n == 1, Indent(lines[n].Text) > Indent(first)) {
			break
		}
	}
	return n
}

// continues reports whether next was broken off line, which is part of a record of family f.
// first says that line begins the record, and indented that next stood further right than that beginning.
func continues(line, next string, width int, f family, first, indented bool) bool {
	word, _ := Word(next)
	// A line that ends with its logger, or with its context, has not said anything yet.
	onlyHeader := first && strings.Count(trim(line), " ") <= 4 && !HasSuffix(line, ":") || HasSuffix(line, "-]")
	if (f == oslo || f == loose) && onlyHeader && !opensProse(next) {
		return true
	}
	if f == oslo && strings.Count(line, "[") > strings.Count(line, "]") && strings.Contains(next, "]") {
		return true
	}
	if standsAlone(next) && !chains(line, next) || opensProse(next) || HasSuffix(line, "call last):") {
		return false
	}
	if f == kubeEvent && hasColumns(next) {
		return false
	}
	full := len(line)+1+len(word) > width-width/8
	midSentence := isLower(next[0]) && !HasSuffix(line, ".") && !IsProse(next) && (width <= 100 || indented)
	return full || chains(line, next) || midSentence || indented && HasSuffix(line, ":")
}

// chains reports whether next is the inner error of the one that line ends with.
func chains(line, next string) bool {
	return HasSuffix(line, "failed:", "Failure:", "reason:", "_FAILED") && HasPrefix(next, "Error:", "error:", "ERROR:")
}

// standsAlone reports whether a program would begin a line with s.
func standsAlone(s string) bool {
	return HasPrefix(s, "Traceback (", `File "`, "goroutine ", "panic:", "+ ", "++ ", "Neutron server returns", "[SQL:",
		"(Background on", "During handling", "The above exception", "-----", "Error:", "error:", "ERROR:", "Warning:",
		"WARNING:", "Notice:", "Usage:", "Events:", "Error from server", "curl: (", "fatal:", "TASK [", "> ", "* ",
		"- ", "-- ", "░", "├", "└", "│") || IsHeading(s) ||
		HasPrefix(s, "Stack ") && IsStackStatus(lastWord(s))
}

// isPair reports whether s begins with key= or "key"=.
func isPair(s string) bool {
	if HasPrefix(s, `"`) {
		end := strings.IndexByte(head(s[1:], 40), '"')
		return end > 0 && HasPrefix(s[end+2:], "=")
	}
	i := 0
	for i < len(s) && (isLetter(s[i]) || i > 0 && (s[i] == '-' || isDigit(s[i]))) {
		i++
	}
	return i > 0 && HasPrefix(s[i:], "=")
}

// nesting follows quotes and braces through the lines of one record.
type nesting struct {
	quoted bool
	depth  int
}

func (n *nesting) read(s string) {
	for i := 0; i < len(s); i++ {
		switch c := s[i]; {
		case c == '\\':
			i++
		case c == '"':
			n.quoted = !n.quoted
		case n.quoted:
		case c == '{':
			n.depth++
		case c == '}':
			n.depth--
		}
	}
}

// prettyRecordLength returns the number of lines of a JSON log record that jq has spread out, or 1.
func prettyRecordLength(lines []Line) int {
	var state nesting
	said, stamped := false, false
	for n, l := range lines[:min(len(lines), 80)] {
		s := trimLeft(l.Text)
		if state.depth == 1 {
			said = said || HasPrefix(s, `"msg":`, `"message":`)
			stamped = stamped || HasPrefix(s, `"ts":`, `"level":`, `"levelname":`, `"caller":`)
		}
		if state.read(s); state.depth <= 0 {
			if said && stamped {
				return n + 1
			}
			break
		}
	}
	return 1
}

// frameLength returns how many lines a mailer has broken a traceback's `File "path", line 1, in name` into.
func frameLength(lines []Line) int {
	frame := trim(lines[0].Text)
	if frame != "File" && !HasPrefix(frame, `File "`) {
		return 1
	}
	for n := 1; n < min(len(lines), 4) && !Contains(frame, ", in "); n++ {
		if Indent(lines[n].Text) > Indent(lines[0].Text) {
			break
		}
		frame += " " + trim(lines[n].Text)
		if HasPrefix(frame, `File "`) && Contains(frame, ", in ") && strings.Count(frame, `"`) == 2 {
			return n + 1
		}
	}
	return 1
}
