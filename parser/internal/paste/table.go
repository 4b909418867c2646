package paste

import "strings"

// joinTableRows rejoins the rows of a table that a mailer wrapped.
func (d *document) joinTableRows() {
	out := d.lines[:0]
	columns := 0
	for i := 0; i < len(d.lines); i++ {
		l := d.lines[i]
		s := trimLeft(l.Text)
		if l.has(barred) && lostFirstBar(s) {
			s = "| " + s
			d.set(i, s)
			l = d.lines[i]
		}
		switch {
		case l.lead == '+' && IsBorder(s):
			columns = strings.Count(s, "+") - 1
		case HasPrefix(s, "| ") || s == "|":
			if end := wrappedRowEnd(d.lines, i, columns); end > i {
				l, i = merge(d.lines[i:end+1]), end
			}
		case IsHeading(s) && i+1 < len(d.lines) && endsHeading(d.lines[i+1].Text):
			out, i = appendWrappedTable(out, d.lines, i)
			continue
		case columns != 0 && s != "" && !IsSnip(s):
			columns = 0
		}
		out = append(out, l)
	}
	d.replace(out)
}

func endsHeading(s string) bool { return IsHeading("NAME "+s) && !IsHeading(s) }

// lostFirstBar reports whether s is a row with a status or a reason that was selected from its first cell on.
func lostFirstBar(s string) bool {
	first, rest := Word(s)
	if !HasPrefix(rest, "| ") || !isAlnum(first[0]) {
		return false
	}
	for cell := range strings.SplitSeq(rest, "|") {
		if IsStackStatus(trim(cell)) {
			return true
		}
	}
	return HasSuffix(first, "status_reason") || first == "faults" || first == "fault"
}

// appendWrappedTable appends the table of kubectl's whose heading begins at line i and goes on in the next.
// It returns the table's last line. A row begins with a name that is padded as the heading's first word is.
func appendWrappedTable(out, lines []Line, i int) ([]Line, int) {
	_, rest := Word(lines[i].Text)
	second := len(lines[i].Text) - len(rest)
	for n := i + 1; ; n++ {
		ended := n == len(lines) || lines[n].Blank() || lines[n].Kind != Output
		if ended || opensProse(lines[n].Text) || lines[n].family != none {
			return append(out, merge(lines[i:n])), n - 1
		}
		word, rest := Word(lines[n].Text)
		if IsName(word) && (len(lines[n].Text)-len(rest) == second || rest == "" && len(word) > 20) {
			out, i = append(out, merge(lines[i:n])), n
		}
	}
}

// wrappedRowEnd returns the last line of the row that begins at line i.
func wrappedRowEnd(lines []Line, i, columns int) int {
	bars := strings.Count(lines[i].Text, "|")
	for end := i; ; end++ {
		closed := HasSuffix(lines[end].Text, "|") && bars > 2
		if closed && bars > columns {
			return end
		}
		next := ""
		if end+1 < len(lines) && lines[end+1].Kind == Output {
			next = trimLeft(lines[end+1].Text)
		}
		more := strings.Count(next, "|")
		if next == "" && end+2 < len(lines) && trim(lines[end+2].Text) == "|" {
			continue
		}
		nextField := bars == 2 && more == 1 && lostFirstBar(next)
		if next == "" || end > i+60 || nextField || IsBorder(next) || IsSnip(next) ||
			familyAt(next) != none && more == 0 ||
			next[0] == '|' && next != "|" && bars+more > columns+1 || more == 0 && opensProse(next) {
			return end
		}
		bars += more
	}
}
