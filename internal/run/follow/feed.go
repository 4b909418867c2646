package follow

import (
	"bytes"
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
)

// feeder hands a store's events on in portions of bounded size.
//
// A backlog is stored log by log, not by time, and an operation can be forgotten only when all logs have had their say
// on it. So a backlog that is larger than one portion is read once for each, and handed on in order of time.
type feeder struct {
	store   *index.Store
	portion int
	// after is where to begin. Batches that end before skip are left out.
	after index.Cursor
	skip  time.Time

	// hear gets the times of each batch once, and add the batches.
	hear func(service string, first, last time.Time)
	add  func(incident.Events)
	// pause is called between portions: all events from before that time have been added.
	pause func(complete time.Time)
}

// errEnough stops a pass at the batches that were committed after the first pass.
var errEnough = errors.New("enough")

// feed returns the new cursor. With an error other than index.ErrDamaged, any part of the events may have been added.
func (f *feeder) feed(ctx context.Context) (cursor index.Cursor, damage error) {
	var kept []incident.Events
	sizes, total, batches := map[int64]int{}, 0, 0
	cursor, damage = f.store.Events(ctx, f.after, func(events incident.Events) error {
		batches++
		if hour, wanted := f.place(events, f.hear); wanted {
			sizes[hour] += len(events)
			if total += len(events); total <= f.portion {
				kept = append(kept, bytes.Clone(events))
			} else {
				kept = nil
			}
		}
		return nil
	})
	if failed(damage) {
		return f.after, damage
	}
	if total <= f.portion {
		for _, events := range kept {
			f.add(events)
		}
		return cursor, damage
	}
	for hours := slices.Sorted(maps.Keys(sizes)); len(hours) > 0; {
		n, size := 1, sizes[hours[0]]
		for ; n < len(hours) && size+sizes[hours[n]] <= f.portion; n++ {
			size += sizes[hours[n]]
		}
		if err := f.pass(ctx, batches, hours[0], hours[n-1]); err != nil {
			return f.after, err
		}
		if hours = hours[n:]; len(hours) > 0 {
			f.pause(time.Unix(hours[0]*3600, 0))
		}
	}
	return cursor, damage
}

// pass adds those of the first so many batches that begin between two hours.
func (f *feeder) pass(ctx context.Context, batches int, from, to int64) error {
	_, err := f.store.Events(ctx, f.after, func(events incident.Events) error {
		if batches--; batches < 0 {
			return errEnough
		}
		if hour, wanted := f.place(events, func(string, time.Time, time.Time) {}); wanted && from <= hour && hour <= to {
			f.add(events)
		}
		return nil
	})
	if failed(err) && !errors.Is(err, errEnough) {
		return err
	}
	return nil
}

// place returns the hour since 1970 in which a batch begins, or zero if it has no times, and whether it is wanted.
func (f *feeder) place(events incident.Events, hear func(service string, first, last time.Time)) (hour int64, wanted bool) {
	var all span
	// A batch that cannot be decoded is reported when it is added.
	_ = events.Spans(func(service string, first, last time.Time) {
		hear(service, first, last)
		if all.first.IsZero() || first.Before(all.first) {
			all.first = first
		}
		if last.After(all.last) {
			all.last = last
		}
	})
	if all.first.IsZero() {
		return 0, len(events) > 0
	}
	return all.first.Unix() / 3600, !all.last.Before(f.skip)
}

// failed reports whether a store's error came without a result.
func failed(err error) bool { return err != nil && !errors.Is(err, index.ErrDamaged) }
