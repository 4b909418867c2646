package report

import (
	"fmt"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
)

func at(second int) *time.Time {
	return new(time.Date(2026, 3, 2, 9, 14, second, 0, time.UTC))
}

const header = "2026-03-02 09:14:31.000 7 INFO heat.engine.stack [None req-5c1e0000-0000-4000-8000-000000000001 bob acme - - default default] "

// failure is an incident with every part filled in.
func failure(name string) incident.Incident {
	proof := incident.Evidence{
		File: "/srv/cases/4711/sosreport-ctl1-2026-03-02-abcdefg.tar.xz!var/log/kolla/heat/heat-engine.log", Line: 212, Host: "ctl1", Time: at(31),
		Text: header + "Quota exceeded for cores: Requested 8, but already used 18 of 20 cores (HTTP 403)", Focus: len(header),
	}
	return incident.Incident{
		ID: "id-" + name, Status: incident.Failed, Verdict: incident.RootCause, Action: "CREATE", Started: at(2), Ended: at(31),
		Subject: incident.Subject{Kind: "stack", Name: name, User: "bob", Project: "acme"},
		Finding: incident.Finding{
			Signature: "nova-quota-exceeded", Category: "quota", Title: "The project is out of Nova quota for cores", Why: "Nova counts cores.",
			Path: []string{"kube_masters", "0", "kube-master"}, Evidence: []incident.Evidence{proof}, Ranking: []string{"A cause outranks a symptom."},
		},
		Symptoms: []incident.Symptom{{Title: "A nested stack was cancelled", Count: 2}},
		Advice: incident.Advice{
			Check: []string{"openstack quota show --usage acme"},
			Fix:   []string{"Free cores, or have an operator raise the quota to fit the whole cluster: `openstack quota set --cores N acme`."},
		},
		Hosts: []string{"ctl1"},
		Chain: []incident.Link{{Service: "heat-engine", Evidence: proof}, {Service: "nova-api", By: "request req-77", Evidence: proof}},
		Stacks: []incident.Stack{
			{Name: name, State: "failed", OnPath: true, Started: at(2), Ended: at(31)},
			{Resource: "kube_masters", Depth: 1, State: "failed", OnPath: true},
			{Resource: "0", Depth: 2, State: "failed", OnPath: true},
			{Resource: "network", Depth: 1, State: "complete"},
		},
		Nodes:    []incident.Node{{Name: name + "-master-0", Created: at(9), Note: "It never reached Heat."}},
		Timeline: []incident.Moment{{Time: at(2), Lane: name, Role: "step", What: "CREATE began"}, {Time: at(31), Lane: "kube_masters", Role: "cause", What: "Out of quota"}},
	}
}

func reportOf(incidents ...incident.Incident) *incident.Report {
	return &incident.Report{
		Schema: incident.Schema, Incidents: incidents, Seen: map[string]int{"stack": 14},
		Inputs: []incident.Input{{File: "heat/heat-engine.log", Host: "ctl1", Service: "heat-engine", First: at(0), Last: at(600), Lines: 9, Records: 9}},
	}
}

func failures(n int) []incident.Incident {
	list := make([]incident.Incident, n)
	for i := range list {
		list[i] = failure(fmt.Sprint("birch", i))
	}
	return list
}

type renderer func(io.Writer, *incident.Report, Options) error

func markdown(w io.Writer, r *incident.Report, o Options) error { return Markdown(w, r, o, true) }
func asJSON(w io.Writer, r *incident.Report, _ Options) error   { return JSON(w, r, false) }

func render(t testing.TB, write renderer, r *incident.Report, o Options) string {
	t.Helper()
	var b strings.Builder
	if err := write(&b, r, o); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

// inOrder checks that text holds each part, one after the other.
func inOrder(t *testing.T, text string, parts ...string) {
	t.Helper()
	rest := text
	for _, part := range parts {
		var ok bool
		if _, rest, ok = strings.Cut(rest, part); !ok {
			t.Fatalf("%q is missing or out of order in:\n%s", part, text)
		}
	}
}
