package paste

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/internal/text/redact"
)

// Sort takes repaired lines that are not CLI output. It rejoins wrapped paragraphs and bare messages, marks prose and
// source, and removes the indentation of records. It reports whether it changed anything.
func Sort(lines []Line, setting Setting) (sorted []Line, changed bool) {
	sorted, changed = make([]Line, 0, len(lines)), markSource(lines)
	for from := 0; from < len(lines); {
		block := lines[from:blockEnd(lines, from)]
		from += len(block)
		width, headers := wrapWidth(block)
		if width > widestWrap || width < 50 || headers*2 > len(block) {
			width = 0
		}
		margin := 0
		for i := 0; i < len(block); {
			n := paragraphLength(block[i:], width)
			l := merge(block[i : i+n])
			if i += n; n > 1 {
				l.set(redact.String(l.Text))
			}
			s := trimLeft(l.Text)
			opens := l.family != none || HasPrefix(s, "Traceback (", "panic: ", "goroutine ")
			if opens || i == n && HasPrefix(s, "+ ") {
				margin = Indent(l.Text)
			}
			cut := min(margin, Indent(l.Text))
			l.Text = l.Text[cut:]
			l.Fenced = l.Fenced || cut > 0
			sorted = append(sorted, l)
			changed = changed || n > 1 || cut > 0
		}
	}
	sorted = attribute(sorted, setting)
	return sorted, changed || slices.ContainsFunc(sorted, func(l Line) bool { return l.Kind != Output })
}

// paragraphLength returns how many lines were one before they were wrapped at width.
func paragraphLength(lines []Line, width int) int {
	first := trimLeft(lines[0].Text)
	if n := max(foldedLength(lines), frameLength(lines), splitLength(lines)); n > 1 {
		return n
	}
	if width == 0 || lines[0].Kind != Output || lines[0].family != none ||
		HasPrefix(first, "Traceback (", `File "`, "goroutine ", "/", "-----") {
		return 1
	}
	n := 1
	for ; n < len(lines) && lines[n].Kind == Output; n++ {
		line, next := lines[n-1].Text, trimLeft(lines[n].Text)
		word, _ := Word(next)
		if HasPrefix(first, "+ ", "++ ") && !commandGoesOn(lines[:n], next) {
			break
		}
		hadRoom := len(line)+1+len(word) <= width-width/8 || len(line) < 20 && len(word) < 40
		if hadRoom || !Contains(first, " ") || HasSuffix(line, "=<", "{", "}") || isListed(first, next) ||
			lines[n].family != none || standsAlone(next) && !chains(line, next) || IsSnip(next) ||
			isGoFrame(next) || isGoFrame(line) {
			break
		}
		// Only a sentence that plainly goes on is believed at a great width, or after a step back to the left.
		goesOn := (isLower(next[0]) || isDigit(next[0])) && !HasSuffix(word, ":")
		if (width > 130 || Indent(lines[n].Text) < Indent(line)) && !goesOn ||
			Indent(line) > 0 && HasSuffix(line, `",`) && next[0] == '"' {
			break
		}
		// A sentence's end is a line's end too, unless a person goes on, or an error does.
		if HasSuffix(line, ":") && IsProse(line) || opensProse(next) && showsProgram(first) ||
			lines[n].Fenced != lines[0].Fenced || opensMessage(next) && !showsProgram(first) && isUpper(next[0]) ||
			HasSuffix(line, ".", "?", "!") && IsProse(first) != IsProse(next) {
			break
		}
	}
	return n
}

// isListed reports whether next is a row, or an item of the list that first begins.
func isListed(first, next string) bool {
	return HasPrefix(next, head(first, 8)) || hasColumns(next) || Contains(head(next, 30), ":  ") ||
		isPair(next) && isPair(first)
}

// commandGoesOn reports whether next is more of a traced command. Anything else after a command is what it printed.
func commandGoesOn(command []Line, next string) bool {
	quotes := 0
	for _, l := range command[:min(len(command), 20)] {
		quotes += strings.Count(l.Text, "'")
	}
	return quotes%2 == 1 || HasPrefix(next, "-", "'", "http://", "https://")
}

// isGoFrame reports whether s is the place of a call in a goroutine's dump.
func isGoFrame(s string) bool { return Contains(s, ".go:") && HasPrefix(lastWord(s), "+0x") }

// splitLength returns how many lines a long one was broken into, where each break is plainly inside a name.
func splitLength(lines []Line) int {
	n := 1
	for n < len(lines) && lines[n].Kind == Output && breaksName(lines[n-1].Text, lines[n].Text) {
		n++
	}
	return n
}

// breaksName reports whether a long line ends inside a name or an address that next completes.
func breaksName(line, next string) bool {
	if len(line) < 100 || Indent(next) > 0 || next == "" || !isAlnum(line[len(line)-1]) {
		return false
	}
	left := lastWord(line)
	right, _ := Word(next)
	hyphened := strings.Count(left, "-") > 1 && right[0] == '-' && isAlnum(c0(right[1:]))
	_, address, isURL := strings.Cut(left, "://")
	endsAddress := isLower(right[0]) && Contains(right, "/") && !Contains(right, "://")
	return hyphened || isURL && !Contains(address, "/") && endsAddress
}

// foldedLength returns how many lines YAML has folded a lone message over.
func foldedLength(lines []Line) int {
	key, value := Word(strings.TrimPrefix(trimLeft(lines[0].Text), "- "))
	n := 1
	if HasSuffix(key, "essage:", "eason:") && len(value) > 2 {
		for n < len(lines) && Indent(lines[n].Text) > strings.Index(lines[0].Text, key) {
			n++
		}
	}
	return n
}
