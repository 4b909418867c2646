package pipeline

import (
	"bytes"
	"io"

	"github.com/cespare/xxhash/v2"
)

// overlapLines bounds an overlap at about 35 MB. Lines past it are still checked, but not remembered.
const overlapLines = 1_500_000

// overlap finds the lines that files have in common. A line that one file has n times counts n times, however many
// other files have it. The files must be shown to it one after the other.
type overlap struct {
	// key tells lines apart, and reports false for one that continues the line before.
	key   func(line []byte) (uint64, bool)
	logs  map[string]uint16
	lines map[uint64]repeats
}

// newJournalOverlap returns the overlap for journal dumps and syslog files.
func newJournalOverlap() *overlap { return &overlap{key: journalKey} }

// repeats is how often a line was seen in the last log that had it, and in the log that had it most.
type repeats struct{ log, seen, most uint16 }

// mark returns, for each line of text, whether an earlier log had it. It returns nil if none did, or o is nil.
func (o *overlap) mark(log string, text []byte) []bool {
	if o == nil {
		return nil
	}
	if o.lines == nil {
		o.logs, o.lines = map[string]uint16{}, map[uint64]repeats{}
	}
	id, ok := o.logs[log]
	if !ok {
		id = uint16(len(o.logs) + 1)
		o.logs[log] = id
	}
	var repeated []bool
	i, again := 0, false
	for line := range bytes.Lines(text) {
		if key, ok := o.key(line); ok {
			r, known := o.lines[key]
			if r.log != id {
				r.log, r.seen = id, 0
			}
			r.seen = min(r.seen, 1<<16-2) + 1
			again, r.most = r.seen <= r.most && r.seen < 1<<16-1, max(r.most, r.seen)
			if known || len(o.lines) < overlapLines {
				o.lines[key] = r
			}
		}
		if again {
			if repeated == nil {
				repeated = make([]bool, bytes.Count(text, []byte{'\n'})+1)
			}
			repeated[i] = true
		}
		i++
	}
	return repeated
}

// remember notes the lines of a part of a log that was stored earlier.
func (o *overlap) remember(log string, text io.Reader) {
	at := newCursor()
	c := chunker{text: text, cursor: &at}
	for part, ok := c.next(); ok; part, ok = c.next() {
		o.mark(log, part.b)
		part.release()
	}
	_, _ = c.close() // a fault shows again when the rest is read
}

// journalKey hashes what journalctl and syslog write alike: the day, the second, the short host name and the message.
func journalKey(line []byte) (uint64, bool) {
	var day, clock, rest []byte
	switch {
	case len(line) < 22:
		return 0, false
	case line[3] == ' ' && line[6] == ' ' && line[9] == ':' && line[12] == ':': // Mar  2 06:25:01
		day, clock, rest = line[4:6], line[7:15], line[15:]
	case line[4] == '-' && line[10] == 'T' && line[13] == ':' && line[16] == ':': // 2026-03-02T06:25:01
		day, clock, rest = line[8:10], line[11:19], line[19:]
	default:
		return 0, false
	}
	_, rest, _ = bytes.Cut(rest, []byte{' '})
	host, message, _ := bytes.Cut(rest, []byte{' '})
	host, _, _ = bytes.Cut(host, []byte{'.'})
	const prime = 0x9e3779b97f4a7c15
	key := uint64(day[0]&15)*10 + uint64(day[1]&15) // a space and a zero have the same low bits
	for _, part := range [...][]byte{clock, host, bytes.TrimRight(message, " \r\n")} {
		key = key*prime ^ xxhash.Sum64(part)
	}
	return key, true
}
