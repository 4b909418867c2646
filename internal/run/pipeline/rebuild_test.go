package pipeline

import (
	"encoding/json"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
)

// testdata/store-unmasked was written by a release that did not know these invented secrets. Never make it again.
var unmasked = []string{"Zk3QpX9rAa", "Zk3QpX9rBb", "Zk3QpX9rCc", "Zk3QpX9rDd"}

func TestSecretsOfAnOlderReleaseAreNotShownAndCanBeRemoved(t *testing.T) {
	dir, ctx := t.TempDir(), t.Context()
	must(t, os.CopyFS(dir, os.DirFS("testdata/store-unmasked")))
	wantNone := func(what string, shown any) {
		t.Helper()
		text, err := json.Marshal(shown)
		must(t, err)
		if strings.Contains(string(text), "Zk3Q") || !strings.Contains(string(text), "add_user openstack [redacted]") {
			t.Errorf("%s: %s", what, text)
		}
	}
	wantStoredTimes := func(s *index.Store, want int) {
		t.Helper()
		for _, secret := range unmasked {
			query, err := index.ParseQuery(secret)
			must(t, err)
			if got, err := s.Count(ctx, index.Search{Query: query}); got != want || err != nil {
				t.Errorf("%s is stored %d times, %v", secret, got, err)
			}
		}
		if problems, err := s.Check(ctx); len(problems) > 0 || err != nil {
			t.Errorf("Check = %q, %v", problems, err)
		}
	}

	s, err := index.Open(ctx, dir, index.Options{})
	must(t, err)
	wantStoredTimes(s, 1)
	before := stored(t, s)
	wantNone("the records", before)
	around, err := s.Around(ctx, "-!heat-engine.log", 1, time.Time{}, 10)
	must(t, err)
	wantNone("the records round a line", around)
	report, err := Load(ctx, s, options(t))
	must(t, err)
	wantNone("the report", report)
	must(t, s.Close())

	s, err = index.Open(ctx, dir, index.Options{Write: true})
	must(t, err)
	defer s.Close()
	if losses, err := Rebuild(ctx, s, options(t)); len(losses) > 0 || err != nil {
		t.Fatalf("Rebuild = %q, %v", losses, err)
	}
	wantStoredTimes(s, 0)
	if after := stored(t, s); len(after) != len(before) {
		t.Errorf("%d of %d records are left", len(after), len(before))
	}
	report, _, err = s.Report(ctx)
	must(t, err)
	wantNone("the saved report", report)
	var events []byte
	_, err = s.Events(ctx, "", func(e incident.Events) error { events = append(events, e...); return nil })
	must(t, err)
	wantNone("the events", string(events))
}
