package pipeline

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/signatures"
)

// These tests open a copy of a store of format 1, which must stay readable for good: never make it again. It was made
// from testdata/format-1-sealed.tar.gz and then testdata/format-1-tail.log.gz, and has a sealed segment, an open tail,
// a state file and a claim. Nothing here depends on what the built-in signatures are today.
const (
	format1Records = 930
	format1Sealed  = "testdata/format-1-sealed.tar.gz"
	format1Tail    = "testdata/format-1-tail.log.gz"
)

var format1Subjects = []string{"apps/cedar-md-1-mlctr-gnn2w", "cedar-olfrtjncrutz", "hornbeam", "rowan", "tagus"}

func openFormat1(t *testing.T, write bool) *index.Store {
	dir := t.TempDir()
	must(t, os.CopyFS(dir, os.DirFS("../../../testdata/store-format-1")))
	s, err := index.Open(t.Context(), dir, index.Options{Write: write})
	must(t, err)
	t.Cleanup(func() { must(t, s.Close()) })
	return s
}

func wantFormat1Subjects(t *testing.T, source string, r *incident.Report) {
	t.Helper()
	for _, name := range format1Subjects {
		if !slices.ContainsFunc(r.Incidents, func(i incident.Incident) bool { return i.Subject.Name == name && len(i.Finding.Evidence) > 0 }) {
			t.Errorf("%s: no incident for %s", source, name)
		}
	}
}

func TestFormat1OpensWhole(t *testing.T) {
	s, ctx := openFormat1(t, false), t.Context()
	if problems, err := s.Check(ctx); len(problems) > 0 || err != nil {
		t.Fatalf("Check = %q, %v", problems, err)
	}
	records := stored(t, s)
	if len(records) != format1Records {
		t.Errorf("%d records, want %d", len(records), format1Records)
	}
	for text, want := range map[string]int{
		`"Quota exceeded for cores"`: 6, "req-84998b68-af9f-47db-a0f3-cf07774bc138": 6, "hornb*": 18, "service:heat-api": 38,
		"level:error": 19, "host:cedar-olfrtjncrutz-master-0": 96, "mlctr": 18,
	} {
		query, err := index.ParseQuery(text)
		must(t, err)
		if got, err := s.Count(ctx, index.Search{Query: query}); got != want || err != nil {
			t.Errorf("%s: %d hits, %v; want %d", text, got, err, want)
		}
	}

	saved, _, err := s.Report(ctx)
	must(t, err)
	wantFormat1Subjects(t, "the saved report", saved)
	found, err := s.FindIncidents(ctx, saved, "rowan")
	if err != nil || len(found) == 0 || found[0].ID != "f270af091306" || found[0].Finding.Signature != "nova-quota-exceeded" {
		t.Errorf("rowan is %+v, %v", found, err)
	}

	opts := options(t)
	correlator := incident.NewCorrelator(opts.DB)
	_, err = s.Events(ctx, "", correlator.Add)
	must(t, err)
	wantFormat1Subjects(t, "the saved events", correlator.Report(incident.Options{}))
	opts.DB = opts.DB.Without(func(s *signatures.Signature) bool { return s.Category == "quota" })
	replayed, err := Load(ctx, s, opts)
	must(t, err)
	wantFormat1Subjects(t, "the records, with other signatures", replayed)
}

func TestFormat1TakesOnlyWhatIsNew(t *testing.T) {
	s, opts := openFormat1(t, true), options(t)
	if won, err := s.Claim(t.Context(), "alert"); won || err != nil {
		t.Errorf("the saved claim was given again: %v, %v", won, err)
	}
	z, err := gzip.NewReader(strings.NewReader(contentOf(t, format1Tail)))
	must(t, err)
	more := fmt.Sprintln("I1225 02:00:00.000000       1 main.go:1] one more line")
	opts.Stdin = io.MultiReader(z, strings.NewReader(more))
	report, err := Ingest(t.Context(), s, []string{format1Sealed, "-"}, opts)
	must(t, err)
	wantFormat1Subjects(t, "a further ingest", report)
	if got := len(stored(t, s)); got != format1Records+1 {
		t.Errorf("%d records, want %d", got, format1Records+1)
	}
	if problems, err := s.Check(t.Context()); len(problems) > 0 || err != nil {
		t.Errorf("Check = %q, %v", problems, err)
	}
}
