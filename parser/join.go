package parser

import "bytes"

// place says where a logical line stands in the log.
type place struct {
	first, last int  // the physical lines that it was decoded from
	at          int  // the one that holds its text
	start, end  int  // their extent in Parser.shown
	tied        bool // it shares them with the line before, and so its record too
}

// appetite says which bare lines an open record takes.
type appetite uint8

const (
	takesNothing   appetite = iota
	takesAnything           // the rest of a message that has newlines in it
	takesKlogRest           // the same, if the klog line is unfinished or free text
	takesKlogBlock          // the lines of a value "key=<", up to " >"
	takesTraceback          // a Python traceback, if one starts here
	takesFrames             // a Python traceback's frames, and then its exception
	takesGoroutines
	takesIndented
)

// openRecord is the state of the record being built, beside the Record itself.
type openRecord struct {
	active     bool
	start, end int // of its text in Parser.shown
	takes      appetite
	wrapper    wrapper // of its last line that had one
	indent     int     // the width of its first line's prefixes
	stamp      stamp
	pid        int
	shape      Format // of its header, or empty
	dated      bool   // its time came with a year
	joined     bool   // its message is in Parser.joined
	debugEnd   bool   // its message still ends in oslo's DEBUG suffix
	unescaped  bool   // quoting was undone, which may have uncovered a secret
}

// add gives one logical line to the open record, or starts another with it.
func (p *Parser) add(text []byte, at *place) {
	l := p.read(text)
	if p.only != "" {
		l.restrict(p.only)
	}
	o := &p.open
	if o.active && (l.kind != headed || l.indented || at.tied) && p.continues(l, at) {
		o.end, p.rec.Lines = at.end, at.last-p.rec.Line+1
		if l.wrapper.present {
			o.wrapper = l.wrapper
		}
		return
	}
	p.flush()
	p.begin(l, at)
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
	if l.wrapper.present {
		if !at.tied && (!o.wrapper.present || o.wrapper.source != l.wrapper.source || o.wrapper.apart(&l.wrapper)) {
			return false
		}
	} else if o.wrapper.format == Journal && !at.tied {
		if isCatalog(body) {
			return true
		}
		// journalctl indents the later lines of an entry to the width of its prefix.
		if hanging = o.indent > 0 && len(body)-len(skipSpaces(body)) >= o.indent; hanging {
			body = body[o.indent:]
		}
	} else if o.wrapper.path != nil && !at.tied {
		if string(body) == "--" {
			return false
		}
		body = skipGrepPrefix(body, o.wrapper.path)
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

// skipGrepPrefix removes a prefix that peelGrep could not be sure of, now that the line before has shown its path.
func skipGrepPrefix(b, path []byte) []byte {
	rest := b
	if len(path) > 0 {
		if !bytes.HasPrefix(b, path) || !hasAnyPrefix(b[len(path):], ":", "-") {
			return b
		}
		rest = b[len(path)+1:]
	}
	if _, after, ok := cutNumber(rest); ok && hasAnyPrefix(after, ":", "-") {
		return after[1:]
	}
	return rest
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
		r.Message = append(p.joined[:0], r.Message...)
		first := 0
		if r.LineMap == nil {
			p.joinedMap = p.joinedMap[:0]
		} else {
			first, p.joinedMap = r.LineMap[0], p.joinedMap[:0]
		}
		for range 1 + countNewlines(r.Message) {
			p.joinedMap = append(p.joinedMap, first)
		}
	}
	p.joined = append(append(r.Message, '\n'), text...)
	p.joinedMap = append(p.joinedMap, at.at-r.Line)
	r.Message, r.LineMap = p.joined, p.joinedMap
}

// begin opens a record with l.
func (p *Parser) begin(l *line, at *place) {
	o, r, w := &p.open, &p.rec, &l.wrapper
	o.active, o.start, o.end, o.takes = true, at.start, at.end, takesNothing
	o.stamp, o.pid, o.shape, o.dated = l.stamp, l.pid, l.format, l.stamp.year != 0 || w.stamp.year != 0
	o.joined, o.debugEnd, o.unescaped = false, false, false
	if w.present || o.wrapper.present {
		o.wrapper, o.indent = *w, len(l.text)-len(l.body)
	}

	// Every field is set, as the last receiver may have changed any. That costs less than clearing the Record first.
	r.Origin, r.Line, r.Lines = p.origin, at.first, at.last-at.first+1
	r.Level, r.Format, r.PID, r.Host = l.level, l.format, l.pid, p.origin.Host
	r.Logger, r.Instance, r.Message, r.Fields, r.LineMap = l.logger, l.instance, l.message, r.Fields[:0], nil
	r.RequestID, r.GlobalRequestID, r.User, r.Project = nil, nil, nil, nil
	if at.at != at.first {
		p.joinedMap = append(p.joinedMap[:0], at.at-at.first)
		r.LineMap = p.joinedMap
	}
	if l.format == Oslo {
		p.beginOslo(l)
	} else {
		p.beginOther(l)
	}
	if !w.present {
		r.Time = p.clock.time(&l.stamp)
	} else {
		p.applyWrapper(l)
	}
	r.Service = p.service(l)
	if o.takes != takesNothing && (r.Service == agentService || r.Service == cloudInitService) {
		p.limitToOwnLines(l)
	}
}

func (p *Parser) beginOther(l *line) {
	o, r := &p.open, &p.rec
	p.values = p.values[:0]
	switch l.format {
	case Klog:
		p.beginKlog(l)
	case KlogJSON:
		p.beginKlogJSON(l)
	case OsloJSON:
		p.beginOsloJSON(l)
	case HTTP:
		p.beginAccess(l)
	case GoPanic:
		o.takes = takesGoroutines
	case CloudInit:
		if o.takes = takesTraceback; l.level == Debug {
			o.takes = takesAnything
		}
	case Text:
		if o.takes = takesIndented; hasPrefix(l.message, "=") {
			o.takes = takesAnything
		}
	case "":
		if r.Format = p.bareFormat(l); startsGoroutine(l.message) && p.only == "" {
			r.Format, o.takes = GoPanic, takesGoroutines
		}
	}
	if l.format != Klog && startsTraceback(r.Message) {
		o.takes = takesFrames
	}
}

func (p *Parser) applyWrapper(l *line) {
	r, w := &p.rec, &l.wrapper
	if l.format == Agent && l.stamp.valid() {
		r.Time = p.clock.time(&l.stamp) // the wrapper has the time at which a finished script's log was dumped
	} else {
		r.Time = p.clock.within(&l.stamp, &w.stamp)
	}
	if len(w.host) > 0 {
		r.Host = p.names.intern(w.host)
	}
	if r.PID == 0 {
		r.PID = w.pid
	}
	if r.Level == NoLevel {
		r.Level = w.level
	}
}

// limitToOwnLines stops a record from taking what follows it, in a log where many programs write to one stream.
func (p *Parser) limitToOwnLines(l *line) {
	o := &p.open
	if o.takes == takesKlogRest || (l.format == Oslo && l.wrapper.present) {
		o.takes = takesNothing
	}
}
