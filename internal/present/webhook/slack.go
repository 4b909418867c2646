package webhook

import (
	"strings"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
)

// slackMessage builds an incoming-webhook message. Log text goes into plain_text objects, where Slack reads no markup,
// mention or link, and into the notification text with markup and parsing off and its special characters escaped.
func slackMessage(i *incident.Incident, page string) map[string]any {
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace
	texts := []string{headline(i) + "\n" + finding(i), line(report.Options{}.Triage(i.Triage), 500)}
	if i.Unresolved() {
		texts = append(texts, proof(i), steps(i))
	}
	var blocks []any
	for _, text := range append(texts, "loglens explain "+i.ID) {
		if text != "" {
			// Slack refuses a section of more than 3,000 characters.
			plain := map[string]any{"type": "plain_text", "text": shorten(escape(text), 3000), "emoji": false}
			blocks = append(blocks, map[string]any{"type": "section", "text": plain})
		}
	}
	if page != "" { // the operator's address and an incident's ID, so no log text
		link := map[string]any{"type": "mrkdwn", "text": "<" + escape(page) + "|Open in loglens>", "verbatim": true}
		blocks = append(blocks, map[string]any{"type": "section", "text": link})
	}
	return map[string]any{
		"text": escape(headline(i) + ". " + finding(i)), "blocks": blocks,
		"mrkdwn": false, "parse": "none", "link_names": false, "unfurl_links": false, "unfurl_media": false,
	}
}
