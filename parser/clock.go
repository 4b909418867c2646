package parser

import "time"

const (
	secondsADay = 24 * 3600
	// quarter is the step, in seconds, of zone offsets and of the moments at which they change.
	quarter = 15 * 60
	// writtenSlack is how far past Origin.Written a time may lie, through a wrong zone or clock, and keep its year.
	writtenSlack = 48 * time.Hour
	// wrapperLag is how many seconds a wrapper's time may differ from its body's and still tell the body's zone.
	wrapperLag = 60
	// disorder is by how many seconds a log's lines may be out of order.
	disorder = 60
)

// clock turns stamps into times. It does calendar arithmetic once for each quarter of an hour that it meets.
type clock struct {
	zone    *time.Location
	written time.Time
	// Where the clock was set back, a quarter that began at start began again so many seconds later.
	cache [4]struct{ key, start, again int64 }
	// previous is the Unix time of the last stamp, or 0. before, if set, tells that of the text before the first.
	previous int64
	before   func() time.Time
}

func (c *clock) reset(zone *time.Location, written time.Time) {
	if zone == nil {
		zone = time.UTC
	}
	if written.IsZero() {
		written = time.Now()
	}
	*c = clock{zone: zone, written: written}
}

// time returns s in UTC, or the zero time for the zero stamp.
// A time of the hour that autumn repeats is of its first pass, unless that would have the log run backwards.
func (c *clock) time(s *stamp) time.Time {
	if !s.valid() {
		return time.Time{}
	}
	key := int64(s.year)<<32 | int64(s.month)<<24 | int64(s.day)<<16 | int64(s.second/quarter)<<2
	slot := 0
	if s.zoned {
		slot = 1
	}
	if s.year == 0 {
		slot += 2
	}
	entry := &c.cache[slot]
	if entry.key != key {
		entry.key = key
		entry.start, entry.again = passes(c.quarterStart(s))
	}
	at := entry.start + int64(s.second%quarter-s.offset)
	if entry.again > 0 {
		if c.previous == 0 && c.before != nil {
			c.previous = c.before().Unix()
		}
		if least := c.previous - disorder; at < least && least <= at+entry.again {
			at += entry.again
		}
	}
	c.previous = at
	return time.Unix(at, int64(s.nanos)).UTC()
}

// quarterStart returns when the stamp's quarter of an hour began, before any stated offset.
func (c *clock) quarterStart(s *stamp) time.Time {
	zone := c.zone
	if s.zoned {
		zone = time.UTC
	}
	in := func(year int) time.Time {
		return time.Date(year, time.Month(s.month), int(s.day), 0, 0, int(s.second-s.second%quarter), 0, zone)
	}
	if s.year != 0 {
		return in(int(s.year))
	}
	latest := c.written.Add(writtenSlack)
	year := latest.Year()
	if in(year).After(latest) {
		year--
	}
	for s.month == 2 && s.day == 29 && in(year).Month() != time.February {
		year--
	}
	return in(year)
}

// passes returns the first Unix time at which the wall clock read as it does at t, and how many seconds later it did so
// again, or 0.
func passes(t time.Time) (first, again int64) {
	start, end := t.ZoneBounds()
	_, offset := t.Zone()
	_, before := start.Add(-time.Second).Zone()
	_, after := end.Zone()
	if back := int64(before - offset); !start.IsZero() && t.Unix()-back < start.Unix() {
		return t.Unix() - back, back
	}
	if back := int64(offset - after); !end.IsZero() && t.Unix()+back >= end.Unix() {
		return t.Unix(), back
	}
	return t.Unix(), 0
}

// within returns the time of a record whose body and wrapper may each have a stamp.
// The body's is the more exact, and the wrapper's supplies what it lacks.
func (c *clock) within(body, wrapper *stamp) time.Time {
	if !body.valid() {
		return c.time(wrapper)
	}
	if body.zoned || wrapper.year == 0 || (body.year != 0 && !wrapper.zoned) {
		return c.time(body)
	}
	outer := c.time(wrapper)
	wall := *body
	wall.zoned = true
	if wall.year == 0 {
		wall.year = wrapper.year
		if wall.month == 12 && wrapper.month == 1 {
			wall.year--
		} else if wall.month == 1 && wrapper.month == 12 {
			wall.year++
		}
	}
	inner := c.time(&wall)
	offset := inner.Sub(outer).Round(quarter * time.Second)
	if inner = inner.Add(-offset); offset.Abs() <= 14*time.Hour && inner.Sub(outer).Abs() <= wrapperLag*time.Second {
		return inner
	}
	if body.year == 0 {
		return outer
	}
	return c.time(body)
}
