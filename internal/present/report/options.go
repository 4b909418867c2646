// Package report writes incidents and records for people and for programs: as terminal text, Markdown and JSON.
//
// Everything that came from a log, file names included, is untrusted. Each form keeps it inert in its own way.
package report

import "time"

// minute is the layout of a time without its seconds.
const minute = "2006-01-02 15:04"

// Options shape a report. The zero value gives plain, unwrapped text with times in UTC.
type Options struct {
	// Width is the terminal's width in columns. Zero leaves lines and paths whole.
	Width int
	Color bool
	// Zone is the zone in which times are shown. Nil means UTC.
	Zone *time.Location
	// All shows every incident, error and record, where a long report would group or fold them.
	All bool
	// Store names the store that was asked, if there was one.
	Store string
	// Filtered says that filters were set, and Hidden how many incidents they left out.
	Filtered bool
	Hidden   int
	// Unowned counts the incidents that may be the chosen project's, for a list, which does not show what is missing.
	Unowned string
	// Words is what was searched for among the incidents, if anything.
	Words string
	// More is a sentence that says how to see one incident in full.
	More string
}

func (o Options) in(t time.Time) time.Time {
	if o.Zone == nil {
		return t.UTC()
	}
	return t.In(o.Zone)
}

// format lays out a time in the report's zone, or gives "" where it is not known.
func (o Options) format(t *time.Time, layout string) string {
	if t == nil || t.IsZero() {
		return ""
	}
	return o.in(*t).Format(layout)
}

func (o Options) stamp(t *time.Time) string { return o.format(t, time.DateTime) }
func (o Options) date(t *time.Time) string  { return o.format(t, time.DateOnly) }
func (o Options) clock(t *time.Time) string { return o.format(t, time.TimeOnly) }

// period gives a stretch of time to the minute, with its zone.
func (o Options) period(first, last time.Time) string {
	first, last = o.in(first), o.in(last)
	from, to := first.Format(minute), last.Format(minute)
	switch {
	case from == to:
		return last.Format(minute + " MST")
	case first.Format(time.DateOnly) == last.Format(time.DateOnly):
		return from + " to " + last.Format("15:04 MST")
	}
	return from + " to " + last.Format(minute+" MST")
}

// room returns the columns left after used, or zero where there is no limit.
func (o Options) room(used int) int {
	if o.Width <= 0 {
		return 0
	}
	return max(o.Width-used, minRoom)
}
