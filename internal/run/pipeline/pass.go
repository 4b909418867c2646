package pipeline

import (
	"context"
	"errors"
	"io/fs"
	"slices"
	"sync/atomic"
	"time"

	"github.com/loglens/loglens/internal/read/source"
)

// pass is one Read.
type pass struct {
	*Reader
	*listing
	live, fromEnd bool
	// blind is set if a directory could not be listed, so that its logs only seem to be gone.
	blind bool
	now   time.Time
	units []*unit

	rotations, unstored atomic.Int64
	// The sink's own: what has been appended since the last commit.
	lines, bytes int64
	stats        Stats
}

// unit is what one producer reads in a row: one log's files, or all journals on disk.
type unit struct {
	logs    []*logState
	overlap *overlap
	inputs  []*input
}

// plan shares out the entries. Logs that are no longer listed get a unit too, for the files that are still open.
func (p *pass) plan() {
	for _, l := range p.logs {
		l.entries, l.tails = nil, nil
	}
	journals := &unit{overlap: sharedOverlap(p.entries)}
	for _, e := range p.entries {
		absent := errors.Is(e.Problem, fs.ErrNotExist) || errors.Is(e.Problem, source.ErrEmptyDir)
		p.blind = p.blind || e.Problem != nil && !absent
		l := p.log(e.Key)
		l.entries = append(l.entries, e)
		switch {
		case len(l.entries) > 1:
		case e.Journal && journals.overlap != nil:
			if journals.logs = append(journals.logs, l); len(journals.logs) == 1 {
				p.units = append(p.units, journals)
			}
		default:
			p.units = append(p.units, &unit{logs: []*logState{l}})
		}
	}
	for _, l := range p.logs {
		if len(l.entries) == 0 && len(l.files) > 0 {
			p.units = append(p.units, &unit{logs: []*logState{l}})
		}
	}
}

func (p *pass) producers(yield func(producer) bool) {
	for _, u := range p.units {
		read := func(e *engine) error {
			for _, l := range u.logs {
				if err := (&visit{pass: p, engine: e, unit: u, log: l}).readLog(); err != nil {
					return err
				}
			}
			return nil
		}
		if !yield(read) {
			return
		}
	}
}

func (p *pass) append(ctx context.Context, j *job) error {
	p.using.Lock()
	err := p.store.Append(ctx, j.batch.Batch)
	p.using.Unlock()
	if err != nil {
		return err
	}
	at := j.batch.position
	p.lines, p.bytes, p.uncommitted = p.lines+int64(j.lines), p.bytes+at.Offset-at.Start, true
	if p.progress.show(); p.bytes < commitEvery {
		return nil
	}
	if err = p.commit(ctx); err == nil && p.midway != nil {
		p.using.Lock()
		defer p.using.Unlock()
		p.midway()
	}
	return err
}

func (p *pass) commit(ctx context.Context) error {
	if !p.uncommitted {
		return nil
	}
	p.using.Lock()
	defer p.using.Unlock()
	if err := p.store.Commit(ctx); err != nil {
		return err
	}
	p.stats.Lines, p.stats.Bytes = p.stats.Lines+p.lines, p.stats.Bytes+p.bytes
	p.lines, p.bytes, p.uncommitted = 0, 0, false
	return nil
}

func (p *pass) summarise() {
	var inputs []*input
	for _, u := range p.units {
		inputs = append(inputs, u.inputs...)
		for _, l := range u.logs {
			for _, f := range l.files {
				if f.plain && !f.entry.Rotated && f.listed {
					p.stats.Files = append(p.stats.Files, f.entry.Path)
				}
				p.stats.Lag += int64(len(f.held))
				if !f.due.IsZero() && (p.stats.Due.IsZero() || f.due.Before(p.stats.Due)) {
					p.stats.Due = f.due
				}
			}
		}
	}
	slices.Sort(p.stats.Files)
	p.stats.Rotations = int(p.rotations.Load())
	p.stats.Inputs, p.stats.nothing = summarise(inputs)
	p.stats.Missing = missing(inputs)
}
