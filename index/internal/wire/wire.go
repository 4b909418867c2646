// Package wire holds the small encodings that the store's files share: varints, strings, checksums and compression.
package wire

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
)

// ErrCorrupt is the error for bytes that are not what their writer wrote.
var ErrCorrupt = errors.New("malformed data")

// Checksum returns the CRC-32C of data.
func Checksum(data []byte) uint32 {
	return crc32.Checksum(data, crc32.MakeTable(crc32.Castagnoli))
}

// AppendInt appends a number that is usually small and not negative. Reader.Int reads it.
func AppendInt(dst []byte, n int) []byte { return binary.AppendUvarint(dst, uint64(n)) }

// AppendBytes appends a length and that many bytes.
func AppendBytes[T ~string | ~[]byte](dst []byte, s T) []byte {
	return append(AppendInt(dst, len(s)), s...)
}

// AppendBool appends one byte.
func AppendBool(dst []byte, b bool) []byte {
	if b {
		return append(dst, 1)
	}
	return append(dst, 0)
}

// Reader takes values off the front of a buffer. After the first bad one it returns zero values, and Err reports it.
type Reader struct {
	data []byte
	bad  bool
}

// NewReader returns a Reader whose results point into data.
func NewReader(data []byte) Reader { return Reader{data: data} }

// Uint reads an unsigned varint.
func (r *Reader) Uint() uint64 {
	if len(r.data) > 0 && r.data[0] < 0x80 {
		n := r.data[0]
		r.data = r.data[1:]
		return uint64(n)
	}
	n, size := binary.Uvarint(r.data)
	if size <= 0 {
		r.Fail()
		return 0
	}
	r.data = r.data[size:]
	return n
}

// Int reads what AppendInt wrote.
func (r *Reader) Int() int { return int(r.Uint()) }

// Signed reads what binary.AppendVarint wrote.
func (r *Reader) Signed() int64 {
	n := r.Uint()
	return int64(n>>1) ^ -int64(n&1)
}

// Bool reads what AppendBool wrote.
func (r *Reader) Bool() bool { return r.Uint() != 0 }

// Below reads a number that must be less than limit.
func (r *Reader) Below(limit int) int {
	n := r.Uint()
	if limit <= 0 || n >= uint64(limit) {
		r.Fail()
		return 0
	}
	return int(n)
}

// Count reads the length of a list whose items take at least a byte each.
func (r *Reader) Count() int { return r.Below(len(r.data)) }

// Take returns the next n bytes.
func (r *Reader) Take(n int) []byte {
	if n < 0 || n > len(r.data) {
		r.Fail()
		return nil
	}
	taken := r.data[:n:n]
	r.data = r.data[n:]
	return taken
}

// Bytes reads what AppendBytes wrote.
func (r *Reader) Bytes() []byte { return r.Take(r.Count()) }

// Text reads what AppendBytes wrote, as a string.
func (r *Reader) Text() string { return string(r.Bytes()) }

// Len returns the number of bytes left.
func (r *Reader) Len() int { return len(r.data) }

// Fail marks the data as bad.
func (r *Reader) Fail() { r.data, r.bad = nil, true }

// Err returns ErrCorrupt if any value was bad.
func (r *Reader) Err() error {
	if r.bad {
		return ErrCorrupt
	}
	return nil
}

// Names makes equal strings share their memory. A nil Names cannot be used.
type Names map[string]string

// Get returns name as a string.
func (n Names) Get(name []byte) string {
	s, ok := n[string(name)]
	if !ok {
		s = string(name)
		n[s] = s
	}
	return s
}
