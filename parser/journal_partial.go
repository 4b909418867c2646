package parser

import "github.com/cespare/xxhash/v2"

// Docker and podman give the journal a long line in pieces, an entry each. All but the last are marked as partial.

// entryPiece describes the journal entry that was decoded last. It is zero if the last line was none.
type entryPiece struct {
	sender  uint64 // the priority is part of it, for that tells stdout from stderr
	body    int    // where its message starts in decoder.plain
	partial bool
}

// appendHeader appends the prefix of an entry to the plain text, and notes the entry in d.entry.
func (d *decoder) appendHeader(plain []byte, e *journalEntry) []byte {
	plain = e.appendPrefix(plain)
	d.entry = entryPiece{body: len(plain), partial: e.partial}
	for _, part := range [...][]byte{e.host, e.container, e.identifier, e.pid, e.priority} {
		d.entry.sender = d.entry.sender*31 + xxhash.Sum64(part)
	}
	return plain
}

// appendLaterPieces adds to a partial entry those at the start of chunk that go on with it, and returns what follows.
func (d *decoder) appendLaterPieces(chunk []byte, u *unit) []byte {
	for d.entry.partial && len(chunk) > 0 {
		before, end := d.entry, len(d.plain)
		var next unit
		rest := d.appendEntry(chunk, &next)
		if d.entry.body == 0 || d.entry.sender != before.sender {
			d.plain, d.entry = d.plain[:end], before
			break
		}
		d.plain = append(d.plain[:end], d.plain[d.entry.body:]...)
		chunk, u.lines = rest, u.lines+next.lines
	}
	return chunk
}
