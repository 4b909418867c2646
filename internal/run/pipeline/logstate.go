package pipeline

import (
	"context"
	"io/fs"
	"os"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/loglens/loglens/internal/read/source"
	"github.com/loglens/loglens/parser"
)

const (
	// A live Reader drops a generation's position when no file has held it for forgetAfter. A single Read cannot
	// wait, and drops it if it has not grown for staleAfter.
	forgetAfter = time.Hour
	staleAfter  = 30 * 24 * time.Hour
	// startID is the position that stands for a log whose files were all empty: it is known, though nothing is stored.
	startID = "start"
)

// logState is what a Reader knows of one log.
type logState struct {
	key string
	// mu guards the generations, which members of different archives may share.
	mu          sync.Mutex
	loaded      bool
	generations []*generation
	// tails, if set, has the lines that sosreports have given in this pass.
	tails *overlap

	// The rest belongs to the unit that reads the log's files on disk.
	entries []*source.Entry
	files   []*fileState
	// written is the Key of its current file, once it has had one, and inherited has those of files moved out of it.
	written   string
	inherited []string
	// surveyed is set if this pass saw every file of the log, and none changed its name meanwhile.
	surveyed bool
}

// fileState is what a Reader knows of one file, under whatever name it has now.
type fileState struct {
	entry  *source.Entry
	listed bool
	// info is the file as it was last read, and changed is when that was first seen.
	info    fs.FileInfo
	changed time.Time
	// file is kept open while it may still be written.
	file *os.File

	// settled is set if all of info is stored, held back or passed over.
	settled bool
	// plain is set for an uncompressed UTF-8 log, which is read on from an offset with origin.
	plain      bool
	origin     *parser.Origin
	generation *generation
	input      []*input

	// held is the end of the file, from heldAt on, which is not stored yet. It will be read again at due.
	held           []byte
	heldAt         int64
	heldSince, due time.Time
}

// log returns the state of the log with that key, which may be new.
func (r *Reader) log(key string) *logState {
	if r.machine != "" && strings.HasPrefix(key, ":") {
		key = r.machine + key
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	l := r.logs[key]
	if l == nil {
		l = &logState{key: key}
		r.logs[key] = l
	}
	return l
}

// load gets the log's generations from the store. The caller holds l.mu.
func (r *Reader) load(ctx context.Context, l *logState) error {
	if l.loaded {
		return nil
	}
	r.using.Lock()
	positions, err := r.store.Positions(ctx, l.key)
	r.using.Unlock()
	if err != nil {
		return err
	}
	l.generations = nil
	for _, p := range positions {
		g, err := loadGeneration(p)
		if err != nil {
			return err
		}
		l.generations = append(l.generations, g)
	}
	l.loaded = true
	return nil
}

// known returns the generations that a text can be compared with, and their cursors.
func (l *logState) known() (generations []*generation, cursors []*cursor) {
	for _, g := range l.generations {
		if g.offset > 0 {
			generations, cursors = append(generations, g), append(cursors, &g.cursor)
		}
	}
	return generations, cursors
}

// wantsSibling reports whether a rotated file that nobody asked for was written since the log was first read.
func (l *logState) wantsSibling(e *source.Entry) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.generations, func(g *generation) bool { return !e.Info.ModTime().Before(g.born) })
}

// stateOf returns the state of the file that info describes, which may be new.
func (l *logState) stateOf(info fs.FileInfo) *fileState {
	for _, f := range l.files {
		if os.SameFile(f.info, info) {
			return f
		}
	}
	f := &fileState{info: info}
	l.files = append(l.files, f)
	return f
}

func (r *Reader) closeFile(f *fileState) {
	if f.file != nil {
		f.file.Close()
		f.file = nil
		r.open.Add(-1)
	}
}

// forget drops the positions of generations that are gone, and then the state of logs that have nothing left.
// Archives and stdin keep their positions, for they may be given again at any time.
func (p *pass) forget() {
	for key, l := range p.logs {
		if p.blind && len(l.entries) == 0 {
			continue
		}
		if !l.surveyed {
			if len(l.entries)+len(l.files) == 0 { // the member of an archive
				delete(p.logs, key)
			}
			continue
		}
		l.generations = slices.DeleteFunc(l.generations, func(g *generation) bool {
			inFile := slices.ContainsFunc(l.files, func(f *fileState) bool { return f.generation == g })
			if inFile || g.id == startID && len(l.entries) > 0 {
				g.missed = time.Time{}
				return false
			}
			if g.missed.IsZero() {
				g.missed = p.now
			}
			if p.now.Sub(g.missed) < forgetAfter && (p.live || p.now.Sub(g.touched) < staleAfter) {
				return false
			}
			p.store.DropPosition(l.key, g.id)
			p.uncommitted = true
			return true
		})
		if len(l.entries)+len(l.files)+len(l.generations) == 0 {
			delete(p.logs, key)
		}
	}
}
