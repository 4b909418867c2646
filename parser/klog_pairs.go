package parser

import "bytes"

const (
	// maxKey is the length of the longest key that text may have.
	maxKey = 96
	// maxFields is how many pairs of a record are taken apart. Any more stay in its message.
	maxFields = 1024
)

// value is the text of a pair's value, and where it stands among the lines of the record's raw message.
type value struct {
	text   []byte
	line   int
	spread bool // its newlines are the log's own, not escapes
}

// pairScanner reads the key=value pairs of structured klog, old klogr and logfmt.
type pairScanner struct {
	parser     *Parser
	text, rest []byte
	logfmt     bool
	quotedKey  bool // of the last pair

	counted, lines int // text[:counted] has this many newlines
}

// lineAt returns the line of the text on which rest begins. Calls must move forwards.
func (s *pairScanner) lineAt(rest []byte) int {
	if offset := len(s.text) - len(rest); s.parser.open.joined {
		s.counted, s.lines = offset, s.lines+countNewlines(s.text[s.counted:offset])
	}
	return s.lines
}

// cutKey reads `key=` or `"key"=`. A key may hold spaces.
func cutKey(b []byte) (key, rest []byte, ok bool) {
	if hasPrefix(b, `"`) {
		end := quotedEnd(head(b, maxKey))
		if rest, ok = skip(b[end:], "="); !ok || end < 2 || b[end-1] != '"' {
			return nil, b, false
		}
		return b[1 : end-1], rest, true
	}
	for i, c := range head(b, maxKey) {
		if !keyBytes[c] {
			return b[:i:i], b[i+1:], c == '=' && i > 0 && b[i-1] != ' '
		}
	}
	return nil, b, false
}

var keyBytes = func() (table [256]bool) {
	for c := range byte(128) {
		table[c] = isNameByte(c) || c == ' ' || c == '/'
	}
	return table
}()

// startsPair reports whether b is white space and then a key.
func startsPair(b []byte) bool {
	if len(b) < 3 || (b[0] != ' ' && b[0] != '\n') {
		return false
	}
	_, _, ok := cutKey(skipSpaces(b[1:]))
	return ok
}

// addPlainPairs gives the record the leading pairs that are as klog writes nearly all: ` key="value"` on one line, with
// no escape, and with another such key or the end after it. It does what next would, but faster.
func (s *pairScanner) addPlainPairs(said *statement) {
	p, b := s.parser, s.rest
	if s.logfmt || p.open.joined {
		return
	}
	limit := len(b)
	if i := bytes.IndexByte(b, '\\'); i >= 0 {
		limit = i
	}
	at := 0
	for start := plainKeyEnd(b, 0); start > 0 && start < limit && len(p.rec.Fields) < maxFields; {
		end := start + bytes.IndexByte(b[start:limit], '"')
		if end < start {
			break
		}
		next := plainKeyEnd(b, end+1)
		if next == 0 && end+1 < len(b) {
			break
		}
		p.addPair(said, b[at+1:start-2:start-2], value{text: b[start:end:end]}, false)
		at, start = end+1, next
	}
	s.rest = b[at:]
}

// plainKeyEnd returns the end of the ` key="` that stands at an offset, or 0.
func plainKeyEnd(b []byte, at int) int {
	if at >= len(b) || b[at] != ' ' {
		return 0
	}
	for i, c := range head(b[at+1:], maxKey) {
		if !keyBytes[c] {
			if i += at + 1; c == '=' && b[at+1] != ' ' && b[i-1] != ' ' && i+1 < len(b) && b[i+1] == '"' {
				return i + 2
			}
			break
		}
	}
	return 0
}

// next returns the next pair. When there is none, s.rest is what could not be read.
func (s *pairScanner) next() (key []byte, v value, ok bool) {
	b := s.rest
	for len(b) > 0 && (b[0] == ' ' || b[0] == '\n') {
		b = b[1:]
	}
	s.quotedKey = hasPrefix(b, `"`)
	if key, b, ok = cutKey(b); !ok || len(s.parser.rec.Fields) >= maxFields {
		return nil, v, false
	}
	v.line = s.lineAt(b)
	switch {
	case hasPrefix(b, `"`):
		v.text, s.rest = cutQuoted(b)
		v.spread = s.parser.open.joined && bytes.IndexByte(v.text, '\n') >= 0
		v.text = s.parser.unescape(v.text)
	case hasPrefix(b, "<\n"):
		v.line, v.spread = v.line+1, true
		v.text, s.rest = s.parser.cutBlock(b[2:])
	case hasAnyPrefix(b, "{", "[", "&{", "map["):
		end := balancedEnd(b)
		v.text, s.rest = s.parser.reference(key, b[:end]), b[end:]
	case s.logfmt && string(key) == "msg" && !startsPair(b[len(firstWord(b)):]):
		v.text, s.rest = b, nil // the OpenShift installer does not quote
	default:
		v.text = firstWord(b)
		s.rest = b[len(v.text):]
	}
	return key, v, true
}

func firstWord(b []byte) []byte {
	i := 0
	for i < len(b) && b[i] != ' ' && b[i] != '\n' {
		i++
	}
	return b[:i:i]
}

// cutQuoted splits b after a quoted value. Pasted text can lose the backslashes of inner quotes,
// so the value ends only at a quote that another pair or the end follows.
func cutQuoted(b []byte) (inside, rest []byte) {
	for from := 1; ; {
		i := closingQuote(b, from)
		if i < 0 {
			return b[1:], nil
		}
		if rest = b[i+1:]; startsPair(rest) || len(skipSpaces(head(rest, maxKey))) == 0 || rest[0] == '\n' {
			return b[1:i:i], rest
		}
		if from == 1 && bytes.IndexByte(rest, '"') < 0 {
			return b[1:i:i], rest
		}
		from = i + 1
	}
}

// cutBlock splits b after the lines of a "key=<" value and its closing ">".
func (p *Parser) cutBlock(b []byte) (text, rest []byte) {
	start := len(p.values)
	for len(b) > 0 {
		first, after := cutLine(b)
		if closesBlock(first) {
			b = skipSpaces(b)[1:]
			break
		}
		first, tabbed := skip(first, "\t")
		if !tabbed {
			first = skipSpaces(first)
		}
		p.values, b = append(append(p.values, first...), '\n'), after
	}
	return bytes.TrimRight(p.valuesFrom(start), "\n"), b
}

// reference returns a Kubernetes object reference as "ns/name", or an event's as "Kind/ns/name".
// It reads JSON and Go's "{Name:x Namespace:y}". Any other value is returned as it is.
func (p *Parser) reference(key, object []byte) []byte {
	if !hasPrefix(object, "{") || !hasSuffix(object, "}") {
		return object
	}
	var kind, namespace, name []byte
	known := true
	set := func(key, value []byte) {
		switch string(key) {
		case "kind", "Kind":
			kind = value
		case "namespace", "Namespace":
			namespace = value
		case "name", "Name":
			name = value
		case "uid", "UID", "apiVersion", "APIVersion", "resourceVersion", "ResourceVersion", "fieldPath", "FieldPath":
		default:
			known = false
		}
	}
	if hasPrefix(object, `{"`) {
		for m := range members(object) {
			set(m.key, m.text())
		}
	} else {
		for rest := object[1 : len(object)-1]; len(rest) > 0 && known; {
			var word []byte
			word, rest = cutWord(rest)
			key, value, _ := cutByte(word, ':')
			set(key, value)
		}
	}
	if !known || len(name) == 0 {
		return object
	}
	start := len(p.values)
	if len(kind) > 0 && string(key) == "object" {
		p.values = append(append(append(append(p.values, kind...), '/'), namespace...), '/')
	} else if len(namespace) > 0 {
		p.values = append(append(p.values, namespace...), '/')
	}
	p.values = append(p.values, name...)
	return p.valuesFrom(start)
}
