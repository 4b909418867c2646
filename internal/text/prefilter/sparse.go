package prefilter

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// A sparseSet is a lossy set of 4-byte grams with a whole byte for each, which spares the shifts of a gramSet.
// It more than doubles the speed of a scan for a few hundred short literals: see BenchmarkSparse.
type sparseSet [1 << sparseBits]byte

const sparseBits = 18

// newSparseSet returns the grams of a tier, or nil if they are of another width or would crowd the set.
func newSparseSet(t *tier) *sparseSet {
	if t.width != 4 {
		return nil
	}
	s := new(sparseSet)
	for _, e := range t.entries[1:] {
		*s.cell(uint32(e.gram)) = 1
	}
	if bytes.Count(s[:], []byte{1}) > len(s)/32 {
		return nil
	}
	return s
}

func (s *sparseSet) cell(gram uint32) *byte { return &s[gram*0x9E3779B1>>(32-sparseBits)] }

func (s *sparseSet) at(p unsafe.Pointer, offset int) byte {
	return *s.cell(binary.LittleEndian.Uint32((*[4]byte)(unsafe.Add(p, offset))[:]) | caseBits>>32)
}

// nextSparse is next. The loop's condition is the bounds check; the compiler's own would double the work.
func (t *tier) nextSparse(text []byte, at int) int {
	s, stride, base := t.sparse, t.stride, unsafe.Pointer(unsafe.SliceData(text))
	for last := len(text) - (group-1)*stride - 4; at <= last; at += group * stride {
		p := unsafe.Add(base, at)
		q := unsafe.Add(p, 2*stride)
		if a, b, c := s.at(p, 0), s.at(p, stride), s.at(q, 0); a|b|c|s.at(q, stride) != 0 {
			return at + stride*bits.TrailingZeros8(a|b<<1|c<<2|8)
		}
	}
	for at+4 <= len(text) && s.at(base, at) == 0 {
		at += stride
	}
	return at
}
