package incident_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/loglens/loglens/incident"
)

func TestAdviceUsesTheRightTools(t *testing.T) {
	for _, c := range []struct{ line, want string }{
		{"E0302 09:00:01.000000       1 actuator.go:9] Machine error w-1: A timeout occurred", "oc -n openshift-machine-api describe machine w-1"},
		{"E0302 09:00:01.000000       1 controller.go:3] error processing service lab/web (will retry): failed to ensure load balancer: timed out", "kubectl -n lab describe service web"},
		{"Error: failed to move the OpenStackCluster: context deadline exceeded", "kubectl get clusters,machines,openstackmachines -A"},
	} {
		incidents := paste(c.line).report(t).Incidents
		if len(incidents) != 1 || !slices.Contains(incidents[0].Advice.Check, c.want) {
			t.Errorf("%s\ngot %+v\nwant the check %q", c.line, incidents, c.want)
		}
	}
}

func TestAdviceHasTheValuesOfTheEvidence(t *testing.T) {
	const id = "5c1e0b9a-7c1d-4e2f-9a3b-0123456789ab"
	for reason, want := range map[string]string{
		`Post "https://id.example.org:5000/v3": x509: certificate signed by unknown authority`: "-connect id.example.org:5000 ",
		"Load Balancer " + id + " is immutable and cannot be updated.":                         "loadbalancer status show " + id,
		"Image " + id + " is unacceptable: Image has no associated data":                       "image show " + id,
		"Security Group " + id + " in use.":                                                    "port list --security-group " + id,
		"Quota exceeded for resources: ['security_group_rule'].":                               "quota set --secgroup-rules N PROJECT",
		"Quota exceeded for resources: snapshots (HTTP 403)":                                   "quota set --snapshots N PROJECT",
		"Unexpected API Error. (HTTP 500) (Request-ID: req-" + id + ")":                        "grep -rF req-" + id,
	} {
		incidents := paste("Resource CREATE failed: Error: resources.a: " + reason).report(t).Incidents
		has := func(s incident.Step) bool { return strings.Contains(s.Command, want) }
		if len(incidents) != 1 || !slices.ContainsFunc(incidents[0].Advice.Steps, has) {
			t.Errorf("%s\ngot %+v\nwant a command with %q", reason, incidents, want)
		}
	}
}

func TestAdviceKeepsWhatWorked(t *testing.T) {
	for action, want := range map[string]string{
		"CREATE": "Heat does not retry", "UPDATE": "repeat the update", "SNAPSHOT": "stack snapshot create shop",
		"SUSPEND": "stack suspend shop", "DELETE": "stack delete shop",
	} {
		shown := "stack_name: shop\nstack_status: " + action + "_FAILED\n" +
			"stack_status_reason: 'Quota exceeded for cores: Requested 8'\n"
		advice := paste(shown).report(t).Incidents[0].Advice
		fixes := strings.Join(advice.Fix, "\n")
		if !strings.Contains(fixes, want) || strings.Contains(fixes, "stack delete") != (action == "DELETE") {
			t.Errorf("%s: want %q in\n%s", action, want, fixes)
		}
		if first := advice.Steps[0]; first.Changes || first.Who != "user" || first.Where != "client" {
			t.Errorf("%s: the first step is %+v", action, first)
		}
	}
}

func TestAdviceFollowsTheDeployment(t *testing.T) {
	log := shop.overQuota(0)
	log = strings.ReplaceAll(log, "Quota exceeded for", "Maximum resources per stack exceeded. For")
	for _, c := range []struct{ path, chosen, want string }{
		{"heat-engine.log", "", "/etc/kolla/heat-engine/heat.conf"},
		{"/var/log/heat/heat-engine.log", "", " /etc/heat/heat.conf"},
		{"/var/log/heat/heat-engine.log", "kubernetes", "exec deploy/heat-engine -- cat"},
	} {
		report := logs{c.path: log}.correlator(t).Report(incident.Options{Deployment: c.chosen})
		if checks := report.Incidents[0].Advice.Check; len(checks) != 1 || !strings.Contains(checks[0], c.want) {
			t.Errorf("%+v: got %q", c, checks)
		}
	}
}

func TestAConsequenceDoesNotRepeatTheProof(t *testing.T) {
	const (
		header = "E0302 09:00:01.000000       1 "
		cause  = "Quota exceeded for cores: Requested 8, but already used 18 of 20 cores\n"
		failed = `I0302 09:00:02.000000       1 controller.go:9] w-1: going into phase "Failed"` + "\n"
	)
	f := func(lead string, symptoms int) {
		t.Helper()
		i := paste(header + lead + cause + failed).report(t).Incidents[0]
		if i.Finding.Category != "quota" || len(i.Symptoms) != symptoms {
			t.Errorf("%s: got %q with %+v", lead, i.Finding.Title, i.Symptoms)
		}
	}
	f("actuator.go:9] Machine error w-1: ", 0)
	f("controller.go:9] w-1: ", 1)
}
