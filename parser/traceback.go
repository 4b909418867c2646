package parser

import "bytes"

func startsTraceback(b []byte) bool {
	return hasPrefix(skipSpaces(b), "Traceback (most recent call last):")
}

// isFrame reports whether b can be a line between a Python traceback's first and its exception.
func isFrame(b []byte) bool { return hasAnyPrefix(b, " ", "\t", `File "`) }

// isException reports whether b can be a Python traceback's last line: "module.Class: text", or the class alone.
func isException(b []byte) bool {
	name, rest := cutName(b)
	class := name[bytes.LastIndexByte(name, '.')+1:]
	if len(class) == 0 || !isLetter(class[0]) || (len(rest) > 0 && rest[0] != ':') {
		return false
	}
	return isUpper(class[0]) || len(class) < len(name) || string(class) == "error" || string(class) == "timeout"
}

// readGoPanic recognises the first line of a Go program's crash.
func (l *line) readGoPanic(b []byte) bool {
	if !hasAnyPrefix(b, "panic: ", "fatal error: ") {
		return false
	}
	l.header = header{format: GoPanic, level: Critical, message: b}
	return true
}

func startsGoroutine(b []byte) bool { return hasPrefix(b, "goroutine ") && hasSuffix(b, "]:") }

// isGoroutineDump reports whether b can be one of the lines that follow a Go panic.
func isGoroutineDump(b []byte) bool {
	if len(b) == 0 || hasAnyPrefix(b, "\t", " ", "/", "goroutine ", "[signal ", "created by ", "runtime stack:",
		"exit status ", "...") {
		return true
	}
	function, _, called := cutByte(b, '(')
	return called && hasSuffix(b, ")") && bytes.IndexByte(function, ' ') < 0
}
