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
		d.stripBullets(bullet)
	}
	d.stripQuoting()
}

// stripQuoting removes "> " to any depth, but not the ">" that closes one of klog's "key=<" blocks.
func (d *document) stripQuoting() {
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
		if s := trim(l.Text); s != "" {
			filled++
			if strings.HasSuffix(s, "| |") && (s[0] != '|' || HasSuffix(s, "| | |")) {
				gist++
			}
		}
	}
	for i, l := range d.lines {
		s := trim(l.Text)
		switch {
		case gist*2 >= filled && strings.HasSuffix(s, "| |"):
			d.set(i, trimRight(strings.TrimSuffix(trimRight(l.Text), "| |")))
		case Contains(s, "├─", "└─"):
		case HasSuffix(s, "│") && len(s) > 20, HasPrefix(s, "│") && isRecordPart(trimLeft(s[len("│"):])):
			s = strings.TrimPrefix(strings.TrimPrefix(s, "│"), " ")
			d.set(i, strings.TrimSuffix(strings.TrimSuffix(s, "│"), " "))
		}
	}
}

// numbered returns the line number that s begins with, and the rest.
func numbered(s string) (number int, rest string, ok bool) {
	s = trimLeft(s)
	n := Shape(s, "#")
	if n == 0 || n > 7 {
		return 0, "", false
	}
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
		n, rest, ok := numbered(l.Text)
		if !ok {
			continue
		}
		counts := n == previous+1
		if !counts {
			for _, next := range d.lines[i+1 : min(i+3, len(d.lines))] {
				m, _, ok := numbered(next.Text)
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
	filled, marked := 0, 0
	for _, l := range d.lines {
		if s := trimLeft(l.Text); s != "" {
			filled++
			if strings.HasPrefix(s, bullet) || s == trim(bullet) {
				marked++
			}
		}
	}
	if marked == 0 {
		return
	}
	all, run := marked*10 >= filled*8 && (bullet != "# " || marked > 2), false
	for i, l := range d.lines {
		rest, ok := strings.CutPrefix(trimLeft(l.Text), trim(bullet))
		if !ok || rest != "" && rest[0] != ' ' {
			run = false
			continue
		}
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
	isBare := func(l Line) bool { return !StartsRecord(l.Text) }
	if len(filled) >= 6 && prose*3 <= len(filled) && slices.ContainsFunc(filled, isBare) {
		d.replace(filled)
	}
}
