package scan

import (
	"cmp"
	"context"
	"slices"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/query"
	"github.com/loglens/loglens/parser"
)

// logs is a job's blocks as Logs.
type logs struct {
	*job
	all     []ref
	streams map[uint64][]ref
	// place is a block's index within its stream.
	place map[ref]int
}

func (j *job) neighbours(ctx context.Context, count int) (*Neighbours[ref], error) {
	lists := make([][]block.Meta, len(j.parts))
	err := j.each(ctx, len(j.parts), func(_ *worker, p int) (err error) {
		lists[p], err = j.parts[p].Blocks()
		return err
	})
	l := &logs{job: j, streams: map[uint64][]ref{}, place: map[ref]int{}}
	for p, blocks := range lists {
		for i := range blocks {
			b := ref{&blocks[i], j.parts[p], i}
			l.all, l.place[b] = append(l.all, b), len(l.streams[b.Stream])
			l.streams[b.Stream] = append(l.streams[b.Stream], b)
		}
	}
	return NewNeighbours(l, count), err
}

func (l *logs) Expand(ctx context.Context, b ref, fn func(*block.Row, *parser.Record)) error {
	return cmp.Or(ctx.Err(), l.damage.Note(l.workers[0].expand(b, fn)))
}

func (l *logs) Beside(_ context.Context, b ref, before bool, count int) (blocks []ref, err error) {
	stream, step := l.streams[b.Stream], 1
	if before {
		step = -1
	}
	for i := l.place[b] + step; i >= 0 && i < len(stream) && count > 0; i += step {
		blocks, count = append(blocks, stream[i]), count-stream[i].Records()
	}
	return blocks, nil
}

func (l *logs) Covering(_ context.Context, file string, line int, fn func(ref, *block.Meta) error) error {
	for _, b := range slices.Backward(l.all) {
		if b.File == file && b.FirstLine <= line && line <= b.LastLine {
			if err := fn(b, b.Meta); err != nil {
				return err
			}
		}
	}
	return nil
}

// Around implements backend.Searcher.
func (e *Engine) Around(ctx context.Context, at backend.Place, count int) (found []backend.Record, err error) {
	err = e.run(ctx, query.NewFilter(nil), func(j *job) error {
		near, err := j.neighbours(ctx, count)
		if err == nil {
			found, err = near.Around(ctx, at)
		}
		return err
	})
	return found, err
}
