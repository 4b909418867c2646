package source

import (
	"io"

	"github.com/klauspost/compress/snappy"
)

// SpoolLimit is the most memory that text waiting in spools may take.
const SpoolLimit = 32 << 20

// Spool keeps text compressed in memory until it can be dealt with. Reading empties it.
type Spool struct {
	blocks  [][]byte
	scratch []byte
	unread  []byte
	size    int
}

// Add appends a copy of p.
func (s *Spool) Add(p []byte) {
	if len(p) == 0 {
		return
	}
	s.scratch = snappy.Encode(s.scratch[:cap(s.scratch)], p)
	s.blocks = append(s.blocks, append([]byte(nil), s.scratch...))
	s.size += len(s.scratch)
}

// Size returns the compressed size of all that was added.
func (s *Spool) Size() int { return s.size }

func (s *Spool) Read(p []byte) (int, error) {
	if len(s.unread) == 0 {
		if len(s.blocks) == 0 {
			return 0, io.EOF
		}
		text, err := snappy.Decode(s.scratch[:cap(s.scratch)], s.blocks[0])
		if err != nil {
			return 0, err
		}
		s.scratch, s.unread = text, text
		s.blocks[0], s.blocks = nil, s.blocks[1:]
	}
	n := copy(p, s.unread)
	s.unread = s.unread[n:]
	return n, nil
}
