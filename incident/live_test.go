package incident_test

import (
	"strings"
	"testing"

	"github.com/loglens/loglens/incident"
)

func TestLiveStatesMustLast(t *testing.T) {
	f := func(l logs, seconds int, want string) {
		t.Helper()
		if got := summary(l.correlator(t).Report(incident.Options{Now: after(seconds)})); got != want {
			t.Errorf("after %d s: got %q, want %q", seconds, got, want)
		}
	}
	f(engine(shop.overQuota(0)), 2, "failed stack shop root-cause quota")
	f(engine(waitingCluster), 600, "open stack lab-aaaaaaaaaaaa")
	f(engine(waitingCluster), 1300, "stuck stack lab-aaaaaaaaaaaa symptoms-only")
	f(engine(shop.begin(0, "Creating"), shop.fault(2, "Server", "web", 50, noHost)), 10, "open stack shop")

	loop := logs{engineLog: waitingCluster, scriptLog: strings.Repeat(apiRefused, 5)}
	f(loop, 120, "open stack lab-aaaaaaaaaaaa")
	f(loop, 700, "stuck stack lab-aaaaaaaaaaaa symptoms-only")

	f(controller(serverError(1), serverError(3)), 60, "open machine lab/w-1")
	f(controller(serverError(1), serverError(3)), 400, "failed machine lab/w-1 root-cause quota")
	f(controller(errorState), 10, "failed machine lab/w-1 symptoms-only")
}

func TestForgetDropsWholeOperations(t *testing.T) {
	c := engine(shop.overQuota(0), timedOutCluster).correlator(t)
	before := c.Report(incident.Options{}).Find(cluster.name)[0]

	// The cluster's root went quiet before this time, but one of its nested stacks did not.
	c.Forget(after(605))
	r := c.Report(incident.Options{})
	if len(r.Incidents) != 1 || r.Incidents[0].ID != before.ID || !r.Incidents[0].Started.Equal(*before.Started) {
		t.Fatalf("got %q, want the cluster alone and whole", summary(r))
	}
	c.Forget(after(700))
	if got := summary(c.Report(incident.Options{})); got != "" {
		t.Errorf("got %q after everything was forgotten", got)
	}
}
