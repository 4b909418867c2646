package signatures

import "strings"

// A clause is a set of literals of which every match holds at least one.
type clause []string

// shortest returns the length of the shortest literal, and 0 for no clause.
func (c clause) shortest() int {
	n := 0
	for i, l := range c {
		if i == 0 || len(l) < n {
			n = len(l)
		}
	}
	return n
}

// requiredLiterals returns the clause of a pattern with the longest literals, or
// nil if it finds none. It reads the pattern itself, because parsing with regexp2
// costs a hundred times more; whatever it does not know counts as any text.
func requiredLiterals(pattern string) clause {
	p := patternReader{rest: pattern}
	c := p.alternatives()
	if p.rest != "" || p.unsure {
		return nil
	}
	return c
}

type patternReader struct {
	rest   string
	unsure bool // the pattern uses syntax that changes how the rest is read
}

// alternatives reads up to a closing parenthesis or the end.
func (p *patternReader) alternatives() clause {
	all := p.sequence()
	for p.take("|") {
		if c := p.sequence(); c == nil || all == nil {
			all = nil
		} else {
			all = append(all, c...)
		}
	}
	return all
}

// sequence reads one alternative, and returns its best clause.
func (p *patternReader) sequence() clause {
	var best clause
	var store [128]byte
	run := store[:0]
	endRun := func() {
		if len(run) > best.shortest() {
			best = clause{string(run)}
		}
		run = run[:0]
	}
	for p.rest != "" && p.rest[0] != '|' && p.rest[0] != ')' {
		char, inner := p.atom()
		optional, repeated := p.quantifier()
		if char != 0 && !optional {
			run = append(run, char)
		}
		if char == 0 || optional || repeated {
			endRun()
		}
		if !optional && inner.shortest() > best.shortest() {
			best = inner
		}
	}
	endRun()
	return best
}

// atom reads one atom: a plain ASCII character, a group with a clause, or neither.
func (p *patternReader) atom() (byte, clause) {
	c := p.rest[0]
	p.rest = p.rest[1:]
	switch {
	case c == '(':
		return 0, p.group()
	case c == '[':
		p.class()
	case c == '\\':
		return p.escape(), nil
	case c < 0x80 && c != '.' && c != '^' && c != '$':
		return c, nil
	}
	return 0, nil
}

func (p *patternReader) escape() byte {
	if p.rest == "" {
		return 0
	}
	c := p.rest[0]
	p.rest = p.rest[1:]
	switch {
	case c < 0x80 && !isWordByte(c) && c != '<' && c != '\'':
		return c
	case c == '<' || c == '\'': // \<name> is a back reference
		if n := wordLength(p.rest); n == 0 || n == len(p.rest) || p.rest[n] != '>' && p.rest[n] != '\'' {
			return c
		}
		p.unsure = true
	case c == 'x' || c == 'u' || c == 'p' || c == 'P' || c == 'k' || c >= '0' && c <= '9':
		// Skip the argument. Skipping too much only shortens a literal.
		if p.take("{") || c == 'k' && (p.take("<") || p.take("'")) {
			p.rest = p.rest[strings.IndexAny(p.rest, "}>'")+1:]
		} else {
			p.rest = p.rest[wordLength(p.rest):]
		}
	case strings.IndexByte("dDwWsSbBAzZGtnrfvae", c) < 0:
		p.unsure = true
	}
	return 0
}

// class skips a character class from after its opening bracket.
func (p *patternReader) class() {
	p.take("^")
	p.take("]")
	for p.rest != "" && !p.take("]") {
		if strings.HasPrefix(p.rest, "-[") || strings.HasPrefix(p.rest, "[:") || strings.HasPrefix(p.rest, `\c`) {
			p.unsure = true
		}
		if p.take(`\`); p.rest != "" {
			p.rest = p.rest[1:]
		}
	}
}

// group reads a group from after its opening parenthesis.
func (p *patternReader) group() clause {
	required := true
	switch {
	case !p.take("?"), p.take(":"), p.take(">"):
	case p.take("="), p.take("!"), p.take("<="), p.take("<!"):
		required = false
	case p.take("<"), p.take("P<"), p.take("'"):
		p.rest = p.rest[strings.IndexAny(p.rest, ">'")+1:]
	default:
		p.rest = strings.TrimLeft(p.rest, "imsn-")
		if !p.take(":") && !strings.HasPrefix(p.rest, ")") {
			p.unsure = true
		}
	}
	c := p.alternatives()
	if !p.take(")") || !required {
		return nil
	}
	return c
}

func (p *patternReader) quantifier() (optional, repeated bool) {
	if p.rest == "" {
		return false, false
	}
	n := 1
	switch p.rest[0] {
	case '?', '*':
		optional = true
	case '+':
	case '{':
		n = strings.IndexByte(p.rest, '}') + 1
		if n < 3 || strings.Trim(p.rest[1:n-1], "0123456789,") != "" {
			return false, false
		}
		optional = p.rest[1] == '0' || p.rest[1] == ','
	default:
		return false, false
	}
	p.rest = p.rest[n:]
	_ = p.take("?") || p.take("+")
	return optional, true
}

func (p *patternReader) take(prefix string) (ok bool) {
	p.rest, ok = strings.CutPrefix(p.rest, prefix)
	return ok
}

func isWordByte(c byte) bool {
	return c == '_' || c-'0' <= 9 || (c|0x20)-'a' <= 'z'-'a'
}

// wordLength counts the letters, digits and underscores that s starts with.
func wordLength(s string) int {
	n := 0
	for n < len(s) && isWordByte(s[n]) {
		n++
	}
	return n
}
