package redact

import "bytes"

// secretObject masks every value under data and stringData of a Kubernetes Secret, given the end of its kind.
func (f *finder) secretObject(_, end int) {
	word := f.skipBack(f.skipBack(end, backslash, 1), letter, len("Secret"))
	keyEnd := f.skipBack(word, tieByte, 16)
	key := keyEnd - len("kind")
	if !f.has(key, "kind") || string(f.text[word:f.skip(word, letter)]) != "Secret" || f.object.covers(key) {
		return
	}
	if f.quoteAt(keyEnd) > keyEnd {
		f.secretInJSON(key)
	} else {
		f.secretInYAML(key)
	}
}

// secretInYAML finds the object's other keys by their indentation.
func (f *finder) secretInYAML(kind int) {
	line := f.skipBack(kind, itemByte, 64)
	if f.at(line-1) != '\n' {
		return
	}
	column := kind - line
	// begins reports whether a line is the first of an item in a list, and outside whether it is no part of the object.
	begins := func(line int) bool {
		return column >= 2 && f.skip(line, blank) == line+column-2 && f.has(line+column-2, "- ")
	}
	outside := func(line int) bool {
		return f.skip(line, blank) < line+column && !f.endsLine(line) || f.has(line, "---") ||
			f.has(line+column, "kind:") && line+column != kind
	}
	for line > f.object.end && !begins(line) {
		above := f.skipBack(line-1, lineByte, line)
		if outside(above) && !begins(above) {
			break
		}
		line = above
	}
	inData, valueColumn := false, 0
	for first := line; line < len(f.text) && (line == first || !outside(line)); line = f.skip(line, lineByte) + 1 {
		start := f.skip(line, itemByte)
		text := f.restOfLine(start, len(f.text))
		switch indent := start - line; {
		case len(text) == 0:
		case indent <= column:
			inData, valueColumn = oneOf(bytes.TrimSpace(text), "data:", "stringData:"), 0
		case inData && (valueColumn == 0 || indent <= valueColumn):
			valueColumn = indent
			name, value, _ := bytes.Cut(text, []byte(": "))
			if at := start + len(name) + 2; len(value) > 0 && !startsWith(value, "|", ">", `""`) {
				f.mask(f.quoteAt(at), at+len(bytes.TrimRight(value, `"' `)))
			}
		case inData:
			f.mask(f.skip(line, blank), start+len(text))
		}
	}
	f.object = span{start: kind, end: line}
}

var itemByte = newClass(" -")

// secretInJSON takes the map just before the kind, where kubectl puts data, and those after it in the same object.
func (f *finder) secretInJSON(kind int) {
	if end := f.skipBack(kind, betweenKeys, 128); f.at(end-1) == '}' {
		from := max(f.object.end, end-MaxBlock, 0)
		if n := bytes.LastIndexByte(f.text[min(from, end):end], '{'); n >= 0 {
			f.dataInJSON(from + n)
		}
	}
	at := kind
	for depth := 0; depth >= 0 && at < min(len(f.text), kind+MaxBlock); at++ {
		switch f.text[at] {
		case '{':
			if depth++; depth == 1 {
				f.dataInJSON(at)
			}
		case '}':
			depth--
		}
	}
	f.object = span{start: kind, end: at}
}

var betweenKeys = newClass(" \t\r\n,\"'\\")

// dataInJSON masks the values of the map that opens at an offset, if its name ends in "data" and is not metadata.
func (f *finder) dataInJSON(brace int) {
	nameEnd := f.skipBack(brace, tieByte, 16)
	if !oneOf(f.text[f.skipBack(nameEnd, letter, 16):nameEnd], "data", "stringData") {
		return
	}
	for at, isValue := brace+1, false; ; isValue = !isValue {
		at = f.skip(at, betweenStrings)
		start := f.quoteAt(at)
		if start == at {
			return
		}
		end := f.closingQuote(start, start-1-at)
		if isValue {
			f.mask(start, end)
		}
		at = f.quoteAt(end)
	}
}

var betweenStrings = newClass(" \t\r\n,:")
