// Package webhook posts incidents to HTTP receivers, from a queue on disk.
//
// Delivery is in order for each receiver, and at least once: a crash between a receiver's answer and the removal of the
// queued file repeats that one message. A URL is a secret: no error or name from here holds more than its host.
package webhook

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"net/url"
	"slices"
	"strings"
)

// The formats of a receiver.
const (
	Auto         = "auto"
	JSON         = "json"
	Slack        = "slack"
	Alertmanager = "alertmanager"
)

const alertsPath = "/api/v2/alerts"

// Formats lists what ParseReceiver accepts, the default first.
func Formats() []string { return []string{Auto, JSON, Slack, Alertmanager} }

// Receiver is where messages go, and in what form.
type Receiver struct {
	url    *url.URL
	format string
}

// ParseReceiver reads "URL" or "FORMAT=URL". format is for the first form; with Auto the URL decides.
func ParseReceiver(text, format string) (Receiver, error) {
	if prefix, rest, ok := strings.Cut(text, "="); ok && slices.Contains(Formats(), prefix) {
		format, text = prefix, rest
	}
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
		return Receiver{}, errors.New("want an http:// or https:// URL, " +
			"with or without json=, slack= or alertmanager= before it")
	}
	if format == Auto {
		switch {
		case u.Hostname() == "hooks.slack.com":
			format = Slack
		case strings.HasSuffix(u.Path, alertsPath):
			format = Alertmanager
		default:
			format = JSON
		}
	}
	if format == Alertmanager && strings.Trim(u.Path, "/") == "" {
		u.Path = alertsPath
	}
	return Receiver{u, format}, nil
}

// String names the receiver without its credentials, path or query.
func (r Receiver) String() string { return r.url.Scheme + "://" + r.url.Host + " (" + r.format + ")" }

// id names the receiver's queue.
func (r Receiver) id() string {
	sum := sha256.Sum256([]byte(r.format + " " + r.url.String()))
	return hex.EncodeToString(sum[:8])
}
