package parser

// begin opens a record with l.
func (p *Parser) begin(l *line, at *place) {
	o, r, w := &p.open, &p.rec, &l.wrapper
	o.active, o.start, o.end, o.takes = true, at.start, at.end, takesNothing
	o.stamp, o.pid, o.shape, o.dated = l.stamp, l.pid, l.format, l.stamp.year != 0 || w.stamp.year != 0
	o.joined, o.debugEnd, o.unescaped, o.single = false, false, false, at.first == at.last
	if w.present || o.wrapper.present {
		o.wrapper = *w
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
	if o.said = 0; !w.present {
		r.Time, o.said = p.clock.time(&l.stamp), at.end-len(l.message)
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
		} else if hasPrefix(l.message, "http: panic serving ") {
			o.takes = takesGoroutines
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
	if o.takes == takesKlogRest {
		o.takes = takesNothing
	} else if l.format == Oslo {
		o.takes = takesTraceback
	}
}
