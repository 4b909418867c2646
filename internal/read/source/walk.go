package source

import (
	"bufio"
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/loglens/loglens/parser"
)

var peekers = sync.Pool{New: func() any { return bufio.NewReaderSize(nil, HeadSize) }}

// peek buffers r and returns its first bytes. An error met on the way is returned again by later reads.
func peek(r io.Reader) (*bufio.Reader, []byte) {
	b := peekers.Get().(*bufio.Reader)
	b.Reset(&sticky{r: r})
	head, _ := b.Peek(HeadSize)
	return b, head
}

func release(b *bufio.Reader) {
	b.Reset(nil)
	peekers.Put(b)
}

// place says where a stream lies.
type place struct {
	file string // as printed
	// path has slashes: the absolute path on disk, the member's name, or the path below a sosreport's top.
	path     string
	modified time.Time
	depth    int
	bundle   *Bundle
	archive  *archive // the innermost one, or nil on disk
	raw      *os.File // set while the stream is exactly this file
}

// walker reads one Entry.
type walker struct {
	budget
	entry *Entry
	visit func(*Log) error
	// stop is the error that visit returned.
	stop error
	// reported is the last problem that visit has been told, so that the archives round it do not repeat it.
	reported string
	// held is the memory of the members that wait in spools.
	held int
	// sampling is set while a file is opened only to learn a date from it.
	sampling bool
}

// Open opens an entry that is a regular file. It does not block if a FIFO has taken the file's place.
func (e *Entry) Open() (*os.File, error) {
	f, err := e.Disk().Open()
	return f, explain(err, e.listing.opts.Limits)
}

// Disk is where a regular file lies. It is far smaller to keep than its Entry.
type Disk string

// Disk returns where the entry lies.
func (e *Entry) Disk() Disk { return Disk(e.disk) }

// Open is Entry.Open with the system's own error.
func (d Disk) Open() (*os.File, error) {
	return os.OpenFile(string(d), os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// Walk calls visit for each log in the entry, and for each file in it that cannot be read.
// It returns only an error of visit or ctx. Different entries may be walked at the same time.
func (e *Entry) Walk(ctx context.Context, visit func(*Log) error) error {
	if e.Problem != nil {
		return visit(e.Failed(e.Problem))
	}
	if e.Pipe() {
		r, closePipe := e.openPipe(ctx)
		defer closePipe()
		return e.newWalker(ctx, visit).run(r, nil)
	}
	f, err := e.Open()
	if err != nil {
		return visit(e.Failed(err))
	}
	defer f.Close()
	return e.WalkFile(ctx, f, visit)
}

// WalkFile is Walk over a file that Open returned. It leaves the file open.
func (e *Entry) WalkFile(ctx context.Context, f *os.File, visit func(*Log) error) error {
	return e.newWalker(ctx, visit).run(io.NewSectionReader(f, 0, 1<<62), f)
}

// Failed returns the Log that stands for an entry that cannot be read.
func (e *Entry) Failed(err error) *Log {
	origin := parser.Origin{File: e.Path, Host: e.host}
	return &Log{Origin: origin, Name: e.Name, Problem: explain(err, e.listing.opts.Limits)}
}

// openPipe reads stdin or a FIFO in a goroutine of its own, since neither the open nor a read can be interrupted.
func (e *Entry) openPipe(ctx context.Context) (io.Reader, func()) {
	r, w := io.Pipe()
	go func() {
		from := cmp.Or[io.Reader](e.listing.opts.Stdin, os.Stdin)
		if e.Path != "-" {
			f, err := os.Open(e.disk)
			if err != nil {
				w.CloseWithError(err)
				return
			}
			defer f.Close()
			from = f
		}
		_, err := io.Copy(w, from)
		w.CloseWithError(err)
	}()
	cancel := context.AfterFunc(ctx, func() { w.CloseWithError(ctx.Err()) })
	return r, func() { cancel(); r.Close() }
}

func (e *Entry) newWalker(ctx context.Context, visit func(*Log) error) *walker {
	return &walker{budget: budget{ctx: ctx, limits: e.listing.opts.Limits}, entry: e, visit: visit}
}

func (w *walker) run(r io.Reader, f *os.File) error {
	e := w.entry
	p := place{file: e.Path, path: "-", modified: time.Now(), raw: f}
	if f != nil {
		p.path, p.modified, w.size = filepath.ToSlash(e.abs), e.Info.ModTime(), e.Info.Size()
	}
	if e.tree != nil && f != nil {
		p.path, p.bundle = e.tree.rel(e.real), e.tree.bundle
	}
	in := intake{r: r, budget: &w.budget}
	if !w.sampling {
		in.consumed = e.listing.opts.Consumed
	}
	w.open(p, in)
	return cmp.Or(w.stop, w.ctx.Err())
}

// open reads a stream of any kind, and reports what goes wrong in it.
func (w *walker) open(p place, r io.Reader) {
	err := explain(w.unwrap(p, r), w.limits)
	if err != nil && w.ctx.Err() == nil && err.Error() != w.reported {
		w.reported = err.Error()
		log := w.newLog(p)
		log.Problem = err
		w.emit(log)
	}
}

func (w *walker) emit(log *Log) {
	if w.stop == nil {
		w.stop = w.visit(log)
	}
}

func (w *walker) unwrap(p place, r io.Reader) error {
	b, head := peek(r)
	defer release(b)
	k := sniff(head)
	switch k {
	case kindOther:
		return w.text(p, b, head)
	case kindEncrypted:
		return problemf("encrypted; decrypt it first, for a sosreport with gpg --decrypt")
	case kindForeign:
		return problemf("a 7z, rar or lz4 archive; unpack it first, or use tar, zip, gzip, xz, zstd or bzip2")
	case kindJournal:
		return w.passOver(p, "a binary journal; export it with journalctl --file FILE -o short-iso-precise")
	case kindDocument:
		return w.passOver(p, "a word processor's or spreadsheet's document; save it as plain text")
	}
	p.raw = nil
	if p.depth++; p.depth > w.limits.MaxDepth {
		return pastLimit("--max-depth", "it is packed more than %d layers deep", w.limits.MaxDepth)
	}
	if k == kindTar || k == kindZip {
		return w.archive(p, k, b)
	}
	z, err := decompress(k, b, w.limits)
	if err != nil {
		return err
	}
	defer z.Close()
	return w.unwrap(p, expansion{z, &w.budget, &w.inflated})
}

// passOver deals with a file that holds no text. That is a problem only if it was asked for by name.
func (w *walker) passOver(p place, why string) error {
	if p.archive == nil && w.entry.Named() {
		return problemf("%s", why)
	}
	if p.bundle == nil {
		log := w.newLog(p)
		log.Note = "skipped: " + why
		w.emit(log)
	}
	return nil
}

func (w *walker) text(p place, b *bufio.Reader, head []byte) error {
	if isEncoded(head) {
		b, head = peek(parser.Decode(b))
		defer release(b)
		p.raw = nil
	}
	if endsLinesWithReturns(head) {
		b, head = peek(returnsAsNewlines{b})
		defer release(b)
		p.raw = nil
	}
	if len(head) == 0 {
		if _, err := b.Peek(1); !errors.Is(err, io.EOF) {
			return err
		}
	}
	if why := spoiled(p.path, head); why != "" {
		return w.passOver(p, why)
	}
	if isBinary(head) {
		return w.passOver(p, "a binary file, not a log")
	}
	if p.archive == nil || !p.archive.hold(p, b, head) {
		w.deliver(p, b, head)
	}
	return nil
}

func (w *walker) deliver(p place, r io.Reader, head []byte) {
	if w.tooManyLines() != nil { // an earlier member has said so
		return
	}
	log := w.newLog(p)
	if p.depth > 0 {
		r = packedLines{r, &w.budget}
	}
	log.Text, log.Head, log.File, log.Framed = explained{r, w}, head, p.raw, p.depth > 0
	w.date(log, p)
	w.emit(log)
}

// newLog says all that a place tells of a log.
func (w *walker) newLog(p place) *Log {
	e, opts := w.entry, &w.entry.listing.opts
	log := &Log{Name: e.Name, Bundle: p.bundle, Member: p.archive != nil, entry: e}
	file, host, zone := p.path, e.host, time.Local
	if strings.HasSuffix(file, ".tailed") {
		file = untail(file)
		log.Note = TailedNote
	}
	parts := strings.Split(file, "/")
	switch {
	case p.bundle != nil:
		host, zone = p.bundle.Host(), cmp.Or(p.bundle.location(), zone)
	case inMustGather(file):
		host, zone, log.Bundle = "", time.UTC, &e.listing.gather
	case log.Member:
		host = hostOf(append([]string{p.archive.host}, parts...))
	}
	if log.Member {
		log.Name = nameOf(host, file)
	}
	host, zone = cmp.Or(host, opts.Host), cmp.Or(opts.Zone, zone)
	log.Origin = parser.Origin{File: p.file, Host: host, Zone: zone, MaxRecord: w.limits.MaxRecord}
	describe(&log.Origin, parts)
	return log
}

// TailedNote is the Note of a log that sos cut to its size limit.
const TailedNote = "sos kept only the end of this file"
