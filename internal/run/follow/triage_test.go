package follow

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/present/webhook"
	"github.com/loglens/loglens/internal/run/triage"
)

func (r *rig) desk() triage.Desk {
	return triage.Desk{Store: r.store, Report: &incident.Report{Incidents: r.saved()}, By: "ann", Now: r.wall}
}

func (r *rig) set(state, name string) {
	desk := r.desk()
	if state == report.Untriaged {
		r.check(desk.Reopen(r.Context(), desk.Report.Find(name)...))
	} else {
		r.check(desk.Set(r.Context(), state, desk.Report.Find(name)...))
	}
}

// lastPost returns the newest message that waits for the rig's one receiver.
func (r *rig) lastPost() string {
	files := must(filepath.Glob(filepath.Join(r.StateDir, "webhooks", "*", "*.json")))
	return string(must(os.ReadFile(files[len(files)-1])))
}

func TestMuteHoldsAlertsUntilItEnds(t *testing.T) {
	r := newRig(t)
	r.fails("history")
	r.start()
	must(r.desk().Mute(t.Context(), triage.Scope{Signature: "nova-quota-exceeded"}, r.wall.Add(time.Hour)))
	r.fails("alder")
	r.fails("birch")
	r.expect()
	r.succeeds("UPDATE", "birch")
	r.start().expect()
	r.pass(time.Hour)
	r.expect("alder failed")
	r.start().expect()
}

func TestClosingEndsAnAlertAndReopeningRaisesIt(t *testing.T) {
	r := newRig(t)
	r.options.Receivers = []webhook.Receiver{must(webhook.ParseReceiver("http://am.invalid/", webhook.Alertmanager))}
	r.options.Site = must(webhook.ParseSite("https://ops.example.org/loglens/"))
	r.start().fails("alder")
	r.expect("alder failed")
	link := `"generatorURL":"https://ops.example.org/loglens/incidents/` + r.saved()[0].ID + `"`
	if post := r.lastPost(); !strings.Contains(post, link) {
		t.Errorf("the alert lacks its link: %s", post)
	}
	for _, after := range []time.Duration{0, 2 * day} { // by then the incident is frozen
		r.pass(after)
		r.set(report.Closed, "alder")
		r.pass(0)
		if len(r.alerts) != 1 || r.alerts[0].Unresolved() {
			t.Fatalf("after %s, closing gave %+v", after, r.alerts)
		}
		if ended := r.wall.Format(`"endsAt":"2006-01-02T`); !strings.Contains(r.lastPost(), ended) {
			t.Errorf("the alert does not end: %s", r.lastPost())
		}
		r.alerts = nil
		r.start().expect()
		r.set(report.Untriaged, "alder")
		r.expect("alder failed")
	}
	r.set(report.Closed, "alder")
	r.expect("alder failed")
	again := operation{"alder", "UPDATE", 7}
	r.write(engineLog, again.begin(r.stamp())+again.fail(r.stamp(), noCores))
	r.pass(0)
	if len(r.alerts) != 1 || !r.alerts[0].Unresolved() {
		t.Fatalf("a new failure gave %+v", r.alerts)
	}
}

func TestAcknowledgedAlertsOnlyForAnotherFinding(t *testing.T) {
	stuck := &incident.Incident{ID: "a", Status: incident.Stuck, Finding: incident.Finding{Signature: "one"}}
	old, now := &known{State: state(stuck), Firing: summary(stuck)}, *stuck
	now.Status, now.Triage = incident.Failed, &incident.Triage{State: report.Acknowledged}
	if !new(review).triaged(&now, old) {
		t.Error("a new status with the same finding is news")
	}

	r := newRig(t).start()
	r.begins("alder")
	r.pass(0)
	r.pass(time.Hour)
	r.expect("alder stuck")
	r.set(report.Acknowledged, "alder")
	r.expect()
	r.write(engineLog, op("CREATE", "alder").fail(r.stamp(), noCores))
	r.expect("alder failed")
}

func TestFollowerBeats(t *testing.T) {
	r := newRig(t).start()
	r.pass(time.Minute)
	if last := must(r.store.Followed(t.Context())); !last.Equal(r.wall) {
		t.Errorf("the last beat is at %v, want %v", last, r.wall)
	}
}

func TestClosedMachineAlertsWhenItFailsAnew(t *testing.T) {
	r := newRig(t).start()
	logs := func(level, message string) {
		r.write("capo-controller-manager.log", level+r.wall.Format("0102 15:04:05.000000")+" 1 controller.go:1] "+message+
			` controller="openstackmachine" controllerKind="OpenStackMachine" OpenStackMachine="ns/m0" namespace="ns" name="m0"`+"\n")
	}
	keepsFailing := func(why string) {
		for range 8 {
			logs("E", `"Reconciler error" err="`+why+`"`)
			r.pass(time.Minute)
		}
	}
	const noImage = "no images were found with the given image filter: name=ubuntu"
	closeIt := func() {
		r.set(report.Closed, "m0")
		r.expect("ns/m0 failed")
	}
	keepsFailing(noImage)
	r.expect("ns/m0 failed")
	closeIt()
	keepsFailing(noImage)
	r.expect()

	logs("I", `"Reconciled Machine create successfully"`)
	r.pass(time.Minute)
	r.expect()
	keepsFailing(noImage)
	r.expect("ns/m0 failed")
}
