package redact

import "bytes"

// maxRow is the longest row of a table in which a cell is followed to the next.
const maxRow = 2048

// cellBelow returns the text of the next row's cell, if only blanks and a bar follow an offset, and that row goes on
// with this one: its first cell is empty. Otherwise start is -1.
func (f *finder) cellBelow(at int) (start, end int) {
	bar := f.skip(at, blank)
	if f.at(bar) != '|' {
		return -1, -1
	}
	before := f.text[max(0, bar-maxRow):bar]
	before = before[bytes.LastIndexByte(before, '\n')+1:]
	column := bytes.Count(before, []byte("|"))
	start = f.skip(bar+len(f.restOfLine(bar, maxRow)), space)
	if column < 2 || f.at(start) != '|' || f.at(f.skip(start+1, blank)) != '|' {
		return -1, -1
	}
	row := f.restOfLine(start, maxRow)
	for range column {
		n := bytes.IndexByte(row, '|') + 1
		if n == 0 {
			return -1, -1
		}
		start, row = start+n, row[n:]
	}
	n := bytes.IndexByte(row, '|')
	if n < 0 || blank.all(row[:n]) {
		return -1, -1
	}
	return f.skip(start, blank), f.skipBack(start+n, blank, n)
}

// restOfCell masks the rest of a value that a table broke at an offset. The clients break a word at the cell's edge
// or after a hyphen. mark is the quote that the value stands in, or 0.
func (f *finder) restOfCell(at int, mark byte) {
	for range 1000 {
		if mark == 0 && !f.has(at, " |") && f.at(at-1) != '-' {
			return
		}
		start, end := f.cellBelow(at)
		if start < 0 {
			return
		}
		v := f.text[start:end]
		stops := " \"'\\,"
		if mark != 0 {
			stops = string(mark) + `\`
		}
		n := bytes.IndexAny(v, stops)
		if n < 0 {
			n = len(v)
		}
		if mark == 0 && n > 0 && (v[n-1] == ':' || bytes.IndexByte(bytes.TrimRight(v[:n], "="), '=') >= 0) {
			return // the value filled its row, and this is the next name
		}
		if f.mask(start, start+n); n < len(v) {
			return
		}
		at = end
	}
}

// valueBelow handles a name that ends its line or its cell, at an offset. It reports whether it does.
// The line below is its value only if that is one word, and no ordinary one.
func (f *finder) valueBelow(p pair, at int) bool {
	if start, _ := f.cellBelow(at); start >= 0 {
		if f.quoteAt(start) > start {
			f.quotedValue(p, start, f.quoteAt(start))
		} else {
			f.wordBelow(p, start, f.bareEnd(p, start))
		}
		return true
	}
	if f.at(at) == '\r' {
		at++
	}
	if f.at(at) != '\n' {
		return false
	}
	start := f.skip(at+1, blank)
	if inside := f.quoteAt(start); inside > start {
		after := f.quoteAt(f.closingQuote(inside, inside-1-start))
		if f.at(after) != ':' && len(p.nameQuote) > 0 || f.endsLine(after) {
			f.quotedValue(p, start, inside)
		}
	} else if end := f.bareEnd(p, start); f.endsLine(end) {
		f.wordBelow(p, start, end)
	}
	return true
}

func (f *finder) wordBelow(p pair, start, end int) {
	v := f.text[start:end]
	isName := bytes.ContainsAny(bytes.TrimRight(v, "="), `:="'`) || envByte.all(v) && bytes.IndexByte(v, '_') >= 0
	if len(v) >= 6 && alnum[v[0]] && !isName && !isWord(v) && f.isSecret(p, start, end, false) {
		f.mask(start, end)
		f.wrapped(start, end)
	}
}
