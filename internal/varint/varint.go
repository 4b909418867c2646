// Package varint writes and reads the values that stored data is made of: varints, and strings behind their length.
package varint

import (
	"encoding/binary"
	"errors"
)

// ErrCorrupt is the error for bytes that are not what their writer wrote.
var ErrCorrupt = errors.New("malformed data")

// Data is what a Reader can read from.
type Data interface{ ~string | ~[]byte }

// AppendInt appends a number that is usually small and not negative. Reader.Int and Reader.Uint read it.
func AppendInt[N ~int | ~int64 | ~uint64](dst []byte, n N) []byte {
	return binary.AppendUvarint(dst, uint64(n))
}

// AppendBytes appends a length and that many bytes.
func AppendBytes[T Data](dst []byte, s T) []byte { return append(AppendInt(dst, len(s)), s...) }

// AppendBool appends one byte.
func AppendBool(dst []byte, b bool) []byte {
	if b {
		return append(dst, 1)
	}
	return append(dst, 0)
}

// Reader takes values off the front of its data. After the first bad one it returns zero values, and Err reports it.
type Reader[T Data] struct {
	data T
	bad  bool
}

// NewReader returns a Reader whose results share their memory with data.
func NewReader[T Data](data T) Reader[T] { return Reader[T]{data: data} }

// Uint reads an unsigned varint.
func (r *Reader[T]) Uint() uint64 {
	if len(r.data) > 0 && r.data[0] < 0x80 { // as most are
		n := r.data[0]
		r.data = r.data[1:]
		return uint64(n)
	}
	var n uint64
	for i := range min(len(r.data), binary.MaxVarintLen64) {
		b := r.data[i]
		n |= uint64(b&0x7f) << (7 * i & 63)
		if b < 0x80 {
			r.data = r.data[i+1:]
			return n
		}
	}
	r.Fail()
	return 0
}

// Int reads what AppendInt wrote.
func (r *Reader[T]) Int() int { return int(r.Uint()) }

// Signed reads what binary.AppendVarint wrote.
func (r *Reader[T]) Signed() int64 {
	n := r.Uint()
	return int64(n>>1) ^ -int64(n&1)
}

// Fixed64 reads what binary.LittleEndian.AppendUint64 wrote.
func (r *Reader[T]) Fixed64() uint64 {
	var b [8]byte
	r.Fill(b[:])
	return binary.LittleEndian.Uint64(b[:])
}

// Bool reads what AppendBool wrote.
func (r *Reader[T]) Bool() bool { return r.Uint() != 0 }

// Below reads a number that must be less than limit.
func (r *Reader[T]) Below(limit int) int {
	n := r.Uint()
	if limit <= 0 || n >= uint64(limit) {
		r.Fail()
		return 0
	}
	return int(n)
}

// Count reads the length of a list whose items take at least a byte each.
func (r *Reader[T]) Count() int { return r.Below(len(r.data)) }

// Take returns the next n bytes.
func (r *Reader[T]) Take(n int) (taken T) {
	if n < 0 || n > len(r.data) {
		r.Fail()
		return taken
	}
	taken, r.data = r.data[:n], r.data[n:]
	return taken
}

// Fill copies the next len(dst) bytes into dst.
func (r *Reader[T]) Fill(dst []byte) { copy(dst, r.Take(len(dst))) }

// Bytes reads what AppendBytes wrote.
func (r *Reader[T]) Bytes() T { return r.Take(r.Int()) }

// Text is Bytes as a string. It copies only if the data is not one.
func (r *Reader[T]) Text() string { return string(r.Bytes()) }

// Len returns the number of bytes left.
func (r *Reader[T]) Len() int { return len(r.data) }

// Fail marks the data as bad.
func (r *Reader[T]) Fail() { *r = Reader[T]{bad: true} }

// Err returns ErrCorrupt if any value was bad.
func (r *Reader[T]) Err() error {
	if r.bad {
		return ErrCorrupt
	}
	return nil
}
