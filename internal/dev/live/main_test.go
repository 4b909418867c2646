package live

import (
	"archive/tar"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/cli"
)

// asMain makes the test binary be loglens.
const asMain = "LIVE_TEST_IS_LOGLENS"

func TestMain(m *testing.M) {
	if os.Getenv(asMain) != "" {
		os.Exit(cli.Main("", ""))
	}
	os.Exit(m.Run())
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// needsServers skips a test that starts servers of its own, unless it is asked for.
func needsServers(t *testing.T) {
	t.Helper()
	if os.Getenv("LOGLENS_TEST_LIVE") == "" {
		t.Skip("LOGLENS_TEST_LIVE is not set; see .ci/live")
	}
}

// user runs loglens in an empty home with no variables but env, so that it finds no credentials of this machine's.
type user struct {
	*testing.T
	home string
	env  []string
}

func newUser(t *testing.T, env ...string) *user { return &user{t, t.TempDir(), env} }

// run returns all that loglens printed, and its exit code.
func (u *user) run(args ...string) (stdout, stderr string, code int) {
	u.Helper()
	self, err := os.Executable()
	must(u, err)
	var out, complaint strings.Builder
	cmd := exec.CommandContext(u.Context(), self, args...)
	cmd.Env = append([]string{asMain + "=1", "HOME=" + u.home, "PATH=" + u.home, "TZ=UTC"}, u.env...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = u.home, &out, &complaint
	if err := cmd.Run(); cmd.ProcessState == nil {
		u.Fatal(err)
	}
	return out.String(), complaint.String(), cmd.ProcessState.ExitCode()
}

func (u *user) report(args ...string) *incident.Report {
	u.Helper()
	stdout, stderr, code := u.run(append(args, "--format", "json")...)
	var r incident.Report
	if err := json.Unmarshal([]byte(stdout), &r); code != 0 || err != nil {
		u.Fatalf("%v: exit code %d, %v\n%s", args, code, err, stderr)
	}
	return &r
}

// inspect returns the answer and the text of the bundle, having checked that the bundle gives the same answer.
func (u *user) inspect(args ...string) (*incident.Report, string) {
	u.Helper()
	r := u.report(append([]string{"inspect", "--save", "bundle.tar.gz"}, args...)...)
	again := []string{"diagnose", "bundle.tar.gz"}
	if i := slices.Index(args, "--stuck-after"); i >= 0 {
		again = append(again, args[i:i+2]...)
	}
	if got, want := answers(u.report(again...)), answers(r); got != want {
		u.Errorf("the saved bundle gives\n%s\nand inspect gave\n%s", got, want)
	}
	file, err := os.Open(filepath.Join(u.home, "bundle.tar.gz"))
	must(u, err)
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	must(u, err)
	var text strings.Builder
	for archive := tar.NewReader(unpacked); ; {
		if _, err = archive.Next(); errors.Is(err, io.EOF) {
			return r, text.String()
		}
		must(u, err)
		_, err = io.Copy(&text, archive)
		must(u, err)
	}
}

// answers puts each incident in a line, without the places of its evidence.
func answers(r *incident.Report) string {
	var lines []string
	for _, i := range r.Incidents {
		lines = append(lines, fmt.Sprintln(i.Subject.Kind, i.Subject.Name, i.Status, i.Verdict, i.Finding.Signature, i.Finding.Title))
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

// wantCause checks that there is one incident, with a known cause whose evidence has each of proofs.
func wantCause(t *testing.T, r *incident.Report, action string, proofs ...string) {
	t.Helper()
	if len(r.Incidents) != 1 || r.Incidents[0].Verdict != incident.RootCause || r.Incidents[0].Action != action {
		t.Fatalf("want one root cause of a %s, got\n%s%+v", action, answers(r), r.Missing)
	}
	evidence := r.Incidents[0].Finding.Evidence
	for _, proof := range proofs {
		if !slices.ContainsFunc(evidence, func(e incident.Evidence) bool { return strings.Contains(e.Text, proof) }) {
			t.Errorf("the evidence lacks %q: %+v", proof, evidence)
		}
	}
}

func wantNone(t *testing.T, text string, secrets ...string) {
	t.Helper()
	for _, secret := range secrets {
		if strings.Contains(text, secret) {
			t.Errorf("found %q", secret)
		}
	}
}

func freeAddress(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer listener.Close()
	return listener.Addr().String()
}

// serve runs a server until the test ends, and shows the end of its output if the test fails.
func serve(t *testing.T, program string, args ...string) {
	t.Helper()
	var output strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = []string{}, &output, &output, time.Second
	must(t, cmd.Start())
	t.Cleanup(func() {
		if _ = cmd.Wait(); t.Failed() {
			t.Logf("%s: %s", program, output.String()[max(0, output.Len()-600):])
		}
	})
}

func await(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(3 * time.Minute); !holds(); time.Sleep(100 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain for", what)
		}
	}
}
