package parser

import (
	"bytes"
	"encoding/binary"
)

func startsExport(b []byte) bool {
	return hasPrefix(b, "__") && hasAnyPrefix(b, "__CURSOR=", exportTime+"=")
}

// appendExport appends the first entry of journalctl -o export as a syslog line, and returns what follows it.
// Binary fields have been through appendExportAsText.
func (d *decoder) appendExport(chunk []byte, u *unit) []byte {
	var e journalEntry
	d.scratch = d.scratch[:0]
	inMessage, pieces := false, 0
	for u.lines = 0; len(chunk) > 0; u.lines++ {
		text, rest := cutLine(chunk)
		key, value, paired := cutByte(text, '=')
		if u.lines > 0 && len(text) > 0 && !continuesExport(text) {
			break
		}
		chunk = rest
		if len(text) == 0 {
			u.lines++
			break
		}
		switch {
		case text[0] == ' ' && inMessage:
			if pieces++; pieces == 1 {
				u.at = u.lines
			}
			d.scratch = append(append(d.scratch, text[1:]...), '\n')
		case string(key) == "MESSAGE":
			inMessage, u.at = !paired, u.lines
			d.scratch = append(d.scratch, value...)
		case len(key) > 0:
			inMessage = false
			e.set(key, value)
		}
	}
	d.plain = append(d.appendHeader(d.plain, &e), bytes.TrimRight(d.scratch, "\n")...)
	return chunk
}

// continuesExport reports whether text is a further line of an entry, other than the empty one that ends it.
func continuesExport(text []byte) bool {
	if bytes.IndexByte(text, 0) >= 0 { // the answer must be the same before and after NULs are dropped
		text = dropNULs(bytes.Clone(text))
	}
	key, _, _ := cutByte(bytes.TrimRight(text, "\r"), '=')
	return (hasAnyPrefix(text, " ", "=") || (len(key) > 0 && isExportKey(key))) && !hasPrefix(text, "__CURSOR=")
}

func isExportKey(key []byte) bool {
	for _, c := range key {
		if !isUpper(c) && !isDigit(c) && c != '_' {
			return false
		}
	}
	return true
}

// cutBinaryField splits b after a leading export field of the form name, newline, 64-bit length, data, newline.
func cutBinaryField(b []byte) (name, length, data, rest []byte, ok bool) {
	name, rest = cutLine(b)
	if len(name) == 0 || !isExportKey(name) || len(rest) < 9 {
		return nil, nil, nil, b, false
	}
	n := binary.LittleEndian.Uint64(rest)
	if n > uint64(len(rest)-9) || rest[8+n] != '\n' {
		return nil, nil, nil, b, false
	}
	return name, rest[:8], rest[8 : 8+n], rest[9+n:], true
}

// appendExportAsText appends export output with each binary field's length dropped and its lines indented by a space.
// A newline byte in the length becomes a line "=", so that the number of lines stays.
func appendExportAsText(dst, b []byte) []byte {
	for inEntry := false; len(b) > 0; {
		name, length, data, rest, ok := cutBinaryField(b)
		if !ok || !inEntry {
			var text []byte
			text, rest = cutLine(b)
			inEntry = startsExport(text) || (inEntry && continuesExport(text))
			dst, b = append(dst, b[:len(b)-len(rest)]...), rest
			continue
		}
		dst, b = append(append(dst, name...), '\n'), rest
		for range countNewlines(length) {
			dst = append(dst, "=\n"...)
		}
		for text := range bytes.SplitSeq(data, []byte{'\n'}) {
			dst = append(append(append(dst, ' '), text...), '\n')
		}
	}
	return dst
}

// mentionsExport reports whether an export entry may start somewhere in b.
func mentionsExport(b []byte) bool {
	return containsAround(b, "__CURSOR=", len("__C")) || containsAround(b, exportTime+"=", len("__REA"))
}
