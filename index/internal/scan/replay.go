package scan

import (
	"cmp"
	"context"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/parser"
)

// runSize is the amount of text after which Replay ends a run even though the stream goes on.
const runSize = 4 << 20

// Replay gives the records of a part, and calls end after each run of one file of one stream, with the run's newest
// moment. It goes round damage.
func Replay(
	ctx context.Context, part Part, damage *backend.Damage,
	fn func(*parser.Record), end func(newest int64) error,
) error {
	blocks, err := part.Blocks()
	if err = damage.Note(err); err != nil {
		return err
	}
	w := worker{reader: block.NewReader()}
	size, newest := 0, int64(block.NoTime)
	for i := range blocks {
		b := ref{&blocks[i], part, i}
		err := w.expand(b, func(_ *block.Row, r *parser.Record) { fn(r) })
		if err = cmp.Or(ctx.Err(), damage.Note(err)); err != nil {
			return err
		}
		size, newest = size+b.TextSize, max(newest, b.Newest)
		if i+1 == len(blocks) || blocks[i+1].Stream != b.Stream || blocks[i+1].File != b.File || size >= runSize {
			if err := end(newest); err != nil {
				return err
			}
			size, newest = 0, block.NoTime
		}
	}
	return nil
}
