package report

import (
	"bufio"
	"io"
	"strings"
)

// ink is the parameter of an ANSI colour sequence.
type ink string

const (
	normal ink = ""
	bold   ink = "1"
	faint  ink = "2"
	red    ink = "1;31"
	green  ink = "1;32"
	yellow ink = "1;33"
	cyan   ink = "36"
)

// margin is the width of the label column, and minRoom the least that text gets however narrow the terminal.
const (
	margin  = 10
	minRoom = 20
)

// page writes terminal text. Its methods make their text safe, except line, which takes what is safe already.
// The first write error is kept and returned by Flush.
type page struct {
	*bufio.Writer
	Options
	// label is printed in the margin of the next row.
	label string
}

func newPage(w io.Writer, o Options) *page {
	return &page{Writer: bufio.NewWriterSize(w, 64<<10), Options: o}
}

func (p *page) paint(color ink, s string) string {
	if !p.Color || color == normal || s == "" {
		return s
	}
	return "\x1b[" + string(color) + "m" + s + "\x1b[0m"
}

func (p *page) fits(columns int) bool {
	return p.Width <= 0 || columns <= p.Width
}

func (p *page) line(parts ...string) {
	_, _ = p.WriteString(strings.TrimRight(strings.Join(parts, ""), " "))
	_ = p.WriteByte('\n')
}

// paragraph writes wrapped text, indented.
func (p *page) paragraph(indent int, color ink, text string) {
	for _, line := range wrap(Safe(text), p.room(indent), true) {
		p.line(strings.Repeat(" ", indent), p.paint(color, line))
	}
}

// note closes a report with a faint paragraph, unless its text is empty.
func (p *page) note(text string) {
	if text != "" {
		p.line()
		p.paragraph(0, faint, text)
	}
}

// heading opens a part of the report.
func (p *page) heading(text string) {
	p.line()
	p.paragraph(0, bold, text)
}

// row writes safe text to the right of the margin, and the pending label in it.
func (p *page) row(parts ...string) {
	p.line("  ", p.paint(faint, p.label), strings.Repeat(" ", max(margin-2-len(p.label), 1)), strings.Join(parts, ""))
	p.label = ""
}

// field writes each text that is not empty, wrapped, under one label.
func (p *page) field(label string, color ink, texts ...string) {
	p.label = label
	for _, text := range texts {
		if text == "" {
			continue
		}
		for _, line := range wrap(Safe(text), p.room(margin), true) {
			p.row(p.paint(color, line))
		}
	}
	p.label = ""
}

// item writes one entry of a list under the pending label, with later lines hanging after its mark.
func (p *page) item(mark, text string) {
	for _, line := range wrap(Safe(text), p.room(margin+width(mark)), true) {
		p.row(mark, line)
		mark = strings.Repeat(" ", width(mark))
	}
}

// commands writes each on a line of its own, never wrapped or cut, so that it can be copied.
func (p *page) commands(label string, commands ...string) {
	p.label = label
	for _, command := range commands {
		if command != "" {
			p.row(p.paint(cyan, Safe(command)))
		}
	}
	p.label = ""
}
