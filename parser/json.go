package parser

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"
)

// The JSON here is read in place and leniently: a log repeats keys, and its lines can be cut short.

// member is one key and value of a JSON object. The key has no quotes; the value is as written.
type member struct{ key, value []byte }

func (m *member) quoted() bool { return hasPrefix(m.value, `"`) }

// text returns the value without its quotes, and with its escapes.
func (m *member) text() []byte {
	if !m.quoted() {
		return m.value
	}
	return bytes.TrimSuffix(m.value[1:], []byte{'"'})
}

// members yields the members of the object at the start of b, for as long as they can be read.
func members(b []byte) iter.Seq[member] {
	return func(yield func(member) bool) {
		rest, ok := skip(b, "{")
		for ok {
			var m member
			m, rest, ok = nextMember(rest)
			ok = ok && yield(m)
		}
	}
}

func nextMember(b []byte) (m member, rest []byte, ok bool) {
	b, _ = skip(skipSpaces(b), ",")
	if b = skipSpaces(b); !hasPrefix(b, `"`) {
		return m, b, false
	}
	end := quotedEnd(b)
	if rest, ok = skip(skipSpaces(b[end:]), ":"); !ok {
		return m, b, false
	}
	rest = skipSpaces(rest)
	n := valueEnd(rest)
	return member{b[1 : end-1], rest[:n]}, rest[n:], true
}

// valueEnd returns the length of the JSON value at the start of b.
func valueEnd(b []byte) int {
	switch {
	case hasPrefix(b, `"`):
		return quotedEnd(b)
	case hasPrefix(b, "{"), hasPrefix(b, "["):
		return balancedEnd(b)
	}
	i := 0
	for i < len(b) && b[i] != ',' && b[i] != '}' && b[i] != ']' && b[i] != ' ' {
		i++
	}
	return i
}

// closingQuote returns the offset of the first unescaped quote at or after from, or -1.
func closingQuote(b []byte, from int) int {
	for {
		i := bytes.IndexByte(b[from:], '"')
		if i < 0 {
			return -1
		}
		i += from
		j := i
		for j > from && b[j-1] == '\\' {
			j--
		}
		if (i-j)%2 == 0 {
			return i
		}
		from = i + 1
	}
}

// quotedEnd returns the length of the quoted string at the start of b, or of b if it is not closed.
func quotedEnd(b []byte) int {
	if i := closingQuote(b, 1); i >= 0 {
		return i + 1
	}
	return len(b)
}

// balancedEnd returns the length of the bracketed value at the start of b, or of b if it is not closed.
func balancedEnd(b []byte) int {
	depth := 0
	for i := 0; i < len(b); i++ {
		switch b[i] {
		case '"':
			i += quotedEnd(b[i:]) - 1
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth == 0 {
				return i + 1
			}
		}
	}
	return len(b)
}

// appendUnescaped appends b with the escapes of JSON and Go undone. An unknown escape stays as it is.
func appendUnescaped(dst, b []byte) []byte {
	start, raw := len(dst), false
	for {
		i := bytes.IndexByte(b, '\\')
		if i < 0 || i == len(b)-1 {
			dst = append(dst, b...)
			break
		}
		dst, b = append(dst, b[:i]...), b[i:]
		if j := bytes.IndexByte([]byte(`"\/ntrbfav`), b[1]); j >= 0 {
			dst, b = append(dst, "\"\\/\n\t\r\b\f\a\v"[j]), b[2:]
			continue
		}
		r, n := hexEscape(b)
		if low, m := hexEscape(b[n:]); utf16.IsSurrogate(r) && utf16.IsSurrogate(low) {
			r, n = utf16.DecodeRune(r, low), n+m
		}
		switch {
		case n == 0:
			dst, n = append(dst, '\\'), 1
		case r == 0:
		case b[1] == 'x':
			dst, raw = append(dst, byte(r)), true
		default:
			dst = utf8.AppendRune(dst, r)
		}
		b = b[n:]
	}
	if raw && !utf8.Valid(dst[start:]) {
		dst = appendValid(dst[:start], bytes.Clone(dst[start:]))
	}
	return dst
}

// hexEscape reads \xXX, \uXXXX or \UXXXXXXXX, and returns its value and length, or zeros.
func hexEscape(b []byte) (r rune, n int) {
	switch {
	case hasPrefix(b, `\x`):
		n = 4
	case hasPrefix(b, `\u`):
		n = 6
	case hasPrefix(b, `\U`):
		n = 10
	}
	if n == 0 || len(b) < n {
		return 0, 0
	}
	code, err := strconv.ParseUint(string(b[2:n]), 16, 32)
	if err != nil {
		return 0, 0
	}
	return rune(code), n
}

// unescape returns b with its escapes undone: b itself, or a copy that lasts as long as the record.
func (p *Parser) unescape(b []byte) []byte {
	if bytes.IndexByte(b, '\\') < 0 {
		return b
	}
	start := len(p.values)
	p.values = appendUnescaped(p.values, b)
	p.values = p.values[:start+len(dropColour(p.values[start:]))]
	p.open.unescaped = true
	return p.valuesFrom(start)
}

// valuesFrom ends the value that has been appended since start, and returns it. Each has a line of its own.
func (p *Parser) valuesFrom(start int) []byte {
	end := len(p.values)
	p.values = append(p.values, '\n')
	return p.values[start:end:end]
}

// memberText returns a member's value as text. Null is empty.
func (p *Parser) memberText(m *member) []byte {
	if m.quoted() {
		return p.unescape(m.text())
	}
	if string(m.value) == "null" {
		return nil
	}
	return m.value
}

// readJSON recognises a record of oslo or of a Go logger by its keys, and leaves its members in p.members.
func (p *Parser) readJSON(l *line, b []byte) bool {
	p.members = p.members[:0]
	var message, msg, python, placed bool
	for m := range members(b) {
		if len(p.members) == maxFields {
			return false
		}
		p.members = append(p.members, m)
		switch string(m.key) {
		case "message":
			message = true
		case "msg":
			msg = true
		case "levelname", "asctime", "funcname", "process_name":
			python = true
		case "ts", "level", "caller", "time":
			placed = true
		}
	}
	switch {
	case message && python:
		l.header = header{format: OsloJSON}
	case placed && (msg || message):
		l.header = header{format: KlogJSON}
	default:
		return false
	}
	return true
}

// readTime takes the line's time from a JSON or logfmt value, if that is one.
func (p *Parser) readTime(s *stamp, value []byte) bool {
	var read stamp
	_, ok := read.cutISO(value)
	if !ok {
		_, ok = read.cutEpoch(value)
	}
	if ok {
		*s, p.open.dated = read, true
	}
	return ok
}

// pinLines maps every line of the message to the physical line of the first.
func (p *Parser) pinLines() {
	r := &p.rec
	if n := countNewlines(r.Message); n > 0 {
		r.LineMap = slices.Repeat([]int{r.distance(0)}, n+1)
	}
}
