package embedded

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"math"
	"slices"
	"syscall"
	"time"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/segment"
)

// Trim implements backend.Backend.
func (s *Store) Trim(ctx context.Context, before time.Time, maxBytes int64) error {
	return s.changeAside(func(w *writer) error {
		if err := w.commit(); err != nil {
			return err
		}
		// What frees room comes before what needs some.
		limit := before.UnixMicro()
		if err := w.drop(func(info segment.Info) bool { return newestAge(info) < limit }); err != nil {
			return err
		}
		if maxBytes > 0 {
			if err := w.shrink(ctx, maxBytes); err != nil {
				return err
			}
		}
		if !before.IsZero() {
			if err := w.expire(ctx, limit); err != nil {
				return err
			}
		}
		return w.merge(ctx)
	})
}

// newestAge returns the age of the last thing in a segment to expire.
func newestAge(info segment.Info) int64 {
	if info.Oldest == block.NoTime {
		return max(info.Newest, info.Written)
	}
	return info.Newest
}

func byAge(a, b segment.Info) int { return cmp.Compare(newestAge(a), newestAge(b)) }

// expire drops old claims, and the old part of segments that are not old as a whole.
func (w *writer) expire(ctx context.Context, before int64) error {
	claims := len(w.state.claims)
	maps.DeleteFunc(w.state.claims, func(_ string, made int64) bool { return made < before })
	if len(w.state.claims) < claims {
		if err := w.publishState(); err != nil {
			return err
		}
	}
	// A segment is rewritten only when an eighth of its span or a whole day has expired, not at every call.
	for i := len(w.segments) - 1; i >= 0; i-- {
		info := w.segments[i]
		if info.Dated >= before || before-info.Dated < min((info.Newest-info.Dated)/8, day) || w.unmergeable[info.ID] {
			continue
		}
		if err := w.cut(ctx, i, before); errors.Is(err, backend.ErrDamaged) {
			w.unmergeable[info.ID] = true
		} else if err != nil {
			return err
		}
	}
	return nil
}

// cut takes all that is older than before out of a segment.
func (w *writer) cut(ctx context.Context, i int, before int64) error {
	r := newRewrite()
	r.before = before
	w.sequence++ // so that a report of the events before no longer looks current
	return w.replace(ctx, i, i+1, r)
}

// drop removes whole segments. If the disk is too full even for a manifest, their files go first to make room.
func (w *writer) drop(doomed func(segment.Info) bool) error {
	old := w.segments
	if !slices.ContainsFunc(old, doomed) {
		return nil
	}
	if doomed(old[len(old)-1]) {
		if err := w.closeTail(); err != nil {
			return err
		}
	}
	w.segments = slices.DeleteFunc(slices.Clone(old), doomed)
	w.sequence++
	err := w.publishSegments()
	if !errors.Is(err, syscall.ENOSPC) && !errors.Is(err, syscall.EDQUOT) {
		return err
	}
	for _, info := range old {
		if doomed(info) {
			if err := w.fs.Remove(w.segmentPath(info.ID)); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return err
			}
		}
	}
	return w.publishSegments()
}

// shrink drops the oldest records until the store fits. Where it has to cut a segment it frees a tenth more, so that
// the next call need not.
func (w *writer) shrink(ctx context.Context, maxBytes int64) error {
	for len(w.segments) > 0 {
		size, err := w.Size(ctx)
		if err != nil || size <= maxBytes {
			return err
		}
		oldest := slices.MinFunc(w.segments, byAge)
		if before := w.cutoff(oldest, size-maxBytes+maxBytes/10); before <= newestAge(oldest) {
			if err := w.cut(ctx, slices.Index(w.segments, oldest), before); err == nil {
				continue
			} else if !errors.Is(err, backend.ErrDamaged) {
				return err
			}
		}
		if err := w.drop(func(info segment.Info) bool { return info.ID == oldest.ID }); err != nil {
			return err
		}
	}
	return nil
}

// cutoff returns the age below which a segment holds about that many bytes, and at least one record.
func (w *writer) cutoff(info segment.Info, bytes int64) int64 {
	if bytes >= info.Size {
		return math.MaxInt64
	}
	v := w.openSegments([]segment.Info{info}, nil)
	defer v.close()
	in := v.readers[0]
	blocks, _ := in.Blocks() // the rewrite meets any damage again
	age := func(i int) int64 { return max(info.Age(blocks[i].Oldest), info.Age(blocks[i].Newest)) }
	order := make([]int, len(blocks))
	var total int64
	for i := range order {
		order[i] = i
		total += in.BlockSize(i)
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Compare(age(a), age(b)) })
	// Events and filters shrink in step with the blocks, and a block's records are taken to be spread evenly in time.
	wanted := float64(total) * float64(bytes) / float64(info.Size)
	for _, i := range order {
		size := float64(in.BlockSize(i))
		if wanted <= size {
			oldest := min(info.Age(blocks[i].Oldest), age(i))
			return oldest + int64(float64(age(i)-oldest)*max(wanted/size, 0.125)) + 1
		}
		wanted -= size
	}
	return math.MaxInt64
}
