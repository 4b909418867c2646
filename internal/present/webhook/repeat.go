package webhook

import (
	"encoding/json"
	"fmt"
	"slices"
	"sync"
	"time"
)

const (
	// repeatEvery is how long an Alertmanager that has restarted goes without its alerts.
	repeatEvery = time.Minute
	// alertsPerPost keeps a post well under what a proxy accepts.
	alertsPerPost = 100
)

// Repeat tells each Alertmanager again, once a minute, of the messages that standing gives: it keeps its alerts only in
// memory, and ends them after alertLife. A receiver that has messages waiting gets those first, so no repeat overtakes
// a change, and none piles up in an outage. Call it often, from the goroutine that calls Add.
func (o *Outbox) Repeat(now time.Time, standing func() []Message) error {
	alerts := sync.OnceValue(func() []alert { return o.Site.link(standingAlerts(standing(), now)) })
	for _, s := range o.senders {
		_, waiting := s.queue.first()
		if s.to.format != Alertmanager || waiting > 0 || now.Sub(s.repeated).Abs() < repeatEvery {
			continue
		}
		var number int64 // below that of any message to come
		for part := range slices.Chunk(alerts(), alertsPerPost) {
			body, err := json.Marshal(part)
			if number++; err == nil {
				err = s.queue.put(number, body)
			}
			if err != nil {
				return err
			}
		}
		s.repeated = now
		s.nudge()
	}
	return nil
}

// standingAlerts returns the alerts that fire, to last from now on, and the ends of those that do not fire again.
func standingAlerts(messages []Message, now time.Time) (alerts []alert) {
	fires := map[string]bool{}
	for _, m := range messages {
		if m.Incident != nil {
			alerts = append(alerts, newAlert(m.Incident, m.At, now.Add(alertLife)))
			fires[fmt.Sprint(labels(m.Incident))] = true
		}
	}
	for _, m := range messages {
		if m.Previous != nil && !fires[fmt.Sprint(labels(m.Previous))] {
			alerts = append(alerts, endedAlert(m.Previous, m.At))
		}
	}
	return alerts
}
