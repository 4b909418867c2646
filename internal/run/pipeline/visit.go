package pipeline

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/loglens/loglens/internal/read/source"
)

// maxOpen bounds the files that are kept open, well under the usual limit of a process.
const maxOpen = 512

// visit is one pass over the files of one log.
type visit struct {
	*pass
	engine *engine
	unit   *unit
	log    *logState
	// skip is set if what the log holds is passed over, for Options.FromEnd.
	skip bool
	// lost is the held-back text of files that have since been truncated.
	lost []fileState
	// members is for the journals in the archive that is being read.
	members *overlap
	// older is the file that was read before this one.
	older *fileState
}

func (v *visit) readLog() error {
	l := v.log
	l.mu.Lock()
	err := v.load(v.engine.ctx, l)
	unknown := len(l.generations) == 0
	l.mu.Unlock()
	if err != nil {
		return err
	}
	v.skip, l.surveyed = v.fromEnd && unknown, true
	for _, f := range l.files {
		f.listed = slices.ContainsFunc(l.entries, func(e *source.Entry) bool { return os.SameFile(e.Info, f.info) })
	}
	for _, f := range l.files {
		if !f.listed && f.file != nil { // deleted or moved away, and perhaps written to the last
			if err := v.readUnlisted(f); err != nil {
				return err
			}
		}
	}
	slices.SortStableFunc(l.entries, source.OlderFirst)
	for _, e := range l.entries {
		if err := v.readEntry(e, unknown); err != nil {
			return err
		}
	}
	v.salvage()
	l.files = slices.DeleteFunc(l.files, func(f *fileState) bool {
		if (!f.listed || f.entry.Rotated) && f.due.IsZero() && v.now.Sub(f.changed) >= finishedAfter {
			v.closeFile(f)
		}
		return !f.listed && f.file == nil
	})
	v.markStart()
	if !v.live && unknown { // it has no position to drop, and a hundred thousand files' states add up
		for _, f := range l.files {
			v.closeFile(f)
		}
		l.entries, l.files, l.surveyed = nil, nil, false
	}
	return v.engine.ctx.Err()
}

func (v *visit) readUnlisted(f *fileState) error {
	info, err := f.file.Stat()
	if err != nil {
		v.closeFile(f)
		return nil
	}
	if v.upToDate(f, info) {
		return nil
	}
	return v.readFile(f, f.file)
}

func (v *visit) readEntry(e *source.Entry, unknown bool) error {
	switch {
	case e.Pipe() && v.live:
		v.fail(e, errors.New("a pipe cannot be followed; write it to a file and follow that"))
		return nil
	case e.Pipe() || e.Problem != nil:
		v.log.surveyed = v.log.surveyed && (errors.Is(e.Problem, fs.ErrNotExist) && v.live)
		f := &fileState{entry: e}
		err := v.walk(f, nil)
		v.unit.inputs = append(v.unit.inputs, f.input...)
		return err
	case e.Sibling && !v.skip && (unknown || !v.log.wantsSibling(e)):
		v.log.surveyed = v.log.surveyed && v.live
		return nil
	}
	f := v.log.stateOf(e.Info)
	if f.entry != nil && f.entry.Path != e.Path {
		for _, in := range f.input {
			in.File = e.Path + in.File[len(f.entry.Path):]
		}
	}
	f.entry, f.listed = e, true
	if !v.upToDate(f, e.Info) {
		file := f.file
		if file == nil {
			if file = v.openFile(e); file == nil {
				return nil
			}
			defer v.keepOpen(f, file)
		}
		if err := v.readFile(f, file); err != nil {
			return err
		}
	}
	v.unit.inputs, v.older = append(v.unit.inputs, f.input...), f
	return nil
}

// openFile opens the very file that was listed. If that has been renamed since, a live Reader's next pass will find it.
func (v *visit) openFile(e *source.Entry) *os.File {
	file, err := e.Open()
	if err == nil {
		info, statErr := file.Stat()
		if err = statErr; err == nil && os.SameFile(info, e.Info) {
			return file
		}
		file.Close()
	}
	v.log.surveyed = false
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		v.fail(e, err)
	} else if !v.live {
		v.fail(e, errChanged)
	}
	return nil
}

func (v *visit) keepOpen(f *fileState, file *os.File) {
	if f.file = file; v.open.Add(1) > maxOpen || !v.live || !f.plain {
		v.closeFile(f)
	}
}

func (v *visit) fail(e *source.Entry, err error) {
	v.unit.inputs = append(v.unit.inputs, newInput(e.Failed(err)))
}

func sameState(a, b fs.FileInfo) bool { return a.Size() == b.Size() && a.ModTime().Equal(b.ModTime()) }

// upToDate reports whether a file needs no look inside.
func (v *visit) upToDate(f *fileState, info fs.FileInfo) bool {
	return v.live && f.settled && sameState(f.info, info) && (f.due.IsZero() || v.now.Before(f.due))
}

func (v *visit) readFile(f *fileState, file *os.File) error {
	info, err := file.Stat()
	if err != nil {
		v.log.surveyed = false
		v.fail(f.entry, err)
		return nil
	}
	switch {
	case f.changed.IsZero() && info.ModTime().Before(v.now):
		f.changed = info.ModTime()
	case f.changed.IsZero() || !sameState(f.info, info):
		f.changed = v.now
	}
	f.info, f.settled, f.due = info, true, time.Time{}
	if v.live && f.plain && v.readOn(f, file) {
		return nil
	}
	if len(f.held) > 0 && f.plain {
		v.lost = append(v.lost, *f)
	}
	f.generation, f.held = nil, nil
	return v.walk(f, file)
}

// walk reads an entry from its first byte. file is nil for a pipe, and for an entry with a Problem.
func (v *visit) walk(f *fileState, file *os.File) error {
	e, ctx := f.entry, v.engine.ctx
	f.input, f.plain, v.members = nil, false, newJournalOverlap()
	walk := func(visit func(*source.Log) error) error {
		if file == nil {
			return e.Walk(ctx, visit)
		}
		return e.WalkFile(ctx, file, visit)
	}
	err := v.opener.walk(e, walk, func(log *source.Log) error {
		in := newInput(log)
		f.input = append(f.input, in)
		if log.Bundle != nil || e.Named() && e.Rotated { // the log's other files lie elsewhere
			v.log.surveyed = false
		}
		switch {
		case log.Text == nil:
			v.log.surveyed = v.log.surveyed && (log.Member || log.Problem == nil || e.Problem != nil)
			return nil
		case log.Outside(ctx, v.opts.Since, v.opts.Until):
			in.Note, v.log.surveyed = outsideNote, false
			return nil
		case log.File != nil:
			v.readPlain(f, log, in)
			return nil
		}
		return v.readStream(f, log, in)
	})
	if len(f.input) == 0 {
		f.input = append(f.input, noLogs(e))
	}
	if v.live && file != nil && !f.plain && v.now.Sub(f.changed) < finishedAfter {
		for _, in := range f.input { // it may be half compressed or copied
			if in.Problem != "" {
				in.Problem, f.due = "", f.changed.Add(finishedAfter)
			}
		}
	}
	return err
}
