package parser

import (
	"strings"

	"github.com/loglens/loglens/internal/text/redact"
	"github.com/loglens/loglens/parser/internal/clioutput"
	"github.com/loglens/loglens/parser/internal/paste"
)

// parseRepaired emits the records of one passage of mixed text. If that is a clean log it emits none, and says so.
func (p *Parser) parseRepaired(text string, firstLine int, emit func(*Record)) bool {
	d := document{parser: p, origin: p.origin, source: text, emit: func(r *Record) {
		r.Line += firstLine - 1
		emit(r)
	}}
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
	// covered is the last physical line that is in a record, and source the text after line passed.
	covered, passed int
	source          string
}

// send emits r, after any lines before it that the repair left nothing of.
func (d *document) send(r *Record) {
	d.cover(r.Line)
	d.covered = max(d.covered, r.Line+r.Lines-1)
	d.emit(r)
}

// cover emits the lines before a physical line that are neither blank nor in a record.
func (d *document) cover(before int) {
	for d.passed+1 < before && d.source != "" {
		var s string
		s, d.source, _ = strings.Cut(d.source, "\n")
		d.passed++
		if s = strings.TrimSpace(s); d.passed > d.covered && s != "" {
			s = redact.String(strings.ToValidUTF8(s, "\ufffd"))
			d.emit(d.personal(paste.Line{Text: s, First: d.passed, Last: d.passed, Kind: paste.Prose}))
		}
	}
}

// record returns a record of the physical lines from first to last.
func (d *document) record(format Format, first, last int, text, message string) *Record {
	return &Record{
		Origin: d.origin, Line: first, Lines: last - first + 1, Format: format,
		Host: d.origin.Host, Service: d.origin.Service, Text: []byte(text), Message: []byte(message),
	}
}

// personal returns the record of a line that a person wrote.
func (d *document) personal(l paste.Line) *Record {
	key, message := "prose", strings.TrimSpace(l.Text)
	switch l.Kind {
	case paste.Command:
		key, message = "command", paste.Typed(message)
	case paste.Source:
		key = "source"
	case paste.Ignored:
		key = "ignored"
	}
	r := d.record(Text, l.First, l.Last, l.Text, message)
	r.Fields, r.LineMap = []Field{{[]byte(key), []byte("1")}}, []int{whereIs(l) - l.First}
	if l.Kind == paste.Command {
		for _, f := range clioutput.Asked(strings.TrimSpace(l.Text)) {
			r.Fields = append(r.Fields, Field{[]byte(f.Key), []byte(f.Value)})
		}
	}
	return r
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
			r := d.personal(lines[0])
			if lines[0].Kind == paste.Command && len(lines) > 1 && lines[1].Kind == paste.Output && !lines[1].Blank() {
				r.Fields = append(r.Fields, Field{[]byte("answered"), []byte("1")})
			}
			d.send(r)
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
	var lineMap []int
	d.parser.Parse([]byte(paste.Join(lines)+"\n"), 1, func(parsed *Record) {
		r := *parsed
		at := func(n int) paste.Line { return lines[min(max(n, 1), len(lines))-1] }
		r.Line = at(parsed.Line).First
		r.Lines = at(parsed.Line+parsed.Lines-1).Last - r.Line + 1
		lineMap = lineMap[:0]
		i, from := 0, 0
		var previous paste.Line
		for s := range strings.SplitSeq(string(r.Message), "\n") {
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
				from += max(0, strings.Index(l.Text[from:min(len(l.Text), from+1000)], s[:min(len(s), 12)]))
				end := min(len(l.Text), from+len(s))
				l, from = l.Slice(from, end), end
			}
			lineMap, i = append(lineMap, whereIs(l)-r.Line), i+1
		}
		if r.LineMap = lineMap; lines[0].Kind == paste.Quoted {
			r.Fields = append(r.Fields, Field{[]byte("quoted"), []byte("1")})
		} else if host := lines[0].Host; host != "" {
			r.Fields = append(r.Fields, Field{[]byte("task_host"), []byte(host)})
		}
		d.send(&r)
	})
}

// whereIs returns the physical line to cite for l: its first, or if it covers many, the one nearest to all of them.
func whereIs(l paste.Line) int {
	if l.Last-l.First < 3 {
		return l.First
	}
	return (l.First + l.Last) / 2
}
