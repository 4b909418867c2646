package follow

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/loglens/loglens/signatures"
)

func TestAlertsOnceForEachChange(t *testing.T) {
	r := newRig(t).start()
	r.fails("ash")
	r.fails("birch")
	r.succeeds("CREATE", "cedar")
	r.expect("ash failed", "birch failed")
	r.pass(time.Hour)
	r.start().expect()
	r.succeeds("UPDATE", "ash")
	r.succeeds("DELETE", "birch")
	r.expect("ash recovered", "birch failed deleted")
	r.start().expect()
	if r.queued() != 4 {
		t.Errorf("%d webhooks are queued", r.queued())
	}
}

func TestHistoryIsSilentAndFailuresWhileStoppedAreNot(t *testing.T) {
	r := newRig(t)
	r.fails("ash") // its last line is held back at the first Read
	r.start().expect()
	r.expectSaved("ash failed")
	r.kill()
	r.fails("birch")
	r.fails("cedar")
	r.succeeds("DELETE", "cedar")
	r.wall = r.wall.Add(3 * day)
	r.succeeds("CREATE", "elm")
	r.start().expect("birch failed")

	r.write("other/heat-engine.log", op("CREATE", "fir").begin(r.wall.Add(-9*day))+op("CREATE", "fir").fail(r.wall.Add(-9*day), noCores))
	r.succeeds("CREATE", "gum")
	r.succeeds("CREATE", "hazel")
	r.start().expect()
}

func TestStuckWhateverTheStampsSay(t *testing.T) {
	for _, skew := range []time.Duration{0, -8 * time.Hour, 8 * time.Hour, -400 * day} {
		t.Run(skew.String(), func(t *testing.T) {
			r := newRig(t).start()
			r.skew = skew
			r.begins("ash")
			r.pass(0)
			r.pass(19 * time.Minute)
			r.write("nova/nova-api.log", r.stamp().Add(3*time.Hour).Format("2006-01-02 15:04:05.000")+" 7 INFO nova.api [-] from another zone\n")
			r.expect()
			r.expectSaved()
			r.start().pass(2 * time.Minute)
			r.expect("ash stuck")
			r.start().expect()
			r.expectSaved("ash stuck")
			r.write(engineLog, op("CREATE", "ash").complete(r.stamp()))
			r.expect("ash recovered")
			r.expectSaved()
		})
	}
}

func TestStackThatWasSilentBeforeTheFirstStartIsHistory(t *testing.T) {
	r := newRig(t)
	r.begins("ash")
	r.wall = r.wall.Add(time.Hour)
	r.start().expect()
	r.expectSaved("ash stuck")
}

func TestHeldBackEndOfHistoryIsSilent(t *testing.T) {
	for name, end := range map[string]func(time.Time) string{
		"complete": op("CREATE", "ash").complete,
		"failed": func(at time.Time) string {
			return op("CREATE", "ash").line(at, "stack", "Stack CREATE FAILED (ash): Timed out")
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.begins("ash")
			for range 6 {
				r.write("heat/heat-api.log", r.stamp().Format("2006-01-02 15:04:05.000")+" 7 INFO heat.api [-] alive\n")
				r.wall = r.wall.Add(10 * time.Minute)
			}
			r.write(engineLog, end(r.stamp()))
			r.start().expect()
			r.succeeds("CREATE", "birch")
			r.expect()
		})
	}
}

func TestStampFromTheFarFutureIsNotBelieved(t *testing.T) {
	r := newRig(t).start()
	r.begins("ash")
	r.expect()
	r.write(engineLog, op("CREATE", "birch").line(r.wall.Add(900*day), "worker", "a clock gone wrong"))
	r.expect()
	r.pass(21 * time.Minute)
	r.expect("ash stuck")
}

func TestFromEnd(t *testing.T) {
	r := newRig(t)
	r.options.Reading.FromEnd = true
	r.fails("ash")
	r.start().kill()
	r.fails("birch")
	r.start().expect("birch failed")
	r.expectSaved("birch failed")
}

func (r *rig) reconciles(succeeded bool) {
	line := `E%s 7 controller.go:474] "Reconciler error" err="create OpenStack instance: Quota exceeded for cores: Requested 2, but already used 20 of 20 cores"`
	if succeeded {
		line = `I%s 7 openstackmachine_controller.go:421] "Reconciled Machine create successfully"`
	}
	r.write("capo.log", fmt.Sprintf(line, r.wall.Format("0102 15:04:05.000000"))+
		` controller="openstackmachine" controllerKind="OpenStackMachine" OpenStackMachine="ns/ash" namespace="ns" name="ash"`+"\n")
	r.pass(0)
}

func TestMachineThatKeepsFailing(t *testing.T) {
	r := newRig(t).start()
	r.reconciles(false)
	r.pass(time.Minute)
	r.reconciles(true)
	r.expect()
	// Hours after that hiccup, a new error must last as long as the first had to.
	for range 2 {
		r.pass(3 * time.Hour)
		r.reconciles(false)
		r.pass(time.Minute)
		r.expect()
		r.pass(6 * time.Minute)
		r.expect("ns/ash failed")
		r.reconciles(true)
		r.expect("ns/ash recovered")
	}
	r.reconciles(false)
	r.pass(6 * time.Minute)
	r.pass(2 * day)
	r.start().expect("ns/ash failed")
	r.reconciles(true)
	r.expect("ns/ash recovered")
}

func TestReadersGetTheLiveReportBetweenACommitAndItsSave(t *testing.T) {
	r := newRig(t).start()
	r.reconciles(false)
	r.begins("birch")
	must(r.reader.Read(t.Context(), r.Paths, false))
	r.expectSaved()
}

func TestFollowersOfOneStoreAlertOnce(t *testing.T) {
	a, b := newRig(t), newRig(t)
	b.store = a.store
	a.start().shared = true
	b.start().shared = true
	a.fails("ash")
	a.expect("ash failed")
	b.expect()
	b.expectSaved("ash failed")

	// a stores the lines and dies before it has evaluated them.
	a.succeeds("UPDATE", "ash")
	must(a.reader.Read(t.Context(), a.Paths, false))
	a.kill()
	b.expect("ash recovered")
	a.Follower = must(New(a.store, a.options))
	a.shared = true
	a.expect()
	if a.queued() != 1 || b.queued() != 1 {
		t.Errorf("queued %d and %d", a.queued(), b.queued())
	}
}

func TestNoWebhookIsLostAroundTheClaim(t *testing.T) {
	f := func(claimed, crash bool) {
		t.Helper()
		r := newRig(t).start()
		r.Follower.alerts.claim = func(ctx context.Context, key string) (bool, error) {
			if claimed {
				must(r.store.Claim(ctx, key))
			}
			return false, syscall.ENOSPC
		}
		r.fails("ash")
		r.check(r.step(t.Context(), true))
		r.wall = r.wall.Add(time.Second)
		if err := r.step(t.Context(), true); !errors.Is(err, syscall.ENOSPC) || r.queued() != 0 {
			t.Fatalf("%v, with %d queued", err, r.queued())
		}
		if r.Follower.alerts.claim = r.claim; crash {
			r.start()
		}
		r.pass(0)
		if r.start(); r.queued() != 1 || len(r.alerts) != 1 {
			t.Errorf("claimed %v, crash %v: %d queued, %d printed", claimed, crash, r.queued(), len(r.alerts))
		}
	}
	f(true, true)
	f(true, false)
	f(false, true)
	f(false, false)
}

func TestNewSignaturesApplyToWhatIsStored(t *testing.T) {
	r := newRig(t).start()
	r.fails("ash")
	r.begins("birch")
	r.write(engineLog, op("CREATE", "birch").fail(r.stamp(), "PluginError: resources.server: the flux capacitor is drained"))
	r.expect("ash failed", "birch failed")
	dir := t.TempDir()
	r.check(os.WriteFile(filepath.Join(dir, "site.yaml"), []byte(`- id: site-flux
  role: cause
  category: capacity
  match: flux capacitor is drained
  title: The capacitor is drained
  why: It was not charged.
  check: ['openstack stack show {stack}']
  fix: ['Charge it.']
  upstream: site/plugin plugin.py
  examples: {match: ['the flux capacitor is drained'], no_match: ['the flux capacitor is full']}
`), 0o600))
	r.setSignatures(must(signatures.Load(dir)))
	if r.pass(0); len(r.alerts) != 1 || r.alerts[0].Finding.Signature != "site-flux" {
		t.Errorf("alerts: %+v", r.alerts)
	}
}

func TestStateDirectoryIsGuarded(t *testing.T) {
	r := newRig(t).start()
	if _, err := New(r.store, r.options); err == nil {
		t.Error("a second follower got the state directory")
	}
	r.kill()
	for _, text := range []string{"{", `{"known":{"a":null}}`} {
		r.check(os.WriteFile(filepath.Join(r.options.StateDir, "alerts.json"), []byte(text), 0o600))
		if _, err := New(r.store, r.options); err == nil {
			t.Errorf("the ledger %s was accepted", text)
		}
	}
}
