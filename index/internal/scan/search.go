package scan

import (
	"cmp"
	"container/heap"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/query"
	"github.com/loglens/loglens/parser"
)

var errPageFull = errors.New("the page is full")

// hit is a record that waits for its turn.
type hit struct {
	backend.Hit
	// rank is the block's index among the candidates as they were stored; it makes the order total.
	rank  int
	block ref
}

func (h *hit) size() int { return 400 + len(h.Text) + len(h.Message) }

// merger gives hits in order. It reads blocks in the order of their first moment, and holds each hit back until no
// unread block can have an earlier one. If too many wait, it leaves the later half to another pass.
type merger struct {
	*job
	page    backend.Page
	emit    func(*backend.Hit) error
	context *Neighbours[ref]

	blocks []candidate
	order  []int
	// pending is a heap. This pass gives the hits after floor and up to ceiling; nil means no bound.
	pending        []*hit
	pendingBytes   int
	floor, ceiling *hit
	passed         int
}

// Search implements backend.Searcher.
func (e *Engine) Search(ctx context.Context, f *query.Filter, page backend.Page, fn func(*backend.Hit) error) error {
	return e.run(ctx, f, func(j *job) (err error) {
		m := &merger{job: j, page: page, emit: fn}
		if m.blocks, err = j.candidates(ctx); err != nil {
			return err
		}
		if page.Context > 0 {
			if m.context, err = j.neighbours(ctx, page.Context); err != nil {
				return err
			}
		}
		for i := range m.blocks {
			m.order = append(m.order, i)
		}
		slices.SortFunc(m.order, func(a, b int) int { return cmp.Compare(m.first(a), m.first(b)) })
		for {
			if err := m.pass(ctx); errors.Is(err, errPageFull) {
				return nil
			} else if err != nil || m.ceiling == nil {
				return err
			}
			m.floor, m.ceiling = m.ceiling, nil
		}
	})
}

// directed maps a moment so that smaller comes first in this search.
func (m *merger) directed(moment int64) int64 {
	if m.page.Newest {
		return -moment
	}
	return moment
}

func (m *merger) first(b int) int64 {
	return min(m.directed(m.blocks[b].Oldest), m.directed(m.blocks[b].Newest))
}

func (m *merger) last(b int) int64 {
	return max(m.directed(m.blocks[b].Oldest), m.directed(m.blocks[b].Newest))
}

func (m *merger) compare(a, b *hit) int {
	if m.page.Newest {
		a, b = b, a
	}
	if a.Moment != b.Moment {
		return cmp.Compare(a.Moment, b.Moment)
	}
	return cmp.Or(strings.Compare(a.block.File, b.block.File), cmp.Compare(a.block.Stream, b.block.Stream),
		cmp.Compare(a.Line, b.Line), a.rank-b.rank, a.Row-b.Row)
}

func (m *merger) pass(ctx context.Context) error {
	if m.floor != nil {
		m.order = slices.DeleteFunc(m.order, func(b int) bool { return m.last(b) < m.directed(m.floor.Moment) })
	}
	// Waves start small, since a page often needs one block.
	wave := 1
	for todo := m.order; len(todo) > 0; wave = min(2*wave, 4*len(m.workers)) {
		now := todo[:min(wave, len(todo))]
		todo = todo[len(now):]
		found := make([][]*hit, len(now))
		if err := m.each(ctx, len(now), func(w *worker, i int) (err error) {
			found[i], err = m.read(w, now[i])
			return err
		}); err != nil {
			return err
		}
		for _, h := range slices.Concat(found...) {
			heap.Push(m, h)
		}
		if m.ceiling != nil && len(todo) > 0 && m.first(todo[0]) > m.directed(m.ceiling.Moment) {
			todo = nil
		}
		for len(m.pending) > 0 && (len(todo) == 0 || m.directed(m.pending[0].Moment) < m.first(todo[0])) {
			if err := m.give(ctx, heap.Pop(m).(*hit)); err != nil {
				return err
			}
		}
		m.shed()
	}
	return nil
}

// read returns the hits of a block that belong to this pass.
func (m *merger) read(w *worker, rank int) ([]*hit, error) {
	b := m.blocks[rank].ref
	matched, err := w.match(b)
	if err != nil {
		return nil, err
	}
	var hits []*hit
	h := hit{Hit: backend.Hit{Block: b.Meta}, rank: rank, block: b}
	for _, i := range matched {
		h.Row, h.Moment, h.Line = i, w.reader.Rows[i].Moment, w.reader.Rows[i].Line
		if (m.floor == nil || m.compare(&h, m.floor) > 0) && (m.ceiling == nil || m.compare(&h, m.ceiling) <= 0) {
			hits = append(hits, new(h))
		}
	}
	if len(hits) == 0 {
		return nil, nil
	}
	next := 0
	if err := w.reader.Records(func(i int, r *parser.Record) {
		if next < len(hits) && hits[next].Row == i {
			hits[next].Record = backend.NewRecord(r)
			next++
		}
	}); err != nil {
		return nil, b.damaged(err)
	}
	return hits, nil
}

// shed drops the hits that the page has no room for, and the later half if the rest take too much memory.
func (m *merger) shed() {
	keep := len(m.pending)
	if wanted := m.page.Offset + m.page.Limit - m.passed; m.page.Limit > 0 && wanted > 0 && keep/2 > wanted {
		keep = wanted
	} else if m.pendingBytes > cmp.Or(m.MaxPending, 48<<20) && keep > 1 {
		keep /= 2
	} else {
		return
	}
	slices.SortFunc(m.pending, m.compare) // a sorted slice is a heap
	for _, h := range m.pending[keep:] {
		m.pendingBytes -= h.size()
	}
	m.pending = slices.Delete(m.pending, keep, len(m.pending))
	m.ceiling = m.pending[keep-1]
}

func (m *merger) give(ctx context.Context, h *hit) (err error) {
	if err := ctx.Err(); err != nil {
		return err
	}
	if m.passed++; m.passed <= m.page.Offset {
		return nil
	}
	if m.context != nil {
		if h.Before, h.After, err = m.context.Of(ctx, h.block, h.Row); err != nil {
			return err
		}
	}
	if err := m.emit(&h.Hit); err != nil {
		return err
	}
	if m.passed-m.page.Offset == m.page.Limit {
		return errPageFull
	}
	return nil
}

func (m *merger) Len() int           { return len(m.pending) }
func (m *merger) Less(a, b int) bool { return m.compare(m.pending[a], m.pending[b]) < 0 }
func (m *merger) Swap(a, b int)      { m.pending[a], m.pending[b] = m.pending[b], m.pending[a] }

func (m *merger) Push(x any) {
	m.pending = append(m.pending, x.(*hit))
	m.pendingBytes += x.(*hit).size()
}

func (m *merger) Pop() any {
	n := len(m.pending) - 1
	h := m.pending[n]
	m.pending[n], m.pending = nil, m.pending[:n]
	m.pendingBytes -= h.size()
	return h
}
