package scan

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/query"
	"github.com/loglens/loglens/parser"
)

// cachedBlocks is how many expanded blocks are kept for the context of the hits to come.
const cachedBlocks = 32

// neighbours finds the records next to one in its log, across blocks and parts.
type neighbours struct {
	*job
	all     []ref
	streams map[uint64][]ref
	// place is a block's index within its stream.
	place map[*block.Meta]int
	cache map[*block.Meta][]backend.Record
}

func (j *job) neighbours(ctx context.Context) (*neighbours, error) {
	lists := make([][]block.Meta, len(j.parts))
	err := j.each(ctx, len(j.parts), func(_ *worker, p int) (err error) {
		lists[p], err = j.parts[p].Blocks()
		return err
	})
	n := &neighbours{job: j, streams: map[uint64][]ref{}, place: map[*block.Meta]int{}, cache: map[*block.Meta][]backend.Record{}}
	for p, blocks := range lists {
		for i := range blocks {
			b := ref{&blocks[i], j.parts[p], i}
			n.all = append(n.all, b)
			n.place[b.Meta] = len(n.streams[b.Stream])
			n.streams[b.Stream] = append(n.streams[b.Stream], b)
		}
	}
	return n, err
}

// records returns a block's records, or none if it is damaged. The caller must not change them.
func (n *neighbours) records(ctx context.Context, b ref) ([]backend.Record, error) {
	if records, ok := n.cache[b.Meta]; ok {
		return records, nil
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	w := n.workers[0]
	if err := w.open(b); err != nil {
		return nil, n.damage.Note(err)
	}
	records := make([]backend.Record, len(w.reader.Rows))
	if err := w.reader.Records(func(i int, r *parser.Record) { records[i] = backend.NewRecord(r) }); err != nil {
		return nil, n.damage.Note(b.damaged(err))
	}
	for victim := range n.cache {
		if len(n.cache) < cachedBlocks {
			break
		}
		delete(n.cache, victim)
	}
	n.cache[b.Meta] = records
	return records, nil
}

// of returns up to count records on each side of a row.
func (n *neighbours) of(ctx context.Context, b ref, row, count int) (before, after []backend.Record, err error) {
	own, err := n.records(ctx, b)
	if row >= len(own) {
		return nil, nil, err
	}
	before = slices.Clone(own[max(row-count, 0):row])
	after = slices.Clone(own[row+1:][:min(count, len(own)-row-1)])
	stream := n.streams[b.Stream]
	for i := n.place[b.Meta] - 1; i >= 0 && len(before) < count; i-- {
		more, err := n.records(ctx, stream[i])
		if err != nil {
			return nil, nil, err
		}
		before = slices.Concat(more[max(len(more)-(count-len(before)), 0):], before)
	}
	for i := n.place[b.Meta] + 1; i < len(stream) && len(after) < count; i++ {
		more, err := n.records(ctx, stream[i])
		if err != nil {
			return nil, nil, err
		}
		after = append(after, more[:min(count-len(after), len(more))]...)
	}
	return before, after, nil
}

// Around implements backend.Searcher.
func (e *Engine) Around(ctx context.Context, file string, line int, at time.Time, count int) (found []backend.Record, err error) {
	err = e.run(ctx, query.NewFilter(nil), func(j *job) error {
		n, err := j.neighbours(ctx)
		if err != nil {
			return err
		}
		b, row, err := n.locate(ctx, file, line, at)
		if err != nil || b.Meta == nil {
			return err
		}
		own, err := n.records(ctx, b)
		if row >= len(own) {
			return err
		}
		before, after, err := n.of(ctx, b, row, count)
		found = slices.Concat(before, own[row:row+1], after)
		return err
	})
	return found, err
}

// locate finds the record that covers a line and is nearest to a time. The block is zero if there is none.
func (n *neighbours) locate(ctx context.Context, file string, line int, at time.Time) (best ref, bestRow int, err error) {
	target := at.UnixMicro()
	if at.IsZero() {
		target = math.MaxInt64 / 2
	}
	nearest := int64(math.MaxInt64)
	w := n.workers[0]
	for _, b := range slices.Backward(n.all) {
		if b.File != file || line < b.FirstLine || line > b.LastLine || max(b.Oldest-target, target-b.Newest) >= nearest {
			continue
		}
		if err := ctx.Err(); err != nil {
			return ref{}, 0, err
		}
		if err := w.open(b); err != nil {
			if err = n.damage.Note(err); err != nil {
				return ref{}, 0, err
			}
			continue
		}
		for i, row := range w.reader.Rows {
			distance := max(row.Moment-target, target-row.Moment)
			if row.Line <= line && line < row.Line+max(row.Lines, 1) && distance < nearest {
				best, bestRow, nearest = b, i, distance
			}
		}
	}
	return best, bestRow, nil
}
