package follow

import (
	"errors"
	"testing"
	"time"
)

func sharedRig(t *testing.T) *rig {
	r := newRig(t).start()
	r.shared, r.Follower.alerts.settler.shared = true, true
	return r
}

// stall stands for a step that succeeds after d.
func (r *rig) stall(d time.Duration) {
	r.wall = r.wall.Add(d)
	r.Follower.alerts.settler.stepped(nil, d, r.wall)
}

func TestAlertWaitsForTheOtherWriters(t *testing.T) {
	r, birch := sharedRig(t), op("CREATE", "birch")
	r.write("ctl1/"+engineLog, birch.begin(r.stamp())+birch.line(r.stamp(), "stack", "Stack CREATE FAILED (birch): Timed out"))
	r.expect()
	r.write("ctl2/"+engineLog, birch.fail(r.stamp().Add(-time.Second), noCores))
	r.expect()
	r.pass(settleFor)
	if len(r.alerts) != 1 || r.alerts[0].Finding.Category != "quota" {
		t.Fatalf("alerts: %+v", r.alerts)
	}
	r.pass(time.Minute)
	r.expect("birch failed")
}

func TestAlertWaitsLongerAfterAnOutage(t *testing.T) {
	r := sharedRig(t)
	r.fails("birch")
	r.expect()
	r.Follower.alerts.settler.stepped(errors.New("down"), 0, r.wall)
	r.pass(2 * settleFor)
	r.expect()
	r.pass(catchUpFor)
	r.expect("birch failed")
}

// The store's client outwaits a short outage, which then shows only as a slow step.
func TestAlertWaitsAfterAnOutageThatGaveNoError(t *testing.T) {
	r := sharedRig(t)
	r.fails("birch")
	r.expect()
	r.stall(25 * time.Second)
	r.expect()
	r.write("ctl2/"+engineLog, op("UPDATE", "birch").begin(r.stamp())+op("UPDATE", "birch").complete(r.stamp()))
	r.pass(longestWait)
	r.expect()
	r.expectSaved("birch recovered")
}

func TestSlowStoreCannotHoldAnAlertForEver(t *testing.T) {
	for _, setBack := range []time.Duration{0, time.Hour} {
		r := sharedRig(t)
		r.fails("birch")
		r.expect()
		r.wall = r.wall.Add(-setBack)
		for end := r.wall.Add(longestWait + slowStep); r.wall.Before(end); {
			r.stall(slowStep)
		}
		r.expect("birch failed")
	}
}

func TestAnotherWritersBacklogIsHistory(t *testing.T) {
	r, old := newRig(t), op("CREATE", "alder")
	r.succeeds("CREATE", "cedar")
	r.start()
	r.shared, r.Follower.alerts.settler.shared = true, true
	then := r.stamp().Add(-time.Hour)
	r.write("ctl2/"+engineLog, old.begin(then)+old.fail(then, noCores))
	r.fails("birch")
	r.pass(0)
	r.pass(settleFor)
	r.expect("birch failed")
}
