package signatures

import "strings"

// A patternReader finds the plain text that a pattern requires. It reads the
// pattern itself, because parsing with regexp2 costs a hundred times more;
// whatever it does not know counts as any text.
type patternReader struct {
	rest   string
	needs  needs
	unsure bool // the pattern uses syntax that changes how the rest is read
}

// readNeeds returns what a pattern requires, reusing the storage of scratch.
func readNeeds(scratch needs, pattern string) needs {
	p := patternReader{rest: pattern, needs: scratch[:0]}
	p.alternatives()
	if p.rest != "" || p.unsure {
		return append(p.needs[:0], need{size: 1})
	}
	return p.needs
}

// alternatives reads up to a closing parenthesis or the end, and returns the strength of what it read.
func (p *patternReader) alternatives() int32 {
	at := len(p.needs)
	p.needs = append(p.needs, need{})
	strength := p.sequence()
	for p.take("|") {
		strength = min(strength, p.sequence())
	}
	p.needs[at] = need{any: true, size: int32(len(p.needs) - at), strength: strength}
	return strength
}

// sequence reads one alternative.
func (p *patternReader) sequence() (strength int32) {
	at := len(p.needs)
	p.needs = append(p.needs, need{})
	p.take(`\b`)
	start, led := len(p.rest), false
	for p.rest != "" && p.rest[0] != '|' && p.rest[0] != ')' {
		before, isFirst := len(p.needs), len(p.rest) == start
		found := p.plainText()
		if found < 0 {
			found = p.atom()
			if p.quantifier() {
				found = 0
			}
		}
		if found == 0 {
			p.needs = p.needs[:before]
		}
		strength, led = max(strength, found), led || isFirst && found > 0
	}
	p.needs[at] = need{led: led, size: int32(len(p.needs) - at), strength: strength}
	return strength
}

// plainText reads a run of ASCII characters that stand for themselves, with the
// quantifier of the last. It returns their strength, or -1 for no run.
func (p *patternReader) plainText() int32 {
	s := p.rest
	end, last, count := 0, 0, int32(0)
	for ; end < len(s); count++ {
		n := plainLength(s[end:])
		if n == 0 {
			break
		}
		last, end = end, end+n
	}
	if count == 0 {
		return -1
	}
	p.rest = s[end:]
	if p.quantifier() {
		end, count = last, count-1
	}
	if count > goodLiteral && count <= 10 && isEveryday(s[:end]) {
		count = goodLiteral
	}
	p.needs = append(p.needs, need{text: s[:end], size: 1, strength: count})
	return count
}

// plainLength returns the length of the plain character that s starts with, or 0.
func plainLength(s string) int {
	switch c := s[0]; c {
	case '.', '^', '$', '|', '(', ')', '[', '?', '*', '+', '{':
		return 0
	case '\\':
		if len(s) == 1 || s[1] >= 0x80 || isWordByte(s[1]) || s[1] == '<' || s[1] == '\'' {
			return 0
		}
		return 2
	default:
		return 1 - int(c>>7)
	}
}

// atom reads anything but plain text, and returns the strength of what it requires.
func (p *patternReader) atom() int32 {
	c := p.rest[0]
	p.rest = p.rest[1:]
	switch c {
	case '(':
		return p.group()
	case '[':
		p.class()
	case '\\':
		p.escape()
	}
	return 0
}

func (p *patternReader) escape() {
	if p.rest == "" {
		return
	}
	c := p.rest[0]
	p.rest = p.rest[1:]
	switch {
	case c == '<' || c == '\'': // \<name> is a back reference
		n := wordLength(p.rest)
		p.unsure = p.unsure || n > 0 && n < len(p.rest) && (p.rest[n] == '>' || p.rest[n] == '\'')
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
func (p *patternReader) group() int32 {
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
	strength := p.alternatives()
	if !p.take(")") || !required {
		return 0
	}
	return strength
}

// quantifier skips a quantifier, and reports whether it makes what it follows optional.
func (p *patternReader) quantifier() (optional bool) {
	if p.rest == "" {
		return false
	}
	n := 1
	switch p.rest[0] {
	case '?', '*':
		optional = true
	case '+':
	case '{':
		n = strings.IndexByte(p.rest, '}') + 1
		if n < 3 || strings.Trim(p.rest[1:n-1], "0123456789,") != "" {
			return false
		}
		optional = p.rest[1] == '0' || p.rest[1] == ','
	default:
		return false
	}
	p.rest = p.rest[n:]
	_ = p.take("?") || p.take("+")
	return optional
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
