package pipeline

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strconv"
	"time"

	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/read/source"
	"github.com/loglens/loglens/parser"
)

const (
	// quietAfter is how long a live file must stay unchanged before its last record counts as whole. A file that
	// keeps changing without starting a new record gives up its complete lines after maxHold.
	quietAfter = 500 * time.Millisecond
	maxHold    = 1500 * time.Millisecond
	// finishedAfter is when nothing more is expected in a rotated file, or of a key's lines.
	finishedAfter = 5 * time.Second
	// abandonedAfter is when the current file's last line is stored without its newline.
	abandonedAfter = 5 * time.Minute
	// sureAfter is how many equal bytes show two texts to be one log, even without dated lines.
	sureAfter = 1 << 20
)

// holdFor says what to leave unread of a file, and when that will change.
func (v *visit) holdFor(f *fileState, g *generation) (holdBack, time.Time) {
	quiet, lineAfter := v.now.Sub(f.changed), abandonedAfter
	if f.entry.Rotated || !f.listed || !f.plain {
		lineAfter = finishedAfter
	}
	overdue := !f.heldSince.IsZero() && f.heldAt == g.offset && v.now.Sub(f.heldSince) >= maxHold
	writerEndsLines := f.plain && g.offset > 0 && !g.midLine
	switch {
	case v.skip:
		return holdLine, f.changed.Add(lineAfter)
	case !v.live && writerEndsLines && quiet < finishedAfter: // it still grows
		return holdLine, time.Time{}
	case !v.live || quiet >= lineAfter:
		return holdNothing, time.Time{}
	case quiet >= finishedAfter:
		return holdLine, f.changed.Add(lineAfter)
	case quiet >= quietAfter || overdue:
		return holdSecret, f.changed.Add(finishedAfter)
	}
	return holdRecord, f.changed.Add(quietAfter)
}

// readOn reads a plain file from where it was left, and reports false if it is no longer the same text.
func (v *visit) readOn(f *fileState, file io.ReaderAt) bool {
	v.log.mu.Lock()
	defer v.log.mu.Unlock()
	g := f.generation
	if g == nil || g.offset == 0 || f.info.Size() < g.offset || !holds(file, g.offset, g.tail) {
		return false
	}
	if len(g.marks) > 0 && g.marks[0].offset <= 4*tailSize && !holds(file, g.marks[0].offset, g.marks[0]) {
		return false
	}
	origin := *f.origin
	origin.File, origin.Written = f.entry.Path, v.now
	feed := &feed{origin: &origin, key: v.log.key, chunker: chunker{maxRecord: origin.MaxRecord}}
	if f.entry.Journal {
		feed.overlap = v.unit.overlap
	}
	v.readRest(f, file, g, feed, f.input[0])
	return true
}

// readPlain finds the generation that a plain file holds, and reads the rest of it.
func (v *visit) readPlain(f *fileState, log *source.Log, in *input) {
	v.log.mu.Lock()
	defer v.log.mu.Unlock()
	feed := v.newFeed(log)
	f.plain, f.origin = true, feed.origin
	generations, cursors := v.log.known()
	r := resumeFile(log.File, f.info.Size(), cursors)
	v.progress.done.Add(r.start(cursors) - int64(len(log.Head))) // the head is about to be counted again
	// Only a rotated file can be an earlier copy. The current one is shorter because it was begun again.
	if r.partOf >= 0 && (log.Rotated || !f.listed) {
		f.generation, in.tally = generations[r.partOf], generations[r.partOf].tally
		return
	}
	g := v.resume(r, generations, feed, f)
	v.compareTails(v.log, log, g, feed)
	v.readRest(f, log.File, g, feed, in)
}

func (v *visit) readRest(f *fileState, file io.ReaderAt, g *generation, feed *feed, in *input) {
	feed.text = &guarded{file: file, offset: g.offset, size: f.info.Size(), tail: g.tail, read: &v.progress.done}
	var due time.Time
	feed.hold, due = v.holdFor(f, g)
	v.unstored.Add(f.info.Size() - g.offset)
	held, err := v.storeFeed(v.log, g, feed)
	if len(held) == 0 {
		f.heldSince = time.Time{}
	} else if f.heldSince.IsZero() || f.heldAt != g.offset {
		f.heldSince = v.now
	}
	f.generation, f.held, f.heldAt, in.tally, in.Problem = g, held, g.offset, g.tally, ""
	if in.Note == unfinishedNote || in.Note == emptyNote && f.info.Size() > 0 {
		in.Note = ""
	}
	switch {
	case errors.Is(err, errChanged) && v.live:
		f.due, v.log.surveyed = v.now, false
	case err != nil:
		in.fail(f.entry.Failed(err).Problem)
		f.settled, v.log.surveyed = false, false
	case len(held) > 0 && v.live:
		f.due = due
	case len(held) > 0:
		in.Note = unfinishedNote
	}
}

const unfinishedNote = "its last line is still being written, and is left for the next run"

// readStream reads a log that has no offsets to seek to: compressed, a member, a pipe, or not in UTF-8.
func (v *visit) readStream(f *fileState, log *source.Log, in *input) error {
	l := v.Reader.log(log.Key)
	l.mu.Lock()
	defer l.mu.Unlock()
	if err := v.load(v.engine.ctx, l); err != nil {
		return err
	}
	feed := v.newFeed(log)
	generations, cursors := l.known()
	r := resumeStream(log.Text, cursors)
	if r.partOf >= 0 && (log.Rotated || log.Dated || r.agreed >= sureAfter) {
		f.generation, in.tally = generations[r.partOf], generations[r.partOf].tally
		_, err := io.Copy(io.Discard, log.Text)
		in.fail(err)
		return nil
	}
	g := v.resume(r, generations, feed, f)
	v.compareTails(l, log, g, feed)
	var due time.Time
	feed.text, feed.framed = r.rest, log.Framed
	feed.hold, due = v.holdFor(f, g)
	held, err := v.storeFeed(l, g, feed)
	if f.generation, in.tally = g, g.tally; len(held) > 0 {
		f.due = due
	}
	if in.fail(err); err != nil {
		v.log.surveyed = false
	}
	return nil
}

func (v *visit) newFeed(log *source.Log) *feed {
	return newFeed(log, v.unit.overlap, v.members)
}

// resume returns the generation that a text continues, or a new one.
func (v *visit) resume(r resumed, generations []*generation, feed *feed, f *fileState) *generation {
	if r.continues < 0 {
		return v.newGeneration(f)
	}
	if feed.overlap != nil {
		feed.overlap.remember(feed.key, r.old)
	}
	return generations[r.continues]
}

func (v *visit) newGeneration(f *fileState) *generation {
	g := &generation{cursor: newCursor(), tally: &tally{}, born: v.now}
	if f.info != nil {
		g.born = f.info.ModTime()
	}
	if v.older != nil && v.older.generation != nil { // the rotation may have cut a private key in two
		g.key = v.older.generation.key
		g.key.Note(v.older.held)
	}
	return g
}

// storeFeed sends a feed to the store as the next part of g. The caller holds l.mu.
func (v *visit) storeFeed(l *logState, g *generation, feed *feed) ([]byte, error) {
	feed.cursor, feed.tally = &g.cursor, &g.tally
	feed.newBatch = func(start int64) *batch { return v.newBatch(l, g, start) }
	if !v.skip {
		return v.engine.drain(feed)
	}
	start := g.offset
	for part, ok := feed.next(); ok; part, ok = feed.next() {
		if part.release(); v.engine.ctx.Err() != nil {
			break
		}
	}
	if g.offset > start {
		v.storePosition(l, g)
	}
	return feed.close()
}

func (v *visit) storePosition(l *logState, g *generation) {
	empty := &job{chunk: chunk{buffer: newBuffer()}, origin: &parser.Origin{}, batch: v.newBatch(l, g, g.offset)}
	v.engine.submit(empty, &g.tally)
}

func (v *visit) newBatch(l *logState, g *generation, start int64) *batch {
	if g.id == "" {
		if known, _ := l.known(); len(known) > 0 && !v.skip && l == v.log && v.started {
			v.rotations.Add(1)
		}
		g.id = strconv.FormatUint(g.digest.Sum64(), 36) + "-" + strconv.FormatInt(g.born.Unix(), 36)
		for slices.ContainsFunc(l.generations, func(other *generation) bool { return other.id == g.id }) {
			g.id += "+"
		}
		l.generations = append(l.generations, g)
	}
	g.touched = v.now
	at := index.Position{Log: l.key, Generation: g.id, Start: start, Offset: g.offset}
	return &batch{Batch: v.store.NewBatch(), position: at, state: g.state()}
}

// markStart records that a log has been seen, though nothing of it is stored. A later Reader then neither passes over
// what has been written since, nor the rotated files beside it.
func (v *visit) markStart() {
	l := v.log
	l.mu.Lock()
	defer l.mu.Unlock()
	mayGrow := func(f *fileState) bool { return f.plain && f.listed && (v.live || f.entry.Named()) }
	if i := slices.IndexFunc(l.files, mayGrow); len(l.generations) == 0 && i >= 0 {
		g := v.newGeneration(l.files[i])
		g.id, l.generations = startID, append(l.generations, g)
		v.storePosition(l, g)
	}
}

// salvage stores the whole lines that were held back from files that have been truncated, unless a copy has them.
func (v *visit) salvage() {
	l := v.log
	l.mu.Lock()
	defer l.mu.Unlock()
	for i := range v.lost {
		f := &v.lost[i]
		g, text := f.generation, f.held[:bytes.LastIndexByte(f.held, '\n')+1]
		if f.heldAt == 0 { // nothing of it was stored then, so a copy has begun a generation of its own
			generations, cursors := l.known()
			id := identify(bytes.NewReader(text), cursors, nil)
			if id.partOf >= 0 {
				continue
			}
			if id.continues >= 0 {
				g = generations[id.continues]
			}
		}
		text = text[min(g.offset-f.heldAt, int64(len(text))):]
		holdsText := func(copied *fileState) bool {
			samePlace := copied.heldAt == g.offset && (copied.generation == g || g.offset == 0)
			return samePlace && bytes.HasPrefix(copied.held, text)
		}
		if len(text) > 0 && !slices.ContainsFunc(l.files, holdsText) {
			rest := chunker{text: bytes.NewReader(text), maxRecord: f.origin.MaxRecord}
			_, _ = v.storeFeed(l, g, &feed{origin: f.origin, chunker: rest}) // memory cannot fail
		}
	}
}
