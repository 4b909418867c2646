package parser

import "bytes"

// readDated recognises any other line that begins with an ISO time, and its level if one follows.
// RabbitMQ, MariaDB, MySQL, Open vSwitch and Go's log package write such lines.
func (l *line) readDated(b []byte) bool {
	var s stamp
	rest, ok := s.cutISO(b)
	if !ok || (len(rest) > 0 && rest[0] != ' ' && rest[0] != '|' && rest[0] != ':') {
		return false
	}
	if len(rest) > 0 {
		rest = rest[1:]
	}
	if !s.zoned && hasAnyPrefix(rest, "+0", "+1", "-0", "-1") {
		rest = skipSpace(s.cutZone(rest))
	}
	l.header = header{format: Text, stamp: s, message: rest}
	if level, message, ok := cutDatedLevel(rest); ok {
		l.level, l.message = level, message
	}
	return true
}

// readDate recognises a line that is only what the date command prints.
func (l *line) readDate(b []byte) bool {
	var s stamp
	if _, named := skipWeekday(b); !named || len(b) > len("Mon Jan 22 15:04:05 +0530 2006") {
		return false
	}
	rest, ok := s.cutCtime(b)
	l.header = header{format: Text, stamp: s, logger: []byte("date"), message: b}
	return ok && len(rest) == 0
}

// cutDatedLevel reads "[error] <0.1.0> ", "12 [Warning] ", "INFO " or "00001|module|WARN|".
func cutDatedLevel(b []byte) (level Level, message []byte, ok bool) {
	thread := 0
	for thread < len(b) && isDigit(b[thread]) {
		thread++
	}
	if rest, piped := skip(b[thread:], "|"); piped {
		_, rest, _ = cutByte(rest, '|')
		word, rest, _ := cutByte(rest, '|')
		return levelOf(word), rest, levelOf(word) != NoLevel
	}
	word, rest, bracketed := cutEnclosed(skipSpace(b[thread:]), '[', ']')
	if !bracketed {
		if word, rest = cutWord(b); len(word) < 2 || !isUpper(word[1]) {
			return NoLevel, b, false
		}
	}
	rest = skipSpace(rest)
	if process, after, ok := cutEnclosed(rest, '<', '>'); ok && bytes.Count(process, []byte{'.'}) == 2 {
		rest = skipSpace(after)
	}
	switch string(word) { // RabbitMQ 3.9 cuts levels to four letters
	case "erro":
		level = Error
	case "noti":
		level = Info
	case "dbug":
		level = Debug
	default:
		level = levelOf(word)
	}
	return level, rest, level != NoLevel
}

// readErlangReport recognises old RabbitMQ's "=ERROR REPORT==== 2-Jan-2006::15:04:05 ===". Its text follows on later
// lines.
func (l *line) readErlangReport(b []byte) bool {
	word, rest := cutWord(b[1:])
	rest, ok := skip(rest, "REPORT==== ")
	day, rest, _ := cutNumber(rest)
	if !ok || len(rest) < 11 {
		return false
	}
	l.header = header{format: Text, level: levelOf(word), message: b}
	if l.level == NoLevel {
		l.level = Error // CRASH or SUPERVISOR
	}
	year, _, _ := cutNumber(rest[5:])
	_, ok = l.stamp.cutClock(rest[11:])
	return ok && l.stamp.setDate(year, monthOf(rest[1:]), day)
}
