package signatures

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/loglens/loglens/internal/text/redact"
)

func load(t testing.TB, dirs ...string) *DB {
	t.Helper()
	db, err := Load(dirs...)
	if err != nil {
		t.Fatal(err)
	}
	return db
}

// Built-in rules are held to more than the user's: a warning fails too.
func TestBuiltinRules(t *testing.T) {
	db := load(t)
	for _, p := range db.Check() {
		t.Error(p)
	}
	for _, r := range db.rules {
		if s := r.signature(); s.Role == Cause && s.Upstream == "" {
			t.Errorf("%s:%d: rule %s: upstream: is required for a cause", r.file, r.line, r.id)
		}
	}
}

func TestBuiltinSkimEqualsFullDecode(t *testing.T) {
	files, err := builtinFiles.ReadDir("db")
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range files {
		name := "db/" + f.Name()
		data, err := builtinFiles.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		full, problems := decodeFile(name, data, 0)
		skimmed := skim(nil, name, string(data))
		if len(full) != len(skimmed) {
			t.Errorf("%s: %d rules decoded, but %d lines start with `- id: ` %v", name, len(full), len(skimmed), problems)
			continue
		}
		for i, want := range full {
			got := skimmed[i]
			if got.id != want.id || got.role != want.role || got.pattern != want.pattern || got.line != want.line ||
				!reflect.DeepEqual(got.signature(), want.decoded) {
				t.Errorf("%s:%d: rule %s: write id and role unquoted, and match as one single-quoted line, indented by two spaces", name, want.line, want.id)
			}
		}
	}
}

// The literals decide where a pattern runs, and must never change what it finds.
func TestBuiltinLiteralsHideNoMatch(t *testing.T) {
	db := load(t)
	for i, r := range db.rules {
		if r.compile() != nil {
			continue // TestBuiltinRules reports it
		}
		alone, own, other := newDB([]*rule{r}), r.signature().Examples, db.rules[(i+1)%len(db.rules)].signature().Examples
		for _, line := range slices.Concat(own.Match, own.NoMatch, other.Match) {
			for _, line := range []string{line, "é: " + strings.ToUpper(line) + " " + line} {
				if normalise(line).text != line {
					continue
				}
				want, err := r.re.FindStringMatch(line)
				got, ok := alone.Match("", line)
				if err != nil || ok != (want != nil) || ok && (line[got.Start:got.End] != want.String() || r.role != Noise && !alone.MayMatch([]byte(line))) {
					t.Errorf("rule %s on %q: got %q, want %v (%v)", r.id, line, line[got.Start:got.End], want, err)
				}
			}
		}
	}
}

// Patterns only ever see redacted text.
func TestBuiltinExamplesSurviveRedaction(t *testing.T) {
	db := load(t)
	for _, r := range db.rules {
		alone := newDB([]*rule{r})
		for _, line := range r.signature().Examples.Match {
			if safe := redact.String(line); safe != line && bestID(alone, "", safe) == "" {
				t.Errorf("%s:%d: rule %s: examples.match: no match once redacted: %q", r.file, r.line, r.id, safe)
			}
		}
	}
}
