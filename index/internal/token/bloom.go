package token

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"slices"
)

// These constants and the hash are part of the store's format.
const (
	// shortest is the length in bytes below which a token is in nearly every block, and so is left out.
	shortest = 3
	// stem is how many leading bytes of a longer token are entered too, so that a prefix can use the filter.
	stem         = 4
	bitsPerToken = 14
)

// Slices is the number of equal parts of a filter. A token is in just one, so a reader need not fetch the others.
const Slices = 16

// Bloom is a filter of the tokens in one text. Each token sets five bits of one 64-bit word.
// An empty filter knows nothing, and so may hold anything.
type Bloom []byte

// MayHold reports whether the text may hold the token that Probes gave this hash for.
func (b Bloom) MayHold(probe uint64) bool {
	if len(b) < 8 {
		return true
	}
	word, mask := b.locate(probe)
	return binary.LittleEndian.Uint64(word)&mask == mask
}

// Slice returns one of the filter's parts.
func (b Bloom) Slice(i int) Slice { return Slice(b[len(b)/Slices*i:][:len(b)/Slices]) }

// Slice is a part of a Bloom. Joined in order, the parts make the filter.
type Slice []byte

// SliceOf returns the part that a probe falls in.
func SliceOf(probe uint64) int { return int(probe >> 60) }

// MayHold is Bloom.MayHold for a probe that falls in this part.
func (s Slice) MayHold(probe uint64) bool { return Bloom(s).MayHold(probe>>32<<36 | probe&(1<<32-1)) }

func (b Bloom) locate(h uint64) (word []byte, mask uint64) {
	i := (h >> 32) * uint64(len(b)/8) >> 32
	return b[i*8:], 1<<(h>>1&63) | 1<<(h>>7&63) | 1<<(h>>13&63) | 1<<(h>>19&63) | 1<<(h>>25&63)
}

// Probes returns the hashes that the filter of any text that holds the folded term has, the longest tokens first.
func Probes(term []byte, prefix bool) []uint64 {
	tokens := Split(term)
	if last := len(tokens) - 1; prefix && last >= 0 && bytes.HasSuffix(term, tokens[last]) {
		if len(tokens[last]) < stem {
			tokens = tokens[:last]
		} else {
			tokens[last] = tokens[last][:stem]
		}
	}
	slices.SortStableFunc(tokens, func(a, b []byte) int { return len(b) - len(a) })
	var probes []uint64
	for _, t := range tokens {
		if len(t) >= shortest {
			padded := append(bytes.Clone(t), make([]byte, 8)...)
			probes = append(probes, mix(key(padded, 0, len(t))))
		}
	}
	return probes
}

// key condenses the token text[start:end] to its first and last eight bytes and its length, ignoring ASCII case.
// Eight bytes must be readable at start. A key is never zero.
func key(text []byte, start, end int) uint64 {
	const lower = 0x20 * ones
	n := end - start
	head := binary.LittleEndian.Uint64(text[start:]) | lower
	if n <= 8 {
		return head << (uint(64-8*n) & 63)
	}
	tail := binary.LittleEndian.Uint64(text[end-8:]) | lower
	return (head*0x9e3779b97f4a7c15 + bits.RotateLeft64(tail*0xc2b2ae3d27d4eb4f, 31) + uint64(n)<<1) | 1
}

func mix(k uint64) uint64 {
	hi, lo := bits.Mul64(k^0xa0761d6478bd642f, 0xe7037ed1a0b428db)
	hi, lo = bits.Mul64(hi^lo, 0x8ebc6af09c88c6e3)
	return hi ^ lo
}
