package webhook

import (
	"strings"
	"testing"

	"github.com/loglens/loglens/incident"
)

func TestAlertsLeadWithTheCluster(t *testing.T) {
	i := &incident.Incident{
		Status: incident.Failed, Impact: incident.Unusable, Subject: incident.Subject{Kind: "machine", Name: "apps/m1"},
		Cluster: &incident.Cluster{Name: "demo", Namespace: "apps"},
		Advice:  incident.Advice{Steps: []incident.Step{{Text: "Raise it.", Who: "operator", Changes: true}}},
	}
	for _, format := range []string{Slack, Alertmanager} {
		body, err := (&Message{Incident: i}).body(format, "")
		for _, want := range []string{
			"FAILED cluster apps/demo, machine m1", "The cluster cannot be used", "[operator, makes a change] Raise it.",
		} {
			if err != nil || !strings.Contains(string(body), want) {
				t.Errorf("%s lacks %q: %s, %v", format, want, body, err)
			}
		}
	}
}
