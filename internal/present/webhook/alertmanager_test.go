package webhook

import (
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/dev/testkit"
)

// startAlertmanager runs a real one on loopback, with gossip off. It returns its URL, and a way to restart it.
func startAlertmanager(t *testing.T) (url string, restart func()) {
	program := testkit.Tool(t, "prometheus-alertmanager", "alertmanager")
	dir := t.TempDir()
	config := filepath.Join(dir, "config.yml")
	if err := os.WriteFile(config, []byte("route: {receiver: nobody}\nreceivers: [{name: nobody}]\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	address := free.Addr().String()
	free.Close()
	var cmd *exec.Cmd
	stop := func() {
		if cmd != nil {
			_, _ = cmd.Process.Kill(), cmd.Wait()
		}
	}
	restart = func() {
		stop()
		cmd = exec.Command(program, "--config.file", config, "--storage.path", dir,
			"--web.listen-address", address, "--cluster.listen-address=")
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
	}
	restart()
	t.Cleanup(stop)
	return "http://" + address, restart
}

// firingAt returns the alerts that an Alertmanager has, sorted.
func firingAt(t *testing.T, url string) (got []string) {
	t.Helper()
	response, err := http.Get(url + alertsPath)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	var firing []alert
	if err := json.NewDecoder(response.Body).Decode(&firing); err != nil {
		t.Fatal(err)
	}
	for _, a := range firing {
		got = append(got, fmt.Sprint(a.Labels["subject"], " ", a.Labels["status"], ": ", a.Annotations["description"]))
	}
	return slices.Sorted(slices.Values(got))
}

func TestRealAlertmanagerIsToldAgain(t *testing.T) {
	url, restart := startAlertmanager(t)
	o, now := open(t, t.TempDir(), "alertmanager="+url, &journal{}), time.Now().Add(-time.Hour)
	f := func(after time.Duration, standing []Message, want ...string) {
		t.Helper()
		now = now.Add(after)
		if err := o.Repeat(now, func() []Message { return standing }); err != nil {
			t.Fatal(err)
		}
		runUntil(t, o, drained)
		if got := firingAt(t, url); !slices.Equal(got, want) {
			t.Fatalf("firing %q, want %q", got, want)
		}
	}
	const told = "a failed: Cause: Out of cores"
	a := sample("a", incident.Failed)
	fires, ended := Message{At: now.Add(-72 * time.Hour), Incident: a}, Message{At: now, Previous: a}
	f(0, []Message{fires}, told)
	restart()
	f(repeatEvery, []Message{fires}, told)
	f(repeatEvery/2, []Message{ended}, told)
	f(repeatEvery, []Message{fires, ended}, told) // it has failed again
	f(repeatEvery, []Message{ended})
}

func TestRealAlertmanager(t *testing.T) {
	url, _ := startAlertmanager(t)
	o := open(t, t.TempDir(), "alertmanager="+url, &journal{})
	var number int64
	f := func(age time.Duration, previous, news *incident.Incident, want ...string) {
		t.Helper()
		number++
		if err := o.Add(number, &Message{At: time.Now().Add(-age), Incident: news, Previous: previous}); err != nil {
			t.Fatal(err)
		}
		runUntil(t, o, drained)
		if got := firingAt(t, url); !slices.Equal(got, want) || o.Stats().Sent != number {
			t.Fatalf("firing %q, want %q; %+v", got, want, o.Stats())
		}
	}
	stuck, failed, refined := sample("a", incident.Stuck), sample("a", incident.Failed), sample("a", incident.Failed)
	refined.Finding.Title = "Out of RAM"
	odd, deleted := sample("b\xff <x>", incident.Failed), sample("b\xff <x>", incident.Failed)
	deleted.Subject.Deleted = true
	f(0, nil, stuck, "a stuck: Cause: Out of cores")
	f(0, stuck, failed, "a failed: Cause: Out of cores")
	f(0, failed, refined, "a failed: Cause: Out of RAM")
	f(0, refined, sample("a", incident.Recovered))
	f(0, nil, odd, "b___x_ failed: Cause: Out of cores")
	f(0, odd, deleted)
	const ahead = -30 * time.Second // our clock, of Alertmanager's
	f(ahead, nil, sample("c", incident.Failed), "c failed: Cause: Out of cores")
	f(ahead, sample("c", incident.Failed), sample("c", incident.Recovered))
	f(25*time.Hour, nil, sample("yesterday", incident.Failed))
}
