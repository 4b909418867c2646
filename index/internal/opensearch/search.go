package opensearch

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/query"
	"github.com/loglens/loglens/index/internal/scan"
	"github.com/loglens/loglens/internal/varint"
)

// errPageFull is not the scan's own, which would end only its share of the search.
var errPageFull = errors.New("the page is full")

// Search implements backend.Searcher. The server lists the candidate blocks in the order of their first moment. Each
// page of them settles the hits up to the last block's first moment; the blocks that reach further join the next page.
func (s *Store) Search(ctx context.Context, f *query.Filter, page backend.Page, fn func(*backend.Hit) error) error {
	return s.read(ctx, func(v *view) error {
		p := &pager{view: v, query: candidateQuery(f), field: "oldest", reversed: page.Newest, size: 32}
		if page.Newest {
			p.field = "newest"
		}
		var blocks []*stored
		near, rest, passed := v.neighbours(page.Context), *f, 0
		err := p.each(ctx, func(more []*stored) error {
			blocks = append(blocks, more...)
			window := rest
			switch {
			case p.done:
			case len(more) == 0:
				return nil
			case page.Newest:
				rest.To = min(rest.To, more[len(more)-1].Newest)
				window.From = max(window.From, rest.To+1)
			default:
				rest.From = max(rest.From, more[len(more)-1].Oldest)
				window.To = min(window.To, rest.From-1)
			}
			wanted := backend.Page{Newest: page.Newest}
			if page.Limit > 0 {
				wanted.Limit = max(page.Offset+page.Limit-passed, 0)
			}
			engine, blockOf := v.engine(blocks)
			err := engine.Search(ctx, &window, wanted, func(h *backend.Hit) (err error) {
				if passed++; passed <= page.Offset {
					return nil
				}
				if page.Context > 0 {
					if h.Before, h.After, err = near.Of(ctx, blockOf[h.Block], h.Row); err != nil {
						return err
					}
				}
				if err = fn(h); err == nil && passed-page.Offset == page.Limit {
					return errPageFull
				}
				return err
			})
			settled := func(b *stored) bool { return b.Newest < rest.From || b.Oldest > rest.To }
			blocks = slices.DeleteFunc(blocks, settled)
			return v.noted(err)
		})
		if errors.Is(err, errPageFull) {
			return nil
		}
		return err
	})
}

// Tally implements backend.Searcher. It fetches no block whose counts and times tell the answer.
func (s *Store) Tally(ctx context.Context, f *query.Filter, buckets backend.Buckets) ([]int, error) {
	counts := make([]int, buckets.Count)
	return counts, s.read(ctx, func(v *view) error {
		p := &pager{view: v, query: candidateQuery(f), field: "oldest", size: s.pageSize}
		return p.each(ctx, func(blocks []*stored) error {
			engine, _ := v.engine(blocks)
			some, err := engine.Tally(ctx, f, buckets)
			for i, n := range some {
				counts[i] += n
			}
			return v.noted(err)
		})
	})
}

// noted takes over an engine's report of damage, so that the read goes on.
func (v *view) noted(err error) error {
	if errors.Is(err, backend.ErrDamaged) {
		return v.damage.Note(&backend.DamageError{Part: v.Location(), Cause: err})
	}
	return err
}

// engine returns the scanner of some blocks, and the block that each of its hits will name.
func (v *view) engine(blocks []*stored) (*scan.Engine, map[*block.Meta]*stored) {
	var parts []*part
	blockOf := map[*block.Meta]*stored{}
	for _, group := range groups(blocks) {
		p := &part{view: v, blocks: group, metas: make([]block.Meta, len(group))}
		for i, b := range group {
			p.metas[i], blockOf[&p.metas[i]] = b.Meta, b
		}
		parts = append(parts, p)
	}
	return &scan.Engine{View: func(ctx context.Context) (all []scan.Part, release func(), err error) {
		for _, p := range parts {
			p.load = sync.OnceValue(func() error { return v.fetch(ctx, p.blocks) })
			all = append(all, p)
		}
		return all, func() {}, nil
	}}, blockOf
}

// part is a group of blocks as a scan.Part. Their bodies are fetched together, when the first is needed.
type part struct {
	view   *view
	blocks []*stored
	metas  []block.Meta
	load   func() error
}

func (p *part) Name() string                  { return p.view.Location() }
func (p *part) Blocks() ([]block.Meta, error) { return p.metas, nil }

// Tokens has no filters to give: the server has picked the blocks.
func (p *part) Tokens() (func(int, uint64) bool, int) { return nil, 0 }

func (p *part) Span() (oldest, newest int64) {
	oldest, newest = p.metas[0].Oldest, p.metas[0].Newest
	for i := range p.metas {
		oldest, newest = min(oldest, p.metas[i].Oldest), max(newest, p.metas[i].Newest)
	}
	return oldest, newest
}

func (p *part) Body(i int, _ *[]byte) ([]byte, error) {
	if err := p.load(); err != nil {
		return nil, err
	}
	if b := p.blocks[i]; b.body == nil {
		return nil, p.view.damaged(b.id, varint.ErrCorrupt)
	}
	return p.blocks[i].body, nil
}
