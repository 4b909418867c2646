package signatures

import (
	"encoding/binary"
	"slices"
	"unicode/utf8"
	"unsafe"

	"github.com/dlclark/regexp2/v2"
)

// around returns the part of the line that reaches at least margin bytes to each
// side of an offset. Parts are aligned, so that nearby literals share one.
func (m *matcher) around(r *rule, at, margin int) try {
	at -= at % reach
	return try{rule: r, start: max(0, at-margin), end: min(len(m.line), at+reach+margin)}
}

// earliest returns an offset of the line before which the try cannot match, or -1 if it cannot at all.
func (m *matcher) earliest(t try) int {
	if t == m.rejected {
		return -1
	}
	if part := [2]int{t.start, t.end}; part != m.lowered {
		m.lowered, m.lower = part, appendLower(m.lower[:0], m.line[t.start:t.end])
	}
	at := t.rule.earliest(unsafe.String(unsafe.SliceData(m.lower), t.end-t.start))
	if at < 0 {
		m.rejected = t
		return -1
	}
	return t.start + at
}

// appendLower appends s in ASCII lower case, eight bytes at a time, and then some padding.
func appendLower(b []byte, s string) []byte {
	const ones = 0x0101010101010101
	start := len(b)
	b = append(append(b, s...), "padding"...)
	for rest := b[start:]; len(rest) >= 8; rest = rest[8:] {
		v := binary.LittleEndian.Uint64(rest)
		low := v & (0x7f * ones)
		capitals := (low + (0x80-'A')*ones) &^ (low + (0x7f-'Z')*ones) &^ v & (0x80 * ones)
		binary.LittleEndian.PutUint64(rest, v|capitals>>2)
	}
	return b
}

func (m *matcher) decode(from, to int) {
	if m.from == from && m.to == to {
		return
	}
	m.from, m.to = from, to
	runes, n := slices.Grow(m.runes[:0], to-from)[:to-from], 0
	for _, c := range m.line[from:to] {
		runes[n] = c
		n++
	}
	m.runes = runes[:n]
}

// span returns a group's byte offsets in the line; they are equal if it matched nothing.
func (m *matcher) span(v regexp2.MatchView, group int) (start, end int) {
	at, length, ok := v.GroupRange(group)
	if !ok {
		return 0, 0
	}
	start = m.advance(m.from, at)
	return start, m.advance(start, length)
}

func (m *matcher) advance(offset, runes int) int {
	if len(m.runes) == m.to-m.from {
		return offset + runes
	}
	for range runes {
		_, size := utf8.DecodeRuneInString(m.line[offset:m.to])
		offset += size
	}
	return offset
}
