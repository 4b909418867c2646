// Package baseline knows the lines of a good run by their shape, and so what a bad one has that it lacks.
package baseline

import (
	"slices"
	"strings"
	"unicode"

	"github.com/cespare/xxhash/v2"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/naming"
)

// MaxUnusual is how many lines one incident lists as unusual.
const MaxUnusual = 8

// Shape is equal for lines that differ only in their names, IDs, addresses, times and counts.
// It is zero for a line that has nothing else.
type Shape uint64

// nameFollows holds the words that the name of a run's own subject follows.
var nameFollows = []string{"stack", "cluster", "machine", "node", "name", "user", "project"}

// ShapeOf returns the shape of one line, without its header.
func ShapeOf(line string) Shape {
	var digest xxhash.Digest
	digest.Reset()
	words, isName := 0, false
	for field := range strings.FieldsSeq(line) {
		aside := strings.HasPrefix(field, "(") && strings.HasSuffix(strings.TrimSuffix(field, ":"), ")")
		if field, _, _ = strings.Cut(field, "="); aside || isEncoded(field) {
			continue
		}
		for word := range strings.FieldsFuncSeq(field, partsWords) {
			word = strings.Trim(word, ".-")
			// What follows "Stack" in capitals is an action.
			if !varies(word) && (!isName || word == strings.ToUpper(word)) {
				_, _ = digest.WriteString(word) // never fails
				words++
			}
			isName = slices.ContainsFunc(nameFollows, func(noun string) bool { return strings.EqualFold(noun, word) })
		}
	}
	if words == 0 {
		return 0
	}
	return Shape(digest.Sum64())
}

// isEncoded reports whether text with no space in it looks like a key or a certificate.
func isEncoded(text string) bool {
	has := func(class func(rune) bool) bool { return strings.ContainsFunc(text, class) }
	return len(text) >= 40 && has(unicode.IsUpper) && has(unicode.IsLower) && has(unicode.IsDigit)
}

func partsWords(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_.", r)
}

// varies reports whether a word differs from run to run. An HTTP status of failure does not.
func varies(word string) bool {
	if len(word) == 3 && word >= "400" && word <= "511" && strings.Trim(word, "0123456789") == "" {
		return false
	}
	_, random := naming.CutShortID(word)
	return word == "" || random || strings.ContainsFunc(word, unicode.IsDigit)
}

// Set holds the shapes of a good run.
type Set map[Shape]bool

// Add takes a line of the good run.
func (s Set) Add(line string) { s[ShapeOf(line)] = true }

// Has reports whether the good run has a line like one that an analyser cites.
func (s Set) Has(l *evidence.Line) bool {
	shape := ShapeOf(l.Text[l.Focus:])
	return shape != 0 && s[shape]
}

// Apply takes the errors that a good run has too out of a pass. An incident that was nothing but such errors goes.
func Apply(p *draft.Pass, has func(*evidence.Line) bool) {
	explained := func(d *draft.Draft) bool { return d.Status != draft.Open && !discount(p, d, has) }
	p.Drafts, p.Loose = slices.DeleteFunc(p.Drafts, explained), slices.DeleteFunc(p.Loose, explained)
	usual := func(k *evidence.ErrorKind) bool { return has(k.Line) }
	p.Errors.Kinds = slices.DeleteFunc(slices.Clone(p.Errors.Kinds), usual)
}

// discount drops a draft's usual errors, and reports whether it is still an incident.
func discount(p *draft.Pass, d *draft.Draft, has func(*evidence.Line) bool) bool {
	// A good run waits and retries too: that this one never stopped is the difference.
	usual := func(c *draft.Candidate) bool {
		isError := c.Grade > event.Plain && c.Inference == "" && c.Role != draft.Wait
		return isError && !p.Persistent(c.Line) && has(c.Line)
	}
	rest := slices.DeleteFunc(slices.Clone(d.Candidates), usual)
	if len(rest) > 0 {
		d.Candidates = rest
		return true
	}
	declared := slices.ContainsFunc(d.Candidates, func(c *draft.Candidate) bool {
		return c.Role == draft.Outcome || c.Role == draft.FailedState || c.Flags.Has(event.Terminal)
	})
	for _, c := range d.Candidates {
		symptom := *c.Line
		symptom.Grade, symptom.Signature, symptom.Category = event.Vague, "", ""
		c.Line = &symptom
	}
	return declared || d.InHeatLog || d.Status == draft.Stuck
}
