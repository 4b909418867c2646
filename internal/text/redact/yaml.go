package redact

// isIndented reports whether the name is an indented key, as in YAML.
func (f *finder) isIndented(p pair) bool {
	return f.at(p.start-1) == ' ' && f.at(p.start-2) == ' '
}

// plainScalarEnd extends a value that ends at end over the further words of its line.
func (f *finder) plainScalarEnd(at, end int) int {
	i := at
	for ; i < at+4096 && !scalarEnd[f.at(i)] && !f.has(i, " #"); i++ {
		if f.has(i, ": ") { // a sentence, for YAML would need quotes
			return end
		}
	}
	if end == at {
		return end
	}
	return max(end, f.skipBack(i, blank, i-at))
}

var scalarEnd = newClass("\"'\\|\r\n")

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
