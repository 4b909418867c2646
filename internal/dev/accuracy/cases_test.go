package accuracy

import (
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/dev/testkit"
	"github.com/loglens/loglens/internal/run/pipeline"
	"github.com/loglens/loglens/signatures"
)

func builtin(t *testing.T) *signatures.DB {
	db, err := signatures.Load()
	if err != nil {
		t.Fatal(err)
	}
	return db
}

func diagnose(t *testing.T, db *signatures.DB, paths ...string) *incident.Report {
	report, err := pipeline.Diagnose(t.Context(), paths, pipeline.Options{DB: db})
	if err != nil {
		t.Fatalf("%s: %v", paths[0], err)
	}
	return report
}

// about returns the incidents of a subject, or all of them if it has no name.
func about(r *incident.Report, subject string) []incident.Incident {
	return slices.DeleteFunc(slices.Clone(r.Incidents), func(i incident.Incident) bool {
		return subject != "" && path.Base(i.Subject.Name) != subject
	})
}

// cites reports whether one of the first two pieces of evidence is the decisive line.
func cites(want testkit.Expectation, i *incident.Incident) bool {
	for _, e := range i.Finding.Evidence[:min(2, len(i.Finding.Evidence))] {
		shown := e.Text
		if text, err := os.ReadFile(e.File); err == nil {
			if line := strings.Split(string(text), "\n")[e.Line-1]; len(line) <= 2000 {
				shown += "\n" + line
			}
		}
		if slices.ContainsFunc(want.Evidence, func(part string) bool { return strings.Contains(shown, part) }) {
			return true
		}
	}
	return false
}

// Most real failures have no signature yet, so the unwrapping of errors has to find the line by itself.
func TestUnknownCausesAreStillLocated(t *testing.T) {
	all := testkit.Cases(t)
	db := builtin(t).Without(func(s *signatures.Signature) bool { return s.Role == signatures.Cause && !s.Generic })
	located, total := 0, 0
	for _, c := range all {
		report := diagnose(t, db, c.Input)
		for _, want := range c.Expect {
			if want.Verdict != string(incident.RootCause) {
				continue
			}
			total++
			if found := about(report, want.Subject); len(found) > 0 && cites(want, &found[0]) {
				located++
			} else {
				t.Logf("not located: %s %s", c.Input, want.Subject)
			}
		}
	}
	t.Logf("with no specific cause signature, the decisive line is cited for %d of %d", located, total)
	if total == 0 || 100*located < 80*total {
		t.Errorf("%d of %d is under 80%%", located, total)
	}
}

func TestRecordedRunsReadTogetherKeepTheirFindings(t *testing.T) {
	recorded := slices.DeleteFunc(testkit.Cases(t), func(c testkit.Case) bool { return c.Origin != "recorded" })
	if len(recorded) == 0 {
		t.Skip("none of the cases is a recorded run")
	}
	db := builtin(t)
	var inputs []string
	for _, c := range recorded {
		inputs = append(inputs, c.Input)
	}
	together := diagnose(t, db, inputs...)
	for _, c := range recorded {
		for _, alone := range diagnose(t, db, c.Input).Incidents {
			if !slices.ContainsFunc(c.Expect, func(want testkit.Expectation) bool { return want.Subject == path.Base(alone.Subject.Name) }) {
				continue
			}
			if !slices.ContainsFunc(together.Incidents, func(i incident.Incident) bool {
				return i.ID == alone.ID && i.Status == alone.Status && i.Verdict == alone.Verdict && i.Finding.Title == alone.Finding.Title
			}) {
				t.Errorf("%s: alone, %s is %s with %q; together it has %+v", c.Input, alone.Subject.Name, alone.Status, alone.Finding.Title, about(together, path.Base(alone.Subject.Name)))
			}
		}
	}
}
