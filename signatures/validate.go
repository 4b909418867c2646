package signatures

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/loglens/loglens/internal/advice"
)

// Problem is a fault in a signature file. Line, Rule and Field are set where known.
type Problem struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Rule    string `json:"rule"`
	Field   string `json:"field"`
	Message string `json:"message"`
	// Warning is true if the rule works in spite of it.
	Warning bool `json:"warning"`
}

// Error returns the problem as "file:line: rule ID: field: message".
func (p Problem) Error() string {
	s := p.File
	if p.Line > 0 {
		s += ":" + strconv.Itoa(p.Line)
	}
	if p.Rule != "" {
		s += ": rule " + p.Rule
	}
	if p.Field != "" {
		s += ": " + p.Field
	}
	return s + ": " + p.Message
}

// A review gathers the problems of one rule.
type review struct {
	rule     *rule
	problems []Problem
}

func (v *review) fail(field, format string, args ...any) {
	r, message := v.rule, fmt.Sprintf(format, args...)
	v.problems = append(v.problems, Problem{File: r.file, Line: r.line, Rule: r.id, Field: field, Message: message})
}

func (v *review) warn(field, format string, args ...any) {
	v.fail(field, format, args...)
	v.problems[len(v.problems)-1].Warning = true
}

// validate returns the faults for which a rule is refused.
func (db *DB) validate(r *rule) []Problem {
	s, v := r.signature(), review{rule: r}
	if s.ID == "" || s.ID[0] == '-' || strings.Trim(s.ID, "abcdefghijklmnopqrstuvwxyz0123456789-_.") != "" {
		v.fail("id", "want a name of lower-case letters, digits and hyphens")
	}
	if s.Role != Cause && s.Role != Symptom && s.Role != Noise {
		v.fail("role", "want cause, symptom or noise, not %q", s.Role)
	}
	if (s.Role == Cause || s.Category != "") && !slices.Contains(Categories(), s.Category) {
		v.fail("category", "want one of %s, not %q", strings.Join(Categories(), ", "), s.Category)
	}
	if s.Title == "" && s.Role != Noise {
		v.fail("title", "is required")
	}
	for _, id := range s.Explains {
		if id == s.ID {
			v.fail("explains", "a rule cannot explain itself")
		} else if db.byID[id] == nil {
			v.fail("explains", "no rule has the ID %q", id)
		}
	}
	if len(s.Examples.Match) == 0 {
		v.fail("examples.match", "give at least one line that the rule matches")
	}
	if len(s.Examples.NoMatch) == 0 {
		v.fail("examples.no_match", "give at least one similar line that the rule must not match")
	}
	if s.Match == "" {
		v.fail("match", "is required")
	} else if err := r.compile(); err != nil {
		v.fail("match", "%v", err)
	} else {
		v.checkPlaceholders()
	}
	return v.problems
}

// A template is the text of one field, or of one entry of a list.
type template struct{ field, text string }

func templates(s *Signature) []template {
	all := []template{{"title", s.Title}, {"why", s.Why}}
	add := func(field string, texts []string) {
		for _, text := range texts {
			all = append(all, template{field, text})
		}
	}
	add("check", s.Check)
	add("fix", s.Fix)
	add("likely", s.Likely)
	return all
}

func (v *review) checkPlaceholders() {
	known := advice.Names()
	for _, t := range templates(v.rule.signature()) {
		_, names := advice.Review(t.text)
		for _, name := range names {
			if !slices.Contains(known, name) && !slices.Contains(v.rule.groups, name) {
				v.fail(t.field, "{%s} is neither a named group of the pattern nor one of: %s",
					name, strings.Join(known, " "))
			}
		}
	}
}

func duplicates(rules []*rule) (problems []Problem) {
	seen := map[string]*rule{}
	for _, r := range rules {
		if first := seen[r.id]; first != nil && r.id != "" {
			v := review{rule: r}
			v.fail("id", "is already used at %s:%d", first.file, first.line)
			problems = append(problems, v.problems...)
		}
		seen[r.id] = r
	}
	return problems
}
