package testkit

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
)

// Case is a case.json file: what a diagnosis of some logs must say, and must not show.
type Case struct {
	// Input is the directory of its logs.
	Input   string `json:"-"`
	Origin  string
	Expect  []Expectation
	Secrets []string
}

// Expectation is one incident of a Case.
type Expectation struct {
	Subject, Outcome, Verdict string
	Evidence                  []string
}

// CasesDir returns the directory that LOGLENS_CASES names, or skips the test, even in CI.
func CasesDir(t testing.TB) string {
	t.Helper()
	dir := os.Getenv("LOGLENS_CASES")
	if dir == "" {
		t.Skip("LOGLENS_CASES does not name a directory of labelled cases")
	}
	return dir
}

// Cases returns every case below CasesDir. There is at least one.
func Cases(t testing.TB) (all []Case) {
	t.Helper()
	root := CasesDir(t) + "/" // the slash follows a link
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() != "case.json" {
			return err
		}
		text, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		all = append(all, Case{Input: filepath.Join(filepath.Dir(name), "input")})
		return json.Unmarshal(text, &all[len(all)-1])
	})
	if err != nil || len(all) == 0 {
		t.Fatalf("found %d cases in %s: %v", len(all), root, err)
	}
	return all
}
