package kube

import (
	"cmp"
	"slices"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
)

// repeated is one kind of error or wait of one object, however often it was logged.
type repeated struct {
	evidence.Line
	milestone milestone
	// recent holds the last ticks in which it was logged, each by its end, the newest first.
	recent []int64
}

const (
	tick     = 30 * evidence.Second
	maxTicks = 128
	// longestBackoff is the longest pause of controller-runtime between two retries.
	longestBackoff = 1000 * evidence.Second
	// slowestPoll is above the pause between any two lines of a wait that is logged at a steady pace.
	slowestPoll = 6 * evidence.Minute
)

func addRepeated(lines []*repeated, log *evidence.Log, e *event.Event) []*repeated {
	if e.Quote == nil {
		return lines
	}
	var r *repeated
	m := milestoneOf(e.Action)
	if i := slices.IndexFunc(lines, func(r *repeated) bool {
		return r.Shape == e.Quote.Shape && r.milestone == m && r.Flags == e.Flags
	}); i >= 0 {
		r = lines[i]
		r.Repeat(log, e)
	} else {
		r = &repeated{Line: *evidence.NewLine(log, e), milestone: m}
		lines = evidence.AddLowest(lines, r, maxLines, func(a, b *repeated) int {
			byShape, byMilestone := cmp.Compare(a.Shape, b.Shape), cmp.Compare(a.milestone, b.milestone)
			return cmp.Or(byShape, byMilestone, cmp.Compare(a.Flags, b.Flags))
		})
	}
	newestFirst := func(a, b int64) int { return cmp.Compare(b, a) }
	r.recent = evidence.AddLowest(r.recent, (e.Time/tick+1)*tick, maxTicks, newestFirst)
	return lines
}

// since returns about when the line began to repeat with no success between.
// One that comes back after a success has not lasted since it was first seen.
func (r *repeated) since(success int64) int64 {
	if success <= r.At {
		return r.At
	}
	after := slices.IndexFunc(r.recent, func(end int64) bool { return end-tick <= success })
	switch {
	case after < 0 && len(r.recent) == maxTicks:
		return success
	case after < 0:
		after = len(r.recent)
	case after == 0:
		return r.Last
	}
	return min(r.Last, r.recent[after-1])
}

// streak is since for an error that is retried with doubling pauses, where no success is logged: a longer silence
// than that was one.
func (r *repeated) streak(success int64) int64 {
	start := r.since(success)
	for i := len(r.recent) - 2; i >= 0; i-- {
		if before := r.recent[i+1]; before >= start && r.recent[i]-before > backoff(before-start) {
			start = min(r.Last, r.recent[i])
		}
	}
	return start
}

// backoff returns a time within which an error that has lasted so long is logged again, if it goes on.
func backoff(lasted int64) int64 { return min(2*lasted, longestBackoff) + evidence.RetryPause }

// stopped reports whether a line that repeats for as long as it holds has not been logged again in time.
func (r *repeated) stopped(since, now int64) bool {
	limit := slowestPoll
	if r.Flags.Has(event.Erroneous) {
		limit = backoff(r.Last - since)
	} else if len(r.recent) > 1 {
		limit = max(limit, 2*(r.recent[0]-r.recent[1]))
	}
	return r.Last != 0 && now-r.Last > limit
}
