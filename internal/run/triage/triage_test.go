package triage

import (
	"errors"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/report"
)

var now = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)

func failure(id, name, project string, began time.Duration) incident.Incident {
	return incident.Incident{
		ID: id, Subject: incident.Subject{Name: name, Project: project}, Status: incident.Failed,
		Started: new(now.Add(began)), Ended: new(now.Add(began + time.Minute)),
	}
}

func newDesk(incidents ...incident.Incident) Desk {
	return Desk{Store: index.OpenMemory(), Report: &incident.Report{Incidents: incidents}, Now: now}
}

func expect(t *testing.T, d Desk, i incident.Incident, want string) {
	t.Helper()
	decisions, err := Load(t.Context(), d.Store, d.Now)
	if i.Triage = decisions.Of(&i); err != nil || report.TriageState(&i) != want {
		t.Errorf("%s of %q is %s (%v), want %s", i.Subject.Name, i.Subject.Project, report.TriageState(&i), err, want)
	}
}

func TestClosingKeepsToItsFailure(t *testing.T) {
	closed := failure("old", "m0", "", 0)
	d := newDesk(closed)
	if err := d.Set(t.Context(), report.Closed, &closed); err != nil {
		t.Fatal(err)
	}
	goesOn, renamed, namesake := closed, failure("new", "m0", "", 0), failure("other", "m1", "", 0)
	goesOn.Ended, renamed.FormerIDs, namesake.FormerIDs = new(now.Add(time.Hour)), []string{"old"}, []string{"old"}
	expect(t, d, goesOn, report.Closed)
	expect(t, d, renamed, report.Closed)
	expect(t, d, namesake, report.Untriaged)
	expect(t, d, failure("old", "m0", "", time.Hour), report.Untriaged)
}

func TestMutedNameKeepsToItsProject(t *testing.T) {
	d := newDesk(failure("a", "web", "red", 0))
	if _, err := d.Mute(t.Context(), Scope{What: "web"}, now.Add(time.Hour)); err != nil {
		t.Fatal(err)
	}
	expect(t, d, failure("b", "web", "red", time.Minute), report.Muted)
	expect(t, d, failure("c", "web", "blue", 0), report.Untriaged)
	expect(t, d, failure("d", "web-2", "red", 0), report.Untriaged)
	d.Now = now.Add(time.Hour)
	expect(t, d, failure("a", "web", "red", 0), report.Untriaged)

	d = newDesk(failure("a", "web", "red", 0), failure("c", "web", "blue", 0))
	if _, err := d.Mute(t.Context(), Scope{What: "web"}, now.Add(time.Hour)); !errors.Is(err, ErrInvalid) {
		t.Errorf("a name of two projects: %v", err)
	}
}
