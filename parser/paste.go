package parser

import (
	"bytes"
	"slices"
	"strings"

	"github.com/loglens/loglens/internal/text/redact"
	"github.com/loglens/loglens/parser/internal/clioutput"
	"github.com/loglens/loglens/parser/internal/paste"
)

// parseRepaired emits the records of one passage of mixed text. If that is a clean log it emits none, and says so.
func (p *Parser) parseRepaired(text string, firstLine int, emit func(*Record)) bool {
	d := document{parser: p, origin: p.origin, source: text, emit: emit, above: firstLine - 1}
	lines, damaged := paste.Repair(text, d.origin.Service == scriptService)
	var objects []clioutput.Object
	if d.origin.Format == "" || d.origin.Format == CLI {
		objects = clioutput.Read(lines)
	}
	// gaps[i] holds the lines before object i that belong to no object.
	gaps, next := make([][]paste.Line, len(objects)+1), 0
	for i := range gaps {
		from, to := len(lines), len(lines)
		if i < len(objects) {
			from, to = objects[i].From, objects[i].To
		}
		if next < from {
			var changed bool
			gaps[i], changed = paste.Sort(lines[next:from], paste.Setting{
				Formatted: p.isFormatted, Log: d.origin.Service != "", After: i > 0, Before: i < len(objects),
			})
			damaged = damaged || changed
		}
		next = max(next, to)
	}
	if !damaged && len(objects) == 0 {
		return false
	}
	for i, gap := range gaps {
		d.emitLines(gap)
		if i < len(objects) {
			d.emitObject(&objects[i], lines)
		}
	}
	d.cover(len(text) + 2)
	return true
}

// document emits the records of one repaired text.
type document struct {
	parser *Parser
	origin *Origin
	emit   func(*Record)
	// above is the number of lines before the text.
	above int
	// covered is the last physical line that is in a record, and source the text after line passed.
	covered, passed int
	source          string

	// rec is the record being built. It points into the buffers after it, which the next record reuses.
	rec                  Record
	store, chunk, masked []byte
	fields               []Field
	lineMap              []int
}

// begin starts the record of the physical lines from first to last, after emitting any lines before it that the
// repair left nothing of.
func (d *document) begin(format Format, first, last int) *Record {
	d.cover(first)
	d.covered = max(d.covered, last)
	d.store, d.fields, d.lineMap = d.store[:0], d.fields[:0], d.lineMap[:0]
	d.rec = Record{
		Origin: d.origin, Line: d.above + first, Lines: last - first + 1, Format: format,
		Host: d.origin.Host, Service: d.origin.Service,
	}
	return &d.rec
}

// keep returns a copy of s that lasts until the next record begins.
func (d *document) keep(s string) []byte {
	d.store = append(d.store, s...)
	return slices.Clip(d.store[len(d.store)-len(s):])
}

func (d *document) addField(key, value string) {
	d.fields = append(d.fields, Field{d.keep(key), d.keep(value)})
}

// send emits the record that was begun.
func (d *document) send() {
	d.rec.Fields, d.rec.LineMap = d.fields, d.lineMap
	d.emit(&d.rec)
}

// cover emits the lines before a physical line that are neither blank nor in a record.
func (d *document) cover(before int) {
	for d.passed+1 < before && d.source != "" {
		var s string
		s, d.source, _ = strings.Cut(d.source, "\n")
		d.passed++
		if d.passed > d.covered && strings.TrimSpace(s) != "" {
			s = redact.String(strings.ToValidUTF8(strings.TrimSpace(s), "\ufffd"))
			d.emitPersonal(paste.Line{Text: s, First: d.passed, Last: d.passed, Kind: paste.Prose}, false)
		}
	}
}

// emitPersonal emits a line that a person wrote. answered says that a program's text follows it.
func (d *document) emitPersonal(l paste.Line, answered bool) {
	key, message := "prose", strings.TrimSpace(l.Text)
	switch l.Kind {
	case paste.Command:
		key, message = "command", paste.Typed(message)
	case paste.Source:
		key = "source"
	case paste.Ignored:
		key = "ignored"
	}
	r := d.begin(Text, l.First, l.Last)
	r.Text, r.Message, d.lineMap = d.keep(l.Text), d.keep(message), append(d.lineMap, whereIs(l)-l.First)
	d.addField(key, "1")
	if l.Kind == paste.Command {
		for _, f := range clioutput.Asked(strings.TrimSpace(l.Text)) {
			d.addField(f.Key, f.Value)
		}
		if answered {
			d.addField("answered", "1")
		}
	}
	d.send()
}

// emitLines emits lines that are no CLI output. Parse sees each stretch of log lines alone, so that it cannot
// take what stands between them for a continuation.
func (d *document) emitLines(lines []paste.Line) {
	for len(lines) > 0 {
		n := 1
		switch {
		case lines[0].Blank():
		case lines[0].Kind == paste.Quoted:
			d.parse(lines[:1])
		case lines[0].Kind != paste.Output:
			d.emitPersonal(lines[0], len(lines) > 1 && lines[1].Kind == paste.Output && !lines[1].Blank())
		default:
			n = stretch(lines)
			d.parse(lines[:n])
		}
		lines = lines[n:]
	}
}

// stretch returns how many of the lines may belong together. After a blank line only a traceback or a dump goes on.
func stretch(lines []paste.Line) int {
	end := 1
	for n := 1; n < len(lines) && lines[n].Kind == paste.Output && lines[n].Host == lines[0].Host; n++ {
		if lines[n].Blank() {
			continue
		}
		s := lines[n].Text
		indented := paste.Indent(s) > 0 || paste.Indent(lines[end-1].Text) > 0
		if n > end && !indented && !paste.HasPrefix(s, "goroutine ", "During handling", "The above exception") {
			break
		}
		end = n + 1
	}
	return end
}

// parse gives lines to Parse, and turns its line numbers into physical ones.
func (d *document) parse(lines []paste.Line) {
	d.chunk = append(paste.AppendText(d.chunk[:0], lines), '\n')
	d.parser.Parse(d.chunk, 1, func(parsed *Record) {
		at := func(n int) paste.Line { return lines[min(max(n, 1), len(lines))-1] }
		first, last := at(parsed.Line).First, at(parsed.Line+parsed.Lines-1).Last
		r := d.begin(parsed.Format, first, last)
		*r = *parsed
		r.Line, r.Lines, d.fields = d.above+first, last-first+1, append(d.fields, parsed.Fields...)
		i, from := 0, 0
		var previous paste.Line
		for s := range bytes.SplitSeq(r.Message, []byte{'\n'}) {
			distance := i
			if len(parsed.LineMap) > 0 {
				distance = parsed.LineMap[min(i, len(parsed.LineMap)-1)]
			}
			l := at(parsed.Line + min(distance, parsed.Lines-1))
			if l.First != previous.First || l.Last != previous.Last {
				previous, from = l, 0
			}
			if l.Last > l.First {
				// Quoting aside, the message's lines stand in the rejoined line in their order.
				from += max(0, strings.Index(l.Text[from:min(len(l.Text), from+1000)], string(head(s, 12))))
				end := min(len(l.Text), from+len(s))
				l, from = l.Slice(from, end), end
			}
			d.lineMap, i = append(d.lineMap, whereIs(l)-first), i+1
		}
		if lines[0].Kind == paste.Quoted {
			d.addField("quoted", "1")
		} else if host := lines[0].Host; host != "" {
			d.addField("task_host", host)
		}
		d.send()
	})
}

// whereIs returns the physical line to cite for l: its first, or if it covers many, the one nearest to all of them.
func whereIs(l paste.Line) int {
	if l.Last-l.First < 3 {
		return l.First
	}
	return (l.First + l.Last) / 2
}
