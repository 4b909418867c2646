package follow

import (
	"cmp"
	"slices"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/webhook"
)

// endsRepeated is for how long the end of an alert is told again, as Alertmanager asks of its clients.
const endsRepeated = 5 * time.Minute

// end notes that the alert of an incident, which may be nil, no longer fires as it did.
func (a *alerter) end(previous *incident.Incident, wall time.Time) {
	if previous != nil {
		a.ended = append(a.ended, webhook.Message{At: wall, Previous: previous})
	}
}

// repeat tells Alertmanager again, when that is due, of the alerts that fire and of those that have just ended.
// Every follower of a shared store does, whichever of them sent the alert.
func (a *alerter) repeat(set *incidentSet, wall time.Time) error {
	a.ended = slices.DeleteFunc(a.ended, func(m webhook.Message) bool { return wall.Sub(m.At).Abs() > endsRepeated })
	return a.outbox.Repeat(wall, func() []webhook.Message {
		live := map[string]*incident.Incident{}
		for n := range set.live.Incidents {
			live[set.live.Incidents[n].ID] = &set.live.Incidents[n]
		}
		messages := slices.Clone(a.ended)
		for id, k := range a.Known {
			if k.Firing == nil || k.Announced.IsZero() {
				continue
			}
			// The labels must stay those that were announced. The rest is as it is now.
			firing := *k.Firing
			if now := cmp.Or(live[id], set.frozen[id]); now != nil {
				firing = *now
				firing.ID, firing.Subject, firing.Cluster = k.Firing.ID, k.Firing.Subject, k.Firing.Cluster
				firing.Status, firing.Finding.Category = k.Firing.Status, k.Firing.Finding.Category
				firing.Impact = k.Firing.Impact
			}
			messages = append(messages, webhook.Message{At: k.Announced, Incident: &firing})
		}
		return messages
	})
}
