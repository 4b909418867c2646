package follow

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/webhook"
)

func TestStuckStackEndsBesideANamesake(t *testing.T) {
	for name, other := range map[string]func(*rig, operation){
		"failed":    func(r *rig, o operation) { r.write(engineLog, o.fail(r.stamp(), noCores)) },
		"under way": func(*rig, operation) {},
	} {
		t.Run(name, func(t *testing.T) {
			r, namesake := newRig(t).start(), operation{"ash", "CREATE", 1}
			r.begins("ash")
			r.pass(0)
			r.pass(21 * time.Minute)
			r.expect("ash stuck")
			r.write(engineLog, strings.ReplaceAll(namesake.begin(r.stamp()), "alice -", "bob 0123456789abcdef0123456789abcdef"))
			other(r, namesake)
			r.pass(0)
			r.alerts = nil
			r.write(engineLog, op("CREATE", "ash").complete(r.stamp()))
			r.expect("ash recovered")
		})
	}
}

func TestFormerIDRaisesNoSecondAlert(t *testing.T) {
	r := newRig(t).start()
	machine := func(id, name string, former ...string) incident.Incident {
		return incident.Incident{ID: id, Subject: incident.Subject{Name: name}, Status: incident.Failed, FormerIDs: former}
	}
	see := func(incidents ...incident.Incident) {
		set := &incidentSet{live: &incident.Report{Incidents: incidents}}
		never := func(*incident.Incident) bool { return false }
		(&review{alerter: &r.Follower.alerts, set: set, now: r.wall, wall: r.wall, history: never}).run()
		r.check(r.Follower.alerts.send(t.Context()))
	}
	see(machine("old", "b/ash"))
	see(machine("new-a", "a/ash", "old"), machine("new-b", "b/ash", "old"))
	if got := strings.Join(brief(r.alerts), ", "); got != "b/ash failed, a/ash failed" || r.queued() != 2 {
		t.Errorf("alerts: %s; %d queued", got, r.queued())
	}
}

func TestOutputThatIsNotReadHoldsNothingUp(t *testing.T) {
	stream, w := io.Pipe()
	o, line := NewOutput(w), strings.Repeat("x", 1<<20)+"\n"
	var taken strings.Builder
	for n := 0; ; n++ {
		if _, err := fmt.Fprint(o, n, " ", line); err != nil {
			break
		} else if n > 100 {
			t.Fatal("there is no bound")
		}
		fmt.Fprint(&taken, n, " ", line)
	}
	got := make([]byte, taken.Len())
	must(io.ReadFull(stream, got))
	if o.Close(); taken.Len() < maxUnwritten || string(got) != taken.String() {
		t.Errorf("the %d bytes that were taken did not arrive as they were", taken.Len())
	}
}

// BenchmarkOutage announces the failures of an outage. The time for each should not grow with their number.
func BenchmarkOutage(b *testing.B) {
	for _, count := range []int{1000, 10_000} {
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				r := newRig(b)
				r.store, r.options.Receivers = must(index.Open(b.Context(), b.TempDir(), index.Options{Write: true})), nil
				r.start().portion = portion
				var text strings.Builder
				for n := range count {
					o := operation{fmt.Sprint("stack", n), "CREATE", n + 1}
					text.WriteString(o.begin(r.wall) + o.fail(r.wall, noCores))
				}
				r.write(engineLog, text.String())
				if r.pass(0); len(r.alerts) != count {
					b.Errorf("%d alerts", len(r.alerts))
				}
				r.check(r.store.Close())
			}
		})
	}
}

// firing returns the subjects of the alerts in the queue that last beyond now, and empties it.
func (r *rig) firing() (subjects []string) {
	for _, file := range must(filepath.Glob(r.options.StateDir + "/webhooks/*/*.json")) {
		var alerts []struct {
			Labels, Annotations map[string]string
			EndsAt              time.Time
		}
		r.check(json.Unmarshal(must(os.ReadFile(file)), &alerts))
		for _, a := range alerts {
			if a.EndsAt.After(r.wall) && a.Annotations["evidence"] != "" {
				subjects = append(subjects, a.Labels["subject"])
			}
		}
		r.check(os.Remove(file))
	}
	return subjects
}

func TestOnlyAnnouncedFailuresAreRepeatedAndForAsLongAsTheyLast(t *testing.T) {
	r := newRig(t)
	r.options.Receivers = []webhook.Receiver{must(webhook.ParseReceiver("http://receiver.invalid/", webhook.Alertmanager))}
	r.fails("history")
	r.start().expect()
	r.fails("ash")
	r.fails("birch")
	r.pass(0)
	r.succeeds("DELETE", "birch")
	r.pass(0)
	for range 3 {
		r.pass(2 * day)
		r.firing()
		if r.start(); !slices.Equal(r.firing(), []string{"ash"}) {
			t.Fatalf("ash is not the one alert that is repeated on %s", r.wall)
		}
	}
}

func TestMachinesThatFailAlikeAreToldToPeopleOnce(t *testing.T) {
	r := newRig(t)
	var likewise []string
	r.options.PrintAlike = func(i *incident.Incident) { likewise = append(likewise, i.Subject.Name) }
	r.options.Receivers = append(r.options.Receivers, must(webhook.ParseReceiver("http://chat.invalid/", webhook.Slack)))
	set := &incidentSet{live: &incident.Report{}}
	fails := func(name, cluster string) {
		set.live.Incidents = append(set.live.Incidents, incident.Incident{
			ID: name, Subject: incident.Subject{Kind: "machine", Name: name}, Status: incident.Failed,
			Cluster: &incident.Cluster{Name: cluster},
		})
		never := func(*incident.Incident) bool { return false }
		(&review{alerter: &r.Follower.alerts, set: set, now: r.wall, wall: r.wall, history: never}).run()
		r.check(r.Follower.alerts.send(t.Context()))
	}
	r.start()
	fails("a0", "ash")
	fails("a1", "ash")
	fails("b0", "birch")
	r.wall = r.wall.Add(alikeFor)
	fails("a2", "ash")
	const toJSON, toSlack = 4, 3
	got := fmt.Sprint(brief(r.alerts), likewise)
	if got != "[a0 failed b0 failed a2 failed] [a1]" || r.queued() != toJSON+toSlack {
		t.Errorf("told %s, and queued %d", got, r.queued())
	}
}
