package prefilter

import (
	_ "embed"
	"encoding/binary"
	"math/bits"
	"slices"
)

const (
	// caseBits folds letters. It also merges some other bytes, which costs a comparison and no more.
	caseBits   = 0x2020202020202020
	multiplier = 0x9E3779B97F4A7C15
	slotBits   = 14
	maxStride  = 16
	// group is how many grams next tests with one branch.
	group = 4
)

// commonText is the everyday vocabulary of OpenStack and Kubernetes logs. Its
// grams are the last choice for standing in for a literal. It affects speed only.
//
//go:embed common.txt
var commonText []byte

// A gramSet is a lossy set of grams, a bit for each, that stays in the cache.
type gramSet [1 << 16]byte

func (s *gramSet) add(gram uint64) { s[gram*multiplier>>48] |= 1 << (gram * multiplier >> 45 & 7) }

// bit returns the gram's bit in the lowest place.
func (s *gramSet) bit(gram uint64) uint32 {
	hash := gram * multiplier
	return uint32(s[hash>>48]) >> (hash >> 45 & 7)
}

func (s *gramSet) has(gram uint64) bool { return s.bit(gram)&1 != 0 }

// A tier holds the literals that share one gram width and stride.
type tier struct {
	width, stride int
	mask          uint64                // keeps the low width bytes
	filter        *gramSet              // rejects nearly every gram that no literal owns
	sparse        *sparseSet            // the same but quicker, if the grams are narrow and few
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
	t := tier{width: min(shortest, 4), filter: new(gramSet), heads: new([1 << slotBits]int32)}
	if shortest >= longLiteral {
		t.width = 8
	}
	t.stride = min(shortest-t.width+1, maxStride)
	t.mask = ^uint64(0) >> (64 - 8*t.width)
	t.entries = make([]entry, 1, 1+len(members)*t.stride)
	common := new(gramSet)
	for at := range len(commonText) - t.width + 1 {
		common.add(t.gram(commonText, at))
	}
	for _, m := range members {
		t.add(m, []byte(literals[m]), common)
	}
	t.sparse = newSparseSet(&t)
	return t
}

// add files one gram of the literal for each alignment that it can have against
// the stride, the rarest where there is a choice.
func (t *tier) add(index int32, literal []byte, common *gramSet) {
	offsets := make([]int, t.stride, maxStride)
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
		t.filter.add(gram)
		t.entries = append(t.entries, entry{gram, index, int32(at), t.heads[slot]})
		t.heads[slot] = int32(len(t.entries) - 1)
	}
}

func (t *tier) slot(gram uint64) uint64 { return gram * multiplier >> (64 - slotBits) }

// gram returns the folded gram at text[at:], which must hold one.
func (t *tier) gram(text []byte, at int) uint64 {
	if at+8 > len(text) {
		var padded [8]byte
		copy(padded[:], text[at:])
		return load(padded[:], 0) & t.mask
	}
	return load(text, at) & t.mask
}

func load(text []byte, at int) uint64 { return binary.LittleEndian.Uint64(text[at:at+8]) | caseBits }

// next returns the offset of the first gram from at on that the filter may admit, or one past the last gram.
func (t *tier) next(text []byte, at int) int {
	if t.sparse != nil {
		return t.nextSparse(text, at)
	}
	filter, stride, mask := t.filter, t.stride, t.mask
	for last := len(text) - (group-1)*stride - 8; at <= last; at += group * stride {
		a, b := filter.bit(load(text, at)&mask), filter.bit(load(text, at+stride)&mask)
		c, d := filter.bit(load(text, at+2*stride)&mask), filter.bit(load(text, at+3*stride)&mask)
		if (a|b|c|d)&1 != 0 {
			return at + stride*bits.TrailingZeros32(a&1|b&1<<1|c&1<<2|8)
		}
	}
	for at+t.width <= len(text) && !filter.has(t.gram(text, at)) {
		at += stride
	}
	return at
}
