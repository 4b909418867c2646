package extract

import (
	"path"
	"strings"

	"github.com/loglens/loglens/incident/internal/reason"
)

// statementStart moves the start of a line's telling part back to the first near clause that says what the error is
// about: an address, a path, a property or a quoted name.
func statementStart(line string, focus int) int {
	const reach = maxText / 2
	whole := focus
	for end := focus; strings.HasSuffix(line[:end], ": "); {
		start := clauseStart(line[:end-len(": ")])
		clause := line[start : end-len(": ")]
		if focus-start > reach || wording().Enclosing.Match(clause) {
			break
		}
		if end = start; isParticular(clause) {
			whole = start
		}
	}
	return whole
}

// clauseStart returns the offset after the last ": " of s, or 0.
func clauseStart(s string) int {
	for i := len(s) - 1; i > 0; i-- {
		if s[i] == ' ' && s[i-1] == ':' {
			return i + 1
		}
	}
	return 0
}

// isParticular reports whether a clause names something. An exception's class does not.
func isParticular(clause string) bool {
	return strings.ContainsAny(clause, `/"'[.0123456789`) && !reason.IsClass(clause)
}

// withoutBorders returns the cells of a table's row, and where in them the byte at focus now stands.
func withoutBorders(row string, focus int) (string, int) {
	cells := func(s string) string { return strings.Join(strings.Fields(strings.ReplaceAll(s, "|", " ")), " ") }
	before, after := cells(row[:focus]), cells(row[focus:])
	if before == "" || after == "" {
		return before + after, 0
	}
	return before + " " + after, len(before) + 1
}

// ownFrame returns " in function (file.go:12)" for the first frame in a panic's dump that is in the program's own
// code, or "".
func ownFrame(message string) string {
	_, dump, found := strings.Cut(message, "\ngoroutine ")
	if !found || !strings.Contains(FirstLine(message), "panic") {
		return ""
	}
	frames := strings.Split(Cut(dump, 8<<10), "\n")
	for i := 1; i+1 < len(frames); i++ {
		call := strings.TrimSpace(frames[i])
		place, _, _ := strings.Cut(strings.TrimSpace(frames[i+1]), " ")
		arguments := strings.LastIndexByte(call, '(')
		module, _, inModule := strings.Cut(call, "/")
		own := inModule && strings.Contains(module, ".") || strings.HasPrefix(call, "main.")
		if arguments > 0 && own && strings.Contains(place, ".go:") && !wording().Frameworks.Match(call) {
			return Cut(" in "+path.Base(call[:arguments])+" ("+path.Base(place)+")", maxText/2)
		}
	}
	return ""
}
