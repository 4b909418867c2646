package signatures

import (
	"regexp"
	"strings"
	"testing"
)

// checkDraft holds a draft to its promise, and returns the database with the finished rule.
func checkDraft(t *testing.T, text string) *DB {
	t.Helper()
	problems := func(db *DB) (messages string) {
		r := db.rules[len(db.rules)-1]
		v := review{rule: r}
		v.checkAdvice()
		v.checkExamples(db)
		for _, p := range v.problems {
			messages += p.Error() + "\n"
		}
		return messages
	}
	if got := problems(load(t, ruleDir(t, text))); strings.Count(got, "replace the TODO") < 3 {
		t.Errorf("the TODOs of\n%swere not reported: %s", text, got)
	}
	db := load(t, ruleDir(t, regexp.MustCompile(`((?:why|check|fix|title): \[?')TODO`).ReplaceAllString(text, "${1}Done")))
	if got := problems(db); got != "" {
		t.Errorf("%s%s", text, got)
	}
	return db
}

func TestDraftGeneralises(t *testing.T) {
	builtin := load(t)
	f := func(line, similar, wantTitle string) {
		t.Helper()
		text, err := builtin.Draft(line, "storage")
		if err != nil {
			t.Fatal(err)
		}
		m, ok := checkDraft(t, text).Match("", similar)
		if !ok || m.Signature.File == "" || m.Signature.Category != "storage" {
			t.Fatalf("%sdoes not match %q", text, similar)
		}
		if got := Text(m.Signature.Title, func(name string) string { return m.Values[name] }); got != wantTitle {
			t.Errorf("%sgot title %q, want %q", text, got, wantTitle)
		}
	}
	f("Array pool-7a refused LUN 12 for volume 5c1e0b9a-7c1d-4e2f-9a3b-0123456789ab.",
		"wrapped: Array gold refused LUN 3 for volume 00000000-7c1d-4e2f-9a3b-0123456789ab",
		"Array gold refused LUN 3 for volume 00000000-7c1d-4e2f-9a3b-0123456789ab")
	f(`Resource CREATE failed: VendorError: resources.masters.resources[0].resources.disk: Licence "gold" isn't valid on 10.0.0.5:443 (code 7)`,
		`Licence \"tin\" isn't valid on 10.9.9.9:8443 (code 81)`,
		"Licence tin isn't valid on 10.9.9.9:8443 (code 81)")
	f("Reconciler error: failed to create port: IPv6 is off on cmp-12.example.org (HTTP 400) (Request-ID: req-1)",
		"IPv6 is off on other", "IPv6 is off on other")
	f("Fabric login to https://fc.example/api failed: {switch} busy, see /var/log/fc.log",
		"Fabric login to http://other failed : {switch} busy, see /tmp/x",
		"Fabric login to http://other failed: (switch) busy, see /tmp/x")
	f("Quota exceeded for cores: Requested 8, but already used 18 of 20 cores",
		"Quota exceeded for cores: Requested 1, but already used 2 of 2 cores",
		"Quota exceeded for cores: Requested 1, but already used 2 of 2 cores")
}

func TestDraftNeedsWords(t *testing.T) {
	for _, line := range []string{"", "12 34", "10.0.0.5"} {
		if text, err := load(t).Draft(line, ""); err == nil {
			t.Errorf("Draft(%q) = %s", line, text)
		}
	}
}

func FuzzDraft(f *testing.F) {
	f.Add("Array pool-7a refused 'it' \"x\" at 10.0.0.5: [redacted] `a` {b} \x1b[0m é\xff")
	f.Add(strings.Repeat("word 12 ", 200))
	db := load(f)
	f.Fuzz(func(t *testing.T, line string) {
		if text, err := db.Draft(line, ""); err == nil {
			checkDraft(t, text)
		}
	})
}
