package signatures

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const goodRule = `- id: array-full
  role: cause
  category: capacity
  match: 'Array (?<array>\S+) has no free extents'
  title: The array {array} is full
  why: It has no room for {stack}.
  check: ['arrayctl show {array}']
  fix: ['Add disks.']
  examples:
    match: ['Array gold has no free extents']
    no_match: ['Array gold has free extents']
`

func ruleDir(t testing.TB, text string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "own.yaml"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestLoadRefusesBadFiles(t *testing.T) {
	f := func(old, replacement, want string) {
		t.Helper()
		_, err := Load(ruleDir(t, strings.Replace(goodRule, old, replacement, 1)))
		var p Problem
		if !errors.As(err, &p) || !strings.Contains(err.Error(), want) {
			t.Errorf("with %q: got %v, want %q", replacement, err, want)
		}
	}
	f("id: array-full", "id: Array Full", "own.yaml:1: rule Array Full: id: want a name")
	f("role: cause", "role: reason", `own.yaml:1: rule array-full: role: want cause, symptom or noise, not "reason"`)
	f("capacity", "disks", "rule array-full: category: want one of quota, capacity")
	f("  category: capacity\n", "", "rule array-full: category: want one of")
	f(`\S+)`, `\S+`, "rule array-full: match: error parsing regexp")
	f("  why:", "  because:", "own.yaml:6: rule array-full: because: unknown key")
	f("no_match:", "nomatch:", "own.yaml:11: rule array-full: examples.nomatch: unknown key")
	f("    no_match: ['Array gold has free extents']\n", "", "rule array-full: examples.no_match: give at least one")
	f("  why:", "  title: again\n  why:", "rule array-full: title: given twice")
	f("The array {array} is full", "{array}", "rule array-full: title: want text")
	f("{stack}", "{stak}", "rule array-full: why: {stak} is neither")
	f("  why:", "  generic: maybe\n  why:", "rule array-full: generic: want true or false")
	f("  why:", "  explains: [nothing]\n  why:", `rule array-full: explains: no rule has the ID "nothing"`)
	f("- id", goodRule+"- id", "own.yaml:12: rule array-full: id: is already used at")
	f("['Add disks.']", "['Add", "own.yaml: not valid YAML")
	f("no room", "no r\xf6\xf6m", "(line 6 is not UTF-8")
	f("- id", "```yaml\n- id", "(line 1 is a Markdown fence")
	f("  role", "\u00a0\u00a0role", "(line 2 has no-break spaces")
	f("The array {array} is full", "‘Full: {array}’", "(line 5 has curly quotes")
	f(`'Array (?<array>\S+) has no free extents'`, `"Array (?<array>\S+)"`, "(line 4 has a backslash in double quotes")
	f(goodRule, "just text", "own.yaml:1: want a list of rules")
	if _, err := Load(filepath.Join(t.TempDir(), "absent")); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("a missing directory: %v", err)
	}
}

func TestUserRulesAddAndOverride(t *testing.T) {
	builtin := load(t)
	first := ruleDir(t, strings.Replace(goodRule, "array-full", "nova-quota-exceeded", 1)+strings.ReplaceAll(goodRule, "extents", "blocks"))
	db := load(t, first, ruleDir(t, strings.ReplaceAll(goodRule, "extents", "slabs")), ruleDir(t, "# nothing yet\n"))
	if got, want := len(db.All()), len(builtin.All())+1; got != want {
		t.Errorf("%d rules, want %d", got, want)
	}
	for line, want := range map[string]string{
		"Array a has no free extents": "nova-quota-exceeded",
		"Array a has no free blocks":  "",
		"Array a has no free slabs":   "array-full",
	} {
		if got := bestID(db, "", line); got != want {
			t.Errorf("%q: got %q, want %q", line, got, want)
		}
	}
	without := db.Without(func(s *Signature) bool { return s.ID == "array-full" })
	if without.Get("array-full") != nil || db.Get("array-full") == nil || bestID(without, "", "Array a has no free slabs") != "" {
		t.Error("Without did not drop the rule from the copy alone")
	}
}

func TestFingerprint(t *testing.T) {
	of := func(text string) string { return load(t, ruleDir(t, text)).Fingerprint() }
	if of(goodRule) != of("# moved\n"+goodRule) || of("") != load(t).Fingerprint() {
		t.Error("it changed though no rule did")
	}
	if of(goodRule) == of("") || of(goodRule) == of(strings.Replace(goodRule, "Add disks", "Add a shelf", 1)) {
		t.Error("it stayed though a rule changed")
	}
}

func TestLoadIsLazy(t *testing.T) {
	db := load(t)
	db.Fingerprint()
	db.Match("", "an ordinary line")
	for _, r := range db.rules {
		if r.decoded != nil || r.re != nil {
			t.Errorf("%s was decoded or compiled", r.id)
		}
	}
}

func TestCheck(t *testing.T) {
	f := func(old, replacement, want string, warning bool) {
		t.Helper()
		db := load(t, ruleDir(t, strings.Replace(goodRule, old, replacement, 1)))
		problems := db.Without(func(s *Signature) bool { return s.File == "" && s.ID != "nova-quota-exceeded" }).Check()
		for _, p := range problems {
			if strings.Contains(p.Error(), want) && p.Warning == warning {
				return
			}
		}
		t.Errorf("with %q: got %v, want %q", replacement, problems, want)
	}
	f("['Array gold has no", "['Array has no", "array-full: examples.match: the pattern does not match", false)
	f("has free extents", "has no free extents left", "array-full: examples.no_match: the pattern matches", false)
	f("no free extents']", "no free extents: Quota exceeded for cores: Requested 8, but already used 18 of 20 cores']", "the rule nova-quota-exceeded wins", false)
	f("no free extents'\n", "no free extents|[xyz]{9}'\n", "array-full: match: requires no plain text", true)
	f("no free extents'\n", "no free extents|full'\n", "array-full: match: the longest plain text", true)
	f("no free extents'\n", "no free extents|already used'\n", "array-full: match: outranks the built-in rule nova-quota-exceeded", true)
	f("Add disks.", "Add disks. TODO say which.", "array-full: fix: replace the TODO", false)
	f("Add disks.", "(if craete) Add disks.", "array-full: fix: (if craete) is not a list of known marks", true)
	f("arrayctl show", "{in:arrayd} show", "array-full: check: {in:arrayd} names no known service", true)
	f("  fix: ['Add disks.']\n", "", "array-full: fix: is missing", true)
	f("array {array} is", "array #{array} is", "own.yaml:5: rule array-full: title: YAML drops `#{array} is full`", true)
	f("['arrayctl show {array}']", "\n    - arrayctl show  # on the node", "check: YAML drops `# on the node`", true)
}

func TestRuleReadsTheSameHoweverItIsSaved(t *testing.T) {
	const pattern = `Array (?<array>\S+) has no free extents`
	f := func(name, text string) {
		t.Helper()
		dir := t.TempDir()
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		s := load(t, dir).Get("array-full")
		if s == nil || s.Match != pattern || s.Title != "The array {array} is full" || s.Explains == nil {
			t.Errorf("%s, with %q, gives %+v", name, text, s)
		}
	}
	f("OWN.YAML", goodRule)
	f("own.yml", "\ufeff"+strings.ReplaceAll(goodRule, "\n", "\r\n"))
	f("own.yaml", strings.Replace(goodRule, "'"+pattern+"'", "|\n    "+pattern, 1))
	f("own.yaml", strings.Replace(goodRule, "title: The array", "title: >\n    The array\n   ", 1))
	f("own.yaml", goodRule+"  explains:\n")
}

func TestJSON(t *testing.T) {
	s := *load(t, ruleDir(t, goodRule)).Get("array-full")
	s.File = ""
	got, err := json.Marshal(s)
	const want = `{"id":"array-full","role":"cause","category":"capacity","match":"Array (?\u003carray\u003e\\S+) has no free extents",` +
		`"title":"The array {array} is full","why":"It has no room for {stack}.","check":["arrayctl show {array}"],"fix":["Add disks."],` +
		`"explains":[],"upstream":"","examples":{"match":["Array gold has no free extents"],"no_match":["Array gold has free extents"]}}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func FuzzLoad(f *testing.F) {
	f.Add(goodRule)
	f.Add("- &a {id: x, examples: *a}\n- *a\n---\nid: y\n")
	f.Fuzz(func(t *testing.T, text string) {
		dir := ruleDir(t, text)
		db, err := Load(dir)
		if err != nil {
			if !strings.Contains(err.Error(), dir) {
				t.Errorf("the error names no file: %v", err)
			}
			return
		}
		for _, r := range db.rules {
			if r.user {
				(&review{rule: r}).checkExamples(db)
			}
		}
	})
}

func TestTheManualsRulePasses(t *testing.T) {
	page, err := os.ReadFile("../docs/signatures.md")
	if err != nil {
		t.Fatal(err)
	}
	_, text, _ := strings.Cut(string(page), "```yaml")
	text, _, _ = strings.Cut(text, "```")
	own := load(t, ruleDir(t, text)).Without(func(s *Signature) bool { return s.File == "" })
	if problems := own.Check(); len(own.All()) != 1 || len(problems) > 0 {
		t.Errorf("%d rules, problems %v", len(own.All()), problems)
	}
}
