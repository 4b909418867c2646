package token

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"
)

const (
	slotBits = 13
	// window is how much text is classified at once: one bit a byte.
	window = 64
)

// Set collects the distinct tokens of texts. The zero value is ready. It is not safe for concurrent use.
type Set struct {
	// seen remembers recent keys. A collision only lets a key into keys again; Bloom counts such repeats out.
	seen  [1 << slotBits]uint64
	keys  []uint64
	plain []byte
	marks []uint64
}

// Add enters the tokens of text. It may write to the spare capacity of text.
func (s *Set) Add(text []byte) {
	if !s.classify(text) {
		s.plain = normalise(s.plain[:0], text)
		text = s.plain
		s.classify(text)
	}
	text = append(text, "        "...)
	var carry uint64
	for w, m := range s.marks[:len(s.marks)-1] {
		next := s.marks[w+1]
		// A token starts where the byte before is no part of one. Those shorter than three bytes are skipped.
		starts := m &^ (m<<1 | carry) & (m>>1 | next<<63) & (m>>2 | next<<62)
		carry = m >> 63
		for ; starts != 0; starts &= starts - 1 {
			bit := uint(bits.TrailingZeros64(starts)) & 63
			start := w*window + int(bit)
			n := bits.TrailingZeros64(^(m>>bit | next<<1<<(63-bit)))
			if n == window {
				n = s.longRun(start)
			}
			k := key(text, start, start+n)
			if slot := &s.seen[k*0x9e3779b97f4a7c15>>(64-slotBits)]; *slot != k {
				*slot = k
				s.keys = append(s.keys, k)
				if n > stem {
					s.keys = append(s.keys, key(text, start, start+stem))
				}
			}
		}
	}
}

// classify sets a bit of s.marks for each byte that is an ASCII letter or digit or is not ASCII, and ends marks with
// a zero word. It reports whether the text is all ASCII.
func (s *Set) classify(text []byte) bool {
	s.marks = slices.Grow(s.marks[:0], len(text)/window+2)
	var all uint64
	var last [window]byte
	for len(text) > 0 {
		if len(text) < window {
			copy(last[:], text)
			text = last[:]
		}
		piece := (*[window]byte)(text)
		var m uint64
		for i := 0; i < window; i += 8 {
			w := binary.LittleEndian.Uint64(piece[i:])
			all |= w
			low := w &^ highs
			in := between(low|0x20*ones, 'a', 'z') | between(low, '0', '9') | w&highs
			m = m>>8 | in*0x0002040810204081&(0xff<<56)
		}
		s.marks = append(s.marks, m)
		text = text[window:]
	}
	s.marks = append(s.marks, 0)
	return all&highs == 0
}

// longRun returns the length of a token that starts at start and is at least a window long.
func (s *Set) longRun(start int) int {
	w := start/window + 1
	for s.marks[w] == ^uint64(0) {
		w++
	}
	return w*window + bits.TrailingZeros64(^s.marks[w]) - start
}

// normalise folds the letters that are not ASCII and blanks every other character that is not, so that each byte of
// the result tells by itself whether it is in a token.
func normalise(dst, text []byte) []byte {
	for len(text) > 0 {
		i := 0
		for i+8 <= len(text) && binary.LittleEndian.Uint64(text[i:])&highs == 0 {
			i += 8
		}
		for i < len(text) && text[i] < utf8.RuneSelf {
			i++
		}
		dst = append(dst, text[:i]...)
		r, size := utf8.DecodeRune(text[i:])
		if !Is(r) {
			r = ' '
		}
		dst, text = utf8.AppendRune(dst, FoldRune(r)), text[i+size:]
	}
	return dst
}

// Bloom returns the filter of the tokens added, and empties the set.
func (s *Set) Bloom() Bloom {
	filter := make(Bloom, (s.distinct()*bitsPerToken/64/Slices+1)*8*Slices)
	for _, k := range s.keys {
		word, mask := filter.locate(mix(k))
		binary.LittleEndian.PutUint64(word, binary.LittleEndian.Uint64(word)|mask)
	}
	s.keys = s.keys[:0]
	clear(s.seen[:])
	return filter
}

// distinct estimates the number of different keys, using s.seen as a bitmap.
func (s *Set) distinct() int {
	const size = 64 << slotBits
	if len(s.keys) > size/4 {
		return len(s.keys)
	}
	clear(s.seen[:])
	n := 0
	for _, k := range s.keys {
		i := mix(k) % size
		n += int(^s.seen[i/64] >> (i % 64) & 1)
		s.seen[i/64] |= 1 << (i % 64)
	}
	return n
}
