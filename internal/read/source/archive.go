package source

import (
	"archive/tar"
	"bufio"
	"cmp"
	"errors"
	"io"
	"maps"
	"path"
	"slices"
	"strings"
	"time"
)

// member is one entry of a tar or zip. Links and other special files have no body.
type member struct {
	name, link string
	modified   time.Time
	body       io.Reader
}

// archive is the state of one tar or zip that is being read.
type archive struct {
	w     *walker
	place place
	stem  string // its name without suffixes
	// host is the stem, if that reads like a host's name.
	host    string
	reports map[string]*Bundle // the sosreports in it, by top directory
	dated   evidence
	waiting []waiting
	// spoolFull is set once members no longer wait for a date.
	spoolFull bool
}

// waiting is a member that came before the files that give its host, zone or year.
type waiting struct {
	place place
	text  io.Reader
}

func (w *walker) archive(p place, k kind, r *bufio.Reader) error {
	if w.sampling {
		return nil
	}
	a := &archive{w: w, place: p, reports: map[string]*Bundle{}}
	if a.stem, _ = archiveStem(path.Base(p.path)); looksLikeHost(a.stem) {
		a.host = a.stem
	}
	next := tarMembers(r)
	if k == kindZip {
		next = (&zipReader{r: r, budget: &w.budget}).next
	}
	defer a.finish()
	for w.stop == nil {
		m, err := next()
		if errors.Is(err, io.EOF) { // the checksum of a compressed archive comes after its last member
			_, err = io.Copy(io.Discard, r)
			return err
		}
		if err = cmp.Or(err, w.addMember()); err != nil {
			return err
		}
		a.member(m)
	}
	return nil
}

func tarMembers(r io.Reader) func() (member, error) {
	t := tar.NewReader(r)
	return func() (member, error) {
		h, err := t.Next()
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return member{}, err
		}
		m := member{name: h.Name, link: h.Linkname, modified: h.ModTime}
		if h.Typeflag == tar.TypeReg || h.Typeflag == tar.TypeGNUSparse {
			m.body = t
		}
		return m, nil
	}
}

func (a *archive) member(m member) {
	name := path.Clean("/" + m.name)[1:]
	file, dirs := a.place.file+"!"+strings.TrimPrefix(m.name, "./"), strings.Split(path.Dir(name), "/")
	p := place{file: file, path: name, modified: m.modified, depth: a.place.depth, archive: a}
	if m.body != nil {
		m.body = expansion{m.body, &a.w.budget, &a.w.extracted}
	}
	if bundle, rel := a.report(name); bundle != nil {
		p.bundle, p.path = bundle, rel
		if m.body == nil && rel == sosLocaltime {
			m.body = strings.NewReader(m.link)
		}
		if m.body != nil && slices.Contains(sosFacts, rel) {
			if bundle.learn(rel, m.body); bundle.settled() {
				a.release()
			}
			return
		}
		if !sosLog(rel) {
			return
		}
		bundle.used = bundle.used || m.body != nil
	} else if notLog(name, slices.ContainsFunc(dirs, systemDir)) || slices.ContainsFunc(dirs, notLogDir) {
		return
	}
	if m.body != nil && !a.w.entry.listing.opts.excludesMember(name) {
		a.w.reported = ""
		a.w.open(p, m.body)
	}
}

// report returns the sosreport that a member is part of, and the member's path below its top directory.
func (a *archive) report(name string) (*Bundle, string) {
	top, found := 0, a.reports[""] != nil
	for dir, end := "", 0; strings.Contains(name[end:], "/"); {
		dir, _, _ = strings.Cut(name[end:], "/")
		if isSosDir(dir) {
			top, found = end, true
			break
		}
		if end += len(dir) + 1; strings.HasPrefix(dir, "sosreport-") || a.reports[name[:end]] != nil {
			top, found = end, true
		}
	}
	if !found {
		return nil, ""
	}
	b := a.reports[name[:top]]
	if b == nil {
		b = &Bundle{name: path.Base(name[:top])}
		if !strings.HasPrefix(b.name, "sosreport-") {
			b.name = a.stem
		}
		a.reports[name[:top]] = b
	}
	return b, name[top:]
}

// hold takes over a member whose host, zone or year a later member may give, and reports whether it did.
// When the spools are full, all members go on with what is known by then.
func (a *archive) hold(p place, r *bufio.Reader, head []byte) bool {
	if p.bundle == nil {
		if t, ok := lastDated(head); ok {
			if t.After(a.dated.line) {
				a.dated = evidence{t, p.modified}
			}
			a.release()
		}
	}
	known := p.bundle == nil && !a.dated.line.IsZero() || p.bundle != nil && p.bundle.settled()
	if known || a.spoolFull || len(head) == 0 {
		return false
	}
	const overhead = 512 // of a waiting member, however small
	spool := &Spool{}
	var err error
	for a.w.held+spool.Size() < SpoolLimit && err == nil {
		var block []byte
		block, err = r.Peek(HeadSize)
		spool.Add(block)
		_, _ = r.Discard(len(block)) // cannot fail for bytes just peeked
	}
	spool.scratch = nil
	a.w.held += spool.Size() + overhead
	if err != nil {
		a.waiting = append(a.waiting, waiting{p, io.MultiReader(spool, &sticky{err: err})})
		if !errors.Is(err, io.EOF) {
			a.release() // so that the member reports the fault, and the archive need not
		}
		return true
	}
	a.waiting = append(a.waiting, waiting{p, io.MultiReader(spool, r)})
	a.spoolFull = true
	a.release()
	return true
}

// finish lets go of the members that still wait, and says so of each sosreport that had no log.
func (a *archive) finish() {
	a.release()
	for _, top := range slices.Sorted(maps.Keys(a.reports)) {
		if b := a.reports[top]; !b.used && b.Host() != "" {
			log := a.w.newLog(place{file: a.place.file, bundle: b, archive: a})
			log.Note = noLogsNote
			a.w.emit(log)
		}
	}
}

func (a *archive) release() {
	for _, m := range a.waiting {
		b, head := peek(m.text)
		a.w.deliver(m.place, b, head)
		release(b)
	}
	if len(a.waiting) > 0 {
		a.waiting, a.w.held = nil, 0
	}
}
