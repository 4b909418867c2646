package cli

import (
	"errors"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // --tz must work in a container that has no zone database
)

const day = 24 * time.Hour

// parseDuration reads a positive length of time: Go's form, after any weeks and days, as in 2w or 1d12h.
func parseDuration(text string) (time.Duration, error) {
	bad := errors.New("want a length of time such as 90s, 20m, 2h, 3d or 1w")
	var total time.Duration
	for _, unit := range []struct {
		letter string
		length time.Duration
	}{{"w", 7 * day}, {"d", day}} {
		if digits, rest, ok := strings.Cut(text, unit.letter); ok {
			n, err := strconv.ParseFloat(digits, 64)
			if inRange := n >= 0 && n*unit.length.Hours() < 100*365*24; err != nil || !inRange {
				return 0, bad
			}
			total, text = total+time.Duration(n*float64(unit.length)), rest
		}
	}
	if text != "" {
		rest, err := time.ParseDuration(text)
		if err != nil || rest < 0 {
			return 0, bad
		}
		total += rest
	}
	if total <= 0 {
		return 0, bad
	}
	return total, nil
}

// parseMoment reads the bound of a period: an age, a date, a date and time, or a time of today.
// As the end of a period, a date includes all of that day, and a time all of its minute or second.
func parseMoment(text string, now time.Time, zone *time.Location, end bool) (time.Time, error) {
	if age, err := parseDuration(strings.TrimPrefix(strings.TrimSuffix(text, " ago"), "-")); err == nil {
		return now.Add(-age), nil
	}
	now = now.In(zone)
	switch text {
	case "now":
		return now, nil
	case "today":
		text = now.Format(time.DateOnly)
	case "yesterday":
		text = now.AddDate(0, 0, -1).Format(time.DateOnly)
	}
	if t, err := time.ParseInLocation(time.DateOnly, text, zone); err == nil {
		if end {
			t = t.AddDate(0, 0, 1).Add(-time.Nanosecond)
		}
		return t, nil
	}
	const minutes, offset = "2006-01-02 15:04", "Z07:00"
	for _, dated := range []string{strings.Replace(text, "T", " ", 1), now.Format(time.DateOnly) + " " + text} {
		for _, layout := range []string{time.DateTime, minutes, time.DateTime + offset, minutes + offset} {
			t, err := time.ParseInLocation(layout, dated, zone)
			switch {
			case err != nil:
				continue
			case !end || strings.ContainsAny(text, ".,"):
				return t, nil
			case strings.HasPrefix(layout, time.DateTime):
				return t.Add(time.Second - time.Nanosecond), nil
			}
			return t.Add(time.Minute - time.Nanosecond), nil
		}
	}
	return time.Time{}, errors.New("want an age such as 2h or 3d, a date such as 2026-03-02, " +
		"or a time such as '2026-03-02 09:14' or 09:14")
}

// parseZone reads a zone's name, "local", or an offset such as +02:00.
func parseZone(text string) (*time.Location, error) {
	for _, layout := range []string{"-07:00", "-0700", "-07"} {
		if t, err := time.Parse(layout, text); err == nil {
			_, offset := t.Zone()
			return time.FixedZone(text, offset), nil
		}
	}
	switch strings.ToLower(text) {
	case "local":
		return time.Local, nil
	case "utc":
		return time.UTC, nil
	}
	zone, err := time.LoadLocation(text)
	if err != nil {
		return nil, errors.New("want a zone such as UTC, local, Europe/Prague or +02:00")
	}
	return zone, nil
}
