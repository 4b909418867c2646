package scan

import (
	"context"
	"math"
	"slices"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/parser"
)

// cachedRuns is how many runs of records are kept for the context of the hits to come.
const cachedRuns = 48

// Logs gives the blocks of a store, each named by a B, by their place in their log.
type Logs[B comparable] interface {
	// Expand calls fn with each record of a block. A damaged block is noted, and has none.
	Expand(ctx context.Context, b B, fn func(*block.Row, *parser.Record)) error
	// Beside returns the blocks that precede or follow b, the nearest first: enough for count records, if there are.
	Beside(ctx context.Context, b B, before bool, count int) ([]B, error)
	// Covering calls fn with the blocks that span a line of a file, the newest first.
	Covering(ctx context.Context, file string, line int, fn func(B, *block.Meta) error) error
}

// Neighbours finds the records next to one in its log, across blocks.
type Neighbours[B comparable] struct {
	logs  Logs[B]
	count int
	cache map[run[B]][]backend.Record
}

// run names a block's own records (side 0), or those just before (-1) or after (1) it.
type run[B comparable] struct {
	block B
	side  int
}

// NewNeighbours returns Neighbours that give up to count records on each side.
func NewNeighbours[B comparable](logs Logs[B], count int) *Neighbours[B] {
	return &Neighbours[B]{logs: logs, count: count, cache: map[run[B]][]backend.Record{}}
}

// Of returns the records on each side of a row.
func (n *Neighbours[B]) Of(ctx context.Context, b B, row int) (before, after []backend.Record, err error) {
	own, err := n.records(ctx, run[B]{b, 0})
	if row >= len(own) {
		return nil, nil, err
	}
	var earlier, later []backend.Record
	before, after = last(own[:row], n.count), first(own[row+1:], n.count)
	if len(before) < n.count {
		earlier, err = n.records(ctx, run[B]{b, -1})
	}
	if len(after) < n.count && err == nil {
		later, err = n.records(ctx, run[B]{b, 1})
	}
	earlier, later = last(earlier, n.count-len(before)), first(later, n.count-len(after))
	return slices.Concat(earlier, before), slices.Concat(after, later), err
}

func first(records []backend.Record, n int) []backend.Record { return records[:min(n, len(records))] }
func last(records []backend.Record, n int) []backend.Record  { return records[max(len(records)-n, 0):] }

// records returns a run in the log's order. The caller must not change it.
func (n *Neighbours[B]) records(ctx context.Context, r run[B]) (records []backend.Record, err error) {
	if records, ok := n.cache[r]; ok {
		return records, nil
	}
	if r.side == 0 {
		err = n.logs.Expand(ctx, r.block, func(_ *block.Row, r *parser.Record) {
			records = append(records, backend.NewRecord(r))
		})
	} else {
		records, err = n.beside(ctx, r.block, r.side < 0)
	}
	if len(n.cache) == cachedRuns {
		for victim := range n.cache {
			delete(n.cache, victim)
			break
		}
	}
	n.cache[r] = records
	return records, err
}

func (n *Neighbours[B]) beside(ctx context.Context, b B, before bool) (records []backend.Record, err error) {
	blocks, err := n.logs.Beside(ctx, b, before, n.count)
	if before {
		slices.Reverse(blocks)
	}
	for _, other := range blocks {
		more, err := n.records(ctx, run[B]{other, 0})
		if err != nil {
			return nil, err
		}
		records = append(records, more...)
	}
	return records, err
}

// Around returns the record that covers a line and is nearest to a time, amid its neighbours.
func (n *Neighbours[B]) Around(ctx context.Context, at backend.Place) ([]backend.Record, error) {
	target, nearest := at.Time.UnixMicro(), int64(math.MaxInt64)
	if at.Time.IsZero() {
		target = math.MaxInt64 / 2
	}
	var found []backend.Record
	var foundIn B
	var foundRow int
	err := n.logs.Covering(ctx, at.File, at.Line, func(b B, m *block.Meta) error {
		if max(m.Oldest-target, target-m.Newest) >= nearest {
			return nil
		}
		i := 0
		return n.logs.Expand(ctx, b, func(row *block.Row, r *parser.Record) {
			covers := row.Line <= at.Line && at.Line < row.Line+max(row.Lines, 1)
			if distance := max(row.Moment-target, target-row.Moment); covers && distance < nearest {
				found, foundIn, foundRow, nearest = []backend.Record{backend.NewRecord(r)}, b, i, distance
			}
			i++
		})
	})
	if err != nil || found == nil {
		return nil, err
	}
	before, after, err := n.Of(ctx, foundIn, foundRow)
	return slices.Concat(before, found, after), err
}
