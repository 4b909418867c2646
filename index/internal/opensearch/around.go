package opensearch

import (
	"context"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/internal/read/osclient"
	"github.com/loglens/loglens/parser"
)

// cachedRuns is how many runs of records are kept for the context of the hits to come.
const cachedRuns = 48

// neighbours finds up to count records on each side of one, across the blocks of its stream.
type neighbours struct {
	*view
	count  int
	reader *block.Reader
	cache  map[runKey][]backend.Record
}

// runKey names a block's own records (side 0), or those just before (-1) or after (1) it.
type runKey struct {
	id   string
	side int
}

func newNeighbours(v *view, count int) *neighbours {
	return &neighbours{view: v, count: count, reader: block.NewReader(v.codec), cache: map[runKey][]backend.Record{}}
}

// of returns the records on each side of a row of a block that has been fetched.
func (n *neighbours) of(ctx context.Context, b *stored, row int) (before, after []backend.Record, err error) {
	own, err := n.run(ctx, b, 0)
	if row >= len(own) {
		return nil, nil, err
	}
	before, after = own[:row], own[row+1:]
	if len(before) < n.count {
		earlier, err := n.run(ctx, b, -1)
		if err != nil {
			return nil, nil, err
		}
		before = slices.Concat(earlier, before)
	}
	if len(after) < n.count {
		later, err := n.run(ctx, b, 1)
		if err != nil {
			return nil, nil, err
		}
		after = slices.Concat(after, later)
	}
	return slices.Clone(before[max(len(before)-n.count, 0):]), slices.Clone(after[:min(len(after), n.count)]), nil
}

// run returns the records that a runKey names, in the log's order. The caller must not change them.
func (n *neighbours) run(ctx context.Context, b *stored, side int) (records []backend.Record, err error) {
	key := runKey{b.id, side}
	if records, ok := n.cache[key]; ok {
		return records, nil
	}
	if side == 0 {
		records = n.records(b)
	} else if records, err = n.beside(ctx, b, side < 0); err != nil {
		return nil, err
	}
	for victim := range n.cache {
		if len(n.cache) < cachedRuns {
			break
		}
		delete(n.cache, victim)
	}
	n.cache[key] = records
	return records, nil
}

// beside returns at least count records from the blocks that follow or precede one, or all that there are.
func (n *neighbours) beside(ctx context.Context, b *stored, before bool) (records []backend.Record, err error) {
	id, err := json.Marshal(b.id)
	if err != nil {
		return nil, err
	}
	p := &pager{
		view: n.view, query: osclient.Term("stream", streamName(b.Stream)), field: "start", reversed: before, size: 4,
		after: []json.RawMessage{strconv.AppendInt(nil, b.start, 10), id},
	}
	var blocks []*stored
	for count := 0; count < n.count && !p.done; {
		page, err := p.next(ctx)
		if err != nil {
			return nil, err
		}
		for ; len(page) > 0 && count < n.count; page = page[1:] {
			blocks = append(blocks, page[0])
			for _, g := range page[0].Groups {
				count += g.Count
			}
		}
	}
	if before {
		slices.Reverse(blocks)
	}
	for _, group := range groups(blocks) {
		if err := n.fetch(ctx, group); err != nil {
			return nil, err
		}
		for _, one := range group {
			records = append(records, n.records(one)...)
		}
	}
	return records, nil
}

// records expands a block that has been fetched. A damaged one has none.
func (n *neighbours) records(b *stored) (records []backend.Record) {
	n.expand(n.reader, b, func(_ int, r *parser.Record) { records = append(records, backend.NewRecord(r)) })
	return records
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
func (s *Store) Around(ctx context.Context, file string, line int, at time.Time, count int) (found []backend.Record, err error) {
	err = s.read(ctx, func(v *view) error {
		n := newNeighbours(v, count)
		b, row, err := n.locate(ctx, file, line, at)
		if err != nil || b == nil {
			return err
		}
		own, err := n.run(ctx, b, 0)
		if row >= len(own) {
			return err
		}
		before, after, err := n.of(ctx, b, row)
		found = slices.Concat(before, own[row:row+1], after)
		return err
	})
	return found, err
}

// locate finds the record that covers a line and is nearest to a time. The block is nil if there is none.
func (n *neighbours) locate(ctx context.Context, file string, line int, at time.Time) (best *stored, bestRow int, err error) {
	target, nearest := at.UnixMicro(), int64(math.MaxInt64)
	if at.IsZero() {
		target = math.MaxInt64 / 2
	}
	p := &pager{view: n.view, field: "newest", reversed: true, size: n.pageSize, query: osclient.All(osclient.Term("file", digest(file)),
		osclient.Range("first_line", object{"lte": line}), osclient.Range("last_line", object{"gte": line}))}
	err = p.each(ctx, func(page []*stored) error {
		for _, b := range page {
			if max(b.Oldest-target, target-b.Newest) >= nearest {
				continue
			}
			if err := n.fetch(ctx, []*stored{b}); err != nil {
				return err
			}
			n.expand(n.reader, b, func(i int, _ *parser.Record) {
				row := &n.reader.Rows[i]
				distance := max(row.Moment-target, target-row.Moment)
				if row.Line <= line && line < row.Line+max(row.Lines, 1) && distance < nearest {
					best, bestRow, nearest = b, i, distance
				}
			})
		}
		return nil
	})
	return best, bestRow, err
}
