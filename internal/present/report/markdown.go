package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/loglens/loglens/incident"
)

// document writes Markdown a block at a time. The first write error is kept and returned by Flush.
type document struct {
	*bufio.Writer
	Options
}

// Markdown writes a report for a ticket. With full, each incident has all that Explain gives it.
func Markdown(w io.Writer, r *incident.Report, o Options, full bool) error {
	o.Width, o.Color = 0, false
	d := &document{bufio.NewWriter(w), o}
	fmt.Fprintln(d, "# loglens report")
	d.list("", "- ", o.read(r.Inputs))
	if !full {
		d.block("**" + markdownText(o.outcome(r)) + "**")
	}
	groups := o.groups(r.Incidents)
	if len(groups) > 1 {
		rows := make([][]string, len(groups))
		for n, g := range groups {
			word, _ := state(g[0])
			rows[n] = []string{word, g.who(), g.headline(), g[0].Finding.Category}
		}
		d.table("", []string{"Status", "Subject", "Finding", "Category"}, rows)
	}
	for _, g := range groups {
		d.incident(g[0], full)
		d.field("Also", d.others(g))
		if full {
			d.detail(g[0])
		}
	}
	d.rest(r)
	return d.Flush()
}

func (d *document) block(text string) {
	fmt.Fprintf(d, "\n%s\n", text)
}

func (d *document) field(label, text string) {
	if text != "" {
		d.block("**" + label + ":** " + markdownSentence(text))
	}
}

func (d *document) list(heading, mark string, items []string) {
	if len(items) == 0 {
		return
	}
	if heading != "" {
		d.block(heading)
	}
	fmt.Fprintln(d)
	for _, item := range items {
		fmt.Fprintln(d, mark+markdownSentence(item))
	}
}

func (d *document) code(heading, language string, lines []string) {
	if len(lines) > 0 {
		d.block(heading)
		d.block(markdownBlock(language, lines))
	}
}

func (d *document) table(heading string, columns []string, rows [][]string) {
	if len(rows) == 0 {
		return
	}
	if heading != "" {
		d.block(heading)
	}
	d.block("| " + strings.Join(columns, " | ") + " |\n" + strings.Repeat("|---", len(columns)) + "|")
	for _, row := range rows {
		for _, cell := range row {
			fmt.Fprint(d, "| ", markdownText(cell), " ")
		}
		fmt.Fprintln(d, "|")
	}
}

func (d *document) incident(i *incident.Incident, full bool) {
	f := &i.Finding
	d.block("## " + strings.ToUpper(string(i.Status)) + ": " + markdownText(Who(i)))
	d.block(markdownText(join("; ", d.course(i), owner(i.Subject), named("incident", i.ID))))
	d.field("Outage", i.Outage)
	label, caveat := findingLabel(i.Verdict)
	category := ""
	if f.Category != "" {
		category = "(" + markdownText(f.Category) + ")"
	}
	d.block(join(" ", "**"+label+":**", markdownText(f.Title), category))
	if caveat != "" {
		d.block("*" + caveat + "*")
	}
	d.field("Why", f.Why)
	d.field("Impact", Impact(i))
	d.field("Triage", d.Triage(i.Triage))
	d.field("Where", where(f))
	evidence := f.Evidence
	if !full {
		evidence = First(evidence, 3)
	}
	d.code("**Proof:**", "text", cited(evidence))
	d.code("**Not in the good run:**", "text", cited(i.Unusual))
	d.advice(plan(i.Advice, i.NextSteps))
	d.list("**Then:**", "- ", each(i.Symptoms, symptom))
}

// cited gives each line of evidence under its place.
func cited(evidence []incident.Evidence) (lines []string) {
	for _, e := range evidence {
		lines = append(lines, place(e.File, e.Line), "    "+e.Text)
	}
	return lines
}

func (d *document) advice(a Plan) {
	d.list("**Likely causes:**", "1. ", a.Likely)
	d.code("**Check:**", "sh", each(a.Check, Step.shell))
	d.list("**Fix:**", "- ", each(a.Fix, Step.line))
}

func (d *document) detail(i *incident.Incident) {
	var chain, ids []string
	var nodes, timeline [][]string
	if len(i.Chain) > 1 {
		for _, link := range i.Chain {
			e := link.Evidence
			source := join(", ", link.Service, named("joined by", link.By), place(e.File, e.Line))
			chain = append(chain, source, "    "+gist(&e))
		}
	}
	text := func(row treeRow) string { return row.text }
	for _, node := range i.Nodes {
		nodes = append(nodes, []string{node.Name, d.nodeTimes(node), node.Note})
	}
	for _, m := range moments(i) {
		timeline = append(timeline, []string{d.stamp(m.Time), m.Lane, m.Role, m.What})
	}
	for _, id := range d.identifiers(i) {
		if id[1] != "" {
			ids = append(ids, id[0]+": "+id[1])
		}
	}
	d.code("### From the subject to the finding", "text", chain)
	d.code("### Nested stacks", "text", each(d.stackTree(i.Stacks), text))
	d.code("### Kubernetes objects", "text", each(d.objectTree(i.Objects), text))
	d.table("### Nodes", []string{"Node", "Times", "Note"}, nodes)
	d.table("### Timeline", []string{"Time", "Where", "Role", "What"}, timeline)
	d.list("### Why this finding and no other", "- ", i.Finding.Ranking)
	d.list("### Identifiers", "- ", ids)
}

// rest writes all that is no incident.
func (d *document) rest(r *incident.Report) {
	const limit = 20
	var errors [][]string
	for _, e := range First(r.OtherErrors, d.limit(limit)) {
		at := ""
		if len(e.Evidence) > 0 {
			at = place(e.Evidence[0].File, e.Evidence[0].Line)
		}
		errors = append(errors, []string{number(e.Count), e.Service, join(" ", e.Title, tag(e.Category)), at})
	}
	d.table("## Errors that failed no operation", []string{"Count", "Service", "Error", "Seen at"}, errors)
	d.leftOut(len(r.OtherErrors) - len(errors))
	for _, e := range r.OtherErrors[:len(errors)] {
		if e.Why != "" || len(e.NextSteps) > 0 {
			d.block("### " + markdownText(e.Title))
			d.field("Why", e.Why)
			d.advice(ErrorPlan(e))
		}
	}

	open := each(First(r.Open, d.limit(limit)), d.waiting)
	d.list("## Still open where these logs end", "- ", open)
	d.leftOut(len(r.Open) - len(open))

	for n, g := range d.gaps(r) {
		if n == 0 {
			d.block("## Missing or partial logs")
		}
		d.block(markdownSentence(g.Text))
		if g.Command != "" {
			d.block(markdownBlock("sh", []string{g.Command}))
		}
	}
}

func (d *document) leftOut(n int) {
	if n > 0 {
		d.block("And " + number(n) + " more.")
	}
}
