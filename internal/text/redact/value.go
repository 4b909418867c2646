package redact

import "bytes"

// value masks the value of a pair, which begins at an offset, if it is a secret.
func (f *finder) value(p pair, at int) {
	if p.kind <= key && p.form != spoken && f.valueBelow(p, at) {
		return
	}
	for len(p.nameQuote) > 0 && (f.has(at, `\n`) || f.has(at, `\t`)) { // JSON that was laid out, and then quoted
		at = f.skip(at+2, blank)
	}
	switch c := f.at(at); {
	case (c == 'u' || c == 'b') && f.at(f.quoteAt(at+1)-1) == '\'': // Python's u'x' and b'x'
		at++
	case c == '[' && p.form == labelled && f.quoteAt(at+1) > at+1: // Go's headers as JSON
		at++
	case c == '{' && p.kind == token: // Keystone's "token": {"id": "x"}
		name := f.quoteAt(f.skip(at+1, blank))
		if colon := f.quoteAt(name + len("id")); f.has(name, "id") && f.at(colon) == ':' {
			at = f.skip(colon+1, blank)
		}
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
	// Unless the name has the same quotes, this may be the end of a string that ends in "password: ".
	if !bytes.Equal(p.nameQuote, f.text[at:start]) && closer[f.at(start)] || f.has(start, "-----BEGIN ") {
		return
	}
	if after := start + len(Mask); f.has(start, Mask) && f.quoteAt(after) > after {
		return
	}
	if p.form == spoken && (p.kind != password || f.at(p.start-1) != ' ') {
		f.bareValue(p, start)
		return
	}
	end := f.closingQuote(start, start-1-at)
	if p.kind == authorization {
		f.credentials(start)
	} else if f.isSecret(p, start, end, true) {
		if f.quoteAt(end) == end && f.at(end-1) == '|' { // it runs into the bar of its table
			if edge := f.skipBack(end-1, blank, end-1-start); edge < end-1 {
				f.mask(start, edge)
				f.restOfCell(edge, f.text[start-1])
				return
			}
		}
		f.mask(start, end)
		f.wrapped(start, end)
	}
}

// closingQuote returns where a value ends whose opening quote, just before start,
// has that many backslashes. One that is cut short ends with its line, or with the
// string that it stands in.
func (f *finder) closingQuote(start, escapes int) int {
	mark := f.text[start-1]
	holdsJSON := f.has(start, `{"`) && letter[f.at(start+2)]
	for i := start; i < len(f.text); i++ {
		i = f.nextQuote(i)
		c := f.at(i)
		if !quote[c] {
			return i
		}
		n := i - f.skipBack(i, backslash, i-start)
		switch {
		case c != mark:
			if mark == '\'' && !holdsJSON && n%2 == 0 && startsWith(f.ahead(i+1, 3), `,"`, `, "`, `}`, `]`, `:`) {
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

// nextQuote returns the offset of the first quote or line break from i on. Values
// such as user data run to many kilobytes, so it searches in growing steps.
func (f *finder) nextQuote(i int) int {
	for step := 64; i < len(f.text); step = min(2*step, 4096) {
		part := f.ahead(i, step)
		n := len(part)
		for _, c := range []byte("\"'\n\r") {
			if found := bytes.IndexByte(part[:n], c); found >= 0 {
				n = found
			}
		}
		if i += n; n < len(part) {
			break
		}
	}
	return i
}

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
		f.inSentence(p, at)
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
		} else if space[c] || quote[c] && !alnum[f.at(end+1)] || c == '&' && inQuery || inJSON && closer[c] ||
			c == ',' && f.has(end, ",ValueFrom:") { // as the kubelet prints a container's variables
			break
		}
	}
	for end > at && bytes.IndexByte([]byte(",;)]}"), f.text[end-1]) >= 0 {
		end--
	}
	return end
}

// inSentence masks the word after "password", "password is" or "token", if it looks like nothing else.
func (f *finder) inSentence(p pair, at int) {
	if f.has(at, "is ") {
		at += len("is ")
	}
	v := f.ahead(at, longValue)
	v = bytes.TrimRight(v[:tokenByte.span(v)], ".")
	next := f.at(at + len(v))
	mixed := digit.count(v) > 0 && letter.count(v) > 0 && !bytes.ContainsAny(v, "=.")
	odd := mixed && (closer[next] || next == '.') && (!isObjectName(v) || alnum.all(v))
	if p.kind == token && (isBootstrapToken(v) || odd && len(v) >= 20 && !holds(p.name, "id")) ||
		p.kind == password && odd && len(v) >= 6 && !hex.all(v) {
		f.mask(at, at+len(v))
	}
}

// credentials masks what follows the scheme in an Authorization header.
func (f *finder) credentials(at int) {
	end := f.skip(at, letter)
	scheme := f.text[min(at, end):end]
	if oneOf(scheme, "basic", "bearer", "token", "negotiate", "ntlm", "apikey", "aws") && f.at(end) == ' ' {
		at = end + 1
		end = f.bareEnd(pair{start: at}, at)
		if v := f.text[at:end]; !f.has(at, Mask) && !isWord(v) && !isPlaceholder(v) {
			f.mask(at, end)
		}
	} else if end = f.skip(at, tokenByte); end-at >= 20 && digit.count(f.text[at:end]) > 0 {
		f.mask(at, end)
	}
}
