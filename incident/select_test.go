package incident_test

import (
	"slices"
	"testing"

	"github.com/loglens/loglens/incident"
)

func twoTeams(t *testing.T) *incident.Report {
	return logs{
		engineLog: stack{"team-a", 1, 101}.overQuota(0) + stack{"team-a2", 2, 102}.overQuota(3600) + timedOutCluster +
			oslo(5, "ERROR", "heat.engine.service", 0, "Something else went wrong"),
		apiLog: access(0, 101, "POST /v1/p1/stacks", 201) + access(3600, 102, "POST /v1/p2/stacks", 201),
	}.report(t)
}

func TestFind(t *testing.T) {
	r := twoTeams(t)
	f := func(what string, want ...string) {
		t.Helper()
		var got []string
		for _, i := range r.Find(what) {
			got = append(got, i.Subject.Name)
		}
		if !slices.Equal(got, want) {
			t.Errorf("Find(%q) = %q, want %q", what, got, want)
		}
	}
	f("team-a", "team-a")
	f("team", "team-a", "team-a2")
	f(uuid(2), "team-a2")
	f(uuid(901), "team-a")
	f("req-"+uuid(102), "team-a2")
	f("lab", cluster.name)
	f(master.name, cluster.name)
	f(masterHost, cluster.name)
	f("nothing")
	f("")
}

func TestFilter(t *testing.T) {
	r := twoTeams(t)
	f := func(filter incident.Filter, incidents, otherErrors int) {
		t.Helper()
		if got := r.Filter(filter); len(got.Incidents) != incidents || len(got.OtherErrors) != otherErrors {
			t.Errorf("%+v keeps %d incidents and %d other errors, want %d and %d", filter, len(got.Incidents), len(got.OtherErrors), incidents, otherErrors)
		}
	}
	f(incident.Filter{}, 3, 1)
	f(incident.Filter{Since: after(1000)}, 1, 0)
	f(incident.Filter{Until: after(1000)}, 2, 1)
	f(incident.Filter{Project: "p2"}, 1, 0)
	f(incident.Filter{Category: []string{"quota"}}, 2, 0)
	f(incident.Filter{Status: []string{"stuck"}}, 0, 0)
	f(incident.Filter{Host: "ctl2"}, 0, 0)
}
