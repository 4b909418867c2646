package parser

import "bytes"

const instancePrefix = "[instance: "

// readOslo recognises "[time] [pid] LEVEL logger [context] message", and the traceback prefix, which has no context.
func (l *line) readOslo(b []byte) bool {
	l.pid = 0
	rest, dated := l.stamp.cutISO(b)
	if dated {
		rest = skipSpace(rest)
	} else if l.stamp, rest = (stamp{}), b; isDigit(b[0]) {
		rest = skipCutTime(b)
	}
	if pid, after, ok := cutNumber(rest); ok && len(after) > 0 && after[0] == ' ' {
		l.pid, rest = pid, after[1:]
	}
	level, n := osloLevel(rest)
	if n == 0 {
		return false
	}
	logger, rest := cutWord(skipSpaces(rest[n:]))
	if len(logger) == 0 || (!isLetter(logger[0]) && logger[0] != '_') {
		return false
	}
	l.format, l.level, l.logger, l.context, l.instance, l.kind = Oslo, level, logger, nil, nil, headed
	if context, after, ok := cutContext(rest); ok {
		l.context, rest = context, after
	} else {
		// With no context, only a full header or a dotted logger tells this from prose.
		name, other := cutName(logger)
		dotted := bytes.IndexByte(name[:max(len(name)-1, 0)], '.') > 0 && !hasSuffix(name, ".")
		if len(other) > 0 || (!dotted && (!dated || l.pid == 0)) || (!dated && level != Error) {
			return false
		}
		if level == Error {
			l.kind = traced
		}
	}
	if hasPrefix(rest, instancePrefix) {
		if inside, after, ok := cutEnclosed(rest, '[', ']'); ok {
			l.instance, rest = inside[len(instancePrefix)-1:], skipSpace(after)
		}
	}
	l.message = rest
	return true
}

// skipCutTime skips what is left of a time whose start is lost, as on the first line of a tailed log.
func skipCutTime(b []byte) []byte {
	i := 0
	for i < len(b) && i < 23 && (isDigit(b[i]) || b[i] == '-' || b[i] == ':' || b[i] == ' ') {
		i++
	}
	if len(b) > i+4 && b[i] == '.' && b[i+4] == ' ' {
		return b[i+5:]
	}
	return b
}

// osloLevel reads a level and the space after it, and returns their length. TRACE is the old word for a traceback.
func osloLevel(b []byte) (Level, int) {
	switch {
	case hasPrefix(b, "INFO "):
		return Info, 5
	case hasPrefix(b, "DEBUG "):
		return Debug, 6
	case hasPrefix(b, "ERROR "), hasPrefix(b, "TRACE "):
		return Error, 6
	case hasPrefix(b, "WARNING "):
		return Warning, 8
	case hasPrefix(b, "CRITICAL "):
		return Critical, 9
	case hasPrefix(b, "AUDIT "):
		return Info, 6
	case hasPrefix(b, "WARN "):
		return Warning, 5
	}
	return NoLevel, 0
}

// cutContext reads the bracket that holds request IDs. A traceback line may begin with another, such as "[SQL: ...]".
func cutContext(b []byte) (context, rest []byte, ok bool) {
	if len(b) < 3 || b[0] != '[' {
		return nil, b, false
	}
	b = b[1:]
	switch {
	case hasPrefix(b, "None "), hasPrefix(b, "req-"), hasPrefix(b, "-]"), hasPrefix(b, "- "), hasPrefix(b, "None]"):
	case len(b) > 36 && b[8] == '-' && b[36] == ' ' && isHex(b[:8]):
	default:
		return nil, b, false
	}
	for from := 0; ; {
		i := bytes.IndexByte(b[from:], ']')
		if i < 0 {
			if from == 0 {
				return b, nil, true // the line was clipped
			}
			return b[:from-1], b[from:], true
		}
		end := from + i
		if from = end + 1; from == len(b) || b[from] == ' ' {
			return b[:end], skipSpace(b[from:]), true
		}
	}
}

func (p *Parser) beginOslo(l *line) {
	p.open.takes, p.open.debugEnd, p.open.context = takesAnything, l.level == Debug, l.context
}

func (p *Parser) finishOslo() {
	p.dropDebugSuffix()
	if o := &p.open; len(o.context) > 1 {
		p.rec.readContext(o.context, o.pid == 0)
	}
}

// skipUndatedPrefix removes devstack's traceback prefix for a logger with no dot, which readOslo takes for prose.
func skipUndatedPrefix(b, logger []byte) []byte {
	if rest, ok := skip(b, "ERROR "); ok {
		if name, after := cutWord(rest); bytes.Equal(name, logger) {
			return after
		}
	}
	return b
}

// dropDebugSuffix removes "function path:line", in oslo's form or devstack's, from the end of a DEBUG message.
func (p *Parser) dropDebugSuffix() {
	if !p.open.debugEnd {
		return
	}
	p.open.debugEnd = false
	b := bytes.TrimSuffix(bytes.TrimRight(p.rec.Message, " "), []byte("}}"))
	i := len(b)
	for i > 0 && isDigit(b[i-1]) {
		i--
	}
	if i == len(b) || !hasAnySuffix(b[:i], ".py:", ".pyc:") {
		return
	}
	path := bytes.LastIndexByte(b[:i], ' ')
	if path < 0 {
		return
	}
	function := bytes.LastIndexByte(b[:path], ' ')
	if p.open.joined && countNewlines(b[function+1:]) > 0 {
		return
	}
	b = b[:max(function, 0)]
	if hasSuffix(b, ")") {
		tail := b[max(len(b)-24, 0):]
		for _, opener := range [...]string{"{{(pid=", "from (pid="} {
			if j := bytes.LastIndex(tail, []byte(opener)); j >= 0 {
				b = bytes.TrimSuffix(b[:len(b)-len(tail)+j], []byte{' '})
				break
			}
		}
	}
	p.rec.Message = b
}
