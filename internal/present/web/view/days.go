package view

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
)

// A chart of days spans at least fewestDays, and at most the newest Bars.
const fewestDays = 14

// Days is a chart with a bar for each day and a part of it for each cause. Its measures are percentages.
type Days struct {
	Parts       []dayPart
	Peak        int
	First, Last string
	Width       float64
	// Earlier and Undated count the incidents that it leaves out.
	Earlier, Undated int
}

type dayPart struct {
	Day, Title, Href string
	// Shade is the cause's place among the most frequent, or their number for any other.
	Count, Shade int
	X, Y, Height float64
}

// ManyDays reports whether incidents lie too far apart for a chart of hours.
func ManyDays(incidents []incident.Incident) bool {
	buckets := OverTime(incidents)
	return len(buckets) > 0 && buckets[0].End.Sub(buckets[0].Start) > time.Hour
}

// NewDays draws incidents by day and cause, each part a link to here narrowed to it. Each of the frequent causes has
// a shade of its own. It returns nil if no incident has a time.
func NewDays(incidents []incident.Incident, frequent []Cause, here Address, zone *time.Location) *Days {
	byDay := indexBy(report.Pointers(incidents), report.Options{Zone: zone}.Day)
	d := &Days{Undated: len(byDay[""])}
	delete(byDay, "")
	if len(byDay) == 0 {
		return nil
	}
	days := calendar(slices.Sorted(maps.Keys(byDay)))
	d.First, d.Last = days[0], days[len(days)-1]
	for day, list := range byDay {
		if day < d.First {
			d.Earlier += len(list)
		} else {
			d.Peak = max(d.Peak, len(list))
		}
	}
	shade := func(cause string) int {
		if at := slices.IndexFunc(frequent, func(c Cause) bool { return c.Key == cause }); at >= 0 {
			return at
		}
		return len(frequent)
	}
	byShade := func(a, b string) int { return cmp.Or(shade(a)-shade(b), cmp.Compare(a, b)) }
	step := 100 / float64(len(days))
	d.Width = round(step * 0.8)
	for n, day := range days {
		top, byCause := 100.0, indexBy(byDay[day], report.Cause)
		for _, cause := range slices.SortedFunc(maps.Keys(byCause), byShade) {
			list := byCause[cause]
			height := 100 * float64(len(list)) / float64(d.Peak)
			top -= height
			d.Parts = append(d.Parts, dayPart{
				Day: day, Title: sharedTitle(report.First(list, 5)), Href: here.With("day", day, "cause", cause),
				Count: len(list), Shade: shade(cause),
				X: round(step * (float64(n) + 0.1)), Y: round(max(top, 0)), Height: round(height),
			})
		}
	}
	return d
}

// calendar returns every date of the chart for sorted dates, ending with the last.
func calendar(dates []string) (days []string) {
	day, _ := time.Parse(time.DateOnly, dates[len(dates)-1]) // it was written so
	for len(days) < Bars && (len(days) < fewestDays || day.Format(time.DateOnly) >= dates[0]) {
		days, day = append(days, day.Format(time.DateOnly)), day.AddDate(0, 0, -1)
	}
	slices.Reverse(days)
	return days
}
