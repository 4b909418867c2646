package report

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/incident"
)

// Plan is an incident's advice as every form of a report lays it out.
type Plan struct {
	Likely []string
	// Check has the read-only commands that come first, and Fix all the steps after them.
	Check, Fix []Step
}

// Step is a sentence, a command, or both.
type Step struct {
	Text, Command string
	// Marks says who takes it, where, and that it changes something, unless anyone may read so from anywhere.
	Marks []string
}

// plan lays advice out. Where it has no steps, as from an older store, its checks and fixes stand in for them.
func plan(a incident.Advice, nextSteps []string) Plan {
	p := Plan{Likely: a.Likely}
	for _, s := range a.Steps {
		if len(p.Fix) == 0 && !s.Changes && s.Command != "" {
			p.Check = append(p.Check, newStep(s))
		} else {
			p.Fix = append(p.Fix, newStep(s))
		}
	}
	if len(a.Steps) > 0 {
		return p
	}
	if len(a.Likely)+len(a.Check)+len(a.Fix) == 0 {
		a.Fix = nextSteps
	}
	for _, command := range a.Check {
		p.Check = append(p.Check, Step{Command: command})
	}
	for _, text := range a.Fix {
		p.Fix = append(p.Fix, Step{Text: text})
	}
	return p
}

var places = map[string]string{"controller": "on a controller", "compute": "on the compute host", "node": "on the node"}

// ErrorPlan lays out the next steps of an error that failed no operation: its commands, and then its sentences.
func ErrorPlan(e incident.OtherError) (p Plan) {
	for _, text := range e.NextSteps {
		if strings.HasSuffix(text, ".") {
			p.Fix = append(p.Fix, Step{Text: text})
		} else {
			p.Check = append(p.Check, Step{Command: text})
		}
	}
	return p
}

func newStep(s incident.Step) Step {
	step := Step{Text: s.Text, Command: s.Command}
	switch {
	case s.Text == s.Command:
		step.Text = ""
	case strings.Contains(s.Text, "`"+s.Command+"`"):
		step.Command = ""
	}
	if s.Who == "operator" {
		step.Marks = append(step.Marks, "operator")
	}
	// ssh takes its command to the node by itself.
	if place := places[s.Where]; place != "" && !strings.HasPrefix(s.Command, "ssh ") {
		if strings.HasPrefix(step.Text, "on ") { // a check's comment names the place more exactly
			place, step.Text = step.Text, ""
		}
		step.Marks = append(step.Marks, place)
	}
	if s.Changes {
		step.Marks = append(step.Marks, "makes a change")
	}
	return step
}

// shell returns a check as one line for a shell, with its marks and its sentence as a comment.
func (s Step) shell() string {
	return join("  # ", s.Command, join(": ", strings.Join(s.Marks, ", "), s.Text))
}

// sentence returns a step's text after its marks.
func (s Step) sentence() string {
	if len(s.Marks) == 0 {
		return s.Text
	}
	return join(" ", "["+strings.Join(s.Marks, ", ")+"]", s.Text)
}

// line returns all of a step as a sentence, with its command in backticks.
func (s Step) line() string {
	if s.Command == "" {
		return s.sentence()
	}
	return join(" ", s.sentence(), "`"+s.Command+"`")
}

// Steps returns what to do about an incident, a line each, marked where it needs an operator or changes something.
func Steps(i *incident.Incident) []string {
	p := plan(i.Advice, i.NextSteps)
	return each(slices.Concat(p.Check, p.Fix), Step.line)
}
