package follow

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/loglens/loglens/incident"
)

const (
	day = 24 * time.Hour
	// maxFrozen bounds the memory that old incidents take. Beyond it the resolved go first, and then the oldest.
	maxFrozen = 5000
)

// board holds the incidents: live ones, which the correlator derives, and frozen ones, whose events it has forgotten.
type board struct {
	correlator *incident.Correlator
	stuckAfter time.Duration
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

// state sums up what is worth an alert when it changes. A signature's title may hold a count, so it is left out.
func state(i *incident.Incident) string {
	f := &i.Finding
	sum := sha256.Sum256(fmt.Appendf(nil, "%s\n%s\n%s", i.Verdict, f.Category, cmp.Or(f.Signature, f.Title)))
	return fmt.Sprintf("%s/%t/%s", i.Status, i.Subject.Deleted, hex.EncodeToString(sum[:4]))
}

func (b *board) derive(now time.Time) *incident.Report {
	return b.correlator.Report(incident.Options{Now: now, StuckAfter: b.stuckAfter})
}

// update derives the live incidents, and marks the frozen ones that a later operation has mended.
func (b *board) update(now time.Time) { b.adopt(b.derive(now)) }

func (b *board) adopt(r *incident.Report) {
	echoes := map[string]string{}
	r.Incidents = slices.DeleteFunc(r.Incidents, func(i incident.Incident) bool {
		if echo, ok := b.echoes[i.ID]; ok && echo == state(&i) {
			echoes[i.ID] = echo
			return true
		}
		// A machine or a service has the same ID each time it fails.
		delete(b.frozen, i.ID)
		return false
	})
	b.live, b.echoes = r, echoes
	for id, i := range b.frozen {
		if b.correlator.Mend(i) {
			b.changed[id] = true
		}
	}
}

// forget drops the events from before a time, and freezes each incident that this would change.
func (b *board) forget(now, before time.Time) {
	b.update(now)
	b.correlator.Forget(before)
	b.horizon = before
	after := b.derive(now)
	left := make(map[string]string, len(after.Incidents))
	for i := range after.Incidents {
		left[after.Incidents[i].ID] = state(&after.Incidents[i])
	}
	for _, i := range b.live.Incidents {
		if left[i.ID] == state(&i) {
			delete(left, i.ID)
		} else {
			b.frozen[i.ID], b.changed[i.ID] = detach(&i), true
		}
	}
	b.echoes = left
	b.adopt(after)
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
func (b *board) expire(before time.Time) bool {
	count := len(b.frozen)
	maps.DeleteFunc(b.frozen, func(_ string, i *incident.Incident) bool { return i.Time().Before(before) && !i.Time().IsZero() })
	if excess := len(b.frozen) - maxFrozen; excess > 0 {
		worth := map[bool]int{true: 1}
		order := slices.SortedFunc(maps.Values(b.frozen), func(a, b *incident.Incident) int {
			return cmp.Or(cmp.Compare(worth[a.Unresolved()], worth[b.Unresolved()]), a.Time().Compare(b.Time()), cmp.Compare(a.ID, b.ID))
		})
		for _, i := range order[:excess] {
			delete(b.frozen, i.ID)
		}
	}
	maps.DeleteFunc(b.changed, func(id string, _ bool) bool { return b.frozen[id] == nil })
	return len(b.frozen) < count
}

// current returns the incidents that may have changed since changed was cleared, the oldest first.
func (b *board) current() []*incident.Incident {
	var all []*incident.Incident
	for i := range b.live.Incidents {
		all = append(all, &b.live.Incidents[i])
	}
	for id := range b.changed {
		if i := b.frozen[id]; i != nil {
			all = append(all, i)
		}
	}
	slices.SortFunc(all, func(a, b *incident.Incident) int { return cmp.Or(a.Time().Compare(b.Time()), cmp.Compare(a.ID, b.ID)) })
	return all
}

// report returns the live report with the frozen incidents among the others.
func (b *board) report() *incident.Report {
	r := *b.live
	r.Incidents = append(make([]incident.Incident, 0, len(r.Incidents)+len(b.frozen)), r.Incidents...)
	for _, i := range b.frozen {
		r.Incidents = append(r.Incidents, *i)
	}
	incident.Sort(r.Incidents)
	return &r
}
