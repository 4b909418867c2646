package prefilter

import (
	"encoding/binary"
	"slices"
)

const (
	// caseBits folds letters. It also merges some other bytes, which costs a comparison and no more.
	caseBits   = 0x2020202020202020
	multiplier = 0x9E3779B97F4A7C15
	slotBits   = 14
	maxStride  = 16
)

// A tier holds the literals that share one gram width and stride.
type tier struct {
	width, stride int
	mask          uint64 // keeps the low width bytes
	filter        *filter
	heads         *[1 << slotBits]int32 // each slot's first entry, or 0
	entries       []entry               // entries[0] is unused
}

// An entry says that a literal holds gram at offset.
type entry struct {
	gram                  uint64
	literal, offset, next int32
}

func newTier(literals []string, members []int32) tier {
	shortest := len(literals[members[0]])
	for _, m := range members {
		shortest = min(shortest, len(literals[m]))
	}
	t := tier{width: min(shortest, 4), filter: new(filter), heads: new([1 << slotBits]int32)}
	if shortest >= longLiteral {
		t.width = 8
	}
	t.stride = min(shortest-t.width+1, maxStride)
	t.mask = ^uint64(0) >> (64 - 8*t.width)
	t.entries = make([]entry, 1, 1+len(members)*t.stride)
	common := t.commonGrams()
	var literal []byte
	for _, m := range members {
		literal = append(literal[:0], literals[m]...)
		t.add(m, literal, common)
	}
	return t
}

// add files one gram of the literal for each alignment that it can have against
// the stride, the rarest where there is a choice.
func (t *tier) add(index int32, literal []byte, common *gramSet) {
	var store [maxStride]int
	offsets := store[:t.stride]
	for first := range offsets {
		offsets[first] = first
		for at := first; at+t.width <= len(literal); at += t.stride {
			if !common.has(t.gram(literal, at)) {
				offsets[first] = at
				break
			}
		}
	}
	// A chain is read newest first, and the greatest offset is the earliest occurrence.
	slices.Sort(offsets)
	for _, at := range offsets {
		gram := t.gram(literal, at)
		slot := t.slot(gram)
		t.admit(gram)
		t.entries = append(t.entries, entry{gram, index, int32(at), t.heads[slot]})
		t.heads[slot] = int32(len(t.entries) - 1)
	}
}

func (t *tier) slot(gram uint64) uint64 { return gram * multiplier >> (64 - slotBits) }

// gram returns the folded gram at text[at:], which must hold one.
func (t *tier) gram(text []byte, at int) uint64 {
	var v uint64
	switch {
	case at+8 <= len(text):
		v = binary.LittleEndian.Uint64(text[at:])
	case len(text) >= 8:
		v = binary.LittleEndian.Uint64(text[len(text)-8:]) >> (8 * (at + 8 - len(text)))
	default:
		for i, c := range text[at:] {
			v |= uint64(c) << (8 * i)
		}
	}
	return (v | caseBits) & t.mask
}
