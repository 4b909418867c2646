package parser

import "bytes"

// cutKlog reads "I0102 15:04:05.000000".
func (s *stamp) cutKlog(b []byte) ([]byte, bool) {
	if len(b) < 14 || b[5] != ' ' || klogLevel(b[0]) == NoLevel || !s.setDate(0, twoDigits(b, 1), twoDigits(b, 3)) {
		return b, false
	}
	if b[7] == ':' {
		return s.cutShortClock(b[6:])
	}
	return s.cutClock(b[6:])
}

func klogLevel(c byte) Level {
	switch c {
	case 'I':
		return Info
	case 'W':
		return Warning
	case 'E':
		return Error
	case 'F':
		return Critical
	}
	return NoLevel
}

// readKlog recognises "I0102 15:04:05.000000 pid file.go:12] message". The caller goes in the header's context.
func (l *line) readKlog(b []byte) bool {
	var s stamp
	rest, ok := s.cutKlog(b)
	if !ok {
		return false
	}
	pid, rest, _ := cutNumber(skipSpaces(rest))
	l.header = header{format: Klog, stamp: s, level: klogLevel(b[0]), pid: pid}
	l.context, l.message = cutCaller(skipSpaces(rest))
	return true
}

// cutCaller splits b after a leading "file.go:12] ".
func cutCaller(b []byte) (caller, rest []byte) {
	word, rest := cutWord(b)
	if n := len(word); n > 3 && word[n-1] == ']' && isDigit(word[n-2]) && bytes.IndexByte(word, ':') > 0 {
		return word[:n-1], rest
	}
	return nil, b
}

// readTrimmedKlog recognises a klog line that has lost all of its header, or all before the caller.
func (l *line) readTrimmedKlog(b []byte) bool {
	caller, rest := cutCaller(b)
	if !contains(caller, ".go:") {
		if caller, rest = nil, b; bytes.IndexByte(head(b, 512), '"') < 0 {
			return false
		}
		if _, pairs, ok := cutKlogrName(b); ok {
			if !contains(pairs, `"msg"=`) {
				return false
			}
		} else if b[0] != '"' || !startsPair(b[quotedEnd(b):]) {
			return false
		}
	}
	l.header = header{format: Klog, context: caller, message: rest}
	return true
}

// readLevelled recognises `ERROR Reconciler error err="..." key="..."`, as log viewers print a structured record.
func (l *line) readLevelled(b []byte) bool {
	level, n := osloLevel(b)
	if n == 0 {
		return false
	}
	l.header = header{format: Klog, level: level, message: skipSpaces(b[n:])}
	_, _, ok := cutUnquotedMessage(l.message)
	return ok
}

// cutUnquotedMessage splits b before the pairs of a controller's error.
func cutUnquotedMessage(b []byte) (message, pairs []byte, ok bool) {
	i := bytes.IndexByte(head(b, 256), '"')
	if i < 0 || startsLogfmt(b) {
		return nil, b, false
	}
	for _, key := range [...]string{" err=", " controller="} {
		if hasSuffix(b[:i], key) {
			return b[:i-len(key)], b[i-len(key):], true
		}
	}
	return nil, b, false
}

// cutKlogrName recognises old klogr's `name "key"=value`, in which the name may be empty.
func cutKlogrName(b []byte) (name, pairs []byte, ok bool) {
	if pairs = b; !hasPrefix(b, `"`) {
		name, pairs = cutWord(b)
		pairs = skipSpaces(pairs)
	}
	ok = hasPrefix(pairs, `"`) && hasAnyPrefix(pairs, `"msg"=`, `"level"=`, `"error"=`, `"caller"=`, `"ts"=`)
	return bytes.TrimSuffix(name, []byte{':'}), pairs, ok
}

func (p *Parser) beginKlog(l *line) {
	r := &p.rec
	if l.context != nil {
		r.Fields = append(r.Fields, Field{p.key("caller"), l.context})
	}
	if p.open.takes = takesKlogRest; hasSuffix(l.message, "=<") {
		p.open.takes = takesKlogBlock
	}
	if l.level == Critical && p.open.takes == takesKlogRest && hasPrefix(l.message, `"`) {
		p.open.takes = takesGoroutines
	}
}

// klogTakes reports whether a bare line continues the open klog record.
func (p *Parser) klogTakes(body []byte) bool {
	o, message := &p.open, p.rec.Message
	if o.takes == takesKlogBlock {
		if closesBlock(body) && !hasSuffix(body, "=<") {
			o.takes = takesNothing
		}
		return true
	}
	if !o.joined && (startsLogfmt(message) || isKlogStructured(message)) {
		if (bytes.Count(message, []byte{'"'})-bytes.Count(message, []byte(`\"`)))%2 == 0 {
			return false
		}
	}
	// A shell's trace and kubeadm's "[phase]" lines come from beside the logger, not through it.
	phase, _, bracketed := cutEnclosed(body, '[', ']')
	if name, other := cutName(phase); bracketed && len(name) > 2 && len(other) == 0 && isLetter(name[0]) {
		return false
	}
	if p.rec.Level < Error && hasAnyPrefix(body, "error: ", "Error: ") {
		return false // the program's last words
	}
	return !hasAnyPrefix(body, "+ ", "++ ", "error execution phase ") && !startsTraceback(body)
}

func closesBlock(text []byte) bool {
	text = skipSpaces(text)
	return hasPrefix(text, "> ") || string(text) == ">"
}

func isKlogStructured(message []byte) bool {
	_, _, klogr := cutKlogrName(message)
	return klogr || hasPrefix(message, `"`)
}

// finishKlog takes apart the open record's message, if it has pairs.
func (p *Parser) finishKlog() {
	r := &p.rec
	s := pairScanner{parser: p, text: r.Message, rest: r.Message}
	var said statement
	if name, pairs, ok := cutKlogrName(s.text); ok {
		s.rest = pairs
		p.readKlogrName(name)
	} else if hasPrefix(s.text, `"`) {
		end := quotedEnd(s.text)
		if rest := s.text[end:]; len(skipSpaces(rest)) > 0 && !startsPair(rest) {
			return // free text that begins with a quotation
		}
		m := member{value: s.text[:end]}
		said.message.text, s.rest = p.cutLoggerPrefix(p.unescape(m.text())), s.text[end:]
	} else if message, pairs, ok := cutUnquotedMessage(s.text); ok && r.Field("caller") == nil {
		said.message.text, s.rest = message, pairs
	} else if s.logfmt = startsLogfmt(s.text); !s.logfmt {
		return
	}
	s.addPlainPairs(&said)
	for key, v, ok := s.next(); ok; key, v, ok = s.next() {
		if (s.logfmt || s.quotedKey) && (string(key) == "level" || string(key) == "time" || string(key) == "ts") {
			continue
		}
		p.addPair(&said, key, v, s.logfmt || s.quotedKey)
	}
	said.liftEvent(r)
	if r.Level == NoLevel && len(said.err.text) > 0 {
		r.Level = Error
	}
	said.leftover = value{text: bytes.TrimSpace(s.rest), line: s.lineAt(s.rest), spread: true}
	p.say(&said)
}

// readKlogrName takes the logger's name, and the pairs that CAPO 0.2 puts in it: "controllers/X/namespace=a/machine=b".
func (p *Parser) readKlogrName(name []byte) {
	r := &p.rec
	r.Logger = name
	for rest, named := name, true; len(rest) > 0 && len(r.Fields) < maxFields; {
		offset := len(name) - len(rest)
		var part []byte
		part, rest, _ = cutByte(rest, '/')
		if key, value, ok := cutByte(part, '='); ok {
			if r.Fields = append(r.Fields, Field{key, value}); named {
				r.Logger, named = name[:max(offset-1, 0)], false
			}
		}
	}
}

// cutLoggerPrefix takes the logger's name from a message of klog before 2.110, which writes "name: message".
// Many messages begin with an object's name in the same way, so only controller-runtime's names count.
func (p *Parser) cutLoggerPrefix(message []byte) []byte {
	if !hasAnyPrefix(message, "controller-runtime", "controller/", "controllers/", "setup:", "events:") {
		return message
	}
	if word, rest := cutWord(message); hasSuffix(word, ":") {
		p.rec.Logger = word[:len(word)-1]
		return rest
	}
	return message
}
