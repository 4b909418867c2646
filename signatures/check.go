package signatures

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/internal/advice"
)

// Check reviews every rule and runs every example against the whole database.
// The database is sound if each problem returned is a warning.
func (db *DB) Check() []Problem {
	problems := duplicates(db.rules)
	for _, r := range db.rules {
		faults := db.validate(r)
		if faults = slices.Concat(r.problems, faults); len(faults) > 0 {
			problems = append(problems, faults...)
			continue
		}
		v := review{rule: r, problems: slices.Clone(r.doubts)}
		v.checkAdvice()
		v.checkLiterals()
		v.checkExamples(db)
		problems = append(problems, v.problems...)
	}
	return problems
}

func (v *review) checkAdvice() {
	s := v.rule.signature()
	if s.Why == "" {
		v.warn("why", "is missing: say what the message means")
	}
	if s.Role == Cause && len(s.Check) == 0 {
		v.warn("check", "is missing: give a read-only command that confirms the cause")
	}
	if s.Role == Cause && len(s.Fix) == 0 {
		v.warn("fix", "is missing: say what to change")
	}
	if s.Role == Noise && s.Category != "" {
		v.warn("category", "has no effect on noise")
	}
	for _, t := range templates(s) {
		if advice.Unwritten(t.text) {
			v.fail(t.field, "replace the TODO")
		}
		doubts, _ := advice.Review(t.text)
		for _, doubt := range doubts {
			v.warn(t.field, "%s", doubt)
		}
		if t.field != "check" && strings.Count(t.text, "`")%2 == 1 {
			v.warn(t.field, "a backtick is not closed")
		}
	}
}

func (v *review) checkLiterals() {
	const remedy = "give each alternative %d or more plain characters in a row"
	if c := readNeeds(nil, v.rule.pattern); c[0].strength < usableLiteral {
		v.warn("match", "requires no plain text, so it runs on every line, which is slow; "+remedy, goodLiteral)
	} else if c[0].strength < goodLiteral {
		v.warn("match", "the longest plain text it requires is %q, which slows the scan; "+remedy,
			c.appendKeys(nil), goodLiteral)
	}
}

func (v *review) checkExamples(db *DB) {
	r, s := v.rule, v.rule.signature()
	alone, service := newDB([]*rule{r}), ""
	if len(s.Component) > 0 {
		service = s.Component[0]
	}
	for _, line := range s.Examples.Match {
		if _, ok := alone.Match(service, line); !ok {
			v.fail("examples.match", "the pattern does not match %q", line)
			continue
		}
		switch m, ok := db.Match(service, line); {
		case !ok || m.Signature == s:
		case !r.user && m.Signature.File != "":
			winner := review{rule: db.byID[m.Signature.ID]}
			winner.warn("match", "outranks the built-in rule %s on its example %q", r.id, line)
			v.problems = append(v.problems, winner.problems...)
		case m.Signature.Role == Noise:
			v.fail("examples.match", "the noise rule %s wins on %q; narrow or replace that rule", m.Signature.ID, line)
		default:
			v.fail("examples.match", "the rule %[1]s wins on %[2]q; narrow a pattern, or add `explains: [%[1]s]`",
				m.Signature.ID, line)
		}
	}
	for _, line := range s.Examples.NoMatch {
		if m, ok := alone.Match(service, line); ok {
			v.fail("examples.no_match", "the pattern matches %q in %q", line[m.Start:m.End], line)
		}
	}
	if r.timedOut.Load() {
		v.fail("match", "took over %v on an example; avoid nested quantifiers, and bound gaps as in .{0,200}?",
			matchTimeout)
	}
}
