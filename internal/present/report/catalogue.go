package report

import (
	"cmp"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/advice"
	"github.com/loglens/loglens/signatures"
)

// FindSignatures returns those that recognise a line of a text, such as a pasted error, and then those that hold all
// its words in what describe gives.
func FindSignatures(db *signatures.DB, text string,
	describe func(*signatures.Signature) string) []*signatures.Signature {
	all := db.All()
	// A message does not say who logged it, so it is tried as each service's that a signature is kept to.
	services := []string{""}
	for _, s := range all {
		services = append(services, s.Component...)
	}
	slices.Sort(services)
	services = slices.Compact(services)
	var ids []string
	for line := range strings.Lines(text) {
		for _, service := range services {
			if m, ok := db.Match(service, strings.TrimSpace(line)); ok && !slices.Contains(ids, m.Signature.ID) {
				ids = append(ids, m.Signature.ID)
			}
		}
	}
	found := []*signatures.Signature{}
	for _, id := range ids {
		found = append(found, db.Get(id))
	}
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.Is(unicode.Quotation_Mark, r)
	})
	for _, s := range all {
		about := strings.ToLower(describe(s))
		lacks := func(word string) bool { return !strings.Contains(about, word) }
		if !slices.Contains(ids, s.ID) && !slices.ContainsFunc(words, lacks) {
			found = append(found, s)
		}
	}
	return found
}

// Signatures writes a table with a line for each signature.
func Signatures(w io.Writer, list []*signatures.Signature, o Options) error {
	p := newPage(w, o)
	kind := func(s *signatures.Signature) string {
		if s.Role == signatures.Cause {
			return s.Category
		}
		return "(" + string(s.Role) + ")"
	}
	idWidth, kindWidth := 0, 0
	for _, s := range list {
		idWidth, kindWidth = max(idWidth, width(s.ID)), max(kindWidth, width(kind(s)))
	}
	if o.Width > 0 {
		idWidth = min(idWidth, o.Width*2/5)
	}
	for _, s := range list {
		left := pad(pad(Safe(s.ID), idWidth)+"  "+Safe(kind(s)), idWidth+kindWidth+2)
		title := signatures.Text(s.Title, func(string) string { return "" })
		p.line(left, "  ", p.paint(faint, cut(Safe(title), o.room(width(left)+2))))
	}
	return p.Flush()
}

// SignaturePlan lays out a signature's advice as a report would, with each value's name in capitals, and with the
// conditions of a step among its marks.
func SignaturePlan(s *signatures.Signature) (p Plan) {
	general := advice.General()
	lay := func(templates []string, fill func(...string) []advice.Step) (steps []Step) {
		for _, template := range templates {
			for _, a := range fill(template) {
				filled := incident.Step{Text: a.Text, Command: a.Command, Where: string(a.Where), Changes: a.Changes}
				if a.Operator {
					filled.Who = "operator"
				}
				step := newStep(filled)
				step.Marks = append(advice.Conditions(template), step.Marks...)
				steps = append(steps, step)
			}
		}
		return steps
	}
	for _, template := range s.Likely {
		likely := Step{Text: general.Sentences(template)[0], Marks: advice.Conditions(template)}
		p.Likely = append(p.Likely, likely.sentence())
	}
	p.Check, p.Fix = lay(s.Check, general.Checks), lay(s.Fix, general.Fixes)
	return p
}

// Signature writes all of one signature.
func Signature(w io.Writer, s *signatures.Signature, o Options) error {
	p := newPage(w, o)
	traits := []string{string(s.Role), s.Category}
	if s.Generic {
		traits = append(traits, "generic")
	}
	if s.Persistent {
		traits = append(traits, "counts only if it persists")
	}
	p.line(p.paint(bold, Safe(s.ID)), "  ", Safe(join(", ", traits...)))
	p.field("Title", normal, signatures.Text(s.Title, strings.ToUpper))
	p.field("Why", normal, signatures.Text(s.Why, strings.ToUpper))
	p.advice(SignaturePlan(s))
	p.commands("Pattern", s.Match)
	p.field("Only in", normal, strings.Join(s.Component, ", "))
	p.field("Beats", normal, strings.Join(s.Explains, ", "))
	p.label = "Matches"
	for _, example := range s.Examples.Match {
		p.item("+ ", example)
	}
	p.label = "But not"
	for _, example := range s.Examples.NoMatch {
		p.item("- ", example)
	}
	p.field("Source", normal, s.Upstream)
	p.field("File", normal, cmp.Or(s.File, "built in"))
	return p.Flush()
}
