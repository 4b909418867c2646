package live

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
)

// The lab's other services are stand-ins, whose answers prove nothing.
var asksHeatOrMagnum = regexp.MustCompile(`^openstack (?:stack|coe|orchestration|software) `)

// diagnose returns the incident that the lab's logs show for the tenant's stack or cluster.
func (u *tenant) diagnose(status incident.Status, args ...string) (found incident.Incident) {
	u.Helper()
	logs := filepath.Join(os.Getenv("LAB_DIR"), "log")
	args = append([]string{"diagnose", logs + "/heat", logs + "/magnum"}, args...)
	await(u.T, "the logs to show the incident", func() bool {
		incidents := u.report(args...).Incidents
		i := slices.IndexFunc(incidents, func(i incident.Incident) bool {
			return strings.HasPrefix(i.Subject.Name, u.name) && i.Status == status
		})
		if i >= 0 {
			found = incidents[i]
		}
		return i >= 0
	})
	return found
}

// shell runs a step's command with the tenant's variables, and more.
func (u *tenant) shell(command string, more ...string) (string, error) {
	var complaint strings.Builder
	cmd := exec.CommandContext(u.Context(), "bash", "-o", "pipefail", "-c", command)
	cmd.Env, cmd.Stderr = slices.Concat([]string{"HOME=" + u.home, "PATH=/usr/bin:/bin"}, u.env, more), &complaint
	output, err := cmd.Output()
	if err != nil {
		return complaint.String(), err
	}
	return strings.TrimSpace(string(output)), nil
}

// runChecks runs an incident's Heat and Magnum checks. Each must show something to an admin, who is in another
// project, and to the tenant too unless it is marked as an operator's.
func (u *tenant) runChecks(i incident.Incident) {
	u.Helper()
	ran := 0
	for _, step := range i.Advice.Steps {
		if step.Changes || !asksHeatOrMagnum.MatchString(step.Command) {
			continue
		}
		ran++
		output, err := u.shell(step.Command, "OS_USERNAME=admin", "OS_PROJECT_NAME=admin")
		if err != nil || output == "" {
			u.Errorf("as an admin, %s: %v: %q", step.Command, err, output)
		}
		if output, err := u.shell(step.Command); (err == nil && output != "") != (step.Who == "user") {
			u.Errorf("as the tenant, the %s's %s: %v: %q", step.Who, step.Command, err, output)
		}
	}
	if ran == 0 {
		u.Errorf("no check asks Heat or Magnum: %+v", i.Advice.Steps)
	}
}

func TestTheChecksForAClusterThatWaitsAndThenFails(t *testing.T) {
	u := newTenant(t)
	u.bringAbout("hanging_cluster")
	u.runChecks(u.diagnose(incident.Stuck, "--now", time.Now().Add(time.Hour).Format(time.RFC3339)))
	u.bringAbout("failed_create")
	u.runChecks(u.diagnose(incident.Failed))
}

func TestTheChecksForAStackWhoseWaitTimedOut(t *testing.T) {
	u := newTenant(t)
	u.bringAbout("silent_server")
	u.runChecks(u.diagnose(incident.Failed))
}
