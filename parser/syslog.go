package parser

import (
	"bytes"
	"unicode"
)

// maxTag is the length of the longest host name or tag that a syslog header may have.
const maxTag = 255

var priorityLevels = [...]Level{Critical, Critical, Critical, Error, Warning, Info, Info, Debug}

// peelPriority reads a header that begins with "<134>": RFC 5424's, or RFC 3164's as it is sent.
func (w *wrapper) peelPriority(b []byte) ([]byte, bool) {
	priority, rest, ok := cutNumber(b[1:])
	if !ok || priority > 191 || !hasPrefix(rest, ">") {
		return b, false
	}
	rest = rest[1:]
	var s stamp
	if fields, versioned := skip(rest, "1 "); versioned {
		rest, ok = w.peelRFC5424(fields)
	} else if after, dated := s.cutISO(rest); dated {
		rest, ok = w.peelSender(skipSpace(after), &s)
	} else {
		rest, ok = w.peelSyslog(rest)
	}
	if !ok {
		return b, false
	}
	w.level = priorityLevels[priority%8]
	return rest, true
}

func (w *wrapper) peelRFC5424(b []byte) ([]byte, bool) {
	var s stamp
	when, rest := cutWord(b)
	if _, ok := s.cutISO(when); !ok {
		if s = (stamp{}); string(when) != "-" {
			return b, false
		}
	}
	host, rest := cutWord(rest)
	tag, rest := cutWord(rest)
	process, rest := cutWord(rest)
	_, rest = cutWord(rest) // the message's type
	if hasPrefix(rest, "-") {
		rest = rest[1:]
	} else {
		for hasPrefix(rest, "[") {
			rest = rest[balancedEnd(rest):]
		}
	}
	pid, _, _ := cutNumber(process)
	w.setSender(&s, host, tag, pid)
	rest, _ = skip(skipSpace(rest), byteOrderMark)
	return rest, true
}

// peelSyslog reads the header of RFC 3164, and those of journalctl's short, short-precise, short-full and short-unix.
func (w *wrapper) peelSyslog(b []byte) ([]byte, bool) {
	var s stamp
	rest, ok := s.cutSyslog(b)
	if ok {
		if after, tagged := w.peelSender(skipSpace(rest), &s); tagged {
			return after, true
		}
		// A message may have no tag, as in "last message repeated".
		host, after := cutName(skipSpace(rest))
		if len(host) == 0 || isDigit(host[0]) || !hasPrefix(after, " ") {
			return b, false
		}
		w.setSender(&s, host, nil, 0)
		return after[1:], true
	}
	if dated, full := skipWeekday(b); full {
		rest, ok = s.cutISO(dated)
		rest = s.cutZoneName(rest)
	} else if len(b) > 18 && b[10] == '.' && b[17] == ' ' {
		rest, ok = s.cutEpoch(b)
	}
	if !ok {
		return b, false
	}
	return w.peelSender(skipSpace(rest), &s)
}

func isTagByte(c byte) bool { return isNameByte(c) || c == '@' || c == '/' || c == '(' || c == ')' }

// cutSender reads "host tag[pid]: ", in which the host and the PID are optional.
func cutSender(b []byte) (host, tag []byte, pid int, rest []byte, ok bool) {
	host, _ = cutName(head(b, maxTag+1))
	if rest = b[len(host):]; len(host) > 0 && hasPrefix(rest, " ") {
		rest = rest[1:]
	} else {
		host, rest = nil, b
	}
	i := 0
	for i < len(rest) && i <= maxTag && isTagByte(rest[i]) {
		i++
	}
	tag, rest = rest[:i], rest[i:]
	if inside, after, enclosed := cutEnclosed(rest, '[', ']'); enclosed {
		if pid, inside, _ = cutNumber(inside); len(inside) > 0 {
			return nil, nil, 0, b, false
		}
		rest = after
	}
	if len(tag) == 0 || (!hasPrefix(rest, ": ") && string(rest) != ":") {
		return nil, nil, 0, b, false
	}
	return host, tag, pid, skipSpace(rest[1:]), true
}

func (w *wrapper) peelSender(b []byte, s *stamp) ([]byte, bool) {
	host, tag, pid, rest, ok := cutSender(b)
	if ok {
		w.setSender(s, host, tag, pid)
	}
	return rest, ok
}

// peelUndated reads a header whose time was trimmed away. Much text looks like one, so it needs a second sign.
func (w *wrapper) peelUndated(b []byte) ([]byte, bool) {
	host, tag, pid, rest, ok := cutSender(b)
	if !ok || pid == 0 || (!isNodeTag(tag) && !startsWithTime(rest)) {
		return b, false
	}
	w.setSender(&stamp{}, host, tag, pid)
	return rest, true
}

// peelTranslated reads journalctl's short header in another language. It gives no time, since its month is unknown.
func (w *wrapper) peelTranslated(b []byte) ([]byte, bool) {
	month, _ := cutWord(head(b, 16))
	_, rest, dated := cutNumber(skipSpace(b[len(month):]))
	inNoWord := func(c rune) bool { return c != '.' && !unicode.In(c, unicode.L, unicode.M, unicode.Nd) }
	if !dated || len(month) < 3 || isDigit(month[len(month)-1]) || bytes.ContainsFunc(month, inNoWord) {
		return b, false
	}
	if rest, dated = new(stamp).cutClock(skipSpace(rest)); !dated {
		return b, false
	}
	return w.peelSender(skipSpace(rest), &stamp{})
}

func (w *wrapper) setSender(s *stamp, host, tag []byte, pid int) {
	w.setStamp(s)
	w.mix(host)
	w.mix(tag)
	w.source += uint64(pid)
	w.format, w.pid = Journal, pid
	if len(host) > 0 && string(host) != "-" {
		w.host = host
	}
	if string(tag) != "-" {
		w.tag = tag
	}
}

// unescapeSyslog undoes, in place, rsyslog's escapes for tab, newline and carriage return.
func unescapeSyslog(b []byte) []byte {
	out := b[:0]
	for {
		i := bytes.Index(b, []byte("#01"))
		if i < 0 || i+3 == len(b) {
			return append(out, b...)
		}
		if c := b[i+3]; c == '1' || c == '2' || c == '5' {
			out, b = append(append(out, b[:i]...), 8+c-'0'), b[i+4:]
		} else {
			out, b = append(out, b[:i+3]...), b[i+3:]
		}
	}
}
