package embedded

import (
	"context"
	"errors"
	"time"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/segment"
)

const (
	// smallSegment is the size below which a segment is merged with its neighbours of the same day.
	smallSegment = 4 << 20
	// maxMerge and maxMergeCount bound the input of one merge, and so its memory and how long a commit waits.
	maxMerge      = 8 << 20
	maxMergeCount = 32
	// fanIn is the least number of today's segments that are worth a merge.
	fanIn = 4
	day   = int64(24 * time.Hour / time.Microsecond)
)

// merge joins small segments until none is worth it. Nothing may be waiting for a commit.
func (w *writer) merge(ctx context.Context) error {
	for {
		from, to := w.nextMerge()
		if from == to {
			return nil
		}
		err := w.replace(ctx, from, to, newRewrite())
		if damage, ok := errors.AsType[*backend.DamageError](err); ok {
			for _, info := range w.segments[from:to] {
				if w.segmentPath(info.ID) == damage.Part {
					w.unmergeable[info.ID], err = true, nil
				}
			}
		}
		if err != nil {
			return err
		}
	}
}

// nextMerge picks neighbours that were written on one day, so that retention can drop the result whole. Those of a past
// day become as few as they can. Today's wait until the later ones together outweigh the first, so that each record is
// copied only a few times. A loose segment with no such neighbour is rewritten alone.
func (w *writer) nextMerge() (from, to int) {
	today := w.now().UnixMicro() / day
	for start, end := 0, 0; start < len(w.segments); start = max(end, start+1) {
		written := w.segments[start].Written / day
		var size int64
		for end = start; end < len(w.segments) && w.mergeable(w.segments[end], written); end++ {
			if size += w.segments[end].Size; size > maxMerge || end-start == maxMergeCount {
				return start, end
			}
		}
		if written != today && end-start > 1 {
			return start, end
		}
		for i := start; end-i >= fanIn; i++ {
			if size -= w.segments[i].Size; w.segments[i].Size <= size {
				return i, end
			}
		}
	}
	for i, info := range w.segments {
		if info.Loose && !w.unmergeable[info.ID] {
			return i, i + 1
		}
	}
	return 0, 0
}

func (w *writer) mergeable(info segment.Info, written int64) bool {
	return info.Written/day == written && info.Directory != 0 && info.Size < smallSegment && !w.unmergeable[info.ID]
}
