package parser

import (
	"github.com/cespare/xxhash/v2"
)

const (
	// maxWrappers bounds the prefixes peeled from one line.
	maxWrappers = 8
	// maxEntryGap is how many seconds may lie between two journal lines of one record.
	maxEntryGap = 2
)

// wrapper is what the prefixes of a line say. An inner prefix overrides an outer one.
type wrapper struct {
	host, tag []byte // syslog's, or a label's host
	program   []byte // the container or Pebble service
	path      []byte // grep's
	format    Format // of a body with no shape of its own
	source    uint64 // equal for lines from the same writer
	outer     uint64 // what source was before the journal's prefix
	width     int    // of the journal's prefix
	stamp     stamp
	pid       int
	level     Level
	stream    uint8
	present   bool // there is a prefix
	container bool // one is the CRI's
	partial   bool // the line goes on in the stream's next piece
	unsure    bool // the label is one only if the line continues the open record

	// label is a hash of the line's label, and labelAbove of the open record's. Either is 0 if there is none.
	label, labelAbove uint64
}

func (w *wrapper) mix(name []byte) { w.source = w.source*31 + xxhash.Sum64(name) }

// setStamp takes s unless an outer prefix has said more.
func (w *wrapper) setStamp(s *stamp) {
	if s.valid() && (s.year != 0 || w.stamp.year == 0) && (s.zoned || !w.stamp.zoned) {
		w.stamp = *s
	}
}

// apart reports whether two adjacent journal lines cannot be of one record, whatever their bodies.
func (w *wrapper) apart(next *wrapper) bool {
	if w.format != Journal || next.format != Journal {
		return false
	}
	return w.source != next.source || (next.stamp.second-w.stamp.second+secondsADay)%secondsADay > maxEntryGap
}

// lacksSender reports whether next is a later line of a journal entry: it has only the prefixes outside the journal's.
func (w *wrapper) lacksSender(next *wrapper) bool {
	return w.format == Journal && next.format == "" && next.source == w.outer
}

// peel reads every prefix of text, and returns the body.
func (w *wrapper) peel(text []byte) []byte {
	for range maxWrappers {
		source := w.source
		rest, ok := w.peelOne(text)
		if !ok {
			break
		}
		if w.format == Journal && w.width == 0 {
			w.outer, w.width = source, len(text)-len(rest)
		}
		text, w.present = rest, true
	}
	return text
}

// peelOuter is like peel, but stops after a CRI prefix: what follows may be any piece of a line.
func (w *wrapper) peelOuter(text []byte) []byte {
	for i := 0; i < maxWrappers && !w.container; i++ {
		rest, ok := w.peelOne(text)
		if !ok {
			break
		}
		text = rest
	}
	return text
}

// peelOne reads one prefix. If there is none it leaves w alone, and the text it returns means nothing.
func (w *wrapper) peelOne(b []byte) (rest []byte, ok bool) {
	if len(b) < 2 || startsPlainly(b) {
		return b, false
	}
	switch c := b[0]; {
	case c == '[':
		if rest, ok = w.peelPod(b); ok {
			return rest, true
		}
		if rest, ok = w.peelUptime(b); ok {
			return rest, true
		}
		return w.peelApacheError(b)
	case c == '<':
		return w.peelPriority(b)
	case c == byteOrderMark[0]:
		return skip(b, byteOrderMark)
	case !isNameByte(c) && c != '/' && c != '~':
		return w.peelTranslated(b)
	case isDigit(c):
		var s stamp
		if rest, ok = s.cutISO(b); ok {
			return w.peelTimed(b, rest, &s)
		}
	}
	if rest, ok = w.peelSyslog(b); ok {
		return rest, true
	}
	if rest, ok = w.peelUndated(b); ok {
		return rest, true
	}
	if rest, ok = w.peelTranslated(b); ok {
		return rest, true
	}
	// Only each other can stand outside a label and grep's prefix.
	if w.present && (w.format != "" || w.stamp.valid() || w.label == 0 && w.path == nil) {
		return b, false
	}
	if w.label == 0 {
		if rest, ok = w.peelLabel(b); ok {
			return rest, true
		}
	}
	if w.path != nil {
		return b, false
	}
	return w.peelGrep(b)
}

// peelTimed reads a prefix that begins with the ISO time s. That time ends where rest begins.
func (w *wrapper) peelTimed(b, rest []byte, s *stamp) ([]byte, bool) {
	if len(rest) > 0 && rest[0] != ' ' {
		return b, false
	}
	rest = skipSpace(rest)
	if b[10] != 'T' {
		// Apache's "%{cu}t %M", as Kolla and devstack configure it, unless it is a header of its own.
		var l line
		apache := s.digits == 6 && !s.zoned && !hasPrefix(rest, "+0")
		if !apache || l.readOslo(b) || (l.readDated(b) && l.level != NoLevel) {
			return b, false
		}
		w.setStamp(s)
		w.format = HTTP
		return rest, true
	}
	if after, ok := w.peelCRI(rest); ok {
		w.setStamp(s)
		return after, true
	}
	zulu := b[len(b)-len(rest)-1] == 'Z' || b[len(b)-len(rest)-2] == 'Z'
	if zulu && s.digits == 3 {
		if after, ok := w.peelPebble(rest); ok {
			w.setStamp(s)
			return after, true
		}
	}
	// kubectl --timestamps writes nanoseconds or a Z, and its body can look like a sender.
	host, tag, pid, after, ok := cutSender(rest)
	if ok && s.digits <= 6 && len(host) > 0 && (pid > 0 || !zulu || string(tag) == "kernel") {
		w.setSender(s, host, tag, pid)
		return after, true
	}
	if _, _, ok := cutDatedLevel(rest); ok && s.digits <= 6 && !isUpper(rest[0]) {
		return b, false // a database's own header
	}
	w.setStamp(s)
	return rest, true
}
