package parser

import (
	"bytes"
	"encoding/binary"
	"time"
)

// exportTime is the field that every entry of journalctl's json and export output has.
const exportTime = "__REALTIME_TIMESTAMP"

// journalEntry holds the fields of a journal entry that its short form shows, and its priority.
type journalEntry struct {
	when, host, identifier, command, unit, container, pid, priority []byte
}

func (e *journalEntry) set(key, value []byte) {
	switch string(key) {
	case exportTime:
		e.when = value
	case "_HOSTNAME":
		e.host = value
	case "SYSLOG_IDENTIFIER":
		e.identifier = value
	case "_COMM":
		e.command = value
	case "_SYSTEMD_UNIT":
		e.unit = value
	case "CONTAINER_NAME":
		e.container = value
	case "_PID":
		e.pid = value
	case "PRIORITY":
		e.priority = value
	}
}

// appendPrefix appends the entry's header as a syslog line would have it.
func (e *journalEntry) appendPrefix(dst []byte) []byte {
	if len(e.priority) == 1 && isDigit(e.priority[0]) {
		dst = append(dst, '<', e.priority[0], '>')
	}
	var s stamp
	if _, ok := s.cutEpoch(e.when); ok {
		t := time.Date(int(s.year), time.Month(s.month), int(s.day), 0, 0, int(s.second), int(s.nanos), time.UTC)
		dst = append(t.AppendFormat(dst, "2006-01-02T15:04:05.000000-07:00"), ' ')
	}
	dst = append(appendFirstName(dst, e.host), ' ')
	if hasPrefix(e.unit, agentService) {
		dst = append(dst, agentService...)
	} else {
		dst = appendFirstName(dst, e.container, e.identifier, e.command, e.unit)
	}
	if _, rest, ok := cutNumber(e.pid); ok && len(rest) == 0 {
		dst = append(append(append(dst, '['), e.pid...), ']')
	}
	return append(dst, ": "...)
}

// appendFirstName appends the first name that is not empty, made safe for a header, or else a dash.
func appendFirstName(dst []byte, names ...[]byte) []byte {
	for _, name := range names {
		if len(name) == 0 {
			continue
		}
		for _, c := range head(name, maxTag) {
			if !isNameByte(c) && c != '@' && c != '/' {
				c = '_'
			}
			dst = append(dst, c)
		}
		return dst
	}
	return append(dst, '-')
}

// appendJournalJSON appends a line of journalctl -o json as a syslog line.
func (d *decoder) appendJournalJSON(dst, object []byte) []byte {
	var e journalEntry
	var message member
	for m, rest, ok := firstMember(object); ok; m, rest, ok = nextMember(rest) {
		if string(m.key) == "MESSAGE" {
			message = m
		} else if m.quoted() {
			e.set(m.key, m.text())
		}
	}
	if e.when == nil || message.key == nil {
		return append(dst, object...)
	}
	dst = e.appendPrefix(dst)
	if message.quoted() {
		return bytes.TrimRight(appendUnescaped(dst, message.text()), "\n")
	}
	// A message with control characters is an array of bytes.
	d.scratch = d.scratch[:0]
	for rest := message.value; len(rest) > 0; rest = rest[1:] {
		if n, after, ok := cutNumber(rest); ok && len(after) > 0 {
			d.scratch, rest = append(d.scratch, byte(n)), after
		}
	}
	return bytes.TrimRight(appendValid(dst, dropNULs(d.scratch)), "\n")
}

func startsExport(b []byte) bool {
	return hasPrefix(b, "__") && hasAnyPrefix(b, "__CURSOR=", exportTime+"=")
}

// appendExport appends the first entry of journalctl -o export as a syslog line, and returns what follows it.
// Binary fields have been through appendExportAsText.
func (d *decoder) appendExport(chunk []byte, u *unit) []byte {
	var e journalEntry
	d.scratch = d.scratch[:0]
	inMessage, pieces := false, 0
	for u.lines = 0; len(chunk) > 0; u.lines++ {
		text, rest := cutLine(chunk)
		key, value, paired := cutByte(text, '=')
		if u.lines > 0 && (hasPrefix(text, "__CURSOR=") || (len(text) > 0 && text[0] != ' ' && !isExportKey(key))) {
			break
		}
		chunk = rest
		switch {
		case len(text) == 0:
			u.lines++
			d.plain = append(e.appendPrefix(d.plain), bytes.TrimRight(d.scratch, "\n")...)
			return chunk
		case text[0] == ' ' && inMessage:
			if pieces++; pieces == 1 {
				u.at = u.lines
			}
			d.scratch = append(append(d.scratch, text[1:]...), '\n')
		case string(key) == "MESSAGE":
			inMessage, u.at = !paired, u.lines
			d.scratch = append(d.scratch, value...)
		case len(key) > 0:
			inMessage = false
			e.set(key, value)
		}
	}
	d.plain = append(e.appendPrefix(d.plain), bytes.TrimRight(d.scratch, "\n")...)
	return chunk
}

func isExportKey(key []byte) bool {
	for _, c := range key {
		if !isUpper(c) && !isDigit(c) && c != '_' {
			return false
		}
	}
	return true
}

// cutBinaryField splits b after a leading export field of the form name, newline, 64-bit length, data, newline.
func cutBinaryField(b []byte) (name, length, data, rest []byte, ok bool) {
	name, rest = cutLine(b)
	if len(name) == 0 || !isExportKey(name) || len(rest) < 9 {
		return nil, nil, nil, b, false
	}
	n := binary.LittleEndian.Uint64(rest)
	if n > uint64(len(rest)-9) || rest[8+n] != '\n' {
		return nil, nil, nil, b, false
	}
	return name, rest[:8], rest[8 : 8+n], rest[9+n:], true
}

// appendExportAsText appends export output with each binary field's length dropped and its lines indented by a space.
// A newline byte in the length becomes a line "=", so that the number of lines stays.
func appendExportAsText(dst, b []byte) []byte {
	for len(b) > 0 {
		name, length, data, rest, ok := cutBinaryField(b)
		if !ok {
			_, rest = cutLine(b)
			dst, b = append(dst, b[:len(b)-len(rest)]...), rest
			continue
		}
		dst, b = append(append(dst, name...), '\n'), rest
		for range countNewlines(length) {
			dst = append(dst, "=\n"...)
		}
		for text := range bytes.SplitSeq(data, []byte{'\n'}) {
			dst = append(append(append(dst, ' '), text...), '\n')
		}
	}
	return dst
}

// isCatalog reports whether text is one of the explanations that journalctl -x prints under an entry.
func isCatalog(text []byte) bool {
	return (hasAnyPrefix(text, "-- ", "░░") || string(text) == "--") && !isJournalNotice(text)
}

func isJournalNotice(text []byte) bool {
	return hasAnyPrefix(text, "-- Logs begin ", "-- Journal begins ", "-- Reboot ", "-- Boot ", "-- No entries ")
}

// readJournalNotice recognises journalctl's own remarks. The opening one takes the last time that it names.
func (l *line) readJournalNotice(b []byte) bool {
	if !isJournalNotice(b) {
		return false
	}
	l.header = header{format: Journal, message: b}
	if i := bytes.LastIndex(b, []byte(" at ")); i >= 0 {
		rest, _ := skipWeekday(b[i+len(" at "):])
		var s stamp
		if rest, ok := s.cutISO(rest); ok {
			s.cutZoneName(bytes.TrimRight(rest, ".- "))
			l.stamp = s
		}
	}
	return true
}
