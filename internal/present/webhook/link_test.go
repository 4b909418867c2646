package webhook

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/loglens/loglens/incident"
)

func TestEveryFormatLinksToThePage(t *testing.T) {
	site, err := ParseSite("https://ops.example.org/loglens/")
	if err != nil {
		t.Fatal(err)
	}
	i := &incident.Incident{ID: "5c1e", Status: incident.Failed, Impact: incident.Leftover}
	for _, format := range []string{JSON, Slack, Alertmanager} {
		body, err := (&Message{Incident: i}).body(format, site)
		if err != nil || !json.Valid(body) || !strings.Contains(string(body), "example.org/loglens/incidents/5c1e") {
			t.Errorf("%s: %s, %v", format, body, err)
		}
	}
	if got := labels(i)["impact"]; got != "leftover" {
		t.Errorf("the label impact is %q", got)
	}
	for _, bad := range []string{"ops.example.org", "ftp://a", "https://u:p@a", "https://a/?b"} {
		if _, err := ParseSite(bad); err == nil {
			t.Errorf("%q is taken for a site", bad)
		}
	}
}
