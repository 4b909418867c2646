package webhook

import (
	"cmp"
	"maps"
	"strings"
	"time"

	"github.com/loglens/loglens/incident"
)

const (
	// alertLife is how long Alertmanager keeps an alert firing after it was last told, as when loglens is down.
	alertLife = 24 * time.Hour
	// clockSlack is how far Alertmanager's clock may be behind ours. It takes an end that is still in its future for
	// a firing alert, and then keeps the later end that it has, so an end is dated back by this much.
	clockSlack = time.Minute
)

// alert is one element of a post to Alertmanager's API v2.
type alert struct {
	Labels       map[string]string `json:"labels"`
	Annotations  map[string]string `json:"annotations"`
	StartsAt     time.Time         `json:"startsAt"`
	EndsAt       time.Time         `json:"endsAt"`
	GeneratorURL string            `json:"generatorURL,omitempty"`
}

// alerts returns the alert to fire and the one to resolve. Alertmanager knows an alert by all its labels, so a change
// of status or category is the end of one alert and the start of another.
func (m *Message) alerts() []alert {
	var alerts []alert
	ended := m.Previous
	if m.Incident != nil && m.Incident.Unresolved() {
		alerts = append(alerts, newAlert(m.Incident, m.At, m.At.Add(alertLife)))
		if ended != nil && maps.Equal(labels(ended), alerts[0].Labels) {
			ended = nil
		}
	} else if ended == nil {
		ended = m.Incident
	}
	if ended != nil {
		alerts = append(alerts, endedAlert(ended, m.At))
	}
	return alerts
}

func endedAlert(i *incident.Incident, at time.Time) alert {
	end := at.Add(-clockSlack)
	return newAlert(i, end, end)
}

func newAlert(i *incident.Incident, start, end time.Time) alert {
	// Alertmanager's stock templates pass annotations on to chat tools as they are.
	inert := strings.NewReplacer("<", "‹", ">", "›").Replace
	annotations := withoutEmpty(map[string]string{
		"summary": inert(headline(i)), "description": inert(finding(i)),
		"evidence": inert(proof(i)), "next_steps": inert(steps(i)),
	})
	return alert{Labels: labels(i), Annotations: annotations, StartsAt: start.UTC(), EndsAt: end.UTC()}
}

func labels(i *incident.Incident) map[string]string {
	cluster := cmp.Or(i.Cluster, &incident.Cluster{}).Name
	return withoutEmpty(map[string]string{
		"alertname": "LoglensIncident", "severity": "warning",
		"cluster_name": word(cluster), "impact": word(string(i.Impact)),
		"incident": word(i.ID), "status": word(string(i.Status)), "category": word(i.Finding.Category),
		"kind": word(i.Subject.Kind), "subject": word(i.Subject.Name), "project": word(i.Subject.Project),
	})
}

// word keeps of a name only what means nothing to a template, a matcher or a chat tool.
func word(s string) string {
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune("-_./", r) {
			return r
		}
		return '_'
	}, s[:min(len(s), 255)])
}

func withoutEmpty(m map[string]string) map[string]string {
	maps.DeleteFunc(m, func(_, value string) bool { return value == "" })
	return m
}
