package redact

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/loglens/loglens/internal/data"
	"github.com/loglens/loglens/internal/text/prefilter"
)

//go:embed forms.yaml
var formsYAML []byte

// forms is forms.yaml, which says what each part is for.
type forms struct {
	Names  map[string][]string
	Shapes struct{ Tokens, Base64 []string }
	Places []*place
}

var loadForms = data.Load[forms](formsYAML)

// An inspector looks for a secret near text[start:end].
type inspector func(f *finder, start, end int)

// A trigger is a literal, and what to do where it stands.
type trigger struct {
	literal string
	inspect inspector
}

// A scanner finds the triggers' literals.
type scanner struct {
	triggers []trigger // by literal of the set
	literals *prefilter.Set
}

// The literals that are scanned for are held to these lengths, which keeps the scan to one pass of wide steps.
const shortest, longest = 6, 14

var sharedScanner = sync.OnceValue(newScanner)

func newScanner() *scanner {
	var s scanner
	var literals []string
	// add scans for a literal, and if that is a byte too short, for it with each byte that may follow it.
	add := func(literal, followers string, inspect inspector) {
		if len(literal) >= shortest {
			s.triggers = append(s.triggers, trigger{literal, inspect})
			literals = append(literals, literal[:min(len(literal), longest)])
			return
		}
		for _, next := range followers {
			s.triggers, literals = append(s.triggers, trigger{literal, inspect}), append(literals, literal+string(next))
		}
	}
	all := loadForms()
	for name, k := range kinds {
		for _, ending := range all.Names[name] {
			for _, literal := range spellings(ending) {
				word := strings.Trim(literal, punctuation)
				before := strings.Index(literal, word)
				add(literal, afterName(literal), func(f *finder, start, _ int) {
					f.named(k, start+before, start+before+len(word))
				})
			}
		}
	}
	for alphabet, prefixes := range map[*class][]string{tokenByte: all.Shapes.Tokens, base64Byte: all.Shapes.Base64} {
		for _, prefix := range prefixes {
			inspect := func(f *finder, _, end int) { f.shaped(end-len(prefix), prefix, alphabet) }
			if len(prefix) >= shortest-1 {
				add(prefix, lowers+digits, inspect)
				continue
			}
			for _, before := range ` ="':/` + "\n" {
				add(string(before)+prefix, lowers+digits, inspect)
			}
		}
	}
	for _, p := range all.Places {
		for _, hint := range p.At {
			add(hint, lowers+digits, p.inspect)
		}
	}
	for _, t := range ownTriggers() {
		add(t.literal, "", t.inspect)
	}
	s.literals = prefilter.New(literals)
	return &s
}

// ownTriggers lists the forms that take more than a pattern to recognise.
func ownTriggers() []trigger {
	all := []trigger{
		{"private key", (*finder).pem}, {"LS0tLS1CRUdJTi", (*finder).encodedPEM}, {"bearer ", (*finder).bearer},
		{certificateKey, (*finder).certificateKey}, {"%3a%2f%2f", (*finder).percentEncoded}, // that is ://
	}
	for _, escape := range []string{"&quot;", "&apos;", "&#x27;", "&#x22;", "&amp;q", "&amp;#", `\u0022`, `\u0027`} {
		all = append(all, trigger{escape, (*finder).escapedLine})
	}
	for _, kind := range []string{`kind: secret`, `ind": "secret`, `kind":"secret`, `\"secret\`, `ind': 'secret`} {
		all = append(all, trigger{kind, (*finder).secretObject})
	}
	return all
}

// punctuation is what an ending may have round it to be long enough.
const punctuation = ` ="':;\`

// afterName returns the bytes that may follow the ending of a name that has a value, but for case.
func afterName(ending string) string {
	if strings.HasSuffix(ending, "=") || strings.HasSuffix(ending, " ") {
		return lowers + digits + `"'\+/%!@#$* `
	}
	return "=:\"'\\ \t\r\n,>|_-12%&"
}

// spellings returns the literals that stand for an ending. A space within it is an underscore, a hyphen or nothing.
// An ending that is too short to scan for gets the punctuation that ties a name to its value.
func spellings(ending string) (all []string) {
	if len(ending) >= shortest-1 {
		for _, joint := range []string{"_", "-", ""} {
			all = append(all, ending[:1]+strings.ReplaceAll(ending[1:], " ", joint))
		}
		return slices.Compact(all)
	}
	for form := range strings.SplitSeq(`@": ,@":",@': ,@\":,@\\\,@ = ,@: ,_@=,-@=,-@ `, ",") {
		all = append(all, strings.Replace(form, "@", ending, 1))
	}
	return all
}
