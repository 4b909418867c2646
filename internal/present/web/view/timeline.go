package view

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/loglens/loglens/incident"
)

// The drawing's horizontal measures are percentages, so that it stretches and its text does not.
// Vertical ones are pixels.
const (
	laneHeight = 34
	axisHeight = 26
	markRoom   = 24
	tickRoom   = 64
	margin     = 4.0
	// maxQuietLanes bounds the lanes of stacks in which no moment falls.
	maxQuietLanes = 8
)

// Timeline is an incident's moments, each in the lane of its stack, node or service.
type Timeline struct {
	// Width is the least in which no mark touches the next.
	Width, Height, Floor int
	Lanes                []lane
	Marks                []mark
	// Cause is the mark of the finding, if there is one, and Ticks are those whose times label the axis.
	Cause *mark
	Ticks []mark
}

type lane struct {
	Name, Label, State string
	Y                  int
	// From and To are the ends of its bar.
	From, To float64
}

type mark struct {
	incident.Moment
	Number      int
	Label, Href string
	X           float64
	Y           int
	// FromX and FromY are where the line that leads to a consequence begins.
	FromX float64
	FromY int
}

// Drawing lays the timeline out, or returns nil for an incident of a single moment.
func (i Incident) Drawing() *Timeline {
	if len(i.Timeline) < 2 {
		return nil
	}
	t := &Timeline{}
	labels := stackLabels(i.Stacks)
	for n, m := range causeFirst(i.Timeline) {
		label, href := cmp.Or(labels[m.Lane], m.Lane), i.Links.Line(m.File, m.Line, m.Time)
		t.Marks = append(t.Marks, mark{Moment: m, Number: n + 1, Label: label, Href: href})
	}
	t.spread()
	t.addLanes(i.Stacks, labels)
	t.Floor = len(t.Lanes) * laneHeight
	t.Height = t.Floor + axisHeight
	var previous *mark
	for n := range t.Marks {
		m := &t.Marks[n]
		l := &t.Lanes[t.lane(m.Lane)]
		m.Y, l.From, l.To = l.Y, min(l.From, m.X), max(l.To, m.X)
		switch {
		case m.Role == "cause":
			t.Cause, previous = m, m
		case m.Role == "consequence" && previous != nil:
			m.FromX, m.FromY, previous = previous.X, previous.Y, m
		}
	}
	t.addTicks()
	return t
}

// causeFirst moves the cause ahead of any consequence that a coarse or skewed clock puts before it.
func causeFirst(moments []incident.Moment) []incident.Moment {
	role := func(name string) int {
		return slices.IndexFunc(moments, func(m incident.Moment) bool { return m.Role == name })
	}
	cause, first := role("cause"), role("consequence")
	if first < 0 || cause < first {
		return moments
	}
	return slices.Concat(moments[:first], moments[cause:cause+1], moments[first:cause], moments[cause+1:])
}

// spread places the marks. A gap grows with the logarithm of its time, since a failure is often
// minutes of waiting and then several steps within a second.
func (t *Timeline) spread() {
	for n := 1; n < len(t.Marks); n++ {
		before, m := &t.Marks[n-1], &t.Marks[n]
		m.X = before.X + 1
		if before.Time != nil && m.Time != nil {
			m.X += math.Log10(1 + max(m.Time.Sub(*before.Time).Seconds(), 0))
		}
	}
	whole := t.Marks[len(t.Marks)-1].X
	t.Width = int(whole * markRoom * 100 / (100 - 2*margin))
	for n := range t.Marks {
		t.Marks[n].X = round(margin + (100-2*margin)*t.Marks[n].X/whole)
	}
}

// place returns where a time falls among the marks.
func (t *Timeline) place(at time.Time) float64 {
	var before *mark
	for n := range t.Marks {
		switch m := &t.Marks[n]; {
		case m.Time == nil:
		case m.Time.Before(at):
			before = m
		case before == nil:
			return m.X
		default:
			return round(before.X + (m.X-before.X)*float64(at.Sub(*before.Time))/float64(m.Time.Sub(*before.Time)))
		}
	}
	return 100 - margin
}

func (t *Timeline) lane(name string) int {
	return slices.IndexFunc(t.Lanes, func(l lane) bool { return l.Name == name })
}

// addLanes makes the stacks' lanes in the order of their tree, and then those of nodes and services.
func (t *Timeline) addLanes(stacks []incident.Stack, labels map[string]string) {
	add := func(name string) *lane {
		y := len(t.Lanes)*laneHeight + laneHeight/2
		t.Lanes = append(t.Lanes, lane{Name: name, Label: cmp.Or(labels[name], name), Y: y, From: 100})
		return &t.Lanes[len(t.Lanes)-1]
	}
	quiet := 0
	for _, s := range stacks {
		if !slices.ContainsFunc(t.Marks, func(m mark) bool { return m.Lane == s.Name }) {
			if quiet++; quiet > maxQuietLanes || s.Started == nil {
				continue
			}
		}
		if t.lane(s.Name) >= 0 {
			continue
		}
		l := add(s.Name)
		if l.State = s.State; s.Started != nil {
			l.From, l.To = t.place(*s.Started), 100-margin
			if s.Ended != nil {
				l.To = t.place(*s.Ended)
			}
		}
	}
	for _, m := range t.Marks {
		if t.lane(m.Lane) < 0 {
			add(m.Lane)
		}
	}
}

// addTicks labels the cause and whichever other marks have room.
func (t *Timeline) addTicks() {
	room := max(13, 100*tickRoom/float64(t.Width))
	candidates := slices.Concat(t.Marks[:1], t.Marks[len(t.Marks)-1:], t.Marks)
	if t.Cause != nil {
		candidates = slices.Insert(candidates, 0, *t.Cause)
	}
	for _, m := range candidates {
		crowds := func(tick mark) bool { return math.Abs(tick.X-m.X) < room || tick.Time.Unix() == m.Time.Unix() }
		if m.Time != nil && !slices.ContainsFunc(t.Ticks, crowds) {
			t.Ticks = append(t.Ticks, m)
		}
	}
}

// Aftermath returns the width of all that lies after the cause.
func (t *Timeline) Aftermath() float64 { return round(100 - t.Cause.X) }

func round(x float64) float64 { return math.Round(x*100) / 100 }
