package source

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"sync/atomic"
)

// Limits bound what one file on disk may cost. A zero field means its default.
type Limits struct {
	// MaxRecord is the size in bytes at which a record is cut and marked.
	MaxRecord int
	// MaxDepth is how many layers of archive and compression may lie round a log. A .tar.xz is two.
	MaxDepth int
	// MaxMembers counts the members of an archive and of all archives inside it.
	MaxMembers int
	// MaxExpanded is how many bytes an archive or compressed file may unpack to.
	MaxExpanded int64
	// MaxRatio is how many times its own size it may unpack to.
	MaxRatio int
	// MaxDecoderMemory is the largest xz dictionary or zstd window, in bytes.
	MaxDecoderMemory int64
}

// DefaultLimits returns limits well above what real reports need.
func DefaultLimits() Limits { return Limits{}.orDefault() }

func (l Limits) orDefault() Limits {
	return Limits{
		MaxRecord:        cmp.Or(l.MaxRecord, 1<<20),
		MaxDepth:         cmp.Or(l.MaxDepth, 10),
		MaxMembers:       cmp.Or(l.MaxMembers, 2_000_000),
		MaxExpanded:      cmp.Or(l.MaxExpanded, 100<<30),
		MaxRatio:         cmp.Or(l.MaxRatio, 10_000),
		MaxDecoderMemory: cmp.Or(l.MaxDecoderMemory, 128<<20),
	}
}

// pastLimit says that a file is past one of the Limits, and which flag raises it.
func pastLimit(flag, format string, args ...any) error {
	return problemf(format+"; raise "+flag+" to read it", args...)
}

func sizeText(n int64) string {
	for i, unit := range []string{"GiB", "MiB", "KiB"} {
		if shift := 30 - 10*i; n >= 1<<shift && n%(1<<shift) == 0 {
			return fmt.Sprintf("%d %s", n>>shift, unit)
		}
	}
	return fmt.Sprintf("%d bytes", n)
}

// budget is what one file on disk has cost so far. Once it is spent, every reader of that file fails.
type budget struct {
	ctx    context.Context
	limits Limits
	// size is the file's size, and read is how much of it has been read. A pipe has only the latter.
	size, read int64
	// inflated counts the output of decompressors, and extracted that of archives, whose sparse members grow too.
	inflated, extracted int64
	// lines and text count the lines and bytes of the packed logs.
	lines, text int64
	members     int
	spent       error
}

func (b *budget) err() error { return cmp.Or(b.spent, b.ctx.Err()) }

func (b *budget) addMember() error {
	if b.members++; b.members > b.limits.MaxMembers && b.spent == nil {
		b.spent = pastLimit("--max-members", "the archive has more than %d members", b.limits.MaxMembers)
	}
	return b.err()
}

// expansion is a reader whose output counts against the budget.
type expansion struct {
	r      io.Reader
	budget *budget
	total  *int64
}

func (e expansion) Read(p []byte) (int, error) {
	b := e.budget
	if err := b.err(); err != nil {
		return 0, err
	}
	n, err := e.r.Read(p)
	*e.total += int64(n)
	b.spent = cmp.Or(b.spent, b.limit(*e.total, "it unpacks to"))
	return n, cmp.Or(b.spent, err)
}

// limit returns the limit that a size is past, or nil. what begins the sentence that says so.
func (b *budget) limit(size int64, what string) error {
	switch {
	case size > b.limits.MaxExpanded:
		return pastLimit("--max-expanded", "%s more than %s", what, sizeText(b.limits.MaxExpanded))
	case size/max(b.size, b.read, 1) > int64(b.limits.MaxRatio):
		return pastLimit("--max-ratio", "%s more than %d times its size", what, b.limits.MaxRatio)
	}
	return nil
}

// However short a line is, it takes as long to read as many bytes do, and far more if it has no known format.
// Each counts for lineCost bytes, and for denseCost more if there is over one in every denseBelow bytes, as no log has.
const lineCost, denseCost, denseBelow = 64, 1024, 16

func (b *budget) tooManyLines() error {
	size := b.lines*lineCost + max(0, b.lines-b.text/denseBelow)*denseCost
	return b.limit(size, "it has so many lines that it counts for")
}

// packedLines is the reader of a packed log, whose lines count against the budget.
type packedLines struct {
	r      io.Reader
	budget *budget
}

func (l packedLines) Read(p []byte) (int, error) {
	b := l.budget
	n, err := l.r.Read(p)
	b.text += int64(n)
	b.lines += int64(bytes.Count(p[:n], []byte{'\n'}))
	if tooMany := b.tooManyLines(); tooMany != nil {
		b.spent = cmp.Or(b.spent, tooMany)
		return n, b.spent
	}
	return n, err
}

// intake is the reader of the file itself.
type intake struct {
	r        io.Reader
	budget   *budget
	consumed *atomic.Int64
}

func (in intake) Read(p []byte) (int, error) {
	if err := in.budget.err(); err != nil {
		return 0, err
	}
	n, err := in.r.Read(p)
	in.budget.read += int64(n)
	if in.consumed != nil {
		in.consumed.Add(int64(n))
	}
	return n, err
}
