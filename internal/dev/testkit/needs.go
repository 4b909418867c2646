// Package testkit has what several packages' tests share: what to do without a tool, the labelled cases, archives.
package testkit

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// Lacks skips a test for want of something, or fails it if CI=true.
func Lacks(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal("this test must run in CI, and needs", what)
	}
	t.Skip("needs", what)
}

// Tool returns the path of the first of a program's names that is installed. With none, it calls Lacks.
func Tool(t testing.TB, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	Lacks(t, strings.Join(names, " or "))
	return ""
}
