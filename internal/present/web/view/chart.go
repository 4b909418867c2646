package view

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/report"
)

// Bars is how many bars a chart has at most.
const Bars = 60

// Chart is a count over time. Its measures are percentages.
type Chart struct {
	Bars       []bar
	Peak       int
	Start, End time.Time
	Width      float64
}

type bar struct {
	index.Bucket
	X, Y, Height float64
	Href         string
}

// NewChart draws buckets as bars, each a link to here narrowed to its period. It returns nil for no buckets.
func NewChart(buckets []index.Bucket, here Address) *Chart {
	if len(buckets) == 0 {
		return nil
	}
	step := 100 / float64(len(buckets))
	c := &Chart{Start: buckets[0].Start, End: buckets[len(buckets)-1].End, Width: round(step * 0.8)}
	for _, b := range buckets {
		c.Peak = max(c.Peak, b.Count)
	}
	for n, b := range buckets {
		if b.Count > 0 {
			height := round(max(100*float64(b.Count)/float64(c.Peak), 3))
			last := b.End.Add(-time.Microsecond)
			href := here.With("since", b.Start.Format(time.RFC3339Nano), "until", last.Format(time.RFC3339Nano))
			c.Bars = append(c.Bars, bar{b, round(step * (float64(n) + 0.1)), round(100 - height), height, href})
		}
	}
	return c
}

// OverTime counts incidents in buckets of a round length. It returns none unless two or more have a time.
func OverTime(incidents []incident.Incident) []index.Bucket {
	var times []time.Time
	for n := range incidents {
		if at := incidents[n].Time(); !at.IsZero() {
			times = append(times, at)
		}
	}
	if len(times) < 2 {
		return nil
	}
	first, last := slices.MinFunc(times, time.Time.Compare), slices.MaxFunc(times, time.Time.Compare)
	const day, fewest = 24 * time.Hour, 24
	span := last.Sub(first)
	width := (span/(Bars-2)/day + 1) * day
	for _, round := range []time.Duration{
		12 * time.Hour, 6 * time.Hour, 3 * time.Hour, time.Hour,
		30 * time.Minute, 10 * time.Minute, 5 * time.Minute, time.Minute, 10 * time.Second,
	} {
		if span/round < Bars-2 {
			width = round
		}
	}
	first = first.Truncate(width)
	used := int(last.Sub(first)/width) + 1
	padding := max(fewest-used, 0) / 2
	first = first.Add(-time.Duration(padding) * width)
	buckets := make([]index.Bucket, used+2*padding)
	for n, start := 0, first; n < len(buckets); n, start = n+1, start.Add(width) {
		buckets[n] = index.Bucket{Start: start, End: start.Add(width)}
	}
	for _, at := range times {
		buckets[min(int(at.Sub(first)/width), len(buckets)-1)].Count++
	}
	return buckets
}

// Cause is one cause and how often it was found. Share is a percentage of the most frequent.
type Cause struct {
	Key, Title, Href string
	Count            int
	Share            float64
}

// FrequentCauses returns the most frequent causes, each a link to here narrowed to it.
func FrequentCauses(incidents []incident.Incident, here Address) []Cause {
	const shown, sampled = 5, 50
	all := indexBy(report.Pointers(incidents), report.Cause)
	commonest := func(a, b string) int { return cmp.Or(len(all[b])-len(all[a]), cmp.Compare(a, b)) }
	keys := slices.SortedFunc(maps.Keys(all), commonest)
	var causes []Cause
	for _, key := range report.First(keys, shown) {
		causes = append(causes, Cause{
			Key: key, Title: sharedTitle(report.First(all[key], sampled)), Href: here.With("cause", key),
			Count: len(all[key]), Share: round(100 * float64(len(all[key])) / float64(len(all[keys[0]]))),
		})
	}
	return causes
}

func indexBy(incidents []*incident.Incident, keyOf func(*incident.Incident) string) map[string][]*incident.Incident {
	all := map[string][]*incident.Incident{}
	for _, i := range incidents {
		key := keyOf(i)
		all[key] = append(all[key], i)
	}
	return all
}

// sharedTitle returns the first incident's headline, with an ellipsis for the words that another lacks.
func sharedTitle(incidents []*incident.Incident) string {
	words := strings.Fields(report.Headline(incidents[0]))
	for _, i := range incidents[1:] {
		others := strings.Fields(report.Headline(i))
		for n, word := range words {
			if !slices.Contains(others, word) {
				words[n] = "…"
			}
		}
	}
	return strings.Join(slices.CompactFunc(words, func(a, b string) bool { return a == "…" && b == "…" }), " ")
}
