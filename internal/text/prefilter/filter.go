package prefilter

import (
	"encoding/binary"
	"unsafe"
)

const (
	filterBits = 16
	// group is how many grams the hot loops test with one branch.
	group        = 4
	multiplier32 = 0x9E3779B1
)

// A filter rejects nearly every gram that no literal owns, and stays in the
// cache. Each gram sets one bit. The 4-byte tier has so few that its loop first
// tests whole bytes, which is quicker.
type filter [1 << filterBits]byte

func (t *tier) admit(gram uint64) {
	if t.width == 4 {
		hash := uint32(gram) * multiplier32
		t.filter[hash>>(32-filterBits)] |= 1 << (hash >> (29 - filterBits) & 7)
		return
	}
	hash := gram * multiplier
	t.filter[hash>>(64-filterBits)] |= 1 << (hash >> (61 - filterBits) & 7)
}

func (t *tier) admits(gram uint64) bool {
	if t.width == 4 {
		return t.filter.bitOf32(uint32(gram))&1 != 0
	}
	return t.filter.bitOf(gram)&1 != 0
}

func (f *filter) byteOf(gram uint32) byte { return f[gram*multiplier32>>(32-filterBits)] }

// bitOf32 is bitOf for a 4-byte gram.
func (f *filter) bitOf32(gram uint32) uint32 {
	return uint32(f.byteOf(gram)) >> (gram * multiplier32 >> (29 - filterBits) & 7)
}

// bitOf returns the gram's bit in the lowest place.
func (f *filter) bitOf(gram uint64) uint32 {
	hash := gram * multiplier
	return uint32(f[hash>>(64-filterBits)]) >> (hash >> (61 - filterBits) & 7)
}

// skip passes over the groups of grams from at on that the filter rejects. It
// may stop early, as it does near the end of the text.
func (t *tier) skip(text []byte, at int) int {
	if t.width == 4 {
		return t.filter.skipBytes(text, at, t.stride)
	}
	return t.filter.skipBits(text, at, t.stride, t.mask)
}

// In both loops the condition is the bounds check; the compiler's own would double the work.

func (f *filter) skipBytes(text []byte, at, stride int) int {
	base := unsafe.Pointer(unsafe.SliceData(text))
	for last := len(text) - (group-1)*stride - 4; at <= last; at += group * stride {
		p := unsafe.Add(base, at)
		q := unsafe.Add(p, 2*stride)
		if f.byteOf(load32(p, 0))|f.byteOf(load32(p, stride))|f.byteOf(load32(q, 0))|f.byteOf(load32(q, stride)) == 0 {
			continue
		}
		if (f.bitOf32(load32(p, 0))|f.bitOf32(load32(p, stride))|f.bitOf32(load32(q, 0))|f.bitOf32(load32(q, stride)))&1 != 0 {
			break
		}
	}
	return at
}

func (f *filter) skipBits(text []byte, at, stride int, mask uint64) int {
	base := unsafe.Pointer(unsafe.SliceData(text))
	for last := len(text) - (group-1)*stride - 8; at <= last; at += group * stride {
		p := unsafe.Add(base, at)
		q := unsafe.Add(p, 2*stride)
		if (f.bitOf(load64(p, 0)&mask)|f.bitOf(load64(p, stride)&mask)|f.bitOf(load64(q, 0)&mask)|f.bitOf(load64(q, stride)&mask))&1 != 0 {
			break
		}
	}
	return at
}

func load32(p unsafe.Pointer, at int) uint32 {
	return binary.LittleEndian.Uint32((*[4]byte)(unsafe.Add(p, at))[:]) | caseBits>>32
}

func load64(p unsafe.Pointer, at int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(p, at))[:]) | caseBits
}
