package report

import (
	"strings"
	"testing"

	"github.com/loglens/loglens/incident"
)

func machine(cluster, name string) incident.Incident {
	i := failure("apps/" + name)
	i.Subject.Kind, i.Stacks, i.Impact = "machine", nil, incident.Unusable
	i.Cluster = &incident.Cluster{Name: cluster, Namespace: "apps", Driver: "cluster-api"}
	i.Objects = []incident.Object{
		{Kind: "Cluster", Name: cluster, State: "waiting"},
		{Kind: "Machine", Name: name, Depth: 1, State: "waiting"},
		{Kind: "OpenStackServer", Name: name, Depth: 2, State: "failed", Reason: "no cores", AtFault: true},
		{Kind: "OpenStackCluster", Name: cluster, Depth: 1, State: "ready"},
	}
	return i
}

func TestMachinesThatFailedAlikeAreToldOnce(t *testing.T) {
	other := machine("demo", "m3")
	other.Finding.Signature, other.Finding.Title = "no-host", "No host"
	r := reportOf(machine("demo", "m1"), machine("shop", "s1"), machine("demo", "m2"), other)
	for _, write := range []renderer{Text, Explain, markdown} {
		text := render(t, write, r, Options{})
		inOrder(t, text, "cluster apps/demo, machine m1", "The cluster cannot be used",
			"1 more machine of this cluster failed alike: m2", "cluster apps/shop, machine s1", "cluster apps/demo, machine m3")
		if strings.Contains(text, "machine m2") || strings.Contains(text, "Told in full") {
			t.Error(text)
		}
	}
	inOrder(t, render(t, Text, r, Options{}), "apps/demo, 2 machines", "apps/shop, machine s1")
	inOrder(t, render(t, Text, r, Options{All: true}), "cluster apps/demo, machine m2")
}

func TestObjectTree(t *testing.T) {
	for _, write := range []renderer{Explain, markdown} {
		inOrder(t, render(t, write, reportOf(machine("demo", "m1")), Options{}), "Kubernetes objects",
			"  Cluster/demo ", "  ├─ Machine/m1 ", "> │  └─ OpenStackServer/m1  failed    at fault: no cores",
			"  └─ OpenStackCluster/demo  ready")
	}
}

func TestStepsAreMarked(t *testing.T) {
	i := failure("birch")
	i.Impact, i.Operation = incident.ChangeFailed, "resize"
	i.Advice.Steps = []incident.Step{
		{Command: "openstack limits show", Who: "user", Where: "client"},
		{Command: "grep cores nova.conf", Who: "operator", Where: "controller"},
		{Text: "Raise it.", Command: "openstack quota set", Who: "operator", Where: "client", Changes: true},
		{Text: "Repeat `resize`.", Command: "resize", Who: "user", Where: "client", Changes: true},
	}
	inOrder(t, render(t, Text, reportOf(i), Options{}), "resize, 2026", "Impact  The resize did not go through",
		"Check   openstack limits show\n", "grep cores nova.conf  # operator, on a controller\n",
		"Fix     - [operator, makes a change] Raise it.\n              openstack quota set\n",
		"[makes a change] Repeat `resize`.\n  Then")
	inOrder(t, render(t, markdown, reportOf(i), Options{}), "# operator", "makes a change\\] Raise it. `openstack quota set`")
}

func TestOtherErrorsHaveAdvice(t *testing.T) {
	r := reportOf()
	r.OtherErrors = []incident.OtherError{
		{Title: "No queue", Count: 3, Category: "connectivity", Why: "RabbitMQ is down.", NextSteps: []string{"ping mq", "Start it."}},
	}
	for _, write := range []renderer{Text, markdown} {
		inOrder(t, render(t, write, r, Options{}), "No queue", "connectivity", "RabbitMQ is down.", "Check", "ping mq", "Fix", "Start it.")
	}
}

func TestPartsOfAReportNameNoOtherTenant(t *testing.T) {
	rival, unowned := failure("poplar"), failure("larch")
	rival.Subject.Project, rival.Hosts, unowned.Subject.Project = "rival", []string{"poplar-master-0"}, ""
	r := reportOf(failure("birch"), rival, unowned)
	r.Inputs = append(r.Inputs, incident.Input{File: "poplar.log", Host: "poplar-master-0", Records: 1},
		incident.Input{File: "own.log", Host: "birch-master-0", Records: 1})
	r.Missing = []incident.Missing{{Host: "poplar-master-0", What: "Cut."}, {What: "No log of poplar."}, {What: "No Nova."}}
	project, _ := Options{}.Narrow(r, r, incident.Filter{Project: "acme"})
	byWords := *r
	byWords.Incidents = r.Incidents[:1]
	found, _ := Options{}.Narrow(&byWords, r, incident.Filter{Project: "acme"})
	for _, part := range []*incident.Report{project, found, Only(r, r.Find("birch"))} {
		text := render(t, asJSON, part, Options{})
		if inOrder(t, text, "heat-engine.log", "own.log", "No Nova."); strings.Contains(text, "poplar") {
			t.Error(text)
		}
	}
	inOrder(t, render(t, Text, project, Options{}), "leaves out 1 incident whose project the logs do not name")
}
