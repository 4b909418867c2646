package follow

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/dev/testkit"
	"github.com/loglens/loglens/internal/run/pipeline"
	"github.com/loglens/loglens/parser"
)

type recordedLine struct {
	file, text string
	at         time.Time
}

// recordedLines returns a run's lines in the order of their times. A log without times goes in at the end.
func recordedLines(t *testing.T, r *rig, input string) (lines []recordedLine) {
	whole := must(pipeline.Diagnose(t.Context(), []string{input}, r.options.Reading))
	var end time.Time
	for _, in := range whole.Inputs {
		if in.Last != nil && in.Last.After(end) {
			end = *in.Last
		}
	}
	r.check(filepath.WalkDir(input, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data := must(os.ReadFile(path))
		times, at := map[int]time.Time{}, time.Time{}
		parser.New(&parser.Origin{File: path, Zone: time.UTC, Written: end}).Parse(slices.Clone(data), 1, func(record *parser.Record) {
			times[record.Line], at = record.Time, cmp.Or(at, record.Time)
		})
		at = cmp.Or(at, end)
		for n, text := range slices.Collect(strings.Lines(string(data))) {
			if times[n+1].After(at) {
				at = times[n+1]
			}
			lines = append(lines, recordedLine{must(filepath.Rel(input, path)), text, at})
		}
		return nil
	}))
	slices.SortStableFunc(lines, func(a, b recordedLine) int { return a.at.Compare(b.at) })
	return lines
}

func outcomes(incidents []incident.Incident) (all []string) {
	for _, i := range incidents {
		all = append(all, fmt.Sprintln(i.ID, i.Subject.Name, i.Status, i.Subject.Deleted, i.Verdict, i.Finding.Category, i.Finding.Signature))
	}
	slices.Sort(all)
	return all
}

// TestRecordedRuns writes each run line by line, at its own pace but a week late, and then waits up to half an hour.
func TestRecordedRuns(t *testing.T) {
	runs, _ := filepath.Glob(filepath.Join(testkit.CasesDir(t), "recorded", "*", "input"))
	if len(runs) == 0 {
		t.Fatal("LOGLENS_CASES has no recorded/*/input")
	}
	for _, input := range runs {
		name := filepath.Base(filepath.Dir(input))
		if strings.HasPrefix(name, "sos-") || strings.Contains(name, "excerpt") {
			continue
		}
		t.Run(name, func(t *testing.T) { followRun(t, input, input) })
		// A sidecar with a store of its own sees one controller's part.
		controllers, _ := filepath.Glob(filepath.Join(input, "ctl*"))
		for _, part := range controllers {
			t.Run(name+"/"+filepath.Base(part), func(t *testing.T) { followRun(t, input, part) })
		}
	}
}

func followRun(t *testing.T, input, part string) {
	r := newRig(t)
	r.options.Receivers = nil
	lines := recordedLines(t, r, part)
	r.wall = lines[0].at.Add(7 * day)
	r.start().portion = portion
	for n, line := range lines {
		for gap := line.at.Sub(lines[max(n-1, 0)].at); gap > 0; gap -= 10 * time.Second {
			if r.wall = r.wall.Add(min(gap, 10*time.Second)); gap > time.Second/2 {
				r.check(r.step(t.Context(), true))
			}
		}
		r.write(line.file, line.text)
		r.check(r.step(t.Context(), true))
	}
	r.pass(0)
	final := must(pipeline.Diagnose(t.Context(), []string{r.dir}, r.options.Reading))
	want := outcomes(final.Incidents)
	// The rules that need the logs to end need time instead. After that, what is left open gets stuck.
	for minutes := 0; minutes < 30 && !slices.Equal(outcomes(r.saved()), want); minutes++ {
		r.pass(time.Minute)
	}
	if got := outcomes(r.saved()); !slices.Equal(got, want) {
		t.Errorf("follow ends in\n%s\ndiagnose in\n%s", got, want)
	}
	var labels struct {
		Expect []struct{ Subject, Outcome string }
	}
	r.check(json.Unmarshal(must(os.ReadFile(filepath.Join(input, "..", "case.json"))), &labels))
	// An operation that the recording leaves open may get stuck now, but not a healthy one.
	onTheWay := len(r.alerts)
	r.pass(time.Hour)
	for n, alert := range r.alerts {
		healthy := slices.ContainsFunc(labels.Expect, func(e struct{ Subject, Outcome string }) bool {
			return e.Outcome == "healthy" && e.Subject == filepath.Base(alert.Subject.Name)
		})
		if healthy || n < onTheWay && len(final.Find(alert.Subject.Name)) == 0 {
			t.Errorf("an alert for the healthy %s: %s", alert.Subject.Name, alert.Finding.Title)
		}
	}
	for _, i := range final.Incidents {
		if i.Unresolved() && !slices.ContainsFunc(r.alerts, func(alert incident.Incident) bool { return alert.ID == i.ID }) {
			t.Errorf("no alert for %s", i.Subject.Name)
		}
	}
	t.Logf("%d incidents, %d alerts:\n%s", len(want), len(r.alerts), outcomes(r.alerts))
}
