// Package reason finds the innermost error in a line that no signature knows, and says what kind of error it is.
package reason

import (
	"strconv"
	"strings"

	"github.com/loglens/loglens/internal/text/stringsutil"
)

// Reason is the innermost error of a line.
type Reason struct {
	// Start and End enclose it in the line.
	Start, End int
	// Specific is false where it says only that something failed, timed out or was cancelled.
	Specific bool
	// Category is what its wording, errno, exception class or HTTP status suggests, or "".
	Category string
}

// maxLine bounds the work on one line. Wrappers come first and are short.
const maxLine = 4096

// Find unwraps line: Heat's nested reasons, Python exception classes, Go's wrapped errors and JSON bodies.
func Find(line string) Reason {
	line = line[:min(len(line), maxLine)]
	u := unwrapper{line: line, lower: stringsutil.LowerASCII(line), end: len(line)}
	u.body()
	u.quotedReason()
	u.trimTrailers()
	u.wrappers()
	u.trimEdges()

	r := Reason{Start: u.start, End: u.end}
	text, status := u.lower[u.start:u.end], httpStatus(u.lower)
	if u.cut && strings.Count(text, " ") < 3 && u.class == "" || isIdentifier(text) {
		return r
	}
	if isVague(text) && (status == 0 || status == 404 && !u.hasBody) && !hasErrno(text) {
		return r
	}
	r.Category = categorise(words{text: u.line[u.start:u.end], lower: text}, u.class, status, u.lower)
	r.Specific = u.unwrapped || u.hasBody || status != 0 || r.Category != "" || hasErrno(text)
	if r.Specific && r.Category == "" {
		r.Category = categories().Topics.find(words{text: u.line, lower: u.lower})
	}
	return r
}

// unwrapper narrows line[start:end] step by step.
type unwrapper struct {
	line, lower string
	start, end  int
	// class is the innermost exception class.
	class string
	// unwrapped is set once something has introduced the rest as its reason.
	unwrapped, hasBody bool
	// cut is set where the reason that Heat quotes breaks off before its end.
	cut bool
}

// body narrows to the message inside a JSON or Python dictionary.
func (u *unwrapper) body() {
	brace := strings.IndexByte(u.lower, '{')
	if brace < 0 {
		return
	}
	for _, key := range wording().BodyKeys {
		for from := brace; ; {
			i := strings.Index(u.lower[from:], key)
			if i < 0 {
				break
			}
			from += i + len(key)
			if start, end := u.valueAt(from); end-start > 3 {
				u.start, u.end, u.hasBody = start, end, true
				return
			}
		}
	}
}

// valueAt returns the bounds of the quoted value whose key ends at offset.
func (u *unwrapper) valueAt(offset int) (start, end int) {
	rest := strings.TrimLeft(u.line[offset:], `\`)
	if rest == "" || rest[0] != '"' && rest[0] != '\'' {
		return 0, 0
	}
	rest, ok := strings.CutPrefix(strings.TrimLeft(rest[1:], " "), ":")
	if !ok {
		return 0, 0
	}
	rest = strings.TrimPrefix(strings.TrimLeft(rest, " "), "u")
	n := len(rest) - len(strings.TrimLeft(rest, `\`))
	if n >= len(rest) || rest[n] != '"' && rest[n] != '\'' {
		return 0, 0
	}
	quote := rest[:n+1]
	start = len(u.line) - len(rest) + len(quote)
	for end = start; end < len(u.line); end++ {
		if strings.HasPrefix(u.line[end:], quote) && u.line[end-1] != '\\' {
			break
		}
	}
	return start, end
}

// quotedReason narrows to what Heat's `due to "..."` or urllib3's "(Caused by ...)" encloses.
func (u *unwrapper) quotedReason() {
	for _, form := range [...]struct{ open, close string }{
		{`due to "`, `"`}, {`due to \"`, `\"`}, {"message: ", ", code:"}, {"(caused by ", ")"},
	} {
		text := u.lower[u.start:u.end]
		i := lastIndex(text, form.open)
		if i < 0 {
			continue
		}
		i += len(form.open)
		j := strings.LastIndex(text[i:], form.close)
		switch {
		case j >= 0:
			u.end = u.start + i + j
		case form.open == "message: ":
			continue
		default:
			u.cut = strings.HasPrefix(form.open, "due to")
		}
		u.start += i
		u.unwrapped = true
	}
}

// trimTrailers drops the IDs that clients append, and Go's second error from a failed clean-up.
func (u *unwrapper) trimTrailers() {
	// An RPC error repeats itself in a list of traceback lines.
	if _, rest, ok := strings.Cut(u.lower[u.start:u.end], "remote error: "); ok {
		if i := max(strings.Index(rest, "[u'traceback (most"), strings.Index(rest, "['traceback (most")); i > 0 {
			u.end -= len(rest) - i
		}
	}
	for _, trailer := range wording().Trailers {
		if i := strings.Index(u.lower[u.start:u.end], trailer); i > 0 {
			u.end = u.start + i
		}
	}
}

// wrappers moves past the last clause that only introduces another.
func (u *unwrapper) wrappers() {
	for from := u.start; from < u.end; {
		n := strings.Index(u.line[from:u.end], ": ")
		if n < 0 {
			if last := strings.TrimRight(u.line[from:u.end], ": "); IsClass(last) {
				u.class, u.unwrapped = last, u.unwrapped || !wording().WrapperClass.Match(last)
			}
			return
		}
		clause, next := strings.TrimSpace(u.line[from:from+n]), from+n+2
		rest := strings.TrimSpace(u.lower[next:u.end])
		if last := clause[strings.LastIndexByte(clause, ' ')+1:]; strings.Contains(last, ".") && IsClass(last) {
			// A class with its module begins an error, whatever has been run into it.
			clause = last
		}
		class := IsClass(clause)
		if class && !wording().WrapperClass.Match(clause) {
			u.class = clause
		}
		lower := u.lower[from : from+n]
		switch {
		case !class && !isWrapper(strings.TrimSpace(lower)):
		case strings.Contains(rest, " ") || isVague(rest):
			// One word is a value, as in "KeyError: 'x'", and means nothing without its clause.
			u.start = next
			u.unwrapped = u.unwrapped || class || !isLabel(u.lower[from:from+n]) || !Failing(rest) || states(rest)
		default:
			u.unwrapped = u.unwrapped || class || states(lower)
		}
		from = next
	}
}

func (u *unwrapper) trimEdges() {
	for u.start < u.end && strings.IndexByte(" \t", u.line[u.start]) >= 0 {
		u.start++
	}
	for u.end > u.start && strings.IndexByte(" \t\r,:|`", u.line[u.end-1]) >= 0 {
		u.end--
	}
}

// lastIndex is strings.LastIndex for a word that is seldom there. Only the forward search is vectorised.
func lastIndex(s, word string) int {
	if !strings.Contains(s, word) {
		return -1
	}
	return strings.LastIndex(s, word)
}

// httpStatus returns the last error status that a lower-case line names, or 0.
func httpStatus(lower string) int {
	for _, lead := range wording().BeforeStatus {
		i := lastIndex(lower, lead)
		if i < 0 {
			continue
		}
		s := lower[i+len(lead):]
		digits := s[:len(s)-len(strings.TrimLeft(s, "0123456789"))]
		if status, _ := strconv.Atoi(digits); len(digits) == 3 && status >= 400 && status < 600 {
			return status
		}
	}
	return 0
}

func hasErrno(lower string) bool { return strings.Contains(lower, "[errno ") }

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
