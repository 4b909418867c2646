package live

import (
	"crypto/rand"
	_ "embed"
	"strings"
	"testing"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/dev/testkit"
)

//go:embed testdata/scenarios.py
var scenarios string

// tenant is a member of a project in the lab, with one stack or cluster of its own.
type tenant struct {
	*user
	lab  *testkit.OpenStack
	name string
}

func newTenant(t *testing.T) *tenant {
	lab := testkit.Lab(t)
	t.Parallel()
	return &tenant{newUser(t, lab.Env(t)...), lab, "live-" + strings.ToLower(rand.Text()[:6])}
}

func (u *tenant) bringAbout(scenario string) {
	u.Helper()
	u.lab.Python(u, scenarios, scenario, u.name)
}

func (u *tenant) inspect(args ...string) *incident.Report {
	u.Helper()
	r, bundle := u.user.inspect(append([]string{u.name}, args...)...)
	wantNone(u.T, bundle, "lab-only-password", "made-up-", "PRIVATE KEY", "gAAAAA", "the output of the create")
	return r
}

func TestAScriptThatHangsAndThenFailsACreate(t *testing.T) {
	u := newTenant(t)
	u.bringAbout("hanging_cluster")
	if r := u.inspect(); len(r.Incidents) != 0 || len(r.Open) != 1 {
		t.Errorf("a young cluster should be open, and got\n%s%+v", answers(r), r.Open)
	}
	r := u.inspect(append(startNode(u.user), "--stuck-after", "1s")...)
	wantCause(t, r, "CREATE", "Could not resolve host: keystone.example.org")
	if r.Incidents[0].Status != incident.Stuck {
		t.Errorf("it is %s, want stuck", r.Incidents[0].Status)
	}

	u.bringAbout("failed_create")
	wantCause(t, u.inspect(), "CREATE", "manifest unknown")
}

func TestAHealthyClusterAndThenItsFailedUpgrade(t *testing.T) {
	u := newTenant(t)
	u.bringAbout("healthy_cluster")
	if stdout, _, code := u.run("inspect", u.name, "--exit-code"); code != 0 || !strings.Contains(stdout, "is healthy") {
		t.Errorf("exit code %d: %s", code, stdout)
	}
	u.bringAbout("failed_upgrade")
	wantCause(t, u.inspect(), "UPDATE", "manifest unknown")
}

func TestAWaitThatOnlyTheConsoleExplains(t *testing.T) {
	u := newTenant(t)
	u.bringAbout("silent_server")
	r := u.inspect()
	wantCause(t, r, "CREATE")
	if file := r.Incidents[0].Finding.Evidence[0].File; !strings.HasSuffix(file, u.name+"-vm/var/log/console.log") {
		t.Errorf("the proof is from %s", file)
	}
}

func TestABlockedDelete(t *testing.T) {
	u := newTenant(t)
	u.bringAbout("blocked_delete")
	wantCause(t, u.inspect(), "DELETE", "have an IP allocation from this subnet", "left-by-hand")
}

func TestARefusedClusterAndWhoSeesIt(t *testing.T) {
	u := newTenant(t)
	u.bringAbout("refused_cluster")
	wantCause(t, u.inspect(), "CREATE", "kube_dashboard_enabled")

	u.env = append(u.env, "OS_USERNAME=admin", "OS_PROJECT_NAME=admin")
	wantCause(t, u.inspect("--all-projects"), "CREATE", "kube_dashboard_enabled")
	if _, stderr, code := u.run("inspect", u.name); code != 2 || !strings.Contains(stderr, "in this project") {
		t.Errorf("an admin without --all-projects: exit code %d: %s", code, stderr)
	}

	u.env = append(u.env, "OS_PASSWORD=not-the-password")
	_, stderr, code := u.run("inspect", u.name)
	if wantNone(t, stderr, "not-the-password"); code != 2 || !strings.Contains(stderr, "401") {
		t.Errorf("a wrong password: exit code %d: %s", code, stderr)
	}
}
