package source

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"
)

const (
	zipEncrypted  = 1 << 0
	zipDescriptor = 1 << 3 // the checksum and sizes follow the data

	descriptorMagic = "PK\x07\x08"
)

// zipMethods are the ways of packing a member, other than Store and Deflate, that can be read.
var zipMethods = map[uint16]kind{12: kindBzip2, 93: kindZstd, 95: kindXZ}

var le = binary.LittleEndian

// zipReader reads a zip from the front, by its local headers. archive/zip needs the directory at the end, which a
// pipe, a nested archive and a truncated download do not offer.
type zipReader struct {
	r       *bufio.Reader
	budget  *budget
	body    *zipBody
	inflate io.ReadCloser
}

// zipBody is the content of one member. Its decoder starts with the first Read, so a skipped member costs little.
type zipBody struct {
	z             *zipReader
	flags, method uint16
	want, sum     uint32
	zip64         bool
	packed        *io.LimitedReader // nil if the size follows the data
	decoder       io.Reader
	size          int64 // unpacked so far
	err           error
}

func (z *zipReader) next() (member, error) {
	if z.body != nil {
		if err := z.body.skip(); err != nil {
			return member{}, err
		}
	}
	h, err := z.r.Peek(30)
	switch {
	case hasPrefix(h, "PK\x01\x02", "PK\x05\x06", "PK\x06\x06"):
		return member{}, io.EOF
	case err != nil:
		return member{}, unexpected(err)
	case !hasPrefix(h, "PK\x03\x04"):
		return member{}, errors.New("zip: no header where a member should begin")
	}
	b := &zipBody{z: z, flags: le.Uint16(h[6:]), method: le.Uint16(h[8:]), want: le.Uint32(h[14:])}
	m := member{modified: dosTime(le.Uint16(h[12:]), le.Uint16(h[10:]))}
	packed, nameEnd := int64(le.Uint32(h[18:])), 30+int(le.Uint16(h[26:]))
	h = make([]byte, nameEnd+int(le.Uint16(h[28:])))
	if _, err := io.ReadFull(z.r, h); err != nil {
		return member{}, unexpected(err)
	}
	if b.flags&zipEncrypted != 0 {
		return member{}, problemf("a password-protected zip; unpack it with unzip first")
	}
	for extra := h[nameEnd:]; len(extra) >= 4; {
		id, n := le.Uint16(extra), min(int(le.Uint16(extra[2:])), len(extra)-4)
		switch field := extra[4 : 4+n]; {
		case id == 0x0001 && n >= 16:
			b.zip64, packed = true, int64(le.Uint64(field[8:])&(1<<63-1))
		case id == 0x5455 && n >= 5 && field[0]&1 != 0:
			m.modified = time.Unix(int64(le.Uint32(field[1:])), 0)
		}
		extra = extra[4+n:]
	}
	if b.flags&zipDescriptor == 0 {
		b.packed = &io.LimitedReader{R: z.r, N: packed}
	}
	m.name, z.body = strings.ReplaceAll(string(h[30:nameEnd]), `\`, "/"), b
	if m.link = z.link(b); m.link == "" && !strings.HasSuffix(m.name, "/") {
		m.body = b
	}
	return m, nil
}

// link returns the target of a member that is a relative symbolic link. Only the directory at the end marks links,
// but their content, a path with no newline, is plain enough.
func (z *zipReader) link(b *zipBody) string {
	if b.method != zip.Store || b.packed == nil || b.packed.N > 1024 {
		return ""
	}
	content, _ := z.r.Peek(int(b.packed.N))
	if !hasPrefix(content, "../") || bytes.ContainsAny(content, " \n") {
		return ""
	}
	return string(content)
}

func dosTime(d, t uint16) time.Time {
	year, month, day := int(d>>9)+1980, time.Month(d>>5&15), int(d&31)
	return time.Date(year, month, day, int(t>>11), int(t>>5&63), int(t&31)*2, 0, time.Local)
}

func unexpected(err error) error {
	if errors.Is(err, io.EOF) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// skip moves to the end of the member. Damage in one of known size does not keep the next from being read.
func (b *zipBody) skip() error {
	if b.packed == nil {
		_, err := io.Copy(io.Discard, expansion{b, b.z.budget, &b.z.budget.extracted})
		return err
	}
	_, err := io.CopyN(io.Discard, b.packed, b.packed.N)
	return unexpected(err)
}

func (b *zipBody) Read(p []byte) (n int, err error) {
	if b.err == nil && b.decoder == nil {
		b.decoder, b.err = b.open()
	}
	if b.err != nil {
		return 0, b.err
	}
	n, b.err = b.decoder.Read(p)
	b.sum, b.size = crc32.Update(b.sum, crc32.IEEETable, p[:n]), b.size+int64(n)
	if errors.Is(b.err, io.EOF) {
		b.err = b.finish()
	}
	return n, b.err
}

func (b *zipBody) open() (io.Reader, error) {
	z := b.z
	var r io.Reader = z.r // flate reads no further than it must from a bufio.Reader
	if b.packed != nil {
		r = b.packed
	}
	switch method := b.method; {
	case method == zip.Store && b.packed == nil:
		return storedToDescriptor{b}, nil
	case method == zip.Store:
		return r, nil
	case method == zip.Deflate && z.inflate == nil:
		z.inflate = flate.NewReader(r)
		return z.inflate, nil
	case method == zip.Deflate:
		return z.inflate, z.inflate.(flate.Resetter).Reset(r, nil)
	case b.packed != nil && zipMethods[method] != kindOther:
		return decompress(zipMethods[method], r, z.budget.limits)
	}
	return nil, problemf("packed with zip method %d, which is not supported; unpack it with unzip first", b.method)
}

// finish checks the member against its checksum, and returns io.EOF if all is well.
func (b *zipBody) finish() error {
	r := b.z.r
	if b.packed == nil {
		d, _ := r.Peek(28)
		n := 0
		if hasPrefix(d, descriptorMagic) {
			n = 4
		}
		if len(d) < n+12 {
			return io.ErrUnexpectedEOF
		}
		b.want = le.Uint32(d[n:])
		if n += 12; b.zip64 || b.size >= 1<<32-1 {
			n += 8
		}
		if _, err := r.Discard(n); err != nil {
			return unexpected(err)
		}
	} else if b.method == zip.Store && b.packed.N > 0 {
		return io.ErrUnexpectedEOF
	}
	if b.sum != b.want {
		return errors.New("zip: wrong checksum")
	}
	return io.EOF
}

// storedToDescriptor reads an uncompressed member of unknown size. It ends at the descriptor that gives its size.
type storedToDescriptor struct{ b *zipBody }

func (s storedToDescriptor) Read(p []byte) (int, error) {
	r := s.b.z.r
	if _, err := r.Peek(16); err != nil {
		return 0, unexpected(err)
	}
	window, _ := r.Peek(min(r.Buffered(), len(p)+16))
	sum, size := le.Uint32(window[4:]), le.Uint32(window[8:])
	if hasPrefix(window, descriptorMagic) && sum == s.b.sum && size == uint32(s.b.size) {
		return 0, io.EOF
	}
	n := len(window) - len(descriptorMagic)
	if i := bytes.Index(window[1:], []byte(descriptorMagic)); i >= 0 {
		n = i + 1
	}
	return r.Read(p[:min(n, len(p))])
}
