// Package flogtest makes of an oslo log the documents that Kolla's Fluentd would, and loads them into a test's server.
package flogtest

import (
	"crypto/rand"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/internal/read/osclient"
	"github.com/loglens/loglens/internal/read/osclient/ostest"
)

// Release names the first release with one of kolla-ansible's three ways to parse a record.
type Release string

// The releases.
const (
	Train Release = "train"
	Zed   Release = "zed"
	Epoxy Release = "2025.1"
)

var trainContext = regexp.MustCompile(`^(-|req-\S*( +\S+){5})$`)

// Documents returns the documents of a log whose times are in zone. Like Fluentd it drops what it cannot parse.
func Documents(log, host, program string, release Release, zone *time.Location) (documents []osclient.Object) {
	head := regexp.MustCompile(`^(\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\.\d{3}) (\d+) (\S+) (\S+) (\[(.*?)\].*\n?)`)
	var last osclient.Object
	for line := range strings.Lines(log) {
		m := head.FindStringSubmatch(line)
		if m == nil || release == Train && !trainContext.MatchString(m[6]) {
			if last != nil {
				last["Payload"] = last["Payload"].(string) + line
			}
			continue
		}
		at, _ := time.ParseInLocation(time.DateTime, m[1], zone) // the pattern has checked its form
		service, _, _ := strings.Cut(program, "-")
		last = osclient.Object{
			"@timestamp": at.Format("2006-01-02T15:04:05.000000000-07:00"), "Timestamp": m[1], "Pid": m[2],
			"log_level": m[3], "python_module": m[4],
			"Hostname": host, "Logger": "openstack." + service, "programname": program,
		}
		if parseContext(last, m[6], m[5], release) {
			documents = append(documents, last)
		}
	}
	return documents
}

// parseContext sets the fields of the context in brackets, which begins rest, and the Payload.
func parseContext(d osclient.Object, context, rest string, release Release) bool {
	names := strings.Fields("request_id user_id tenant_id domain_id system_scope user_domain project_domain")
	values, payload := strings.Fields(context), rest[len(context)+2:]
	modern := len(values) == 8 && strings.HasPrefix(values[1], "req-")
	switch {
	case release == Epoxy && !modern:
		d["Payload"] = rest
		return true
	case context == "-":
		values = nil
	case release == Train:
		names, values[0] = append(names[:4], names[5:]...), strings.TrimPrefix(values[0], "req-")
	case modern:
		if global, ok := strings.CutPrefix(values[0], "req-"); ok && release == Epoxy {
			d["global_request_id"] = global
		}
		values = append([]string{strings.TrimPrefix(values[1], "req-")}, values[2:]...)
	case len(values) != 7:
		return false
	}
	for i, value := range values {
		d[names[i]] = value
	}
	if d["Payload"] = payload; release != Epoxy {
		d["Payload"] = strings.TrimPrefix(payload, " ")
	}
	return true
}

// Load writes documents to the index of their day in UTC, with the server's default mappings as Kolla has them.
func Load(t testing.TB, prefix string, documents []osclient.Object) {
	t.Helper()
	var items []osclient.Item
	for _, d := range documents {
		at, err := time.Parse(time.RFC3339, d["@timestamp"].(string))
		if err != nil {
			t.Fatal(err)
		}
		item, err := osclient.Put(prefix+at.UTC().Format("-2006.01.02"), rand.Text(), d)
		if err != nil {
			t.Fatal(err)
		}
		items = append(items, item)
	}
	if err := ostest.Client(t).Bulk(t.Context(), items); err != nil {
		t.Fatal(err)
	}
}
