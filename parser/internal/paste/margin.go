package paste

import (
	"slices"
	"strconv"
	"strings"
)

// stripMargins removes what stands before or after each line: quoting, numbers, bullets and borders.
func (d *document) stripMargins() {
	d.stripQuoting()
	d.stripBorders()
	d.stripNumbers()
	for _, bullet := range [...]string{"- ", "* ", "• ", "# "} {
		if d.hasLead(bullet[0]) {
			d.stripBullets(bullet)
		}
	}
	d.stripQuoting()
}

// hasLead reports whether any line begins with c after its indentation.
func (d *document) hasLead(c byte) bool {
	return slices.ContainsFunc(d.lines, func(l Line) bool { return l.lead == c })
}

// stripQuoting removes "> " to any depth, but not the ">" that closes one of klog's "key=<" blocks.
func (d *document) stripQuoting() {
	if !d.hasLead('>') {
		return
	}
	open := -1 // the depth of quoting at which a block is open
	for i, l := range d.lines {
		s, depth := l.Text, 0
		closesBlock := Indent(s) > 0 && HasPrefix(trimLeft(s), ">") && isPair(trimLeft(trimLeft(s)[1:]))
		for depth != open && HasPrefix(trimLeft(s), ">") && !closesBlock {
			s = strings.TrimPrefix(trimLeft(s)[1:], " ")
			depth++
		}
		switch t := trim(s); {
		case HasSuffix(t, "=<"):
			open = depth
		case HasPrefix(t, ">") || familyAt(t) == klog:
			open = -1
		}
		d.set(i, s)
	}
}

// isRecordPart reports whether s begins as a record does, or as the pairs at the end of one.
func isRecordPart(s string) bool { return familyAt(s) != none || isPair(s) }

// stripBorders removes the " | |" of a gist's page and the frame of k9s.
func (d *document) stripBorders() {
	filled, gist := 0, 0
	for _, l := range d.lines {
		if s := trimRight(l.Text); s != "" {
			filled++
			if strings.HasSuffix(s, "| |") && (trimLeft(s)[0] != '|' || HasSuffix(s, "| | |")) {
				gist++
			}
		}
	}
	for i, l := range d.lines {
		if gist*2 < filled && !l.has(wide) {
			continue
		}
		switch s := trim(l.Text); {
		case gist*2 >= filled && strings.HasSuffix(s, "| |"):
			d.set(i, trimRight(strings.TrimSuffix(trimRight(l.Text), "| |")))
		case Contains(s, "├─", "└─"):
		case HasSuffix(s, "│") && len(s) > 20, HasPrefix(s, "│") && isRecordPart(trimLeft(s[len("│"):])):
			s = strings.TrimPrefix(strings.TrimPrefix(s, "│"), " ")
			d.set(i, strings.TrimSuffix(strings.TrimSuffix(s, "│"), " "))
		}
	}
}

// numbered returns the line number that l begins with, and the rest.
func numbered(l Line) (number int, rest string, ok bool) {
	if !isDigit(l.lead) || Shape(trimLeft(l.Text), "99999999") > 0 {
		return 0, "", false
	}
	s := trimLeft(l.Text)
	n := Shape(s, "#")
	number, _ = strconv.Atoi(s[:n])
	switch rest = s[n:]; {
	case rest == "" || rest == ".":
		return number, "", true
	case HasPrefix(rest, ". ", ".\t", ") ", ": "):
		return number, rest[2:], true
	}
	return number, rest[1:], rest[0] == '\t' || rest[0] == ' '
}

// stripNumbers removes the numbers of a paste site or an editor: those that count up, or stand before a header.
func (d *document) stripNumbers() {
	previous := -2
	for i, l := range d.lines {
		n, rest, ok := numbered(l)
		if !ok {
			continue
		}
		counts := n == previous+1
		if !counts {
			for _, next := range d.lines[i+1 : min(i+3, len(d.lines))] {
				m, _, ok := numbered(next)
				counts = counts || ok && m == n+1 && rest != ""
			}
		}
		if f := familyAt(trimLeft(rest)); counts || f != none && f != dated {
			d.set(i, rest)
			previous = n
		}
	}
}

// stripBullets removes a bullet that nearly all lines have, or that stands before a header or a table's row.
func (d *document) stripBullets(bullet string) {
	filled, marked, sign := 0, 0, trim(bullet)
	isMarked := func(l *Line) bool {
		return l.lead == sign[0] && (HasPrefix(trimLeft(l.Text), bullet) || trimLeft(l.Text) == sign)
	}
	for i := range d.lines {
		if d.lines[i].lead != 0 {
			filled++
		}
		if isMarked(&d.lines[i]) {
			marked++
		}
	}
	all, run := marked*10 >= filled*8 && (bullet != "# " || marked > 2), false
	for i := range d.lines {
		if !isMarked(&d.lines[i]) {
			run = false
			continue
		}
		rest := trimLeft(d.lines[i].Text)[len(sign):]
		t := trimLeft(rest)
		if run = run || all || familyAt(t) != none || HasPrefix(t, "| ", "+---", "Traceback ("); run {
			if bullet == "* " {
				rest = strings.TrimPrefix(rest, "  ")
			}
			d.set(i, strings.TrimPrefix(rest, " "))
		}
	}
}

// closeUp removes the blank line that some mailers put after every line. In a chat the blank lines mean something.
func (d *document) closeUp() {
	var filled []Line
	prose := 0
	for i, l := range d.lines {
		if l.Blank() {
			continue
		}
		if i > 0 && !d.lines[i-1].Blank() {
			return
		}
		if filled = append(filled, l); IsProse(l.Text) {
			prose++
		}
	}
	isBare := func(l Line) bool { return l.family == none }
	if len(filled) >= 6 && prose*3 <= len(filled) && slices.ContainsFunc(filled, isBare) {
		d.replace(filled)
	}
}
