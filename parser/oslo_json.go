package parser

import "bytes"

// beginOsloJSON fills the record from the members that oslo.log's JSON or Fluent formatter wrote.
func (p *Parser) beginOsloJSON(l *line) {
	r := &p.rec
	var traceback, summary member
	for i := range p.members {
		switch m := &p.members[i]; string(m.key) {
		case "message":
			r.Message = p.memberText(m)
		case "name":
			r.Logger = p.memberText(m)
		case "levelname", "level":
			r.Level = levelOf(m.text())
		case "created":
			p.readTime(&l.stamp, m.text())
		case "asctime", "time":
			if !l.stamp.valid() {
				p.readTime(&l.stamp, m.text())
			}
		case "process":
			r.PID, _, _ = cutNumber(m.text())
		case "hostname":
			if host := p.memberText(m); len(host) > 0 && r.Host == "" {
				r.Host = p.names.intern(host)
			}
		case "traceback":
			traceback = *m
		case "error_summary":
			summary = *m
		case "context", "extra":
			p.readJSONContext(m.value)
		}
	}
	p.appendTraceback(&summary, &traceback)
	p.pinLines()
}

// readJSONContext takes what the record still lacks from oslo's request context.
// The user and project are the ones that the text format would print, where the context has those.
func (p *Parser) readJSONContext(object []byte) {
	r := &p.rec
	var userRank, projectRank int
	ranked := func(dst *[]byte, best *int, rank int, m *member) {
		if value := unlessEmpty(p.memberText(m)); value != nil && rank > *best && (*dst == nil || *best > 0) {
			*dst, *best = value, rank
		}
	}
	for m := range members(object) {
		switch string(m.key) {
		case "request_id":
			ranked(&r.RequestID, new(int), 1, &m)
		case "global_request_id":
			ranked(&r.GlobalRequestID, new(int), 1, &m)
		case "instance_uuid", "resource_uuid":
			ranked(&r.Instance, new(int), 1, &m)
		case "instance":
			if m.quoted() {
				m.value = bytes.TrimRight(bytes.TrimPrefix(m.text(), []byte(instancePrefix)), "] ")
				ranked(&r.Instance, new(int), 1, &m)
			}
		case "user":
			ranked(&r.User, &userRank, 3, &m)
		case "user_name", "username":
			ranked(&r.User, &userRank, 2, &m)
		case "user_id":
			ranked(&r.User, &userRank, 1, &m)
		case "project", "project_id", "tenant_id":
			ranked(&r.Project, &projectRank, 2, &m)
		case "tenant", "project_name":
			ranked(&r.Project, &projectRank, 1, &m)
		}
	}
}

// appendTraceback adds to the message what the text format would: the error's summary, and the traceback,
// which is a string or a list of lines.
func (p *Parser) appendTraceback(summary, traceback *member) {
	r := &p.rec
	summarised := summary.quoted() && len(summary.text()) > 0
	if !summarised && !traceback.quoted() && !hasPrefix(traceback.value, "[") {
		return
	}
	start := len(p.values)
	p.values = append(p.values, r.Message...)
	if summarised && !hasSuffix(r.Message, string(summary.text())) {
		p.values = appendUnescaped(append(p.values, ": "...), summary.text())
	}
	for rest := traceback.value; ; {
		i := bytes.IndexByte(rest, '"')
		if i < 0 {
			break
		}
		end := i + quotedEnd(rest[i:])
		item := member{value: rest[i:end]}
		p.values = appendUnescaped(append(p.values, '\n'), item.text())
		if rest = rest[end:]; hasSuffix(p.values[start:], "\n") && len(item.text()) > 0 {
			p.values = p.values[:len(p.values)-1]
		}
	}
	r.Message, p.open.unescaped = bytes.TrimRight(p.valuesFrom(start), "\n"), true
}
