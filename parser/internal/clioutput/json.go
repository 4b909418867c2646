package clioutput

import (
	"strings"

	"github.com/loglens/loglens/parser/internal/paste"
)

// readJSON reads a JSON document, or a fragment that begins at one of its keys.
func (r *reader) readJSON(i int) int {
	s := strings.TrimSpace(r.lines[i].Text)
	atKey := s[0] == '"' && strings.HasPrefix(s[paste.StringEnd(s):], `":`)
	if i < r.noJSON || s != "[" && !paste.HasPrefix(s, "{", "[{") && !atKey {
		return i
	}
	root, end := parseJSON(r.lines, i)
	if r.readEntry(root) {
		return end
	}
	r.noJSON = end
	return i
}

// parseJSON reads JSON or a Python literal from the start of line i until it closes or turns into something else.
// It returns the line after the last that it read.
func parseJSON(lines []paste.Line, i int) (*entry, int) {
	root := &entry{from: i}
	p := jsonParser{open: []*entry{root}, line: i}
	fragment := strings.HasPrefix(strings.TrimSpace(lines[i].Text), `"`)
	for ; p.line < len(lines); p.line++ {
		l := lines[p.line]
		s := strings.TrimSpace(l.Text)
		belongs := s != "" && (paste.IsSnip(s) || strings.IndexByte(`"'{}[]0123456789`, s[0]) >= 0)
		if closed := len(p.open) == 1 && !fragment; p.line > i && (closed || !belongs || l.StartsRecord(s)) {
			break
		}
		if !paste.IsSnip(s) {
			p.read(l)
		}
	}
	for _, e := range p.open {
		e.to = p.line
	}
	if !fragment && len(root.kids) > 0 {
		root = root.kids[0]
	}
	return root, p.line
}

type jsonParser struct {
	open  []*entry
	label string
	line  int
}

func (p *jsonParser) add() *entry {
	e := &entry{key: normal(p.label), label: p.label, from: p.line, to: p.line + 1}
	parent := p.open[len(p.open)-1]
	parent.kids, p.label = append(parent.kids, e), ""
	return e
}

func (p *jsonParser) read(l paste.Line) {
	s := l.Text
	for i := paste.Indent(s); i < len(s); i++ {
		var value paste.Line
		switch c := s[i]; {
		case c == ' ' || c == '\t' || c == ',' || c == ':' || c == 'u' && paste.HasPrefix(s[i+1:], `'`, `"`):
			continue
		case c == '{' || c == '[':
			if e := p.add(); len(p.open) < maxDepth {
				p.open = append(p.open, e)
			}
			continue
		case c == '}' || c == ']':
			if n := len(p.open) - 1; n > 0 {
				p.open[n].to, p.open = p.line+1, p.open[:n]
			}
			continue
		case c == '"' || c == '\'':
			end := i + closingQuote(s[i:])
			value, i = l.Slice(i+1, end), end
			if value.Text = paste.Unescape(value.Text); strings.HasPrefix(s[min(end+1, len(s)):], ":") {
				p.label = value.Text
				continue
			}
		default:
			n := strings.IndexAny(s[i:], ",}]")
			if n < 0 {
				n = len(s) - i
			}
			value = l.Slice(i, i+n)
			i += n - 1
		}
		p.add().value = []paste.Line{value}
	}
}

// closingQuote is like paste.StringEnd, but passes over quotes that lost their backslash: those in the middle of text.
func closingQuote(s string) int {
	end := paste.StringEnd(s)
	for end+1 < len(s) && strings.IndexByte(",:}]", s[end+1]) < 0 && !paste.HasPrefix(s[end+1:], " }", " ]") {
		end += paste.StringEnd(s[end:])
	}
	return end
}
