package follow

import (
	"cmp"
	"context"
	"errors"
	"os"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/run/pipeline"
)

// pace spaces the work that grows with the number of stacks, so that it takes a bounded share of a core.
// Its times are the wall clock's.
type pace struct {
	// evaluated is when the incidents were last derived, and cost how long that took.
	evaluated time.Time
	cost      time.Duration
	// trimmed is when the store was last trimmed, and grown how many bytes of log have come since.
	trimmed time.Time
	grown   int64
}

// history tells the failures that nobody needs to be woken for.
type history struct {
	// all is set during a first start, and held is how many bytes that start saw and the Reader has still to let go.
	all  bool
	held int64
	// before is a day before the last review: a log that was not followed then can hold nothing older that is news.
	before time.Time
	// joined is a while before a first start that found lines. In a shared store, what is older is another's backlog.
	joined time.Time
}

// step does what is due. With read it first stores what is new in the files.
func (f *Follower) step(ctx context.Context, read bool) error {
	began := time.Now()
	if f.incidents == nil {
		if err := f.restore(ctx); err != nil {
			f.incidents = nil
			return err
		}
	}
	if read {
		if err := f.readFiles(ctx); err != nil {
			// Until all is read the clock must not decide anything. Retention may be what makes room.
			_ = f.trim(ctx) // the first error is the one to tell
			return err
		}
	}
	if f.unfed || f.shared {
		if err := f.feed(ctx, time.Time{}, f.hear); err != nil {
			return err
		}
	}
	f.alerts.settler.stepped(nil, time.Since(began), f.Reading.Now())
	if err := f.loadTriage(ctx); err != nil {
		return err
	}
	if f.evaluationDue() || f.alerts.settler.ripe(f.Reading.Now()) {
		f.evaluate()
	}
	if err := f.alerts.send(ctx); err != nil {
		return err
	}
	if err := f.alerts.repeat(f.incidents, f.Reading.Now()); err != nil {
		return err
	}
	if err := f.saveIfDue(ctx); err != nil {
		return err
	}
	f.beat(ctx)
	if !f.begun {
		f.begun = true
		f.greet()
	}
	return f.trim(ctx)
}

func (f *Follower) readFiles(ctx context.Context) error {
	stats, err := f.reader.Read(ctx, f.Paths, true)
	f.metrics.read(stats)
	f.unfed, f.pace.grown = f.unfed || stats.Bytes > 0 || err != nil, f.pace.grown+stats.Bytes
	if err != nil {
		return err
	}
	if h := &f.history; h.all && !f.begun {
		h.held = stats.Lag
	} else if stats.Bytes > 0 {
		h.held -= stats.Bytes
		h.all = h.all || h.held >= 0
	}
	f.read = stats
	f.warner.inputs(stats.Inputs, f.Reading.DB)
	return nil
}

// memory is how long an operation is remembered after its last event.
func (f *Follower) memory() time.Duration { return max(day, 2*f.Reading.StuckAfter) }

// hear tells the clock of lines that were just stored.
func (f *Follower) hear(service string, first, last time.Time) {
	f.clock.hear(service, first, last, f.Reading.Now())
}

// written returns when the line with a stamp was written, at the latest: in a backlog, when its file last changed.
func (f *Follower) written(stamp, wall time.Time) time.Time {
	if f.begun && f.warner.current == "" {
		return wall
	}
	for _, in := range f.read.Inputs {
		if in.Last != nil && in.Last.Sub(stamp).Abs() < time.Millisecond {
			if info, err := os.Stat(in.File); err == nil {
				return earlier(info.ModTime(), wall)
			}
		}
	}
	return wall
}

// evaluationDue reports whether there are new events, or the rules that go by time should be applied again.
func (f *Follower) evaluationDue() bool {
	since := f.Reading.Now().Sub(f.pace.evaluated).Abs()
	if f.unevaluated {
		if !f.begun || f.history.all || f.incidents.live == nil {
			return true
		}
		// In an outage, news waits a second for each 2,000 incidents rather than take a whole core.
		return since >= min(4*f.pace.cost, pollEvery+time.Duration(len(f.incidents.live.Incidents))*time.Second/2000)
	}
	return since >= min(max(5*time.Second, 400*f.pace.cost), cmp.Or(f.Reading.StuckAfter, 20*time.Minute)/20)
}

// evaluate brings the incidents up to date, and makes alerts of what has changed.
func (f *Follower) evaluate() {
	b, wall, began := f.incidents, f.Reading.Now(), time.Now()
	now := f.clock.now(wall)
	if before := now.Add(-f.memory()); before.Sub(b.horizon).Abs() >= time.Hour {
		b.forget(now, before)
		f.saver.stale = true
	} else {
		b.update(now)
		f.pace.cost = time.Since(began)
	}
	f.saver.stale = b.expire(f.expiry(wall)) || f.saver.stale

	f.applyTriage()

	h := &f.history
	h.before = earlier(h.before, b.horizon)
	if h.all && len(f.clock.Readings) > 0 {
		h.joined = now.Add(-sameZone)
	}
	old := func(i *incident.Incident) bool {
		return !i.Time().IsZero() && (i.Time().Before(h.before) || f.shared && i.Time().Before(h.joined))
	}
	changed := (&review{alerter: &f.alerts, set: b, now: now, wall: wall, past: h.all, history: old}).run()
	h.all, h.before = false, b.horizon
	f.pace.evaluated, f.unevaluated = wall, false
	f.saver.note(b.live, now, changed)
	f.metrics.evaluated(b, wall.Sub(now))
}

// expiry returns the time before which nothing is kept, or zero. A line whose stamp lags does not expire on arrival.
func (f *Follower) expiry(wall time.Time) time.Time {
	if f.Retain == 0 {
		return time.Time{}
	}
	return earlier(wall, f.clock.now(wall)).Add(-f.Retain)
}

// trim applies the bounds each minute, or sooner if the logs grow fast.
func (f *Follower) trim(ctx context.Context) error {
	wall := f.Reading.Now()
	if wall.Sub(f.pace.trimmed).Abs() < time.Minute && (f.MaxSize == 0 || f.pace.grown < f.MaxSize/4) {
		return nil
	}
	var before time.Time
	if f.begun { // only then is the clock set
		before = f.expiry(wall)
	}
	err := f.store.Trim(ctx, before, f.MaxSize)
	size, sizeErr := f.store.Size(ctx)
	if err = errors.Join(err, sizeErr); !pipeline.Fatal(err) {
		f.warner.once(err)
		f.metrics.size.Set(float64(size))
		f.pace.trimmed, f.pace.grown = wall, 0
		return nil
	}
	return err
}

func (f *Follower) greet() {
	f.Say("following %s into %s", report.Count(len(f.read.Files), "file"), f.store.Location())
	if n := len(f.incidents.live.Incidents) + len(f.incidents.frozen); n > 0 && f.alerts.first {
		f.Say("%s from before this first start, not announced: see `loglens incidents`", report.Count(n, "incident"))
	}
}

func earlier(a, b time.Time) time.Time {
	if b.Before(a) {
		return b
	}
	return a
}
