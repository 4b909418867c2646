package parser

import (
	"bytes"
	"time"
)

// exportTime is the field that every entry of journalctl's json and export output has.
const exportTime = "__REALTIME_TIMESTAMP"

// journalEntry holds the fields of a journal entry that its short form shows, and its priority.
type journalEntry struct {
	when, host, identifier, command, unit, container, pid, priority []byte
	// partial is set if the message goes on in the container's next entry.
	partial bool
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
	case "CONTAINER_PARTIAL_MESSAGE":
		e.partial = string(value) == "true"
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
	for m := range members(object) {
		if string(m.key) == "MESSAGE" {
			message = m
		} else if m.quoted() {
			e.set(m.key, m.text())
		}
	}
	if e.when == nil || message.key == nil {
		return append(dst, object...)
	}
	dst = d.appendHeader(dst, &e)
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
