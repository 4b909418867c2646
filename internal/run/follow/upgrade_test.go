package follow

import (
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/run/pipeline"
	"github.com/loglens/loglens/signatures"
)

// downgrade leaves the store and the ledger as a release would that knew no cause, missed the incident called
// missed, gave the others another finding, and saw one that is none.
func (r *rig) downgrade(missed string) {
	a := &r.Follower.alerts
	saved, stamp, err := r.store.Report(r.Context())
	r.check(err)
	old := &incident.Report{}
	for _, i := range saved.Incidents {
		if i.Finding.Title = "an older answer"; i.Subject.Name == missed {
			delete(a.Known, i.ID)
			continue
		}
		i.Finding.Signature = "older"
		old.Incidents, a.Known[i.ID].State = append(old.Incidents, i), state(&i)
	}
	phantom := incident.Incident{ID: "0", Subject: incident.Subject{Name: "phantom"}, Status: incident.Failed, Ended: new(r.wall)}
	old.Incidents, a.Known["0"] = append(old.Incidents, phantom), &known{State: state(&phantom), Firing: &phantom}
	a.Logic, a.dirty, stamp.Logic = 0, true, 0
	r.check(a.write())
	r.kill()
	r.check(pipeline.Extract(r.Context(), r.store, r.options.Reading.DB.Without(func(*signatures.Signature) bool { return true })))
	r.check(r.store.SaveReport(r.Context(), old, stamp))
}

func TestUpgradeRefreshesAnswersAndAnnouncesOnlyNews(t *testing.T) {
	for name, meanwhile := range map[string]func(*rig){
		"the follower is first": func(*rig) {},
		"an ingest is first":    func(r *rig) { r.check(pipeline.Refresh(r.Context(), r.store, r.options.Reading)) },
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t).start()
			r.fails("ash")
			r.expect("ash failed")
			r.pass(2 * day)
			for _, name := range []string{"birch", "cedar", "elm"} {
				r.fails(name)
				r.expect(name + " failed")
			}
			r.downgrade("cedar")
			meanwhile(r)
			r.wall = r.wall.Add(time.Minute)
			r.fails("fir")
			r.succeeds("UPDATE", "elm")
			r.start().expect("fir failed", "elm recovered")
			r.start().expect()
			saved := r.saved()
			for _, i := range saved {
				if len(saved) != 5 || i.Finding.Category != "quota" || i.Finding.Signature == "older" {
					t.Errorf("%s of %d has the finding %+v", i.Subject.Name, len(saved), i.Finding)
				}
			}
		})
	}
}

func TestUpgradeKeepsAnIncidentWhoseRecordsAreTrimmed(t *testing.T) {
	r := newRig(t).start()
	r.fails("ash")
	r.expect("ash failed")
	r.check(r.store.Trim(t.Context(), time.Time{}, 1))
	saved, stamp, err := r.store.Report(t.Context())
	r.check(err)
	r.check(r.store.SaveReport(t.Context(), saved, index.Stamp{Signatures: stamp.Signatures, Follower: stamp.Follower}))
	r.start().expect()
	r.expectSaved("ash failed")
}
