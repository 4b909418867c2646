// Package parser turns the bytes of a log into redacted records.
//
// It peels wrappers (journal, syslog, container runtimes, grep), detects each line's format by its content, and joins
// tracebacks and other continuation lines to the line they belong to. A log may be cut at [Boundary] and its chunks
// parsed in any order: nothing is carried from one record to the next but the time, for which see [Parser.After].
package parser

import (
	"slices"
	"strings"
	"time"

	"github.com/loglens/loglens/internal/text/redact"
)

const defaultMaxRecord = 1 << 20

// Parser reads the chunks of one log at a time. It is not for concurrent use.
type Parser struct {
	origin *Origin
	wants  func(*Record) bool // nil for all
	emit   func(*Record)
	clock  clock
	names  names
	limit  int    // the size at which a record is cut
	only   Format // the one format to recognise, or empty for all

	line    line     // the line being read
	members []member // its members, if it is a JSON object
	rec     Record   // the record being built
	open    openRecord

	lines      lines
	shown      []byte // what Record.Text is sliced from
	unredacted bool   // shown may still hold secrets
	// searchedContext is the last of oslo's contexts in shown that was found to hold none.
	searchedContext []byte
	// folds allows one record for a run of unwanted ones, and dull lists the loggers of such runs in shown.
	folds   bool
	dull    [][]byte
	decoder decoder

	// These buffers hold a chunk, and are reused by the next.
	cleaned, escaped, redacted, redactedPlain, mixed []byte
	// These hold parts of a record, and are reused by the next.
	joined, values, secret, cutText, cutMessage []byte
	joinedMap, valueMap, cutMap                 []int
}

// New returns a Parser for the log that origin describes. A nil origin means that nothing is known of it.
func New(origin *Origin) *Parser {
	p := new(Parser)
	p.Reset(origin)
	return p
}

// Reset prepares p for another log, and keeps its buffers.
func (p *Parser) Reset(origin *Origin) {
	if origin == nil {
		origin = new(Origin)
	}
	p.origin = origin
	p.clock.reset(origin.Zone, origin.Written)
	p.limit = origin.MaxRecord
	if p.limit <= 0 {
		p.limit = defaultMaxRecord
	}
	p.only = origin.Format
	if p.only == "" && origin.Service == scriptService {
		p.only = Script
	}
}

// After says, until the next Reset, how to learn the last time in the log before the next chunk. It is asked only if
// the chunk begins in an hour that its zone repeats, to tell which of the two that is.
func (p *Parser) After(last func() time.Time) { p.clock.previous, p.clock.before = 0, last }

// Parse calls emit for each record of chunk, whose first line has the number firstLine.
//
// The chunk holds whole records: it ends at a [Boundary] or at the end of the log. Every line is in exactly one record.
// Parse may overwrite chunk, and emit must not call p.
func (p *Parser) Parse(chunk []byte, firstLine int, emit func(*Record)) {
	p.lines.split(chunk)
	p.parse(firstLine, nil, emit)
}

// parse reads p.lines. wants may be nil.
func (p *Parser) parse(firstLine int, wants func(*Record) bool, emit func(*Record)) {
	chunk := p.lines.text
	if len(chunk) == 0 {
		return
	}
	if !isClean(chunk) {
		if chunk = p.clean(chunk); len(chunk) == 0 {
			chunk = append(chunk, '\n') // its one line has become empty, and still counts
		}
		p.lines.split(chunk)
	}
	p.wants, p.emit, p.open.active, p.unredacted = wants, emit, false, false
	if p.lines.encoded() {
		p.parseEncoded(p.lines.text, firstLine)
	} else {
		p.parsePlain(firstLine)
	}
	p.wants, p.emit, p.shown = nil, nil, nil
}

// parsePlain reads text in which a physical line is a logical line.
//
// Where only some records are wanted, only those are searched for secrets, unless a private key may run through many.
// The first that has one, or has no header, stops that: the whole chunk is redacted, and is read on from that record.
func (p *Parser) parsePlain(firstLine int) {
	from := 0
	p.unredacted = p.wants != nil && !p.lines.hasKeyMarker()
	if p.searchedContext = nil; p.unredacted {
		if p.addLines(0, firstLine) {
			return
		}
		from, p.unredacted = p.rec.Line-firstLine, false
	}
	if text := redact.Bytes(&p.redacted, p.lines.text); &text[0] != &p.lines.text[0] {
		p.lines.split(text)
	}
	p.addLines(from, firstLine)
}

// addLines reads the chunk from a line on, and reports whether it got to the end: see flush.
func (p *Parser) addLines(from, firstLine int) bool {
	p.shown, p.dull = p.lines.text, p.dull[:0]
	for i := from; i < len(p.lines.ends); i++ {
		n := firstLine + i
		if !p.add(p.lines.line(i), &place{first: n, last: n, at: n, start: p.lines.start(i), end: p.lines.ends[i]}) {
			return false
		}
		inside := p.insideOfRun(i)
		p.rec.Lines, i = p.rec.Lines+inside, i+inside
	}
	return p.flush()
}

// Formats returns the formats that Origin.Format can name.
func Formats() []Format {
	return []Format{
		Text, Oslo, OsloJSON, Journal, Agent, Script, Klog, KlogJSON, GoPanic, CloudInit, Console, HTTP, CLI,
	}
}

// ParseLevel returns the level that a word names, in any case and in any of the supported formats.
func ParseLevel(word string) (Level, bool) {
	level := levelOf([]byte(strings.TrimSpace(word)))
	return level, level != NoLevel
}

func levelOf(word []byte) Level {
	var lower [len("emergency")]byte
	if len(word) > len(lower) {
		return NoLevel
	}
	for i, c := range word {
		lower[i] = c | 0x20
	}
	switch string(lower[:len(word)]) {
	case "debug", "trace":
		return Debug
	case "info", "notice", "note", "audit", "system":
		return Info
	case "warning", "warn":
		return Warning
	case "error", "err":
		return Error
	case "critical", "crit", "fatal", "panic", "dpanic", "alert", "emerg", "emergency":
		return Critical
	}
	return NoLevel
}

// LastDated returns the last time in sample that states its year. A time with no zone is read in zone; nil means UTC.
func LastDated(sample []byte, zone *time.Location) (time.Time, bool) {
	var last time.Time
	p := New(&Origin{Zone: zone})
	p.Parse(slices.Clone(sample), 1, func(r *Record) {
		if p.open.dated && !r.Time.IsZero() {
			last = r.Time
		}
	})
	return last, !last.IsZero()
}
