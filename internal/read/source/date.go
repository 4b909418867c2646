package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"sort"
	"sync"
	"time"

	"github.com/loglens/loglens/parser"
)

const (
	// sampleSize is how much text is searched for a date.
	sampleSize = 8 << 10
	// zoneSlack covers any mistake about a zone.
	zoneSlack = 26 * time.Hour
	halfYear  = 182 * 24 * time.Hour
)

// evidence is a dated line, and when the file that holds it claims to have been modified.
type evidence struct{ line, modified time.Time }

// written returns a time after the end of a log, such that its lines get the year that is nearest to the evidence.
// Where the evidence bears out its own file's modification time, the log's is trusted as well.
func (e evidence) written(modified time.Time) time.Time {
	if e.line.IsZero() || e.modified.Sub(e.line).Abs() < zoneSlack {
		return modified
	}
	return e.line.Add(halfYear)
}

// lastDated looks at the end of text, and then at its start.
func lastDated(text []byte) (time.Time, bool) {
	if len(text) <= 2*sampleSize {
		return parser.LastDated(text, time.UTC)
	}
	if t, ok := parser.LastDated(text[len(text)-sampleSize:], time.UTC); ok {
		return t, true
	}
	return parser.LastDated(text[:sampleSize], time.UTC)
}

// tailDated returns the last date near the end of f.
func tailDated(f *os.File, zone *time.Location) (time.Time, bool) {
	info, err := f.Stat()
	if err != nil {
		return time.Time{}, false
	}
	tail := make([]byte, sampleSize)
	n, _ := f.ReadAt(tail, max(info.Size()-sampleSize, 0))
	return parser.LastDated(tail[:n], zone)
}

// date sets Written: from the report's own date, the log's dated lines, those beside it, or its modification time.
func (w *walker) date(log *Log, p place) {
	own := evidence{modified: p.modified}
	own.line, log.Dated = lastDated(log.Head)
	if len(log.Head) == HeadSize && p.raw != nil {
		if t, ok := tailDated(p.raw, time.UTC); ok {
			own.line = t
		}
	}
	if log.dated = own; w.sampling || len(log.Head) == 0 {
		log.Origin.Written = p.modified
		return
	}
	if p.bundle != nil {
		if log.Origin.Written = p.bundle.written(); !log.Origin.Written.IsZero() {
			return
		}
	}
	switch e := w.entry; {
	case !own.line.IsZero():
	case p.archive != nil:
		own = p.archive.dated
	default:
		if own = e.dir.date(w.ctx); own.line.IsZero() {
			own = e.listing.all.date(w.ctx)
		}
	}
	log.Origin.Written = own.written(p.modified)
}

// neighbours are the files of a directory, or of the whole listing, as a source of dates.
type neighbours struct {
	entries []*Entry
	once    sync.Once
	newest  evidence
}

// add keeps the few entries that were modified last.
func (n *neighbours) add(e *Entry) {
	const kept = 32
	if e.Problem != nil || e.Pipe() || e.Archive() || e.Info.Size() == 0 {
		return
	}
	i := sort.Search(len(n.entries), func(i int) bool { return n.entries[i].Info.ModTime().Before(e.Info.ModTime()) })
	if i < kept {
		n.entries = slices.Insert(n.entries[:min(len(n.entries), kept-1)], i, e)
	}
}

// date returns the latest dated line in them.
func (n *neighbours) date(ctx context.Context) evidence {
	if n == nil {
		return evidence{}
	}
	n.once.Do(func() {
		for i, e := range n.entries {
			if i >= 8 && !n.newest.line.IsZero() {
				break
			}
			e.sample(ctx, func(log *Log) {
				if log.dated.line.After(n.newest.line) {
					n.newest = log.dated
				}
			})
		}
	})
	return n.newest
}

// sample shows the head of a regular file to fn, if it is a log and can be read.
func (e *Entry) sample(ctx context.Context, fn func(*Log)) {
	f, err := e.Open()
	if err != nil {
		return
	}
	defer f.Close()
	w := e.newWalker(ctx, func(log *Log) error {
		if log.Text != nil {
			fn(log)
		}
		return errors.ErrUnsupported // anything, to end the walk
	})
	w.sampling = true
	_ = w.run(io.NewSectionReader(f, 0, 1<<62), f)
}

// firstDated returns the date of the first dated line among the first few.
func (l *Log) firstDated() time.Time {
	for line := range bytes.Lines(l.Head[:min(len(l.Head), sampleSize)]) {
		if t, ok := parser.LastDated(line, l.Origin.Zone); ok {
			return t
		}
	}
	return time.Time{}
}

// Outside reports whether the log is a rotated file that ends before since or begins after until. Either may be zero.
// It must be called before Text is read.
func (l *Log) Outside(ctx context.Context, since, until time.Time) bool {
	if !l.Rotated || since.IsZero() && until.IsZero() {
		return false
	}
	first := l.firstDated()
	if !until.IsZero() && first.After(until) {
		return true
	}
	var last time.Time
	switch newer := l.entry.newer; {
	case len(l.Head) < HeadSize:
		last, _ = parser.LastDated(l.Head, l.Origin.Zone)
	case l.File != nil:
		last, _ = tailDated(l.File, l.Origin.Zone)
	case newer != nil && !l.Member && !newer.Pipe() && newer.Problem == nil:
		newer.sample(ctx, func(next *Log) { last = next.firstDated() })
	}
	if last.Before(first) {
		last = time.Time{}
	}
	// A copy is only ever younger than its original, so the modification time errs on the safe side.
	modified, inferred := l.dated.modified, l.File == nil && len(l.Head) == HeadSize
	if modified.After(first) && modified.Year() > 2000 && (last.IsZero() || inferred && modified.Before(last)) {
		last = modified
	}
	return cmp.Or(last, since).Before(since)
}
