package follow

import (
	"errors"
	"testing"
	"time"
)

func sharedRig(t *testing.T) *rig {
	r := newRig(t).start()
	r.shared, r.Follower.alerts.settler = true, &settler{}
	return r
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

func TestAnotherWritersBacklogIsHistory(t *testing.T) {
	r, old := newRig(t), op("CREATE", "alder")
	r.succeeds("CREATE", "cedar")
	r.start()
	r.shared, r.Follower.alerts.settler = true, &settler{}
	then := r.stamp().Add(-time.Hour)
	r.write("ctl2/"+engineLog, old.begin(then)+old.fail(then, noCores))
	r.fails("birch")
	r.pass(0)
	r.pass(settleFor)
	r.expect("birch failed")
}
