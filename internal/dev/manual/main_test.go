package manual

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/loglens/loglens/internal/cli"
	"github.com/loglens/loglens/internal/dev/testkit"
)

// top is the top of the repository.
const top = "../../.."

// TestMain puts loglens on the PATH.
func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"loglens": func() { os.Exit(cli.Main("", "")) }})
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// read returns a file of the repository.
func read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(top, name))
	must(t, err)
	return string(text)
}

// write makes an executable file, and the directories above it.
func write(t *testing.T, name, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(name), 0o755))
	must(t, os.WriteFile(name, []byte(text), 0o755))
}

// need returns the path of a program, and without it skips the test, or in CI fails it.
func need(t *testing.T, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	skipUnless(t, err == nil, program)
	return path
}

func skipUnless(t *testing.T, present bool, what string) {
	t.Helper()
	if !present {
		testkit.Lacks(t, what)
	}
}

// blocks returns the text of a page's fenced blocks in one language.
func blocks(page, language string) (all []string) {
	for _, match := range regexp.MustCompile("(?ms)^```"+language+"\n(.*?)^```").FindAllStringSubmatch(page, -1) {
		all = append(all, match[1])
	}
	return all
}

// shell runs command lines in a directory, in UTC, and with none of the user's own settings for loglens.
type shell struct {
	dir string
	env []string
}

func (s shell) command(t *testing.T, line string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), need(t, "bash"), "-e", "-o", "pipefail", "-c", line)
	cmd.Dir = s.dir
	for _, variable := range os.Environ() {
		if !strings.HasPrefix(variable, "LOGLENS_") {
			cmd.Env = append(cmd.Env, variable)
		}
	}
	cmd.Env = append(append(cmd.Env, "TZ=UTC", "COLUMNS=0"), s.env...)
	return cmd
}

// run returns the standard output of a line that must succeed.
func (s shell) run(t *testing.T, line string) string {
	t.Helper()
	cmd := s.command(t, line)
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s%s", line, err, out, &stderr)
	}
	return string(out)
}

func contains(t *testing.T, text string, wants ...string) {
	t.Helper()
	for _, want := range wants {
		if !strings.Contains(text, want) {
			t.Errorf("%q is not in:\n%.3000s", want, text)
		}
	}
}
