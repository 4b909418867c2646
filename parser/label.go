package parser

import (
	"bytes"

	"github.com/cespare/xxhash/v2"
)

// A label is what a tool that merges many outputs puts before each line: the "host: " of pdsh, clush and
// parallel-ssh, the "container  | " of docker compose, or one and then the other.

// cutLabel splits off what has the shape of a label. If nothing has, rest is b.
func cutLabel(b []byte) (host, container, rest []byte) {
	name, after := cutName(head(b, maxTag))
	if rest = b; len(name) > 0 && (hasPrefix(after, ": ") || string(after) == ":") && mayBeHost(name) {
		host, rest = name, skipSpace(b[len(name)+1:])
		name, _ = cutName(head(rest, maxTag))
	}
	after = skipSpaces(rest[len(name):])
	if len(name) > 0 && hasPrefix(rest[len(name):], " ") && (hasPrefix(after, "| ") || string(after) == "|") {
		container, rest = name, skipSpace(after[1:])
	}
	return host, container, rest
}

// isLabelled reports whether a line has a label and a whole header.
func isLabelled(b []byte) bool {
	if hasPrefix(b, "\x1b") {
		b = dropColour(bytes.Clone(b)) // docker compose gives each container a colour
	}
	_, ok := new(wrapper).peelLabel(b)
	return ok
}

// mayBeHost tells a host's name from the words with which people and programs introduce a line that they quote.
func mayBeHost(name []byte) bool {
	if isDigit(name[len(name)-1]) {
		return !endsLikeLog(name) && len(bytes.TrimLeft(name, "0123456789")) > 0
	}
	switch string(name) {
	case "stdout", "stderr", "output", "message", "msg", "reason", "log", "logs":
		return false
	}
	return !isUpper(name[0]) && bytes.IndexByte(name, '_') < 0 && !endsLikeLog(name) && levelOf(name) == NoLevel
}

// peelLabel reads a label. Much text looks like one, so a whole header must follow, or the open record must have it.
func (w *wrapper) peelLabel(b []byte) ([]byte, bool) {
	host, container, rest := cutLabel(b)
	if len(rest) == len(b) {
		return b, false
	}
	label := xxhash.Sum64(host)*31 + xxhash.Sum64(container)
	whole := hasWholeHeader(rest, label)
	if !whole && label != w.labelAbove {
		return b, false
	}
	w.label, w.source, w.unsure = label, w.source*31+label, !whole
	w.host, w.program = host, container
	if name := bytes.TrimRight(container, "0123456789"); len(name) < len(container) && hasAnySuffix(name, "-", "_") {
		w.program = name[:len(name)-1] // without the replica's number
	}
	return rest, true
}

// hasWholeHeader reports whether what follows a label begins as only a log's line does. A time alone is not enough,
// since any key may have one for its value.
func hasWholeHeader(b []byte, label uint64) bool {
	if startsPlainly(b) {
		return true
	}
	w := wrapper{label: label}
	body := w.peel(b)
	if w.stamp.valid() && (w.format == Journal || len(body) > 0 && w.stamp.digits == 9) || isJSONWrapper(body) {
		return true
	}
	var p Parser
	l := &p.line
	if !p.readHeader(l, body) || l.format == Text && l.level == NoLevel {
		return false
	}
	return l.stamp.valid() || l.format == OsloJSON || l.format == KlogJSON || l.format == GoPanic
}
