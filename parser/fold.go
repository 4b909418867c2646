package parser

import (
	"bytes"
	"slices"
)

// DEBUG records can be nine tenths of a log, and come in runs. Once a logger's have been turned down, the inside of a
// run is only counted: its first and last record tell all there is to know of its time and process.

const (
	stampLength = len("2006-01-02 15:04:05.000 ")
	// maxDull bounds the loggers that each line is compared with.
	maxDull = 16
)

// noteDull remembers the logger of the open record, which has been turned down.
func (p *Parser) noteDull() {
	r := &p.rec
	known := func(logger []byte) bool { return bytes.Equal(logger, r.Logger) }
	plain := r.Level == Debug && r.Format == Oslo && !p.open.wrapper.present
	if p.folds && plain && len(p.dull) < maxDull && !slices.ContainsFunc(p.dull, known) {
		p.dull = append(p.dull, r.Logger)
	}
}

// insideOfRun returns how many lines after line i, which has just been added, can be counted to its record unread.
func (p *Parser) insideOfRun(i int) int {
	last := p.lines.line(i)
	if p.rec.Level != Debug || !p.open.single || len(p.dull) == 0 || !startsPlainly(last) {
		return 0
	}
	pid, _ := cutWord(last[stampLength:])
	n := 0
	for ; i+n < len(p.lines.ends); n++ {
		text := p.lines.line(i + n)
		if !p.isDull(text, pid) || string(text[:stampLength]) < string(last[:stampLength]) {
			break
		}
		last = text
	}
	return max(0, n-2) // all of the run but line i and its last
}

func (p *Parser) isDull(text, pid []byte) bool {
	if !startsPlainly(text) || !bytes.HasPrefix(text[stampLength:], pid) {
		return false
	}
	rest, debug := skip(text[stampLength+len(pid):], " DEBUG ")
	return debug && slices.ContainsFunc(p.dull, func(logger []byte) bool {
		return len(rest) > len(logger) && rest[len(logger)] == ' ' && bytes.HasPrefix(rest, logger)
	})
}
