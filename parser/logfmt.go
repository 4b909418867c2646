package parser

import (
	"bytes"
	"slices"
)

func startsLogfmt(b []byte) bool { return hasAnyPrefix(b, "time=", "level=", "ts=") }

// readLogfmt recognises logrus's `time="..." level=info msg="..."`, with or without the time. finishKlog reads its
// pairs.
func (l *line) readLogfmt(b []byte) bool {
	if !startsLogfmt(b) {
		return false
	}
	l.header = header{format: Klog, message: b}
	for rest, n := b, 0; n < 3; n++ {
		key, after, ok := cutKey(rest)
		if !ok {
			break
		}
		m := member{value: firstWord(after)}
		if m.quoted() {
			m.value = after[:quotedEnd(after)]
		}
		switch rest = skipSpaces(after[len(m.value):]); string(key) {
		case "level":
			l.level = levelOf(m.text())
		case "time", "ts":
			if _, ok := l.stamp.cutISO(m.text()); !ok {
				l.stamp = stamp{}
			}
		}
	}
	return l.level != NoLevel
}

// readZapConsole recognises zap's "time<tab>LEVEL<tab>logger<tab>message<tab>{pairs}".
// It is read as JSON whose first members stand outside the braces.
func (p *Parser) readZapConsole(l *line, b []byte) bool {
	when, rest, _ := cutByte(head(b, 40), '\t')
	if rest == nil {
		return false
	}
	word, rest, ok := cutByte(b[len(when)+1:], '\t')
	l.header = header{format: KlogJSON, level: levelOf(word)}
	if hasPrefix(word, "LEVEL(-") {
		l.level = Info // a verbosity that was asked for, like klog's
	}
	if _, dated := l.stamp.cutISO(when); !dated {
		_, dated = l.stamp.cutEpoch(when)
		ok = ok && dated
	}
	if !ok || l.level == NoLevel {
		return false
	}
	p.members = p.members[:0]
	if i := bytes.Index(rest, []byte("\t{")); i >= 0 {
		p.members = slices.AppendSeq(p.members, members(rest[i+1:]))
		p.members = p.members[:min(len(p.members), maxFields)]
		rest = rest[:i]
	}
	if name, after, ok := cutByte(rest, '\t'); ok {
		l.logger, rest = name, after
	}
	l.message = rest
	return true
}
