// Package token defines what a token is and how case is ignored, and builds the Bloom filter of a text's tokens.
package token

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unicode"
	"unicode/utf8"
)

const (
	ones  = 0x0101010101010101
	highs = 0x80 * ones
)

// Is reports whether r can be part of a token: a letter or a digit of any script.
func Is(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return unicode.IsLetter(r) || unicode.IsDigit(r)
}

// FoldRune returns the form that all cases of a letter share. Anything else is returned as it is.
func FoldRune(r rune) rune {
	if !unicode.IsLetter(r) {
		return r
	}
	return unicode.ToLower(unicode.ToUpper(r))
}

// Fold appends text to dst with every letter folded. Bytes that are not UTF-8 are kept.
func Fold(dst, text []byte) []byte {
	for len(text) > 0 {
		dst = slices.Grow(dst, len(text))
		out := dst[len(dst) : len(dst)+len(text)]
		i := foldWords(out, text)
		for ; i < len(text) && text[i] < utf8.RuneSelf; i++ {
			out[i] = text[i]
			if text[i]-'A' < 26 {
				out[i] |= 0x20
			}
		}
		dst, text = dst[:len(dst)+i], text[i:]
		if len(text) == 0 {
			break
		}
		r, size := utf8.DecodeRune(text)
		if size == 1 {
			dst = append(dst, text[0])
		} else {
			dst = utf8.AppendRune(dst, FoldRune(r))
		}
		text = text[size:]
	}
	return dst
}

// foldWords folds the start of text into out, which is as long, for as far as it can tell cheaply that it is ASCII.
// It returns how far that is.
func foldWords(out, text []byte) int {
	const step = 32
	le := binary.LittleEndian
	done := 0
	for done < len(text) && len(text) >= step {
		i := min(done, len(text)-step) // the last step overlaps the one before
		from, to := (*[step]byte)(text[i:]), (*[step]byte)(out[i:])
		a, b, c, d := le.Uint64(from[0:]), le.Uint64(from[8:]), le.Uint64(from[16:]), le.Uint64(from[24:])
		if (a|b|c|d)&highs != 0 {
			break
		}
		le.PutUint64(to[0:], a|between(a, 'A', 'Z')>>2)
		le.PutUint64(to[8:], b|between(b, 'A', 'Z')>>2)
		le.PutUint64(to[16:], c|between(c, 'A', 'Z')>>2)
		le.PutUint64(to[24:], d|between(d, 'A', 'Z')>>2)
		done = i + step
	}
	return done
}

// between sets the high bit of each byte of w that lies in lo..hi. The bytes of w must be ASCII.
func between(w uint64, lo, hi byte) uint64 {
	return (w + uint64(0x80-lo)*ones) &^ (w + uint64(0x7f-hi)*ones) & highs
}

// Boundary reports whether offset i of text is not inside a token.
func Boundary(text []byte, i int) bool {
	before, _ := utf8.DecodeLastRune(text[:i])
	after, _ := utf8.DecodeRune(text[i:])
	return !Is(before) || !Is(after)
}

// Index returns the first offset, at or after from, where term stands in text with a boundary at each end, or -1.
// A prefix needs no boundary at its end. Both text and term must be folded, and term must not be empty.
func Index(text, term []byte, from int, prefix bool) int {
	for {
		i := bytes.Index(text[from:], term)
		if i < 0 {
			return -1
		}
		from += i
		if Boundary(text, from) && (prefix || Boundary(text, from+len(term))) {
			return from
		}
		from++
	}
}

// Split returns the tokens of text, pointing into it.
func Split(text []byte) [][]byte {
	return bytes.FieldsFunc(text, func(r rune) bool { return !Is(r) })
}
