package follow

import (
	"maps"
	"time"
)

const (
	// engine is the log whose silence makes a stack stuck, so its stamps count first. They stop counting first after
	// engineLeads, by when Heat has timed out whatever was under way.
	engine      = "heat-engine"
	engineLeads = 2 * time.Hour
	// sameZone is less than any two time zones differ, and furthestZone more than any is ahead of another.
	sameZone     = 10 * time.Minute
	furthestZone = 26 * time.Hour
)

// clock tells the time as the logs have it: the stamp of the newest line, plus the wall time since it was written.
// With right stamps that is the wall clock. With a wrong zone, a skewed clock or a replayed log it stays true to the
// stamps, so that nothing seems to have waited longer than it has.
type clock struct {
	// Readings holds how each service's stamps stood to the wall clock when it last wrote.
	Readings map[string]reading `json:"readings"`

	// heard holds the spans since the last settle, and doubted each service's last stamp that was too far ahead.
	heard   map[string]span
	doubted map[string]time.Time
}

type reading struct {
	Ahead time.Duration `json:"ahead"`
	Wall  time.Time     `json:"wall"`
}

type span struct{ first, last time.Time }

// with returns the span that also covers first to last.
func (s span) with(first, last time.Time) span {
	if s.first.IsZero() || first.Before(s.first) {
		s.first = first
	}
	if last.After(s.last) {
		s.last = last
	}
	return s
}

func newClock() *clock {
	return &clock{Readings: map[string]reading{}, heard: map[string]span{}, doubted: map[string]time.Time{}}
}

// hear notes the stamps of lines that were just read. One that no zone explains is believed only when the next agrees.
func (c *clock) hear(service string, first, last, wall time.Time) {
	if last.Sub(wall) > furthestZone {
		agrees := last.Sub(c.doubted[service]).Abs() < day
		if c.doubted[service] = last; !agrees {
			return
		}
	}
	c.heard[service] = c.heard[service].with(first, last)
}

// settle sets the clock by what was heard. written tells when the line with a stamp was written, at the latest.
func (c *clock) settle(wall time.Time, written func(stamp, wall time.Time) time.Time) {
	for service, s := range c.heard {
		at := written(s.last, wall)
		c.Readings[service] = reading{s.last.Sub(at), at}
	}
	if lead, ok := c.Readings[engine]; ok {
		// While the engine waits, another log that goes on from the same time of day shows how much has passed.
		now := wall.Add(lead.Ahead)
		for service, s := range c.heard {
			if s.first.Sub(now) < sameZone {
				lead.Ahead = max(lead.Ahead, min(c.Readings[service].Ahead, 0))
			}
		}
		c.Readings[engine] = lead
	}
	if len(c.heard) > 0 {
		maps.DeleteFunc(c.Readings, func(service string, r reading) bool {
			_, heard := c.heard[service]
			return !heard && service != engine && wall.Sub(r.Wall) > day
		})
		if len(c.doubted) > 100 {
			clear(c.doubted)
		}
		clear(c.heard)
	}
}

// now returns the logs' time at a wall time.
func (c *clock) now(wall time.Time) time.Time {
	if lead, ok := c.Readings[engine]; ok && wall.Sub(lead.Wall) < engineLeads {
		return wall.Add(lead.Ahead)
	}
	// The log that is furthest on counts, but one in a zone ahead of the wall clock only if all are.
	var best time.Duration
	found := false
	for _, r := range c.Readings {
		early := best > time.Minute
		if !found || early && r.Ahead < best || !early && best < r.Ahead && r.Ahead <= time.Minute {
			best, found = r.Ahead, true
		}
	}
	return wall.Add(best)
}
