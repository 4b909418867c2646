package parser

import (
	"bytes"
	"slices"

	"github.com/loglens/loglens/internal/text/redact"
)

// Some wrappers do more than put a prefix on a line: they split, escape or colour it, and so can hide a secret.
// A chunk that has any is first rewritten as plain text, with the prefixes that journalctl and the CRI would print.
// That text is redacted as a whole, and then parsed like any other.

// unit is a run of physical lines that had to be decoded together.
type unit struct {
	first, lines int // physical, counted from 0 in the chunk
	at           int // the physical line that holds the message, counted from first
	plainLines   int
}

// decoder holds the plain form of one chunk. Lines outside its units are copied as they are.
type decoder struct {
	plain []byte
	units []unit

	entry   entryPiece
	scratch []byte
	streams [2][]byte // the unfinished line of stdout and of stderr
}

// encoded reports whether any line may need decoding.
func (s *lines) encoded() bool {
	return bytes.IndexByte(s.text, 0x1b) >= 0 ||
		slices.ContainsFunc(s.irregular, func(i int) bool { return mayBeEncoded(s.line(i)) })
}

func mayBeEncoded(text []byte) bool {
	if startsExport(text) || hasColour(text) {
		return true
	}
	// These cost far less than peeling.
	if !containsAround(text, " P", 1) && !containsAround(text, `{"`, 0) && !containsAround(text, "#01", 0) {
		return false
	}
	var w wrapper
	body := w.peel(text)
	return w.partial || isJSONWrapper(body) || (w.format == Journal && contains(body, "#01"))
}

// decode fills d from chunk.
func (d *decoder) decode(chunk []byte) {
	d.plain, d.units, d.entry = d.plain[:0], d.units[:0], entryPiece{}
	for number := 0; len(chunk) > 0; {
		text, rest := cutLine(chunk)
		start := len(d.plain)
		u := unit{first: number, lines: 1}
		if (isRegular(text) && bytes.IndexByte(text, 0x1b) < 0) || !mayBeEncoded(text) {
			d.plain = append(d.plain, text...)
		} else {
			rest = d.decodeUnit(chunk, &u)
			u.plainLines = 1 + countNewlines(d.plain[start:])
			d.units = append(d.units, u)
		}
		d.plain = append(d.plain, '\n')
		chunk, number = rest, number+u.lines
	}
}

// physicalLine returns the first line of the chunk that went into a line of the plain form. Both count from 0.
func (d *decoder) physicalLine(plain int) int {
	line := plain
	for _, u := range d.units {
		if line < u.first+u.plainLines {
			return min(line, u.first)
		}
		line += u.lines - u.plainLines
	}
	return line
}

// decodeUnit appends the plain form of the unit at the start of chunk, and returns what follows it.
func (d *decoder) decodeUnit(chunk []byte, u *unit) (rest []byte) {
	start := len(d.plain)
	rest = d.appendLaterPieces(d.appendEntry(chunk, u), u)
	var w wrapper
	if w.peel(d.plain[start:]); w.format == Journal {
		d.plain = d.plain[:start+len(unescapeSyslog(d.plain[start:]))]
	}
	d.plain = d.plain[:start+len(dropLineEndCRs(dropColour(d.plain[start:])))]
	return rest
}

// appendEntry appends the first line or journal entry of chunk without its JSON, and returns what follows it.
func (d *decoder) appendEntry(chunk []byte, u *unit) (rest []byte) {
	start := len(d.plain)
	d.entry = entryPiece{}
	if startsExport(chunk) {
		rest = d.appendExport(chunk, u)
	} else {
		rest = d.appendJoined(chunk, u)
	}
	// One JSON wrapper may hold another, as when a container prints a journal.
	for range 2 {
		if text := d.plain[start:]; bytes.IndexByte(text, '\n') < 0 {
			d.streams[0] = append(d.streams[0][:0], text...)
			d.plain = d.appendUnwrapped(d.plain[:start], d.streams[0])
		}
	}
	return rest
}

// parseEncoded reads a clean chunk through its plain form.
// A record's Text is the log's own, except where a secret stood: there only the plain form is known to be safe.
func (p *Parser) parseEncoded(chunk []byte, firstLine int) {
	p.decoder.decode(chunk)
	plain, units := p.decoder.plain, p.decoder.units
	safe := redact.Bytes(&p.redactedPlain, plain)
	chunk = redact.Bytes(&p.redacted, chunk)
	p.mixed = p.mixed[:0]
	for number := 0; len(plain) > 0; {
		u, decoded := unit{first: number, lines: 1, plainLines: 1}, false
		if len(units) > 0 && units[0].first == number {
			u, units, decoded = units[0], units[1:], true
		}
		var before, after, text []byte
		before, plain = cutLines(plain, u.plainLines)
		after, safe = cutLines(safe, u.plainLines)
		text, chunk = cutLines(chunk, u.lines)
		if !decoded || !bytes.Equal(before, after) {
			text = after
		}
		at := place{first: firstLine + number, last: firstLine + number + u.lines - 1, at: firstLine + number + u.at}
		at.start, at.end = len(p.mixed), len(p.mixed)+len(text)
		p.mixed = append(append(p.mixed, text...), '\n')
		p.shown = p.mixed
		for range u.plainLines {
			text, after = cutLine(after)
			p.add(text, &at)
			at.tied = true
			at.at = min(at.at+1, at.last)
		}
		number += u.lines
	}
	p.flush()
}

// cutLines splits b after n lines, and drops the newline between the parts.
func cutLines(b []byte, n int) (lines, rest []byte) {
	end := -1
	for range n {
		i := bytes.IndexByte(b[end+1:], '\n')
		if i < 0 {
			return b, nil
		}
		end += 1 + i
	}
	return b[:max(0, end)], b[end+1:]
}
