package scan

import (
	"context"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/wire"
	"github.com/loglens/loglens/parser"
)

// runSize is the amount of text after which Replay ends a run even though the stream goes on.
const runSize = 4 << 20

// Replay gives the records of a part, and calls end after each run of one file of one stream. It goes round damage.
func Replay(ctx context.Context, codec *wire.Codec, part Part, damage *backend.Damage, fn func(r *parser.Record, moment int64), end func() error) error {
	blocks, err := part.Blocks()
	if err = damage.Note(err); err != nil {
		return err
	}
	w := worker{reader: block.NewReader(codec)}
	size := 0
	for i := range blocks {
		if err := ctx.Err(); err != nil {
			return err
		}
		b := ref{&blocks[i], part, i}
		err := w.open(b)
		if err == nil {
			err = b.damaged(w.reader.Records(func(row int, r *parser.Record) { fn(r, w.reader.Rows[row].Moment) }))
		}
		if err = damage.Note(err); err != nil {
			return err
		}
		size += b.TextSize
		if i+1 == len(blocks) || blocks[i+1].Stream != b.Stream || blocks[i+1].File != b.File || size >= runSize {
			if err := end(); err != nil {
				return err
			}
			size = 0
		}
	}
	return nil
}
