package pipeline

import (
	"errors"
	"io"
	"sync/atomic"

	"github.com/cespare/xxhash/v2"
)

var errChanged = errors.New("it was rotated while it was being read; run again for the rest")

// guarded reads a file from offset to size. After each read it checks that the bytes before are still there, so it
// never gives new text at the old offset of a file that was truncated and has grown again.
type guarded struct {
	file         io.ReaderAt
	offset, size int64
	// tail covers the bytes just before offset.
	tail mark
	read *atomic.Int64
}

func (g *guarded) Read(p []byte) (int, error) {
	if g.offset >= g.size {
		return 0, io.EOF
	}
	p = p[:min(int64(len(p)), g.size-g.offset)]
	n, err := g.file.ReadAt(p, g.offset)
	if err != nil && !errors.Is(err, io.EOF) {
		return 0, err
	}
	if n < len(p) || !holds(g.file, g.offset, g.tail) {
		return 0, errChanged
	}
	g.offset, g.tail = g.offset+int64(n), tailOf(p)
	g.read.Add(int64(n))
	return n, nil
}

// holds reports whether the m.offset bytes before end have the hash m.sum.
func holds(file io.ReaderAt, end int64, m mark) bool {
	if m.offset == 0 {
		return true
	}
	if m.offset < 0 || m.offset > 4*tailSize {
		return false
	}
	b := make([]byte, m.offset)
	n, _ := file.ReadAt(b, end-m.offset)
	return n == len(b) && xxhash.Sum64(b) == m.sum
}
