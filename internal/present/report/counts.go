package report

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/loglens/loglens/incident"
)

// Groupings lists what incidents can be counted by.
func Groupings() []string { return []string{"cause", "project", "host", "day"} }

// Counts is the number of incidents for each value of a grouping.
type Counts struct {
	Schema  int     `json:"schema"`
	GroupBy string  `json:"group_by"`
	Total   int     `json:"total"`
	Groups  []Group `json:"groups"`
}

// Group counts the incidents that have one value. Its Key is empty for those whose value is not known.
type Group struct {
	Key string `json:"key"`
	// Title is the newest finding of a cause.
	Title      string     `json:"title,omitempty"`
	Count      int        `json:"count"`
	Unresolved int        `json:"unresolved"`
	Last       *time.Time `json:"last"`
}

// CountBy counts incidents: days newest first, and other groups largest first.
// An incident counts for each of its hosts.
func (o Options) CountBy(grouping string, incidents []incident.Incident) Counts {
	c := Counts{Schema: incident.Schema, GroupBy: grouping, Total: len(incidents), Groups: []Group{}}
	places := map[string]int{}
	for _, i := range slices.SortedStableFunc(slices.Values(Pointers(incidents)), NewestFirst) {
		for _, key := range o.keys(grouping, i) {
			if _, ok := places[key]; !ok {
				g := Group{Key: key, Last: cmp.Or(i.Ended, i.Started)}
				if grouping == "cause" {
					g.Title = Headline(i)
				}
				places[key], c.Groups = len(c.Groups), append(c.Groups, g)
			}
			g := &c.Groups[places[key]]
			if g.Count++; i.Unresolved() {
				g.Unresolved++
			}
		}
	}
	if grouping != "day" {
		slices.SortStableFunc(c.Groups, func(a, b Group) int { return b.Count - a.Count })
	}
	return c
}

// NewestFirst orders incidents by their time alone.
func NewestFirst(a, b *incident.Incident) int { return b.Time().Compare(a.Time()) }

func (o Options) keys(grouping string, i *incident.Incident) []string {
	switch {
	case grouping == "cause":
		return []string{Cause(i)}
	case grouping == "project":
		return []string{i.Subject.Project}
	case grouping == "host" && len(i.Hosts) > 0:
		return i.Hosts
	case grouping == "day":
		return []string{o.Day(i)}
	}
	return []string{""}
}

// Day returns the date of an incident, or "" if it has no time.
func (o Options) Day(i *incident.Incident) string { return o.date(new(i.Time())) }

// Table writes counts as text.
func Table(w io.Writer, c Counts, o Options) error {
	const row = "%9s  %10s  %-19s  "
	p := newPage(w, o)
	head := fmt.Sprintf(row, "INCIDENTS", "UNRESOLVED", "LAST")
	p.line(p.paint(faint, head+strings.ToUpper(c.GroupBy)))
	for _, g := range c.Groups {
		name := cmp.Or(g.Title, g.Key, "(not in the logs)")
		if g.Title != "" && !strings.Contains(g.Key, " ") {
			name = join(": ", g.Key, g.Title) // a signature's ID, which `mute --signature` takes
		}
		figures := fmt.Sprintf(row, number(g.Count), number(g.Unresolved), o.stamp(g.Last))
		p.line(figures, cut(Safe(name), o.room(len(head))))
	}
	p.note(join(" ", Count(c.Total, "incident")+" in all.", o.Unowned, o.More))
	return p.Flush()
}
