package parser

import "bytes"

// peelApacheError reads "[Mon Jan 02 15:04:05.000000 2006] [module:level] [pid 1:tid 2] [client address] ".
func (w *wrapper) peelApacheError(b []byte) ([]byte, bool) {
	when, rest, _ := cutEnclosed(b, '[', ']')
	var s stamp
	if other, ok := s.cutCtime(when); !ok || len(other) > 0 {
		return b, false
	}
	w.setStamp(&s)
	w.format = HTTP
	for {
		inside, after, ok := cutEnclosed(skipSpace(rest), '[', ']')
		level := levelOf(inside[bytes.LastIndexByte(inside, ':')+1:])
		switch {
		case ok && hasPrefix(inside, "pid "):
			w.pid, _, _ = cutNumber(inside[len("pid "):])
			w.source += uint64(w.pid)
		case ok && hasAnyPrefix(inside, "client ", "remote "):
		case ok && level != NoLevel && w.level == NoLevel:
			w.level = level
		default:
			return skipSpace(rest), true
		}
		rest = after
	}
}

// request is what an access line says.
type request struct{ client, method, path, protocol, status []byte }

// readAccess recognises Apache's common and combined formats: `client - user [time] "GET /path HTTP/1.1" 200 ...`.
func (l *line) readAccess(b []byte) bool {
	i := bytes.Index(head(b, 256), []byte(" ["))
	if i < 0 {
		return false
	}
	// The client may be a list of forwarded addresses.
	if words := bytes.Count(b[:i], []byte{' '}) - bytes.Count(b[:i], []byte(", ")); words < 2 || words > 3 {
		return false
	}
	when, rest, _ := cutEnclosed(b[i+1:], '[', ']')
	l.header = header{format: HTTP}
	_, dated := l.stamp.cutCommonLog(when)
	if rest = skipSpace(rest); !dated || !hasPrefix(rest, `"`) {
		return false
	}
	end := quotedEnd(rest)
	asked := member{value: rest[:end]}
	q := &l.request
	q.client = bytes.TrimSuffix(firstWord(b), []byte{','})
	q.status = firstWord(skipSpace(rest[end:]))
	q.method, rest = cutWord(asked.text())
	q.path, q.protocol = cutWord(rest)
	return len(q.status) == 3
}

// readUWSGI recognises "[pid: 1|app: 0|req: 1/1] client () {...} [time] GET /path => generated ... (HTTP/1.1 200) ...".
func (l *line) readUWSGI(b []byte) bool {
	worker, rest, _ := cutEnclosed(b, '[', ']')
	worker, ok := skip(worker, "pid: ")
	if !ok {
		return false
	}
	l.header = header{format: HTTP}
	l.pid, _, _ = cutNumber(worker)
	q := &l.request
	q.client, rest = cutWord(skipSpace(rest))
	_, rest, _ = cutByte(rest, '[')
	if rest, ok = l.stamp.cutCtime(rest); !ok || !hasPrefix(rest, "] ") {
		return false
	}
	q.method, rest = cutWord(rest[2:])
	q.path, rest = cutWord(rest)
	_, rest, _ = cutByte(rest, '(')
	q.protocol, rest = cutWord(rest)
	q.status, _, ok = cutByte(rest, ')')
	return ok && len(q.status) == 3
}

func (p *Parser) beginAccess(l *line) {
	r, q := &p.rec, &l.request
	r.Fields = append(r.Fields, Field{p.key("method"), q.method}, Field{p.key("path"), q.path},
		Field{p.key("status"), q.status}, Field{p.key("client"), q.client})
	start := len(p.values)
	p.values = append(append(p.values, '"'), q.method...)
	for _, part := range [...][]byte{q.path, q.protocol} {
		if len(part) > 0 {
			p.values = append(append(p.values, ' '), part...)
		}
	}
	p.values = append(append(p.values, `" `...), q.status...)
	r.Message = p.valuesFrom(start)
}
