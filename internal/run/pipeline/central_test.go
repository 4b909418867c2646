package pipeline

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/read/flog"
	"github.com/loglens/loglens/internal/read/flog/flogtest"
	"github.com/loglens/loglens/internal/read/osclient"
	"github.com/loglens/loglens/internal/read/osclient/ostest"
)

func centralOptions(t *testing.T, prefix string, since time.Time) Options {
	opts := options(t)
	var err error
	opts.Central, err = flog.Open(ostest.Server(t)+"/"+prefix, osclient.Access{}, since, time.Time{})
	must(t, err)
	t.Cleanup(func() { _ = opts.Central.Close() })
	return opts
}

// findings describes a report's incidents without the places of their evidence.
func findings(r *incident.Report) (all []string) {
	for _, i := range r.Incidents {
		f := i.Finding
		all = append(all, fmt.Sprintln(i.ID, i.Subject, i.Status, i.Verdict, i.Time().UTC(), f.Signature, f.Category, f.Title, f.Resource))
	}
	return all
}

// TestCentralGivesTheFindingsOfFiles loads the samples, and with LOGLENS_CASES the recorded cases, as Fluentd would.
func TestCentralGivesTheFindingsOfFiles(t *testing.T) {
	dirs := []string{"../../../testdata/kolla"}
	if cases := os.Getenv("LOGLENS_CASES"); cases != "" {
		for _, kind := range []string{"heat", "magnum"} {
			more, _ := filepath.Glob(filepath.Join(cases, "recorded", kind+"-*", "input"))
			dirs = append(dirs, more...)
		}
	}
	zone, prefix, compared := time.FixedZone("", -7*3600), ostest.Prefix(t), 0
	for n, dir := range dirs {
		files, _ := filepath.Glob(dir + "/*/*.log")
		hosted, _ := filepath.Glob(dir + "/*/*/*.log")
		files = append(files, hosted...)
		opts := options(t)
		opts.Zone, opts.Paste = zone, new(false)
		releases := []flogtest.Release{flogtest.Zed, flogtest.Epoxy}
		if n > 0 { // an index takes the server a second to make
			releases = releases[n%2:][:1]
		}
		for _, release := range releases {
			var documents []osclient.Object
			requests := false
			for _, file := range files {
				host := "ctl"
				if slices.Contains(hosted, file) {
					host = filepath.Base(filepath.Dir(filepath.Dir(file)))
				}
				documents = append(documents, flogtest.Documents(contentOf(t, file), host, strings.TrimSuffix(filepath.Base(file), ".log"), release, zone)...)
			}
			for _, d := range documents {
				requests = requests || d["request_id"] != nil
			}
			if !requests { // it is in a form that Kolla does not write
				continue
			}
			t.Run(filepath.Base(filepath.Dir(dir))+"/"+string(release), func(t *testing.T) {
				own := fmt.Sprint(prefix, "-", n, release)
				flogtest.Load(t, own, documents)
				opts.Host, compared = "ctl", compared+1
				got, want := findings(diagnose(t, centralOptions(t, own, time.Time{}))), findings(diagnose(t, opts, files...))
				if !slices.Equal(got, want) {
					t.Errorf("got\n%s\nwant\n%s", got, want)
				}
			})
		}
	}
	if compared == 0 {
		t.Error("no log gave documents")
	}
}

func TestCentralIngestAddsWhatIsNew(t *testing.T) {
	prefix, dir := ostest.Prefix(t), filepath.Join(t.TempDir(), "store")
	ingest := func(since time.Time) (*incident.Report, []index.Record, error) {
		store, err := index.Open(t.Context(), dir, index.Options{Write: true})
		must(t, err)
		defer store.Close()
		report, err := Ingest(t.Context(), store, nil, centralOptions(t, prefix, since))
		return report, stored(t, store), err
	}
	if report, _, err := ingest(time.Time{}); !errors.Is(err, ErrNothingRead) || !strings.Contains(report.Inputs[0].Problem, "no such index") {
		t.Fatalf("with no index: %v, %v", report, err)
	}
	log := contentOf(t, "../../../testdata/kolla/heat/heat-engine.log")
	documents := flogtest.Documents(log, "ctl1", "heat-engine", flogtest.Epoxy, time.UTC)
	documents[0]["Payload"] = "[-] password=hunter2hunter2\n"
	var report *incident.Report
	var records []index.Record
	for _, part := range [][]osclient.Object{documents[len(documents)/2:], documents[:len(documents)/2], nil} {
		flogtest.Load(t, prefix, part)
		var err error
		report, records, err = ingest(time.Time{})
		must(t, err)
	}
	whole := diagnose(t, centralOptions(t, prefix, time.Time{}))
	if len(records) != whole.Inputs[0].Records || !reflect.DeepEqual(report.Inputs, whole.Inputs) {
		t.Errorf("%d records are stored, and the inputs are %+v; want %+v", len(records), report.Inputs, whole.Inputs)
	}
	if got, want := findings(report), findings(whole); len(want) == 0 || !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if text := fmt.Sprint(records); strings.Contains(text, "hunter2") || !strings.Contains(text, "password=") {
		t.Error("the secret was not redacted")
	}
}
