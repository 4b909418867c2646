package event

import (
	"bytes"
	"encoding/binary"
	"encoding/hex"
	"strings"
)

// IDLength is the length of a UUID as text.
const IDLength = 36

// ID is a UUID, or a request ID without its "req-". The zero ID means none.
type ID [16]byte

// hexValues maps a hex digit to its value plus one, and any other byte to zero.
var hexValues = [256]byte{
	'0': 1, '1': 2, '2': 3, '3': 4, '4': 5, '5': 6, '6': 7, '7': 8, '8': 9, '9': 10,
	'a': 11, 'b': 12, 'c': 13, 'd': 14, 'e': 15, 'f': 16, 'A': 11, 'B': 12, 'C': 13, 'D': 14, 'E': 15, 'F': 16,
}

// pairOffsets holds where each byte's two digits stand in a UUID.
var pairOffsets = [16]uint8{0, 2, 4, 6, 9, 11, 14, 16, 19, 21, 24, 26, 28, 30, 32, 34}

// ParseID reads the UUID that s begins with, after any "req-". It returns the zero ID if there is none.
func ParseID(s string) ID {
	if len(s) > 4 && s[0] == 'r' && s[3] == '-' {
		s = s[4:]
	}
	if len(s) < IDLength || s[8] != '-' || s[13] != '-' || s[18] != '-' || s[23] != '-' {
		return ID{}
	}
	a, b, c := hexWord(s[0:4], s[4:8]), hexWord(s[9:13], s[14:18]), hexWord(s[19:23], s[24:28])
	d := hexWord(s[28:32], s[32:36])
	if a|b|c|d < 0 {
		return ID{}
	}
	var id ID
	binary.BigEndian.PutUint64(id[:], uint64(a<<32|b))
	binary.BigEndian.PutUint64(id[8:], uint64(c<<32|d))
	return id
}

// hexWord returns the value of twice four hex digits. It is negative if any is something else.
func hexWord(a, b string) int64 {
	_, _ = a[3], b[3]
	return hexValue(a[0])<<28 | hexValue(a[1])<<24 | hexValue(a[2])<<20 | hexValue(a[3])<<16 |
		hexValue(b[0])<<12 | hexValue(b[1])<<8 | hexValue(b[2])<<4 | hexValue(b[3])
}

func hexValue(c byte) int64 { return int64(hexValues[c]) - 1 }

// ParseHex reads a UUID without dashes, as Keystone writes them. It returns the zero ID if s is none.
func ParseHex(s string) ID {
	var id ID
	if len(s) != 2*len(id) {
		return id
	}
	if _, err := hex.Decode(id[:], []byte(s)); err != nil {
		return ID{}
	}
	return id
}

// EachID calls fn with every UUID in s and its offset.
func EachID(s string, fn func(id ID, at int)) {
	for i := 0; i+IDLength <= len(s); i++ {
		dash := strings.IndexByte(s[i+8:], '-')
		if dash < 0 {
			return
		}
		if i += dash; s[i] == 'r' {
			continue
		}
		if id := ParseID(s[i:]); !id.IsZero() {
			fn(id, i)
			i += IDLength - 1
		}
	}
}

// IsZero reports whether id is none.
func (id ID) IsZero() bool { return id == ID{} }

// Compare orders IDs as their text is ordered.
func (id ID) Compare(other ID) int { return bytes.Compare(id[:], other[:]) }

// String returns the UUID as text, or "" for none.
func (id ID) String() string {
	if id.IsZero() {
		return ""
	}
	text := [IDLength]byte{8: '-', 13: '-', 18: '-', 23: '-'}
	for i, at := range pairOffsets {
		hex.Encode(text[at:], id[i:i+1])
	}
	return string(text[:])
}

// Request returns the ID as a request ID, or "" for none.
func (id ID) Request() string {
	if id.IsZero() {
		return ""
	}
	return "req-" + id.String()
}
