package redact

import "bytes"

// value masks the value of a pair, which begins at an offset, if it is a secret.
func (f *finder) value(p pair, at int) {
	switch c := f.at(at); {
	case (c == 'u' || c == 'b') && f.at(f.quoteAt(at+1)-1) == '\'': // Python's u'x' and b'x'
		at++
	case c == '[' && p.form == labelled && f.quoteAt(at+1) > at+1: // Go's headers as JSON
		at++
	case (c == '|' || c == '>') && p.form == labelled:
		f.blockScalar(p, at+1)
		return
	}
	if start := f.quoteAt(at); start > at {
		f.quotedValue(p, at, start)
	} else {
		f.bareValue(p, at)
	}
}

func (f *finder) quotedValue(p pair, at, start int) {
	// After an unquoted name this may be the end of a string that ends in "password: ".
	if len(p.nameQuote) == 0 && closer[f.at(start)] || f.has(start, "-----BEGIN ") {
		return
	}
	if p.form == spoken {
		f.bareValue(p, start)
		return
	}
	end := f.closingQuote(start, start-1-at)
	if p.kind == authorization {
		f.credentials(start)
	} else if f.isSecret(p, start, end, true) {
		f.mask(start, end)
		f.wrapped(start, end)
	}
}

// closingQuote returns where a value ends whose opening quote, just before start,
// has that many backslashes. One that is cut short ends with its line, or with the
// string that it stands in.
func (f *finder) closingQuote(start, escapes int) int {
	mark := f.text[start-1]
	for i := start; i < len(f.text); i++ {
		i += valueByte.span(f.text[i:])
		c := f.at(i)
		if !quote[c] {
			return i
		}
		n := i - f.skipBack(i, backslash, i-start)
		switch {
		case c != mark:
			if mark == '\'' && n%2 == 0 && startsWith(f.ahead(i+1, 3), `,"`, `, "`, `}`, `]`, `:`) {
				return i
			}
		case mark == '\'' && f.has(i, `'\''`):
			i += 3
		case mark == '\'' && f.has(i, `'"'"'`):
			i += 4
		case mark == '\'' && f.has(i, `''`) && !closer[f.at(i+2)]:
			i++
		case n%(2*escapes+2) == escapes:
			return i - escapes
		case n < escapes || n%2 == 0:
			return i - n
		}
	}
	return len(f.text)
}

// valueByte holds all but quotes and line breaks.
var valueByte = func() *class {
	c := newClass("\"'\r\n")
	for i := range c {
		c[i] = !c[i]
	}
	return c
}()

func (f *finder) bareValue(p pair, at int) {
	if f.has(at, Mask) || f.has(at, "-----BEGIN ") {
		return
	}
	switch {
	case p.kind == authorization:
		if p.form != spoken {
			f.credentials(at)
		}
		return
	case p.form == spoken:
		if p.kind == token {
			f.bootstrapToken(at)
		}
		return
	case f.at(at) == '[' && f.at(at-1) == ':' && alnum[f.at(at+1)] && len(p.nameQuote) == 0: // Go's map[Name:[value]]
		at++
	}
	end := f.bareEnd(p, at)
	if p.form == labelled && len(p.nameQuote) == 0 && (p.kind == cookie || p.kind == password && f.isIndented(p)) {
		end = f.plainScalarEnd(at, end)
	}
	if !f.isSecret(p, at, end, false) {
		return
	}
	if v := f.text[at:end]; p.form == labelled && len(p.nameQuote) > 0 && len(bytes.Trim(v, digits+"-+.eE")) == 0 {
		f.spans = append(f.spans, span{at, end, p.nameQuote})
		return
	}
	f.mask(at, end)
	f.wrapped(at, end)
}

// bareEnd returns the end of a value that has no quotes of its own, though it may
// stand inside a string. Punctuation that closes something else is left out.
func (f *finder) bareEnd(p pair, at int) int {
	before := f.at(p.start - 1)
	inQuery := before == '?' || before == '&' || f.at(p.start) == '&' || p.kind == signature
	inJSON := p.form == labelled && len(p.nameQuote) > 0
	end := at
	for ; end < len(f.text); end++ {
		c := f.text[end]
		if alnum[c] {
			continue
		}
		if c == '\\' {
			next := f.skip(end, backslash)
			if e := f.at(next); e == 'n' || e == 'r' || e == 't' || quote[e] || space[e] || inQuery {
				break
			}
			end = next
		} else if space[c] || quote[c] && !alnum[f.at(end+1)] || c == '&' && inQuery || inJSON && closer[c] {
			break
		}
	}
	for end > at && bytes.IndexByte([]byte(",;)]}"), f.text[end-1]) >= 0 {
		end--
	}
	return end
}

// isIndented reports whether the name is an indented key, as in YAML.
func (f *finder) isIndented(p pair) bool {
	return f.at(p.start-1) == ' ' && f.at(p.start-2) == ' '
}

// plainScalarEnd extends a value that ends at end over the further words of its line.
func (f *finder) plainScalarEnd(at, end int) int {
	line := f.restOfLine(at, 4096)
	if n := bytes.IndexAny(line, "\"'\\|\r"); n >= 0 {
		line = line[:n]
	}
	line, _, _ = bytes.Cut(line, []byte(" #"))
	if end == at || bytes.Contains(line, []byte(": ")) {
		return end
	}
	return max(end, at+len(bytes.TrimRight(line, " \t")))
}

// blockScalar masks the lines of a YAML block, whose indicator ends at an offset.
func (f *finder) blockScalar(p pair, at int) {
	if f.at(at) == '-' || f.at(at) == '+' {
		at++
	}
	lineStart := f.skipBack(p.start, blank, 256)
	if p.kind == blob && !holds(p.name, "data") || f.at(lineStart-1) != '\n' {
		return // a readable file keeps all but its own secrets
	}
	for range 1000 {
		if at = f.skip(at, blank); f.at(at) == '\r' {
			at++
		}
		start := f.skip(at+1, blank)
		if f.at(at) != '\n' || start-(at+1) <= p.start-lineStart || f.has(start, "-----BEGIN ") {
			return
		}
		at = start + len(f.restOfLine(start, len(f.text)))
		f.mask(start, at)
	}
}

// credentials masks what follows the scheme in an Authorization header.
func (f *finder) credentials(at int) {
	end := f.skip(at, letter)
	if oneOf(f.text[min(at, end):end], "basic", "bearer", "token", "negotiate", "ntlm", "apikey", "aws") && f.at(end) == ' ' {
		at = end + 1
		end = f.bareEnd(pair{start: at}, at)
		if v := f.text[at:end]; !f.has(at, Mask) && !isWord(v) && !isPlaceholder(v) {
			f.mask(at, end)
		}
	} else if end = f.skip(at, tokenByte); end-at >= 20 && digit.count(f.text[at:end]) > 0 {
		f.mask(at, end)
	}
}
