package webhook

import (
	"strings"

	"github.com/loglens/loglens/incident"
)

// slackMessage builds an incoming-webhook message. Log text goes into plain_text objects, where Slack reads no markup,
// mention or link, and into the notification text with markup and parsing off and its special characters escaped.
func slackMessage(i *incident.Incident) map[string]any {
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace
	texts := []string{headline(i) + "\n" + finding(i)}
	if i.Unresolved() {
		texts = append(texts, proof(i), steps(i))
	}
	var blocks []any
	for _, text := range append(texts, "loglens explain "+i.ID) {
		if text = escape(text); text == "" {
			continue
		}
		// Slack refuses a section of more than 3,000 characters.
		if runes := []rune(text); len(runes) > 3000 {
			text = string(runes[:2999]) + "…"
		}
		plain := map[string]any{"type": "plain_text", "text": text, "emoji": false}
		blocks = append(blocks, map[string]any{"type": "section", "text": plain})
	}
	return map[string]any{
		"text": escape(headline(i) + ". " + finding(i)), "blocks": blocks,
		"mrkdwn": false, "parse": "none", "link_names": false, "unfurl_links": false, "unfurl_media": false,
	}
}
