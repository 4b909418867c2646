// Package scan answers searches from blocks: it rules blocks out by their times, counts and token filters, and reads
// the rest.
package scan

import (
	"context"
	"runtime"
	"slices"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/query"
)

// Part is a run of blocks, such as a segment. It does not change, and is safe for concurrent use.
type Part interface {
	// Name is for errors.
	Name() string
	// Span returns the oldest and newest moment of its blocks.
	Span() (oldest, newest int64)
	// Blocks lists the blocks, those of one stream in order.
	Blocks() ([]block.Meta, error)
	// Tokens returns a test of whether a block may hold a token, or nil if it has no filters, and the number of
	// blocks. The test is for one goroutine.
	Tokens() (mayHold func(block int, probe uint64) bool, blocks int)
	// Body returns the body of block i. It may be in *buf, which it may replace.
	Body(i int, buf *[]byte) ([]byte, error)
}

// Engine is a backend.Searcher over parts.
type Engine struct {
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
			reader: block.NewReader(), filter: f, matcher: f.NewMatcher(),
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
	err := j.each(ctx, len(j.parts), func(_ *worker, p int) error {
		part := j.parts[p]
		if oldest, newest := part.Span(); newest < f.From || oldest > f.To {
			return nil
		}
		var i, n int
		var tokens func(int, uint64) bool
		if f.Query.Uses(query.Text, query.Level, query.Request, query.Project) {
			tokens, n = part.Tokens()
		}
		mayHold := func(probe uint64) bool { return tokens == nil || tokens(i, probe) }
		if tokens != nil {
			// A rare term is in few parts, and the others need not even list their blocks.
			for i < n && !f.Query.Possible(mayHold) {
				i++
			}
			if i == n {
				return nil
			}
		}
		blocks, err := part.Blocks()
		if err = j.damage.Note(err); err != nil {
			return err
		}
		for ; i < len(blocks); i++ {
			if c, ok := judge(f, ref{&blocks[i], part, i}, mayHold); ok {
				found[p] = append(found[p], c)
			}
		}
		return nil
	})
	return slices.Concat(found...), err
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
