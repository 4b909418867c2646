package parser

import "bytes"

// place says where a logical line stands in the log.
type place struct {
	first, last int  // the physical lines that it was decoded from
	at          int  // the one that holds its text
	start, end  int  // their extent in Parser.shown
	tied        bool // it shares them with the line before, and so its record too
}

// continuation says which bare lines an open record takes.
type continuation uint8

const (
	takesNothing   continuation = iota
	takesAnything               // the rest of a message that has newlines in it
	takesKlogRest               // the same, if the klog line is unfinished or free text
	takesKlogBlock              // the lines of a value "key=<", up to " >"
	takesTraceback              // a Python traceback, if one starts here
	takesFrames                 // a Python traceback's frames, and then its exception
	takesGoroutines
	takesIndented
)

// openRecord is the state of the record being built, beside the Record itself.
type openRecord struct {
	active     bool
	start, end int // of its text in Parser.shown
	said       int // where its message begins there, or 0 if it has a wrapper
	takes      continuation
	wrapper    wrapper // of its last line that had one
	stamp      stamp
	pid        int
	context    []byte // oslo's, which is taken apart only for a record that is wanted
	shape      Format // of its header, or empty
	dated      bool   // its time came with a year
	single     bool   // it stands on one line
	joined     bool   // its message is in Parser.joined
	debugEnd   bool   // its message still ends in oslo's DEBUG suffix
	unescaped  bool   // quoting was undone, which may have uncovered a secret
}

// add gives one logical line to the open record, or starts another with it. It returns what flush does.
func (p *Parser) add(text []byte, at *place) bool {
	l := p.read(text)
	if p.only != "" {
		l.restrict(p.only)
	}
	o := &p.open
	if o.active && (l.kind != headed || l.indented || at.tied) && p.continues(l, at) {
		o.end, o.single, p.rec.Lines = at.end, false, at.last-p.rec.Line+1
		if l.wrapper.present && !o.wrapper.lacksSender(&l.wrapper) {
			o.wrapper = l.wrapper
		}
		return true
	}
	if !p.flush() {
		return false
	}
	if l.wrapper.unsure {
		return p.add(text, at) // now as a line that stands alone
	}
	p.begin(l, at)
	return true
}

// continues adds l to the open record's message, if it belongs there.
func (p *Parser) continues(l *line, at *place) bool {
	o, r := &p.open, &p.rec
	if l.kind == traced && o.shape == Oslo && l.stamp == o.stamp && l.pid == o.pid && bytes.Equal(l.logger, r.Logger) {
		p.dropDebugSuffix()
		if len(r.Instance) == 0 {
			r.Instance = l.instance
		}
		p.appendLine(l.message, at)
		return true
	}
	body, hanging := l.body, false
	switch w := &o.wrapper; {
	case at.tied:
	case w.lacksSender(&l.wrapper):
		if isCatalog(body) {
			return true
		}
		// journalctl indents the later lines of an entry to the width of its prefix.
		if hanging = w.width > 0 && len(body)-len(skipSpaces(body)) >= w.width; hanging {
			body = body[w.width:]
		}
	case l.wrapper.present:
		if !w.present || w.source != l.wrapper.source || w.apart(&l.wrapper) {
			return false
		}
	case w.label != 0:
		return false // another's line, or nobody's
	case w.path != nil:
		if string(body) == "--" {
			return false
		}
		body = skipGrepPrefix(body, w.path)
	}
	forced := at.tied || hanging
	if !forced && l.kind != bare && (o.takes != takesKlogBlock || !l.indented) {
		return false
	}
	if !p.takes(body) && !forced {
		return false
	}
	if o.shape == Oslo && !o.stamp.valid() {
		body = skipUndatedPrefix(body, r.Logger)
	}
	p.appendLine(body, at)
	return true
}

// takes reports whether the open record takes a bare line, and moves its state on.
func (p *Parser) takes(body []byte) bool {
	o := &p.open
	switch o.takes {
	case takesAnything:
		return true
	case takesKlogRest, takesKlogBlock:
		return p.klogTakes(body)
	case takesTraceback:
		if startsTraceback(body) {
			o.takes = takesFrames
			return true
		}
	case takesFrames:
		if isFrame(body) {
			return true
		}
		o.takes = takesNothing
		return isException(body)
	case takesGoroutines:
		return isGoroutineDump(body)
	case takesIndented:
		return hasAnyPrefix(body, " ", "\t")
	case takesNothing:
	}
	return false
}

// appendLine adds a line to the open record's message.
func (p *Parser) appendLine(text []byte, at *place) {
	o, r := &p.open, &p.rec
	if !o.joined {
		o.joined = true
		first := r.distance(0)
		r.Message, p.joinedMap = append(p.joined[:0], r.Message...), p.joinedMap[:0]
		for range 1 + countNewlines(r.Message) {
			p.joinedMap = append(p.joinedMap, first)
		}
	}
	p.joined = append(append(r.Message, '\n'), text...)
	p.joinedMap = append(p.joinedMap, at.at-r.Line)
	r.Message, r.LineMap = p.joined, p.joinedMap
}
