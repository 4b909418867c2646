// Package paste undoes what mail, chat, paste sites and terminals do to log text, and tells it from the words around
// it.
//
// Repair restores the lines that the programs printed. Its caller takes out what it can read as CLI output and gives
// each stretch of the rest to Sort. Every step takes time linear in the text.
package paste

import (
	"bytes"
	"slices"
	"strings"

	"github.com/loglens/loglens/internal/text/redact"
)

// Kind says who wrote a line.
type Kind uint8

// The kinds of line.
const (
	Output  Kind = iota // a program, as far as can be told
	Prose               // a person
	Command             // a person, at a shell prompt
	Source              // a person, in a template or a configuration file
	Quoted              // a program, in a person's sentence
	Ignored             // a program, of a failure that it went on from
)

// Line is one line as it was before it was pasted.
type Line struct {
	Text string
	// First and Last are the physical lines that it came from, counted from 1.
	First, Last int
	Kind        Kind
	// Fenced is set if a person marked the line as code.
	Fenced bool
	// These are what set found of Text, in decodeCharacters or since. lead is the first byte after the indentation.
	lead   byte
	marks  marks
	family family
	// Host is set in what Ansible printed of a task that failed there.
	Host string
}

// At returns the physical line of the byte at offset. It takes the pieces of a rejoined line to be equally long.
func (l Line) At(offset int) int {
	if l.Last == l.First || l.Text == "" {
		return l.First
	}
	return min(l.Last, l.First+offset*(l.Last-l.First+1)/len(l.Text))
}

// Slice returns the part of the line between two offsets.
func (l Line) Slice(from, to int) Line {
	l.Text, l.First, l.Last = l.Text[from:to], l.At(from), l.At(max(from, to-1))
	return l
}

// Split returns the lines of l, whose text may hold newlines.
func (l Line) Split() []Line {
	var lines []Line
	from := 0
	for s := range strings.SplitSeq(l.Text, "\n") {
		lines = append(lines, l.Slice(from, from+len(s)))
		from += len(s) + 1
	}
	return lines
}

// Blank reports whether the line holds only white space.
func (l Line) Blank() bool { return trimRight(l.Text) == "" }

// StartsRecord reports whether s, a line of Repair's without the white space round it, begins a record.
func (l Line) StartsRecord(s string) bool {
	if c0(s) == l.lead && strings.HasSuffix(l.Text, s) {
		return l.family != none
	}
	return StartsRecord(s)
}

// document is the text under repair.
type document struct {
	lines []Line
	// damaged is set by any change that a log straight from its program would not have needed.
	damaged bool
	// joined and masked are the buffers of redact.
	joined, masked []byte
}

// Repair returns the redacted lines of text, and whether it found damage. Without damage the lines are fit for
// recognising things, but the text itself is the better copy. It returns no lines for a script's own log,
// in which anything may stand; script says that the file's name suggests one.
func Repair(text string, script bool) (lines []Line, damaged bool) {
	d := document{lines: split(text)}
	d.decodeQuotedPrintable()
	d.decodeHTML()
	for i, l := range d.lines {
		if n := jobMargin(l.Text); n > 0 {
			d.lines[i].Text, d.damaged = l.Text[n:], true
		}
	}
	if !d.damaged && isTrace(d.lines, script) {
		return nil, false
	}
	d.joined = make([]byte, 0, len(text))
	d.decodeCharacters()
	d.stripMargins()
	d.closeUp()
	d.joinTerminalRows()
	d.stripMarkup()
	// Not earlier: to mask half of a wrapped or encoded secret would hide the other half from the redactor.
	d.redact()
	d.markTasks()
	d.unquote()
	d.completeFirstLine()
	d.restoreTabs()
	d.rejoinEvents()
	d.unflatten()
	d.markCommands()
	d.joinTableRows()
	d.joinRecords()
	if d.damaged {
		d.redact()
	}
	return d.lines, d.damaged
}

func split(text string) []Line {
	lines := make([]Line, 0, strings.Count(text, "\n")+1)
	for s := range strings.Lines(text) {
		n := len(lines) + 1
		lines = append(lines, Line{Text: strings.TrimRight(strings.TrimSuffix(s, "\n"), "\r"), First: n, Last: n})
	}
	return lines
}

// Join returns the text of the lines with a newline between each two.
func Join(lines []Line) string { return string(AppendText(nil, lines)) }

// AppendText appends what Join returns.
func AppendText(b []byte, lines []Line) []byte {
	for i := range lines {
		if i > 0 {
			b = append(b, '\n')
		}
		b = append(b, lines[i].Text...)
	}
	return b
}

func (d *document) redact() {
	d.joined = AppendText(d.joined[:0], d.lines)
	rest := redact.Bytes(&d.masked, d.joined)
	for i := 0; i < len(d.lines) && d.masked != nil; i++ {
		var text []byte
		if text, rest, _ = bytes.Cut(rest, []byte{'\n'}); string(text) != d.lines[i].Text {
			d.lines[i].set(string(text))
		}
	}
}

// set replaces the text of line i, and counts a difference as damage.
func (d *document) set(i int, text string) {
	if d.lines[i].Text != text {
		d.lines[i].set(text)
		d.damaged = true
	}
}

// replace takes lines as the new content, and counts a different number of them as damage.
func (d *document) replace(lines []Line) {
	d.damaged = d.damaged || len(lines) != len(d.lines)
	d.lines = lines
}

// divide replaces each line by its pieces, unless it has none. It copies the lines only if one has.
func (d *document) divide(pieces func(i int) []Line) {
	var out []Line
	done := 0
	for i := range d.lines {
		if parts := pieces(i); parts != nil {
			for n := range parts {
				parts[n].set(parts[n].Text)
			}
			out, done = append(append(out, d.lines[done:i]...), parts...), i+1
		}
	}
	if done > 0 {
		d.replace(append(out, d.lines[done:]...))
	}
}

// isTrace reports whether the lines are a shell script's output with nothing of a person's among them.
func isTrace(lines []Line, script bool) bool {
	traced := 0
	for _, l := range lines {
		if HasPrefix(l.Text, "+ ", "++ ") {
			traced++
		}
	}
	isPasted := func(l Line) bool {
		return IsBorder(l.Text) || HasPrefix(l.Text, "```", "TASK [") || promptEnd(l.Text) > 2
	}
	return (traced >= 10 || script && len(lines) >= 40) && !slices.ContainsFunc(lines, isPasted) &&
		!IsProse(lines[0].Text) && !IsProse(lines[len(lines)-1].Text)
}
