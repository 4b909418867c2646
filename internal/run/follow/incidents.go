package follow

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/signatures"
)

const (
	day = 24 * time.Hour
	// maxFrozen bounds the memory that old incidents take. Beyond it the resolved go first, and then the oldest.
	maxFrozen = 5000
)

// incidentSet holds live incidents, which the correlator derives, and frozen ones, whose events it has forgotten.
type incidentSet struct {
	correlator *incident.Correlator
	stuckAfter time.Duration
	deployment string
	// live is the last report, without echoes.
	live   *incident.Report
	frozen map[string]*incident.Incident
	// changed holds the IDs of the incidents that were frozen or mended since they were last announced.
	changed map[string]bool
	// echoes holds, by ID, the state that the correlator gives an incident of which it has forgotten a part.
	// That is no news, unlike any later state.
	echoes map[string]string
	// horizon is the time before which events were last forgotten.
	horizon time.Time
}

func newIncidentSet(db *signatures.DB, stuckAfter time.Duration, deployment string) *incidentSet {
	return &incidentSet{
		correlator: incident.NewCorrelator(db), stuckAfter: stuckAfter, deployment: deployment,
		frozen: map[string]*incident.Incident{}, changed: map[string]bool{},
	}
}

// state sums up what is worth an alert when it changes.
func state(i *incident.Incident) string {
	return fmt.Sprintf("%s/%t/%s", i.Status, i.Subject.Deleted, finding(i))
}

// finding sums up an incident's finding. A signature's title may hold a count, so it is left out.
func finding(i *incident.Incident) string {
	f := &i.Finding
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\n%s\n%s", i.Verdict, f.Category, cmp.Or(f.Signature, f.Title)))
	return fmt.Sprintf("%x", sum[:4])
}

func (s *incidentSet) derive(now time.Time) *incident.Report {
	return s.correlator.Report(incident.Options{Now: now, StuckAfter: s.stuckAfter, Deployment: s.deployment})
}

// update derives the live incidents, and marks the frozen ones that a later operation has mended.
func (s *incidentSet) update(now time.Time) { s.adopt(s.derive(now)) }

func (s *incidentSet) adopt(r *incident.Report) {
	echoes := map[string]string{}
	r.Incidents = slices.DeleteFunc(r.Incidents, func(i incident.Incident) bool {
		if echo, ok := s.echoes[i.ID]; ok && echo == state(&i) {
			echoes[i.ID] = echo
			return true
		}
		// A machine or a service has the same ID each time it fails.
		delete(s.frozen, i.ID)
		for _, former := range i.FormerIDs {
			if old := s.frozen[former]; old != nil && old.Subject.Name == i.Subject.Name {
				delete(s.frozen, former)
			}
		}
		return false
	})
	s.live, s.echoes = r, echoes
	for id, i := range s.frozen {
		if s.correlator.Mend(i) {
			s.changed[id] = true
		}
	}
}

// forget drops the events from before a time, and freezes each incident that this would change.
func (s *incidentSet) forget(now, before time.Time) {
	s.update(now)
	s.correlator.Forget(before)
	s.horizon = before
	after := s.derive(now)
	left := make(map[string]string, len(after.Incidents))
	for i := range after.Incidents {
		left[after.Incidents[i].ID] = state(&after.Incidents[i])
	}
	for _, i := range s.live.Incidents {
		if left[i.ID] == state(&i) {
			delete(left, i.ID)
		} else {
			s.frozen[i.ID], s.changed[i.ID] = detach(&i), true
		}
	}
	s.echoes = left
	s.adopt(after)
}

// detach copies an incident that is to outlive its report, whose strings would keep the correlator's pages alive.
func detach(i *incident.Incident) *incident.Incident {
	var copied incident.Incident
	if saved, err := json.Marshal(i); err != nil || json.Unmarshal(saved, &copied) != nil {
		return i
	}
	return &copied
}

// expire drops the frozen incidents from before a time, and those beyond maxFrozen. It reports whether there were any.
func (s *incidentSet) expire(before time.Time) bool {
	count := len(s.frozen)
	maps.DeleteFunc(s.frozen, func(_ string, i *incident.Incident) bool {
		return i.Time().Before(before) && !i.Time().IsZero()
	})
	if excess := len(s.frozen) - maxFrozen; excess > 0 {
		worth := map[bool]int{true: 1}
		order := slices.SortedFunc(maps.Values(s.frozen), func(a, b *incident.Incident) int {
			return cmp.Or(cmp.Compare(worth[a.Unresolved()], worth[b.Unresolved()]), olderFirst(a, b))
		})
		for _, i := range order[:excess] {
			delete(s.frozen, i.ID)
		}
	}
	maps.DeleteFunc(s.changed, func(id string, _ bool) bool { return s.frozen[id] == nil })
	return len(s.frozen) < count
}

// current returns the incidents that may have changed since changed was cleared, the oldest first.
func (s *incidentSet) current() []*incident.Incident {
	all := report.Pointers(s.live.Incidents)
	for id := range s.changed {
		if i := s.frozen[id]; i != nil {
			all = append(all, i)
		}
	}
	slices.SortFunc(all, olderFirst)
	return all
}

func olderFirst(a, b *incident.Incident) int {
	return cmp.Or(a.Time().Compare(b.Time()), cmp.Compare(a.ID, b.ID))
}

// report returns the live report with the frozen incidents among the others.
func (s *incidentSet) report() *incident.Report {
	r := *s.live
	r.Incidents = append(make([]incident.Incident, 0, len(r.Incidents)+len(s.frozen)), r.Incidents...)
	for _, i := range s.frozen {
		r.Incidents = append(r.Incidents, *i)
	}
	incident.Sort(r.Incidents)
	return &r
}
