package embedded

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/segment"
	"github.com/loglens/loglens/index/internal/token"
	"github.com/loglens/loglens/parser"
)

// rewrite copies segments into one, joining small blocks. Merging, retention, Replay and Rebuild all come down to it.
type rewrite struct {
	// before is the age below which records and events are left out.
	before int64
	// salvage makes all filters anew and leaves out what is damaged. Without it, damage ends the rewrite.
	salvage bool
	// events, if set, adds events in place of the old ones.
	events func(in *segment.Reader, out *segment.Writer) error

	out     *segment.Writer
	builder *block.Builder
	reader  *block.Reader
	buf     []byte
}

func newRewrite() *rewrite {
	return &rewrite{before: math.MinInt64, builder: block.NewBuilder(), reader: block.NewReader()}
}

// source is a block to be copied.
type source struct {
	*block.Meta
	in     *segment.Reader
	index  int
	tokens token.Bloom
}

// replace commits the rewritten form of w.segments[from:to] in their place. Nothing may be waiting for a commit.
// If it returns ErrDamaged, nothing has changed and the writer may go on.
func (w *writer) replace(ctx context.Context, from, to int, r *rewrite) error {
	v := w.openSegments(w.segments[from:to], nil)
	defer v.close()
	if v.err != nil {
		return v.err
	}
	id := w.newFile()
	name := numbered(id, segmentSuffix)
	file, err := w.create(name, 0)
	if err != nil {
		return err
	}
	r.out = segment.NewWriter(file, id)
	if err = r.run(ctx, v.readers); err == nil {
		err = file.Sync()
	}
	err = errors.Join(err, file.Close())
	result := []segment.Info{r.out.Info}
	if err != nil || r.out.Frames() == 0 {
		result = nil
		_ = w.fs.Remove(w.path(name)) // the next writer sweeps it up otherwise
	}
	if err != nil {
		return err
	}
	return w.splice(from, to, result...)
}

// splice commits other segments in the place of w.segments[from:to].
func (w *writer) splice(from, to int, with ...segment.Info) error {
	if to == len(w.segments) {
		if err := w.closeTail(); err != nil {
			return err
		}
	}
	w.segments = slices.Replace(w.segments, from, to, with...)
	return w.publishSegments()
}

// tolerate returns err, unless it is damage that this rewrite goes round.
func (r *rewrite) tolerate(err error) error {
	if r.salvage && errors.Is(err, backend.ErrDamaged) {
		return nil
	}
	return err
}

func (r *rewrite) run(ctx context.Context, inputs []*segment.Reader) error {
	sources, err := r.sources(inputs)
	if err != nil {
		return err
	}
	for i, b := range sources {
		if err := cmp.Or(ctx.Err(), r.tolerate(r.copyBlock(b))); err != nil {
			return err
		}
		if i+1 == len(sources) || sources[i+1].Stream != b.Stream {
			r.finishBlocks(b.Stream)
		}
		if err := r.out.Spill(); err != nil {
			return err
		}
	}
	copyEvents := r.events
	if copyEvents == nil {
		copyEvents = r.copyEvents
	}
	for _, in := range inputs {
		r.out.Info.Written = max(r.out.Info.Written, in.Info.Written)
		if err := r.tolerate(copyEvents(in, r.out)); err != nil {
			return err
		}
	}
	return r.out.Seal()
}

// sources lists the blocks to keep, each stream's together and in order.
func (r *rewrite) sources(inputs []*segment.Reader) (sources []source, err error) {
	rank := map[uint64]int{}
	for _, in := range inputs {
		blocks, err := in.Blocks()
		if err = r.tolerate(err); err != nil {
			return nil, err
		}
		var filters []token.Bloom
		if !r.salvage {
			filters, _ = in.Filters() // a block with no filter is built anew
		}
		for i := range blocks {
			if in.Info.Age(blocks[i].Newest) < r.before && in.Info.Age(blocks[i].Oldest) < r.before {
				continue
			}
			b := source{Meta: &blocks[i], in: in, index: i}
			if i < len(filters) {
				b.tokens = filters[i]
			}
			if _, ok := rank[b.Stream]; !ok {
				rank[b.Stream] = len(rank)
			}
			sources = append(sources, b)
		}
	}
	slices.SortStableFunc(sources, func(a, b source) int { return rank[a.Stream] - rank[b.Stream] })
	return sources, nil
}

func (r *rewrite) copyBlock(b source) error {
	if b.tokens != nil && b.TextSize >= block.Size/2 && b.Oldest >= r.before {
		body, err := b.in.Body(b.index, &r.buf)
		if err == nil {
			r.finishBlocks(b.Stream)
			r.out.AddBlock(&block.Block{Meta: *b.Meta, Tokens: b.tokens, Body: body})
		}
		return err
	}
	if err := b.in.OpenBlock(b.index, r.reader, &r.buf); err != nil {
		return err
	}
	if err := r.reader.Records(func(i int, record *parser.Record) {
		if moment := r.reader.Rows[i].Moment; b.in.Info.Age(moment) >= r.before {
			r.builder.AddAt(record, moment)
		}
	}); err != nil {
		return &backend.DamageError{Part: b.in.Name(), Cause: err}
	}
	return nil
}

func (r *rewrite) finishBlocks(stream uint64) {
	for _, b := range r.builder.Finish(stream) {
		r.out.AddBlock(b)
	}
}

func (r *rewrite) copyEvents(in *segment.Reader, out *segment.Writer) error {
	return in.Events(0, func(e segment.Events) error {
		if in.Info.Age(e.Moment) >= r.before {
			out.AddEvents(e)
		}
		return out.Spill()
	})
}
