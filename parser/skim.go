package parser

import "github.com/loglens/loglens/internal/text/redact"

// Skim is Parse for a caller that does not read oslo's DEBUG records, which are most of a log that has them.
// Such a record keeps its lines, time, PID, level and logger, and may lose the rest. Other records are as Parse gives
// them.
func (p *Parser) Skim(chunk []byte, firstLine int, emit func(*Record)) {
	// A NUL may be part of the length of a binary field. A key's markers, which a colour code can break up, say what is
	// secret in other records.
	delicate := contains(chunk, "\x00") || contains(chunk, "\x1b") || contains(chunk, "PRIVATE KEY")
	if (p.only == "" || p.only == Oslo) && !delicate {
		chunk = shortenDebug(chunk)
	}
	p.Parse(chunk, firstLine, emit)
}

// emptyContext is what a shortened line ends in, so that it still starts a record.
const emptyContext = "[-]"

// shortenDebug cuts each DEBUG line of chunk at its context, in place. One that has more lines stays whole, since it
// may be what marks them as secret, and so does one that announces a secret in a record that is read.
func shortenDebug(chunk []byte) []byte {
	kept, from := 0, 0 // chunk[from:start] is yet to be moved to chunk[kept:]
	text, rest := cutLine(chunk)
	for start, n := 0, debugHeader(text); len(rest) > 0; {
		next, after := cutLine(rest)
		nextHeader := debugHeader(next)
		if n > 0 && startsPlainly(rest) && (nextHeader > 0 || !redact.Announces(text[n:])) {
			kept += copy(chunk[kept:], chunk[from:start+n])
			kept += copy(chunk[kept:], emptyContext)
			from = start + len(text)
		}
		start, text, rest, n = start+len(text)+1, next, after, nextHeader
	}
	if from == 0 {
		return chunk
	}
	return chunk[:kept+copy(chunk[kept:], chunk[from:])]
}

// debugHeader returns the length of "time PID DEBUG logger " if text has that and a context, and otherwise 0.
func debugHeader(text []byte) int {
	const stampLength = len("2006-01-02 15:04:05.000 ")
	if !startsPlainly(text) {
		return 0
	}
	_, rest, _ := cutNumber(text[stampLength:])
	rest, isDebug := skip(rest, " DEBUG ")
	if !isDebug {
		return 0
	}
	logger, rest := cutWord(rest)
	var s stamp
	after, dated := s.cutISO(text)
	if !dated || len(text)-len(after) != stampLength-1 || len(logger) == 0 || !isLetter(logger[0]) {
		return 0
	}
	if !hasAnyPrefix(rest, "[None ", "[req-", emptyContext) {
		return 0
	}
	return len(text) - len(rest)
}
