package redact

import "bytes"

// An entry gives a name under one key and its value under another, as Kubernetes' env, Heat's inputs and outputs and
// CloudFormation's parameters do. This is how far apart the two may be.
const entrySize = 400

// valueOfEntry masks the value of the entry whose name ends at an offset. The value may come first.
func (f *finder) valueOfEntry(p pair, at int) {
	keyEnd := f.skipBack(p.start, tieByte, 16)
	if f.has(keyEnd-2, " u") { // Python's u'x'
		keyEnd = f.skipBack(keyEnd-1, tieByte, 16)
	}
	if !f.has(keyEnd-len("name"), "name") && !f.has(keyEnd-len("key"), "key") || keyEnd == p.start {
		return
	}
	for i := at; i < min(at+entrySize, len(f.text)) && !f.endsEntry(i); i++ {
		if start := f.entryValue(&p, i); start > 0 {
			f.value(p, start)
			return
		}
	}
	keyStart := f.skipBack(keyEnd, nameByte, 32)
	for i := keyStart - 1; i >= max(0, keyStart-entrySize); i-- {
		start := f.entryValue(&p, i)
		if start == 0 {
			continue
		}
		for i = f.valueEnd(p, start); i < keyStart; i++ {
			if f.endsEntry(i) {
				return
			}
		}
		f.value(p, start)
		return
	}
}

var tieByte = newClass(` :="'\`)

// entryValue returns where a value begins if its key, "value" or the like, ends with that word at an offset, or else 0.
func (f *finder) entryValue(p *pair, at int) int {
	if !f.has(at, "value") {
		return 0
	}
	end := at + len("value")
	tie := f.quoteAt(end)
	if f.at(tie) != ':' && f.at(tie) != '=' {
		return 0
	}
	p.nameQuote = f.text[end:tie]
	return f.skip(tie+1, blank)
}

// endsEntry reports whether a brace, the next item of a YAML list or another name stands at an offset.
func (f *finder) endsEntry(at int) bool {
	switch f.at(at) {
	case '{', '}':
		return true
	case '-':
		indent := f.skipBack(at, blank, 64)
		return f.at(at+1) == ' ' && (f.at(indent-1) == '\n' || f.has(indent-2, `\n`))
	}
	return f.has(at, "name") && f.at(f.quoteAt(at+len("name"))) == ':'
}

// valueEnd returns the end of the value, quoted or not, that begins at an offset.
func (f *finder) valueEnd(p pair, at int) int {
	if f.at(at) == 'u' && quote[f.at(at+1)] {
		at++
	}
	if start := f.quoteAt(at); start > at {
		return f.closingQuote(start, start-1-at)
	}
	return f.bareEnd(p, at)
}

// secondOfPair masks the value of ('password', 'x'), of a header's tuple, or of a flag in a list of arguments.
// It reports whether the name, which a comma follows at an offset, stands in such a place.
func (f *finder) secondOfPair(p pair, comma int) bool {
	at := f.skip(comma+1, blank)
	if f.at(at) == 'u' || f.at(at) == 'b' {
		at++
	}
	start := f.quoteAt(at)
	if len(p.nameQuote) == 0 || start == at || f.at(start) == '-' {
		return false
	}
	if !startsWith(p.name, "-", "x-") {
		opener := f.at(f.skipBack(p.start, openingQuote, 8) - 1)
		end := f.closingQuote(start, start-1-at)
		isPair := (opener == '(' || opener == '[') && bytes.IndexByte([]byte(")]"), f.at(f.quoteAt(end))) >= 0
		if !isPair || end == start || opener == '[' && isWord(f.text[start:end]) { // Keystone's ["password", "totp"]
			return false
		}
	}
	f.value(p, at)
	return true
}

var openingQuote = newClass(`"'\ub`)
