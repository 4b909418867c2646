package embedded

import (
	"cmp"
	"context"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/scan"
	"github.com/loglens/loglens/index/internal/segment"
	"github.com/loglens/loglens/parser"
)

// Replay implements backend.Backend. It replaces events a segment at a time, so it needs little room, and if it is
// interrupted each record still has events, old or new. A damaged segment keeps its old ones.
func (s *Store) Replay(ctx context.Context, replace bool, fn func(*parser.Record), end func() []byte) error {
	var damage backend.Damage
	if replace {
		err := s.changeAside(func(w *writer) error { return w.replaceEvents(ctx, &damage, fn, end) })
		return cmp.Or(err, damage.Err())
	}
	v, err := s.openView(ctx, uncached)
	if err != nil {
		return err
	}
	defer v.close()
	for i, in := range v.readers {
		v.readers[i] = nil
		if err := scan.Replay(ctx, in, &damage, fn, func(int64) error { end(); return nil }); err != nil {
			return err
		}
	}
	return damage.Err()
}

func (w *writer) replaceEvents(
	ctx context.Context, damage *backend.Damage, fn func(*parser.Record), end func() []byte,
) error {
	if err := w.commit(); err != nil {
		return err
	}
	for i := 0; i < len(w.segments); i++ {
		var replayed bool
		r := newRewrite()
		r.events = func(in *segment.Reader, out *segment.Writer) error {
			replayed = true
			return scan.Replay(ctx, in, damage, fn, func(newest int64) error {
				w.sequence++
				if events := end(); len(events) > 0 {
					out.AddEvents(segment.Events{Sequence: w.sequence, Moment: newest, Data: events})
				}
				return out.Spill()
			})
		}
		count := len(w.segments)
		if err := damage.Note(w.replace(ctx, i, i+1, r)); err != nil {
			return err
		}
		if !replayed {
			v := w.openSegments(w.segments[i:i+1], nil)
			err := scan.Replay(ctx, v.readers[0], damage, fn, func(int64) error { end(); return nil })
			if v.close(); err != nil {
				return err
			}
		}
		i -= count - len(w.segments)
	}
	return nil
}
