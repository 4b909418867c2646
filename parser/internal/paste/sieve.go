package paste

import "strings"

// sieve looks for many short patterns in one pass, by the shift-and method: each place in a pattern has a bit.
type sieve struct {
	fits         [256]uint64
	starts, ends uint64
}

// newSieve takes patterns of at most 64 places in all. In a pattern '9' is a digit, "<abc>" one of those bytes, and
// any other byte itself.
func newSieve(patterns ...string) *sieve {
	v, bit := new(sieve), uint64(1)
	for _, p := range patterns {
		for v.starts |= bit; p != ""; bit <<= 1 {
			class, rest := p[:1], p[1:]
			if class == "<" {
				class, rest, _ = strings.Cut(rest, ">")
			}
			for _, c := range []byte(strings.Replace(class, "9", "0123456789", 1)) {
				v.fits[c] |= bit
			}
			if p = rest; p == "" {
				v.ends |= bit
			}
		}
	}
	return v
}

// catches reports whether s holds any of the patterns.
func (v *sieve) catches(s string) bool {
	var state, seen uint64
	for i := range len(s) {
		state = (state<<1 | v.starts) & v.fits[s[i]]
		seen |= state
	}
	return seen&v.ends != 0
}
