package follow

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/run/pipeline"
)

// feed gives the correlator the store's new events, in portions of bounded size. It calls hear with the times of each.
// floor, unless zero, is the horizon of incidents that are being restored: what lies before it is frozen already.
//
// A backlog is stored log by log, not by time, and an operation can be forgotten only when all logs have had their say
// on it. So a backlog that is larger than one portion is read once for each, and handed on in order of time.
func (f *Follower) feed(ctx context.Context, floor time.Time, hear spanFunc) error {
	var kept []incident.Events
	sizes, total, batches := map[int64]int{}, 0, 0
	cursor, damage := f.store.Events(ctx, f.cursor, func(events incident.Events) error {
		batches++
		if hour, wanted := place(events, floor, hear); wanted {
			sizes[hour] += len(events)
			if total, kept = total+len(events), append(kept, events); total > f.portion {
				kept = nil
			}
		}
		return nil
	})
	if pipeline.Fatal(damage) {
		return damage
	}
	for _, events := range kept {
		f.warner.once(f.incidents.correlator.Add(events))
	}
	f.clock.settle(f.Reading.Now(), f.written)
	for hours := slices.Sorted(maps.Keys(sizes)); total > f.portion && len(hours) > 0; {
		n, size := 1, sizes[hours[0]]
		for ; n < len(hours) && size+sizes[hours[n]] <= f.portion; n++ {
			size += sizes[hours[n]]
		}
		if err := f.feedHours(ctx, floor, batches, hours[0], hours[n-1]); err != nil {
			f.incidents = nil // any part of the events may have been added
			return err
		}
		if hours = hours[n:]; len(hours) > 0 {
			f.makeRoom(floor, time.Unix(hours[0]*3600, 0))
		}
	}
	f.warner.once(damage)
	f.cursor, f.unfed, f.unevaluated = cursor, false, f.unevaluated || total > 0
	return nil
}

// feedHours adds those of the first so many new batches that begin between two hours.
func (f *Follower) feedHours(ctx context.Context, floor time.Time, batches int, from, to int64) error {
	_, err := f.store.Events(ctx, f.cursor, func(events incident.Events) error {
		if batches--; batches < 0 {
			return pipeline.ErrStop
		}
		if hour, wanted := place(events, floor, unheard); wanted && from <= hour && hour <= to {
			f.warner.once(f.incidents.correlator.Add(events))
		}
		return nil
	})
	if pipeline.Fatal(err) && !errors.Is(err, pipeline.ErrStop) {
		return err
	}
	return nil
}

// makeRoom forgets what it can between two portions, once all events from before a time have been added.
func (f *Follower) makeRoom(floor, complete time.Time) {
	wall := f.Reading.Now()
	now := earlier(complete, f.clock.now(wall))
	before := now.Add(-f.memory())
	if !floor.IsZero() {
		f.incidents.correlator.Forget(earlier(before, floor))
	}
	if before.After(floor) {
		f.incidents.forget(now, before)
		f.incidents.expire(f.expiry(wall))
	}
}

// spanFunc takes the times of one service's lines in a batch.
type spanFunc = func(service string, first, last time.Time)

// unheard is for lines that the clock has heard before.
func unheard(string, time.Time, time.Time) {}

// place returns the hour since 1970 in which a batch begins, or zero if it has no times, and whether it is wanted.
func place(events incident.Events, floor time.Time, hear spanFunc) (hour int64, wanted bool) {
	var all span
	// A batch that cannot be decoded is reported when it is added.
	_ = events.Spans(func(service string, first, last time.Time) {
		hear(service, first, last)
		all = all.with(first, last)
	})
	if all.first.IsZero() {
		return 0, len(events) > 0
	}
	// An operation that ended after the floor may have begun before it.
	return all.first.Unix() / 3600, !all.last.Before(floor.Add(-day))
}
