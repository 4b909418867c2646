package report

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/loglens/loglens/incident"
)

// Gantt is an operation as bars on a time axis, in the words that text and pages share. Its text is not escaped.
type Gantt struct {
	incident.Operation
	Who, Course string
	// Axis is the length of the axis in words. Notes are sentences that say how to read the rest.
	Axis  string
	Notes []string
	Bars  []Bar
}

// Bar is one step. Its places are in percent of the axis.
type Bar struct {
	incident.OperationStep
	Name               string
	Depth              int
	From, Width, Usual float64
	// Begins and Took each have what is usual beside them. Slow is set where it took much longer.
	Begins, UsuallyBegins, Took, UsuallyTakes string
	Slow                                      bool
}

// A step is slow at slowFactor times its usual length, if that is slowMargin more.
const slowFactor, slowMargin = 2, 10 * time.Second

// Gantt lays out an operation. now is the end of the logs, up to which a step with no outcome has lasted.
func (o Options) Gantt(op incident.Operation, now time.Time) Gantt {
	g := Gantt{Operation: op, Who: subject(op.Subject)}
	start := cmp.Or(op.Started, &now)
	end := *cmp.Or(op.Ended, &now)
	for _, s := range op.Steps {
		if last := cmp.Or(s.Ended, s.Started); last != nil && last.After(end) {
			end = *last
		}
	}
	axis := max(end.Sub(*start), time.Millisecond)
	percent := func(d time.Duration) float64 {
		return math.Round(min(max(1e4*d.Seconds()/axis.Seconds(), 0), 1e4)) / 100
	}
	for _, s := range op.Steps {
		b := Bar{OperationStep: s, Name: s.Path[len(s.Path)-1], Depth: len(s.Path) - 1}
		usual := durationOf(s.UsualSeconds)
		if s.Started != nil {
			b.From, b.Begins = percent(s.Started.Sub(*start)), "+"+length(s.Started.Sub(*start))
		}
		if s.Started != nil && s.State != "begun" {
			took := cmp.Or(s.Ended, &end).Sub(*s.Started)
			b.Width, b.Took = percent(took), length(took)
			b.Slow = s.UsualSeconds != nil && took > max(slowFactor*usual, usual+slowMargin)
		}
		if s.UsualStartSeconds != nil {
			b.UsuallyBegins = "+" + length(durationOf(s.UsualStartSeconds))
		}
		if s.UsualSeconds != nil {
			b.Usual, b.UsuallyTakes = min(percent(usual), 100-b.From), length(usual)
		}
		g.Bars = append(g.Bars, b)
	}
	g.Axis, g.Notes = length(axis), g.notes()
	took := cmp.Or(op.Ended, &end).Sub(*start)
	g.Course = join(", ", op.Action, o.stamp(op.Started), g.lasted(took), owner(op.Subject))
	return g
}

func (g *Gantt) lasted(took time.Duration) string {
	if g.Started == nil {
		return ""
	}
	text, usual := length(took), length(durationOf(g.UsualSeconds))
	if g.Ended == nil {
		text, usual = text+" so far", usual+" in all"
	}
	if g.UsualSeconds != nil {
		text += " (usually " + usual + ")"
	}
	return text
}

func (g *Gantt) notes() (notes []string) {
	var awaited []string
	for _, b := range g.Bars {
		if b.Waiting {
			awaited = append(awaited, join(" ", strings.Join(b.Path, " > "), named("for", b.Took)))
		}
	}
	if len(awaited) > 0 {
		verb := "It waits on "
		if g.Ended != nil {
			verb = "It last waited on "
		}
		notes = append(notes, verb+some(awaited, 3)+".")
	}
	switch {
	case len(g.Bars) == 0:
		return []string{"These logs show no step of it."}
	case g.GoodRuns == 0:
		notes = append(notes, "These logs hold no earlier good run with the same steps to compare it with.")
	default:
		notes = append(notes, "The usual times are the median of "+Count(g.GoodRuns, "earlier good run")+".")
	}
	if slices.ContainsFunc(g.Bars, func(b Bar) bool { return b.State == "begun" }) {
		notes = append(notes, "Where a step has no length, the logs give only its start.")
	}
	return notes
}

func durationOf(seconds *float64) time.Duration {
	return time.Duration(*cmp.Or(seconds, new(0.0)) * float64(time.Second))
}

// length gives a length of time briefly: 0.4s, 12s, 3m04s, 2h05m, 3d01h.
func length(d time.Duration) string {
	switch s := int(d.Round(time.Second).Seconds()); {
	case s < 10:
		return fmt.Sprintf("%.1fs", max(d, 0).Seconds())
	case s < 60:
		return fmt.Sprintf("%ds", s)
	case s < 3600:
		return fmt.Sprintf("%dm%02ds", s/60, s%60)
	case s < 48*3600:
		return fmt.Sprintf("%dh%02dm", s/3600, s/60%60)
	default:
		return fmt.Sprintf("%dd%02dh", s/86400, s/3600%24)
	}
}

var stateInks = map[string]ink{"complete": green, "failed": red, "stuck": yellow, "running": yellow, "cancelled": faint}

// Operations writes operations as text, each step a row with a bar.
func Operations(w io.Writer, operations []incident.Operation, now time.Time, o Options) error {
	p := newPage(w, o)
	for n, op := range operations {
		if n > 0 {
			p.line()
		}
		p.gantt(o.Gantt(op, now))
	}
	p.note(o.More)
	return p.Flush()
}

func (p *page) gantt(g Gantt) {
	p.line(p.paint(stateInks[g.State], strings.ToUpper(g.State)), "  ", p.paint(bold, Safe(g.Who)))
	p.paragraph(2, normal, join(", ", g.Course, named("incident", g.Incident)))
	times := func(begins, usually, took, usual string) string {
		if g.GoodRuns == 0 {
			return fmt.Sprintf("%8s %7s", begins, took)
		}
		return fmt.Sprintf("%8s %7s %7s %7s", begins, usually, took, usual)
	}
	const remarkRoom, leastBar = len("  cancelled"), 10
	head, nameWidth := times("START", "USUAL", "TOOK", "USUAL"), len("STEP")
	for _, b := range g.Bars {
		nameWidth = max(nameWidth, 2*b.Depth+width(Safe(b.Name)))
	}
	room := cmp.Or(p.Width, 120) - len(head) - remarkRoom - 4
	nameWidth = max(min(nameWidth, room-leastBar), leastBar)
	barWidth := min(max(room-nameWidth, 1), 60)
	if len(g.Bars) > 0 {
		axis := "0" + strings.Repeat(" ", max(barWidth-1-len(g.Axis), 1)) + g.Axis
		p.line("  ", p.paint(faint, pad("STEP", nameWidth)+head+"  "+axis))
	}
	for _, b := range g.Bars {
		name := cut(strings.Repeat("  ", b.Depth)+Safe(b.Name), nameWidth)
		p.line("  ", pad(name, nameWidth), times(b.Begins, b.UsuallyBegins, b.Took, b.UsuallyTakes), "  ",
			p.paint(stateInks[b.State], b.draw(barWidth)), "  ", p.paint(bold, b.Remark()))
	}
	p.paragraph(2, faint, strings.Join(g.Notes, " "))
}

// draw returns the bar in so many columns.
func (b Bar) draw(columns int) string {
	from := min(int(b.From*float64(columns)/100), columns-1)
	bar := strings.Repeat("█", min(max(int(math.Round(b.Width*float64(columns)/100)), 1), columns-from))
	switch b.State {
	case "begun":
		bar = "▏"
	case "running":
		bar = strings.ReplaceAll(bar, "█", "░")
	}
	return pad(strings.Repeat(" ", from)+bar, columns)
}

// Remark returns the one word that makes a step worth a look, or "".
func (b Bar) Remark() string {
	switch {
	case b.Waiting:
		return "waiting"
	case b.State == "failed" || b.State == "cancelled":
		return b.State
	case b.Slow:
		return "slow"
	}
	return ""
}
