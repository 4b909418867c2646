// Package scan answers searches from blocks: it rules blocks out by their times, counts and token filters, and reads
// the rest.
package scan

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/query"
	"github.com/loglens/loglens/index/internal/wire"
	"github.com/loglens/loglens/parser"
)

// Part is a run of blocks, such as a segment. It does not change, and is safe for concurrent use.
type Part interface {
	// Name is for errors.
	Name() string
	// Span returns the oldest and newest moment of its blocks.
	Span() (oldest, newest int64)
	// Blocks lists the blocks, those of one stream in order.
	Blocks() ([]block.Meta, error)
	// Tokens returns a test of whether a block may hold a token, for one goroutine. It may use, and replace, *buf.
	Tokens(buf *[]byte) func(block int, probe uint64) bool
	// Body returns the body of block i. It may be in *buf, which it may replace.
	Body(i int, buf *[]byte) ([]byte, error)
}

// Engine is a backend.Searcher over parts.
type Engine struct {
	Codec *wire.Codec
	// View returns the committed parts, oldest first. They stay readable until release is called.
	View func(ctx context.Context) (parts []Part, release func(), err error)
	// MaxPending bounds the bytes of hits that wait for their turn in a search. Zero means 48 MiB.
	MaxPending int
}

// ref names one block.
type ref struct {
	*block.Meta
	part  Part
	index int
}

// job is one operation on one view.
type job struct {
	*Engine
	parts   []Part
	filter  *query.Filter
	workers []*worker
	damage  backend.Damage
}

// run calls fn with a job, and returns its error or else that of the damage it met.
func (e *Engine) run(ctx context.Context, f *query.Filter, fn func(*job) error) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	parts, release, err := e.View(ctx)
	if err != nil {
		return err
	}
	defer release()
	j := &job{Engine: e, parts: parts, filter: f}
	for range min(runtime.GOMAXPROCS(0), 16) {
		j.workers = append(j.workers, &worker{
			reader: block.NewReader(e.Codec), filter: f, matcher: f.NewMatcher(),
			needsDetails: f.Query.Uses(query.Request, query.Project, query.Signature, query.Category),
		})
	}
	if err := fn(j); err != nil {
		return err
	}
	return j.damage.Err()
}

// each calls fn for 0 to n-1 on all workers. Damage is noted, and stops nothing.
func (j *job) each(ctx context.Context, n int, fn func(w *worker, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for _, w := range j.workers[:min(n, len(j.workers))] {
		group.Go(func() error {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := j.damage.Note(fn(w, i)); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

// candidate is a block that may have hits.
type candidate struct {
	ref
	// sure is set if the block's counts say how many of its records satisfy the query: count.
	sure  bool
	count int
}

func (j *job) candidates(ctx context.Context) ([]candidate, error) {
	f := j.filter
	found := make([][]candidate, len(j.parts))
	err := j.each(ctx, len(j.parts), func(w *worker, p int) error {
		part := j.parts[p]
		if oldest, newest := part.Span(); newest < f.From || oldest > f.To {
			return nil
		}
		blocks, err := part.Blocks()
		if err = j.damage.Note(err); err != nil {
			return err
		}
		tokens := part.Tokens(&w.buf)
		for i := range blocks {
			if c, ok := judge(f, ref{&blocks[i], part, i}, func(probe uint64) bool { return tokens(i, probe) }); ok {
				found[p] = append(found[p], c)
			}
		}
		return nil
	})
	var all []candidate
	for _, some := range found {
		all = append(all, some...)
	}
	return all, err
}

func judge(f *query.Filter, b ref, mayHold func(probe uint64) bool) (c candidate, possible bool) {
	if b.Newest < f.From || b.Oldest > f.To {
		return c, false
	}
	c = candidate{ref: b, sure: true}
	for _, g := range b.Groups {
		switch f.Query.Judge(g.Level, g.Service, g.Host, mayHold) {
		case query.All:
			c.count += g.Count
		case query.Some:
			c.sure = false
		}
	}
	return c, !c.sure || c.count > 0
}

// worker holds one goroutine's buffers.
type worker struct {
	reader       *block.Reader
	filter       *query.Filter
	matcher      *query.Matcher
	needsDetails bool
	buf          []byte
	verdicts     []query.Verdict
	matched      []int
}

func (w *worker) open(b ref) error {
	body, err := b.part.Body(b.index, &w.buf)
	if err != nil {
		return err
	}
	return b.damaged(w.reader.Open(body))
}

// damaged turns an error from a block.Reader into one that names the block's part.
func (b ref) damaged(err error) error {
	if err == nil {
		return nil
	}
	return &backend.DamageError{Part: b.part.Name(), Cause: err}
}

// match opens a block and returns the indexes of its rows that are hits, valid until the next call.
func (w *worker) match(b ref) ([]int, error) {
	if err := w.open(b); err != nil {
		return nil, err
	}
	w.verdicts, w.matched = w.verdicts[:0], w.matched[:0]
	for _, k := range w.reader.Kinds {
		w.verdicts = append(w.verdicts, w.filter.Query.Judge(k.Level, k.Service, k.Host, nil))
	}
	rows := w.reader.Rows
	if w.needsDetails {
		err := w.reader.Records(func(i int, r *parser.Record) {
			if w.verdict(&rows[i]) != query.None && w.matcher.Match(r) {
				w.matched = append(w.matched, i)
			}
		})
		return w.matched, b.damaged(err)
	}
	var r parser.Record
	for i := range rows {
		verdict := w.verdict(&rows[i])
		if verdict == query.Some {
			text, err := w.reader.Text()
			if err != nil {
				return nil, b.damaged(err)
			}
			k := &w.reader.Kinds[rows[i].Kind]
			r.Level, r.Service, r.Host, r.Text = k.Level, k.Service, k.Host, text[rows[i].Start:rows[i].End]
		}
		if verdict == query.All || verdict == query.Some && w.matcher.Match(&r) {
			w.matched = append(w.matched, i)
		}
	}
	return w.matched, nil
}

func (w *worker) verdict(row *block.Row) query.Verdict {
	if row.Moment < w.filter.From || row.Moment > w.filter.To {
		return query.None
	}
	return w.verdicts[row.Kind]
}
