package testkit

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// OpenStack is a running lab: real Keystone, Heat and Magnum on the loopback address.
type OpenStack struct{ scripts, state string }

// Lab returns the lab whose scripts LOGLENS_TEST_LAB names, or skips the test. CI sets it in one step only.
// LAB_DIR and LAB_PORT_OFFSET choose the instance, as they do for those scripts.
func Lab(t testing.TB) *OpenStack {
	t.Helper()
	lab := &OpenStack{os.Getenv("LOGLENS_TEST_LAB"), os.Getenv("LAB_DIR")}
	if lab.scripts == "" {
		t.Skip("LOGLENS_TEST_LAB does not name the scripts of a running lab; see .ci/live")
	}
	if lab.state == "" {
		t.Fatal("LOGLENS_TEST_LAB is set, and LAB_DIR does not name the lab's state")
	}
	return lab
}

// Env returns the OS_ variables of an ordinary member of a project, as KEY=VALUE.
func (l *OpenStack) Env(t testing.TB) []string {
	t.Helper()
	openrc, err := os.ReadFile(filepath.Join(l.state, "openrc"))
	if err != nil {
		t.Fatal(err)
	}
	return strings.Fields(strings.ReplaceAll(string(openrc), "export ", ""))
}

// Python runs code, which finds the lab's client imported as lab, and returns what it printed.
func (l *OpenStack) Python(t testing.TB, code string, args ...string) string {
	t.Helper()
	var complaint strings.Builder
	args = append([]string{"-B", "-c", "import lab\n" + code}, args...)
	cmd := exec.CommandContext(t.Context(), "/usr/bin/python3", args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), "PYTHONPATH="+l.scripts), &complaint
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v\n%s", err, &complaint)
	}
	return strings.TrimSpace(string(output))
}
