package pipeline

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/cespare/xxhash/v2"

	"github.com/loglens/loglens/internal/read/source"
)

var errDiverged = errors.New("it begins like a log that was read before, but differs far inside; " +
	"save it as a plain file and read that")

// identity is what a text turned out to be, among the generations that are known.
type identity struct {
	// continues is the index of the longest generation that the text holds whole, or -1.
	continues int
	// partOf is the index of a longer generation that the text agrees with as far as its marks can tell, or -1.
	// agreed is how far that is: at least half of the text's lines.
	partOf int
	agreed int64
	// read is how many bytes were taken from the text, and sum is their hash.
	read int64
	sum  uint64
}

// identify reads only as much of a text as it takes to compare it with the known generations.
// It shows those bytes to keep, if set. A read error counts as the end of the text.
func identify(text io.Reader, known []*cursor, keep func([]byte)) identity {
	id := identity{continues: -1, partOf: -1}
	if len(known) == 0 {
		return id
	}
	type checkpoint struct {
		mark
		generation int
	}
	var points []checkpoint
	for i, c := range known {
		for _, m := range c.marks {
			points = append(points, checkpoint{m, i})
		}
		points = append(points, checkpoint{mark{c.offset, c.digest.Sum64()}, i})
	}
	slices.SortStableFunc(points, func(a, b checkpoint) int { return cmp.Compare(a.offset, b.offset) })

	buf := newBuffer()
	defer buf.release()
	digest := xxhash.New()
	agreed := make([]int64, len(known)) // -1 once a generation differs
	ended := false
	for _, p := range points {
		if agreed[p.generation] < 0 {
			continue
		}
		for id.read < p.offset && !ended {
			block := buf.b[:min(p.offset-id.read, chunkSize)]
			n, err := io.ReadFull(text, block)
			_, _ = digest.Write(block[:n]) // never fails
			if keep != nil {
				keep(block[:n])
			}
			id.read, ended = id.read+int64(n), err != nil
		}
		switch {
		case id.read < p.offset:
			if agreed[p.generation] > id.agreed {
				id.partOf, id.agreed = p.generation, agreed[p.generation]
			}
		case digest.Sum64() != p.sum:
			agreed[p.generation] = -1
		case p.offset == known[p.generation].offset:
			id.continues = p.generation
		default:
			agreed[p.generation] = p.offset
		}
	}
	if id.continues >= 0 && id.agreed < known[id.continues].offset {
		id.partOf, id.agreed = -1, 0
	}
	id.sum = digest.Sum64()
	return id
}

// resumed is a text parted at the end of the generation that it continues.
type resumed struct {
	identity
	// old gives what was read before, or nothing if that was too much to keep. It must be read before rest, or never.
	old, rest io.Reader
}

// resumeFile identifies a text that can be read again.
func resumeFile(f io.ReaderAt, size int64, known []*cursor) resumed {
	r := resumed{identity: identify(io.NewSectionReader(f, 0, size), known, nil)}
	start := r.start(known)
	r.old, r.rest = io.NewSectionReader(f, 0, start), io.NewSectionReader(f, start, size-start)
	return r
}

// resumeStream identifies a text that cannot, by keeping what it reads compressed in memory.
func resumeStream(text io.Reader, known []*cursor) resumed {
	spool, lost := &source.Spool{}, int64(0)
	var read int64
	r := resumed{identity: identify(text, known, func(b []byte) {
		if spool.Size() > source.SpoolLimit {
			spool, lost = &source.Spool{}, read
		}
		spool.Add(b)
		read += int64(len(b))
	})}
	old := &io.LimitedReader{R: spool, N: r.start(known) - lost}
	r.old, r.rest = old, &after{skip: old, r: io.MultiReader(spool, text), diverged: old.N < 0}
	if lost > 0 {
		r.old = io.MultiReader()
	}
	return r
}

func (id identity) start(known []*cursor) int64 {
	if id.continues < 0 {
		return 0
	}
	return known[id.continues].offset
}

// after reads r once skip has been used up.
type after struct {
	skip     *io.LimitedReader
	r        io.Reader
	diverged bool
}

func (a *after) Read(p []byte) (int, error) {
	if a.diverged {
		return 0, errDiverged
	}
	if a.skip.N > 0 {
		if _, err := io.Copy(io.Discard, a.skip); err != nil {
			return 0, err
		}
	}
	return a.r.Read(p)
}
