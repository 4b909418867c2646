package opensearch

import (
	"context"
	"encoding/json"
	"strconv"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/scan"
	"github.com/loglens/loglens/internal/read/osclient"
	"github.com/loglens/loglens/parser"
)

// logs is a view's blocks as scan.Logs.
type logs struct {
	*view
	reader *block.Reader
}

func (v *view) neighbours(count int) *scan.Neighbours[*stored] {
	return scan.NewNeighbours(logs{v, block.NewReader()}, count)
}

func (l logs) Expand(ctx context.Context, b *stored, fn func(*block.Row, *parser.Record)) error {
	err := l.fetch(ctx, []*stored{b})
	l.expand(l.reader, b, func(i int, r *parser.Record) { fn(&l.reader.Rows[i], r) })
	return err
}

func (l logs) Beside(ctx context.Context, b *stored, before bool, count int) (blocks []*stored, err error) {
	p := &pager{
		view: l.view, query: osclient.Term("stream", streamName(b.Stream)), field: "start", reversed: before, size: 4,
		after: []json.RawMessage{strconv.AppendInt(nil, b.start, 10), strconv.AppendQuote(nil, b.id)},
	}
	for count > 0 && !p.done {
		page, err := p.next(ctx)
		if err != nil {
			return nil, err
		}
		for ; len(page) > 0 && count > 0; page = page[1:] {
			blocks, count = append(blocks, page[0]), count-page[0].Records()
		}
	}
	return blocks, l.fetch(ctx, blocks)
}

func (l logs) Covering(ctx context.Context, file string, line int, fn func(*stored, *block.Meta) error) error {
	covering := osclient.All(osclient.Term("file", digest(file)),
		osclient.Range("first_line", object{"lte": line}), osclient.Range("last_line", object{"gte": line}))
	p := &pager{view: l.view, query: covering, field: "newest", reversed: true, size: l.pageSize}
	return p.each(ctx, func(page []*stored) error {
		for _, b := range page {
			if err := fn(b, &b.Meta); err != nil {
				return err
			}
		}
		return nil
	})
}

// expand calls fn with the records of a block that has been fetched, and reports whether it is sound.
func (v *view) expand(reader *block.Reader, b *stored, fn func(row int, r *parser.Record)) bool {
	if b.body == nil {
		return false
	}
	err := reader.Open(b.body)
	if err == nil {
		err = reader.Records(fn)
	}
	if err != nil {
		v.note(b.id, err)
	}
	return err == nil
}

// Around implements backend.Searcher.
func (s *Store) Around(ctx context.Context, at backend.Place, count int) (found []backend.Record, err error) {
	err = s.read(ctx, func(v *view) error {
		found, err = v.neighbours(count).Around(ctx, at)
		return err
	})
	return found, err
}
