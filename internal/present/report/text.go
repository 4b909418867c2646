package report

import (
	"io"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident"
)

// Text writes a whole report: what was read, what failed and why, and what the logs leave open.
func Text(w io.Writer, r *incident.Report, o Options) error {
	p := newPage(w, o)
	p.summary(r)
	groups := o.groups(r.Incidents)
	if len(groups) > 1 {
		p.overview(groups)
	}
	told := First(groups, o.limit(fullLimit))
	outage := ""
	for _, g := range told {
		if g[0].Outage != outage {
			outage = g[0].Outage
			p.outage(outage)
		}
		p.line()
		p.incident(g[0], false)
		p.field("Also", normal, p.others(g))
	}
	if len(r.Incidents) == 0 {
		p.otherErrors(r.OtherErrors, 10)
	}
	p.open(r.Open)
	p.missing(r)
	if len(r.Incidents) > 0 {
		p.otherErrors(r.OtherErrors, 3)
		p.note(join(" ", untold(told, groups, len(r.Incidents)), o.More))
	}
	return p.Flush()
}

// untold says how many incidents were told in full. Machines that failed alike count as told by the first of them.
func untold(told, groups []group, all int) string {
	mixed := func(g group) bool { return len(g) > 1 && (Alike(g[0]) == "" || !OneCluster(g)) }
	if len(told) == len(groups) && !slices.ContainsFunc(groups, mixed) {
		return ""
	}
	return "Told in full: " + number(len(told)) + " of " + Count(all, "incident") + ". Add --all for every one, " +
		"or narrow them with --since, --category or --project."
}

func (p *page) summary(r *incident.Report) {
	for _, sentence := range p.read(r.Inputs) {
		p.paragraph(0, normal, sentence)
	}
	p.paragraph(0, bold, p.outcome(r))
}

func (p *page) outage(sentence string) {
	if sentence == "" {
		p.heading("Apart from that")
		return
	}
	p.line()
	p.paragraph(0, yellow, sentence)
}

// overview gives each group a line, so that the first screen shows all that failed.
func (p *page) overview(groups []group) {
	shown := First(groups, p.limit(25))
	stateWidth, whoWidth := 0, 0
	for _, g := range shown {
		word, _ := state(g[0])
		stateWidth, whoWidth = max(stateWidth, len(word)), max(whoWidth, width(Safe(g.who())))
	}
	if p.Width > 0 {
		whoWidth = min(whoWidth, max(p.Width/3, minRoom))
	}
	p.line()
	for _, g := range shown {
		word, color := state(g[0])
		p.line("  ", p.paint(color, pad(word, stateWidth)), "  ", pad(cutPath(Safe(g.who()), whoWidth), whoWidth), "  ",
			cut(Safe(g.headline()), p.room(stateWidth+whoWidth+6)))
	}
	if rest := len(groups) - len(shown); rest > 0 {
		p.line("  and ", Count(rest, "more cause"))
	}
}

// Headline is the finding in one line that does not pass a symptom off as a cause.
func Headline(i *incident.Incident) string {
	if i.Verdict == incident.SymptomsOnly {
		return "Cause not shown: " + i.Finding.Title
	}
	return i.Finding.Title
}

// otherErrors lists the first few kinds of error, each with what it means and what to do.
func (p *page) otherErrors(errors []incident.OtherError, limit int) {
	if len(errors) == 0 {
		return
	}
	p.heading("Errors that failed no operation")
	shown := First(errors, p.limit(limit))
	for _, e := range shown {
		p.label = number(e.Count) + "x"
		p.clipped("", wrap(Safe(join("  ", join(": ", e.Service, e.Title), tag(e.Category))), p.room(margin), false), 2)
		p.source("", e.Evidence)
		p.field("Why", normal, e.Why)
		p.advice(ErrorPlan(e))
	}
	if rest := len(errors) - len(shown); rest > 0 {
		p.paragraph(2, faint, "And "+Count(rest, "more kind")+": --all lists them.")
	}
}

// source writes the place of the first line of evidence.
func (p *page) source(indent string, evidence []incident.Evidence) {
	for _, e := range First(evidence, 1) {
		p.row(indent, p.paint(faint, cutPath(Safe(place(e.File, e.Line)), p.room(margin+len(indent)))))
	}
}

// clipped writes up to limit rows of safe text, and marks it where more is left out.
func (p *page) clipped(indent string, lines []string, limit int) {
	for n, line := range First(lines, limit) {
		if n == limit-1 && len(lines) > limit {
			line = cut(strings.Join(lines[n:n+2], " "), p.room(margin+len(indent)))
		}
		p.row(indent, line)
	}
}

func (p *page) open(open []incident.Open) {
	if len(open) == 0 {
		return
	}
	p.heading("Still open where these logs end")
	shown := First(open, p.limit(5))
	for _, op := range shown {
		p.bullet(p.waiting(op))
	}
	if rest := len(open) - len(shown); rest > 0 {
		p.paragraph(2, faint, "And "+number(rest)+" more: --all lists them.")
	}
}

func (o Options) waiting(op incident.Open) string {
	return join(", ", subject(op.Subject), named("waiting on", op.WaitingOn), named("since", o.stamp(op.Since)))
}

func (p *page) missing(r *incident.Report) {
	gaps := p.gaps(r)
	if len(gaps) == 0 {
		return
	}
	p.heading("Missing or partial logs")
	for _, g := range gaps {
		p.bullet(g.Text)
		if g.Command != "" {
			p.line("    ", p.paint(cyan, Safe(g.Command)))
		}
	}
}

func (p *page) bullet(text string) {
	mark := "  - "
	for _, line := range wrap(Safe(text), p.room(len(mark)), true) {
		p.line(mark, line)
		mark = "    "
	}
}
