package webhook

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
)

// Message is one change of an incident.
type Message struct {
	At time.Time `json:"at"`
	// Incident is the news. It is nil where Previous is only withdrawn, which concerns Alertmanager alone.
	Incident *incident.Incident `json:"incident,omitempty"`
	// Previous is the unresolved state that was last sent, if any.
	Previous *incident.Incident `json:"previous,omitempty"`
	// Alike is set if people have just been told the same of another machine of the cluster. Only programs get it.
	Alike bool `json:"alike,omitempty"`
}

// body returns what to post, or nil if the format has nothing to say.
func (m *Message) body(format string, site Site) ([]byte, error) {
	switch {
	case format == Alertmanager:
		return json.Marshal(site.link(m.alerts()))
	case m.Incident == nil, m.Alike && format == Slack:
		return nil, nil
	case format == Slack:
		return json.Marshal(slackMessage(m.Incident, site.page(m.Incident.ID)))
	}
	var b bytes.Buffer
	if err := report.JSONValue(&b, m.Incident, false); err != nil || site == "" {
		return b.Bytes(), err
	}
	link, err := json.Marshal(site.page(m.Incident.ID))
	return fmt.Appendf(nil, `{"url":%s,%s`, link, b.Bytes()[1:]), err
}

// headline says in one line what happened to what.
func headline(i *incident.Incident) string {
	state := strings.ToUpper(string(i.Status))
	if i.Subject.Deleted {
		state = "DELETED"
	} else if report.TriageState(i) == report.Closed {
		state = "CLOSED"
	}
	return line(state+" "+report.Who(i), 150)
}

// finding gives the finding so that a symptom does not pass for a cause, and on a second line its impact.
func finding(i *incident.Incident) string {
	label := "Cause"
	switch i.Verdict {
	case incident.Unrecognised:
		label = "Reason, in the log's own words"
	case incident.SymptomsOnly:
		label = "Cause not shown"
	}
	return strings.TrimSpace(line(label+": "+i.Finding.Title, 500) + "\n" + line(report.Impact(i), 200))
}

// proof gives the decisive line and its place, or "".
func proof(i *incident.Incident) string {
	if len(i.Finding.Evidence) == 0 {
		return ""
	}
	e := &i.Finding.Evidence[0]
	return line(strings.TrimSpace(fmt.Sprintf("%s %s:%d  %s", e.Host, e.File, e.Line, e.Text)), 900)
}

// steps gives the first few next steps, a line each.
func steps(i *incident.Incident) string {
	var lines []string
	for _, step := range report.First(report.Steps(i), 8) {
		lines = append(lines, line(step, 400))
	}
	return strings.Join(lines, "\n")
}

// line returns s as one line of valid UTF-8 with no control character, of at most limit characters.
func line(s string, limit int) string { return shorten(report.Safe(s), limit) }

func shorten(s string, limit int) string {
	if runes := []rune(s); len(runes) > limit {
		return string(runes[:limit-1]) + "…"
	}
	return s
}
