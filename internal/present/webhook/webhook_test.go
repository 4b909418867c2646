package webhook

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
)

func sample(name string, status incident.Status) *incident.Incident {
	return &incident.Incident{
		ID: "0123456789ab", Subject: incident.Subject{Kind: "stack", Name: name}, Status: status, Verdict: incident.RootCause,
		Finding:   incident.Finding{Category: "quota", Title: "Out of cores", Evidence: []incident.Evidence{{File: "a.log", Line: 3, Text: "Quota exceeded"}}},
		NextSteps: []string{"openstack quota show"},
	}
}

// journal collects lines from several goroutines.
type journal struct {
	mu    sync.Mutex
	lines []string
}

func (j *journal) add(format string, args ...any) {
	j.mu.Lock()
	defer j.mu.Unlock()
	j.lines = append(j.lines, fmt.Sprintf(format, args...))
}

func (j *journal) all() []string {
	j.mu.Lock()
	defer j.mu.Unlock()
	return slices.Clone(j.lines)
}

func open(t *testing.T, dir, url string, warnings *journal) *Outbox {
	t.Helper()
	r, err := ParseReceiver(url, Auto)
	if err != nil {
		t.Fatal(err)
	}
	o, err := Open(dir, []Receiver{r, r}, warnings.add)
	if err != nil {
		t.Fatal(err)
	}
	o.firstPause, o.longestPause = time.Millisecond, 4*time.Millisecond
	return o
}

func add(t *testing.T, o *Outbox, names ...string) {
	t.Helper()
	for n, name := range names {
		if err := o.Add(int64(n+1), &Message{At: time.Now(), Incident: sample(name, incident.Failed)}); err != nil {
			t.Fatal(err)
		}
	}
}

func runUntil(t *testing.T, o *Outbox, done func(Stats) bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	var group sync.WaitGroup
	group.Go(func() { o.Run(ctx) })
	for !done(o.Stats()) && ctx.Err() == nil {
		time.Sleep(time.Millisecond)
	}
	if ctx.Err() != nil {
		t.Errorf("gave up waiting at %+v", o.Stats())
	}
	cancel()
	group.Wait()
}

type Stats struct{ Sent, Failures, Dropped, Queued int64 }

func (o *Outbox) Stats() Stats {
	return Stats{o.Sent.Load(), o.Failures.Load(), o.Dropped.Load(), o.Queued()}
}

func drained(s Stats) bool { return s.Queued == 0 }

// serve answers with statuses in turn and then 200, and notes the subject of each post.
func serve(t *testing.T, got *journal, statuses ...int) *httptest.Server {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var i incident.Incident
		if err := json.NewDecoder(r.Body).Decode(&i); err != nil || r.Header.Get("Content-Type") != "application/json" {
			t.Errorf("not a post of JSON: %v", err)
		}
		got.add("%s", i.Subject.Name)
		if n := len(got.all()); n <= len(statuses) {
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(statuses[n-1])
			_, _ = io.WriteString(w, r.URL.String())
		}
	}))
	t.Cleanup(server.Close)
	return server
}

func TestParseReceiver(t *testing.T) {
	f := func(text, format, wantURL, wantName string) {
		t.Helper()
		r, err := ParseReceiver(text, format)
		if wantURL == "" {
			if err == nil || strings.Contains(err.Error(), "s3cret") {
				t.Errorf("%q: got error %v", text, err)
			}
		} else if err != nil || r.url.String() != wantURL || r.String() != wantName {
			t.Errorf("%q: got %v at %v, %v", text, r, r.url, err)
		}
	}
	f("https://u:s3cret@x.example/s3cret?k=s3cret", Auto, "https://u:s3cret@x.example/s3cret?k=s3cret", "https://x.example (json)")
	f("https://hooks.slack.com/services/s3cret", Auto, "https://hooks.slack.com/services/s3cret", "https://hooks.slack.com (slack)")
	f("http://am.example/am/api/v2/alerts", Auto, "http://am.example/am/api/v2/alerts", "http://am.example (alertmanager)")
	f("alertmanager=http://am.example:9093/", Slack, "http://am.example:9093/api/v2/alerts", "http://am.example:9093 (alertmanager)")
	f("http://chat.example/x", Slack, "http://chat.example/x", "http://chat.example (slack)")
	f("teams=http://x.example/s3cret", Auto, "", "")
	f("x.example/s3cret", Auto, "", "")
	f("http://x.example/%zzs3cret", Auto, "", "")
}

func FuzzParseReceiver(f *testing.F) {
	f.Add("slack=https://u:p@x.example/a?b")
	f.Fuzz(func(t *testing.T, text string) {
		if r, err := ParseReceiver(text, Auto); err == nil && strings.Count(r.String(), "/") != 2 {
			t.Errorf("%q is named %q", text, r)
		}
	})
}

func TestRetriesInOrder(t *testing.T) {
	var got, warnings journal
	o := open(t, t.TempDir(), serve(t, &got, 503, 302, 429, 200, 400).URL+"/s3cret", &warnings)
	add(t, o, "a", "b", "c")
	runUntil(t, o, drained)
	if posts := strings.Join(got.all(), ""); posts != "aaaabc" || o.Stats() != (Stats{Sent: 2, Failures: 4, Dropped: 1}) {
		t.Errorf("posted %s, %+v", posts, o.Stats())
	}
	if said := warnings.all(); len(said) != 3 || strings.Contains(fmt.Sprint(said), "s3cret") {
		t.Errorf("said %q", said)
	}
}

func TestHoldKeepsBackLaterMessages(t *testing.T) {
	var got journal
	o := open(t, t.TempDir(), serve(t, &got).URL, &journal{})
	o.Hold(2)
	add(t, o, "a", "b")
	began := time.Now()
	runUntil(t, o, func(s Stats) bool { return s.Sent > 0 && time.Since(began) > 50*time.Millisecond })
	held := len(got.all())
	o.Release()
	if runUntil(t, o, drained); held != 1 || len(got.all()) != 2 {
		t.Errorf("%d posts while held, then %q", held, got.all())
	}
}

func TestQueueOutlivesASilentReceiverAndARestart(t *testing.T) {
	var got, warnings journal
	awake, dir := make(chan struct{}), t.TempDir()
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		select {
		case <-awake:
			got.add("%s", body)
		case <-r.Context().Done():
		}
	}))
	url := strings.Replace(server.URL, "//", "//u:s3cret@", 1) + "/s3cret"
	o := open(t, dir, url, &warnings)
	o.client.Timeout, o.limit = 10*time.Millisecond, 2
	add(t, o, "pushed-out", "second", "third")
	runUntil(t, o, func(s Stats) bool { return s.Failures >= 2 })
	server.CloseClientConnections()

	if _, err := Open(dir, nil, warnings.add); err != nil {
		t.Fatal(err)
	}
	close(awake)
	runUntil(t, open(t, dir, url, &warnings), drained)
	server.Close()
	if posts := got.all(); len(posts) < 2 || !strings.Contains(posts[len(posts)-1], "third") || strings.Contains(fmt.Sprint(posts), "pushed-out") {
		t.Errorf("posted %q", posts)
	}
	if said := fmt.Sprint(warnings.all()); strings.Contains(said, "s3cret") || !strings.Contains(said, "Timeout") || !strings.Contains(said, "no longer given") {
		t.Errorf("said %s", said)
	}
}

func TestLogTextIsInert(t *testing.T) {
	const text = "<!channel> <https://x.example|click> {{ .Labels }} \x1b[2J\xff\n*b*"
	i := sample(text, incident.Failed)
	i.Finding.Title, i.Finding.Evidence[0].Text, i.NextSteps = text, strings.Repeat("&", 900)+text, []string{text}
	for _, format := range []string{Slack, Alertmanager} {
		body, err := (&Message{Incident: i}).body(format, "")
		if err != nil {
			t.Fatal(err)
		}
		for _, live := range []string{`\u003c`, "<", `\u001b`, `"type":"mrkdwn"`, `"mrkdwn":true`} {
			if strings.Contains(string(body), live) || !strings.Contains(string(body), "channel") {
				t.Errorf("%s holds %s: %s", format, live, body)
			}
		}
	}
	if subject := labels(i)["subject"]; strings.ContainsAny(subject, "<{ \n*|:") {
		t.Errorf("the label is %q", subject)
	}
}

func TestWithdrawalIsForAlertmanagerAlone(t *testing.T) {
	for format, want := range map[string]bool{JSON: false, Slack: false, Alertmanager: true} {
		if body, err := (&Message{Previous: sample("a", incident.Stuck)}).body(format, ""); err != nil || (body != nil) != want {
			t.Errorf("%s: %s, %v", format, body, err)
		}
	}
}
