package report

import (
	"io"
	"strconv"
	"strings"

	"github.com/loglens/loglens/incident"
)

// Alert writes one incident by itself, and an empty line. Of one that is resolved it gives only the finding.
func Alert(w io.Writer, i *incident.Incident, o Options) error {
	p := newPage(w, o)
	if i.Unresolved() {
		p.incident(i, false)
	} else {
		p.title(i)
		p.field("Triage", yellow, p.Triage(i.Triage))
		p.finding("Was", &i.Finding)
	}
	p.line()
	return p.Flush()
}

// incident tells one incident: cause, proof and advice. With full it leaves nothing of those out.
func (p *page) incident(i *incident.Incident, full bool) {
	p.title(i)
	p.field("Triage", yellow, p.Triage(i.Triage))
	f := &i.Finding
	label, caveat := findingLabel(i.Verdict)
	p.finding(label, f)
	p.field("", yellow, caveat)
	if full {
		p.field("Why", normal, f.Why)
	}
	p.field("Impact", normal, Impact(i))
	p.field("Where", normal, where(f))

	evidence, unusual, symptoms := f.Evidence, i.Unusual, i.Symptoms
	if !full {
		evidence, unusual, symptoms = First(evidence, 2), First(unusual, 3), First(symptoms, 3)
	}
	p.label = "Proof"
	for n := range evidence {
		switch {
		case full:
			p.evidence(&evidence[n], 10)
		case n == 0:
			p.evidence(&evidence[n], 3)
		default:
			p.evidence(&evidence[n], 1)
		}
	}
	p.label = "Unusual"
	for n := range unusual {
		p.evidence(&unusual[n], 2)
	}
	p.advice(plan(i.Advice, i.NextSteps))

	p.label = "Then"
	if full {
		for _, s := range symptoms {
			p.item("", symptom(s))
			p.source("  ", s.Evidence)
		}
	} else if len(symptoms) > 0 {
		titles := each(symptoms, func(s incident.Symptom) string {
			s.Title = cut(s.Title, 100)
			return symptom(s)
		})
		if rest := len(i.Symptoms) - len(symptoms); rest > 0 {
			titles = append(titles, number(rest)+" more")
		}
		p.field("Then", faint, strings.Join(titles, "; "))
	}
	p.label = ""
}

// title says what failed, when and for whom, on one line where that fits.
func (p *page) title(i *incident.Incident) {
	word, color := state(i)
	if word == "DELETED" {
		word = strings.ToUpper(string(i.Status))
	}
	word = pad(word, 6)
	// The name is what the reader passes to --for, so it is never cut.
	line, used := p.paint(color, word), len(word)
	for n, name := range wrap(Safe(Who(i)), p.room(2), false) {
		if n > 0 || !p.fits(used+2+width(name)) {
			p.line(line)
			line, used = "", 0
		}
		line, used = line+"  "+p.paint(bold, name), used+2+width(name)
	}
	for _, part := range []string{p.course(i), owner(i.Subject), named("incident", i.ID)} {
		switch part = Safe(part); {
		case part == "":
		case p.fits(used + 3 + width(part)):
			line, used = line+"   "+part, used+3+width(part)
		default:
			for _, next := range wrap(part, p.room(2), false) {
				p.line(line)
				line, used = "  "+next, 2+width(next)
			}
		}
	}
	p.line(line)
}

func (p *page) finding(label string, f *incident.Finding) {
	p.label = label
	lines := wrap(Safe(f.Title), p.room(margin), false)
	tag := Safe(tag(f.Category))
	for n, line := range lines {
		if n == len(lines)-1 && p.fits(margin+width(line)+2+width(tag)) {
			p.row(p.paint(bold, line), "  ", p.paint(faint, tag))
			return
		}
		p.row(p.paint(bold, line))
	}
	p.field("", faint, tag)
}

func tag(category string) string {
	if category == "" {
		return ""
	}
	return "[" + category + "]"
}

// evidence writes a line's place and its gist side by side, or one under the other where they do not fit.
// The gist is cut after so many rows.
func (p *page) evidence(e *incident.Evidence, rows int) {
	at, text := Safe(place(e.File, e.Line)), Safe(gist(e))
	if p.Width > 0 && p.fits(margin+width(at)+3+width(text)) {
		p.row(p.paint(faint, at), "   ", text)
		return
	}
	p.row(p.paint(faint, cutPath(at, p.room(margin))))
	p.clipped("  ", wrap(text, p.room(margin+2), false), rows)
}

func (p *page) advice(a Plan) {
	p.label = "Likely"
	for n, likely := range a.Likely {
		p.item(strconv.Itoa(n+1)+". ", likely)
	}
	p.commands("Check", each(a.Check, Step.shell)...)
	p.label = "Fix"
	for _, step := range a.Fix {
		mark := ""
		if len(a.Fix) > 1 {
			mark = "- "
		}
		if sentence := step.sentence(); sentence != "" {
			p.item(mark, sentence)
		}
		if step.Command != "" {
			p.row("    ", p.paint(cyan, Safe(step.Command)))
		}
	}
	p.label = ""
}
