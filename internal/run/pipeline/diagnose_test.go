package pipeline

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/read/source"
)

// failure is a stack that fails for want of quota.
func failure(stack string) string {
	const prefix = "2026-03-02 09:14:%02d.000 7 INFO heat.engine.%s [req-5c1e0000-0000-4000-8000-000000000001 bob demo - - -] "
	return fmt.Sprintf(prefix+"Creating stack %s\n", 0, "service", stack) +
		fmt.Sprintf(prefix+"Stack CREATE IN_PROGRESS (%s): Stack CREATE started\n", 1, "stack", stack) +
		fmt.Sprintf(prefix+"Stack CREATE FAILED (%s): Resource CREATE failed: Forbidden: resources.server: Quota exceeded for cores: Requested 8, but already used 18 of 20 cores (HTTP 403)\n", 2, "stack", stack)
}

func records(report *incident.Report) (n int) {
	for _, in := range report.Inputs {
		n += in.Records
	}
	return n
}

func TestDiagnoseDoesNotDependOnJobs(t *testing.T) {
	dir := t.TempDir()
	text := numbered(0, 9000) + failure("birch") + numbered(9000, 18000)
	write(t, dir+"/ctl1/heat/heat-engine.log", text)
	write(t, dir+"/ctl1/heat/heat-engine.log.2.gz", gzipped(numbered(-9000, 0)))
	write(t, dir+"/copy.log", text)
	write(t, dir+"/all.tar.gz", gzipped(tarred("ctl1/heat/heat-engine.log", text)))
	var first string
	for _, jobs := range []int{1, 2, 7} {
		opts := options(t)
		opts.Jobs = jobs
		report := diagnose(t, opts, dir)
		if len(report.Incidents) != 1 || report.Incidents[0].Finding.Evidence[0].Line != 9003 || records(report) != 27003 {
			t.Fatalf("%d jobs: %d records, %+v", jobs, records(report), report.Incidents)
		}
		got, err := json.Marshal(report)
		if must(t, err); jobs == 1 {
			first = string(got)
		} else if string(got) != first {
			t.Errorf("%d jobs give\n%s\nand one gives\n%s", jobs, got, first)
		}
	}
}

func TestCopiesCountOnce(t *testing.T) {
	f := func(want int, files ...string) {
		t.Helper()
		dir := t.TempDir()
		for pair := range slices.Chunk(files, 2) {
			write(t, filepath.Join(dir, pair[0]), pair[1])
		}
		if got := records(diagnose(t, options(t), dir, dir, filepath.Join(dir, files[0]))); got != want {
			t.Errorf("%s: %d records, want %d", files[0], got, want)
		}
	}
	f(9, "x.log.1", numbered(0, 5), "x.log", numbered(0, 9))
	f(5, "a.tar", tarred("x.log", numbered(0, 2), "x.log", numbered(0, 5)))
	f(9, "a/x.log", numbered(0, 9), "b/y.log", numbered(0, 6))
	f(9, "a.tar", tarred("a/x.log", numbered(0, 9), "b/x.log", numbered(0, 6)))
	f(15, "a/x.log", numbered(0, 9), "b/x.log", numbered(0, 5)+numbered(20, 21))
	f(7, "y.log", numbered(0, 3), "z.log", numbered(0, 1)+numbered(7, 10))
	f(2, "node-0/var/log/heat-config/heat-config-script/a.log", "+ true\n", "node-1/var/log/heat-config/heat-config-script/a.log", "+ true\n")
}

func TestInputs(t *testing.T) {
	dir := t.TempDir()
	write(t, dir+"/ctl1/heat/heat-engine.log", numbered(0, 3))
	cut := gzipped(numbered(100, 9000))
	write(t, dir+"/cut.log.gz", cut[:len(cut)/2])
	report := diagnose(t, options(t), dir+"/ctl1", dir+"/gone", dir+"/cut.log.gz")
	in := report.Inputs
	if len(in) != 3 || in[0].Format != "oslo" || in[0].Host != "ctl1" || in[0].Service != "heat-engine" || in[0].Lines != 3 || in[0].Timed != 3 ||
		!in[0].First.Equal(epoch) || !in[0].Last.Equal(epoch.Add(2*time.Second)) || in[0].Problem != "" {
		t.Fatalf("%+v", in)
	}
	if in[1].Problem != "no such file or directory" || !strings.HasPrefix(in[2].Problem, "truncated") || in[2].Records < 1000 {
		t.Errorf("%+v", in[1:])
	}
}

func TestOverlongLineIsNoted(t *testing.T) {
	file := t.TempDir() + "/objects.json"
	write(t, file, `{"items":[`+strings.Repeat(`{"kind":"Event"},`, 1<<17)+"]}\n")
	if note := diagnose(t, options(t), file).Inputs[0].Note; !strings.Contains(note, "--max-record") {
		t.Errorf("the note is %q, and must say how to read all of the line", note)
	}
	f := newFollower(t, file)
	for _, when := range []string{"at first", "after a restart"} {
		f.settle()
		if note := f.after(0).Inputs[0].Note; note != ShortenedNote {
			t.Errorf("%s, follow's note is %q", when, note)
		}
		if note := ingest(t, f.store, "", file).Inputs[0].Note; note != ShortenedNote {
			t.Errorf("%s, ingest's note is %q", when, note)
		}
		f.restart(false)
	}
}

func TestNothingRead(t *testing.T) {
	dir := t.TempDir()
	write(t, dir+"/binary", "\x7fELF\x02\x01\x01")
	write(t, dir+"/empty.log", "")
	write(t, dir+"/none.tar", tarred("etc/passwd", "x"))
	must(t, os.Mkdir(dir+"/hollow", 0o755))
	for _, name := range []string{"binary", "empty.log", "hollow", "gone", "none.tar"} {
		report, err := Diagnose(t.Context(), []string{filepath.Join(dir, name)}, options(t))
		if !errors.Is(err, ErrNothingRead) || len(report.Inputs) != 1 || report.Inputs[0].Problem == "" {
			t.Errorf("%s: %v, %+v", name, err, report.Inputs)
		}
	}
}

func TestPaste(t *testing.T) {
	yes, no := true, false
	dir := t.TempDir()
	half := numbered(0, 600)
	write(t, dir+"/small/a.log", numbered(0, 2))
	write(t, dir+"/small/b.log.gz", gzipped(half))
	write(t, dir+"/large/a.log", half)
	write(t, dir+"/large/b.log.gz", gzipped(half))
	write(t, dir+"/small.tar", tarred("a.log", numbered(0, 2), "b.log", half))
	write(t, dir+"/large.tar", tarred("a.log", half, "b.log", half))
	f := func(name string, force *bool, want bool) {
		t.Helper()
		opts, arg, logs := Options{Paste: force}, filepath.Join(dir, name), 0
		entries, err := source.List(t.Context(), []string{arg}, source.Options{})
		must(t, err)
		o := newOpener(t.Context(), entries, &opts, true)
		for _, e := range entries {
			must(t, o.walk(e, func(visit func(*source.Log) error) error { return e.Walk(t.Context(), visit) }, func(log *source.Log) error {
				text, err := io.ReadAll(log.Text)
				if logs++; (log.Origin.Paste == arg) != want || log.Origin.ForcePaste != (force == &yes) || !strings.HasPrefix(string(text), numbered(0, 2)) {
					t.Errorf("%s: %+v", name, log.Origin)
				}
				return err
			}))
		}
		if logs != 2 {
			t.Errorf("%s: %d logs", name, logs)
		}
	}
	f("small", nil, true)
	f("large", nil, false)
	f("small.tar", nil, true)
	f("large.tar", nil, false)
	f("small", &no, false)
	f("large.tar", &yes, true)
}

func TestPeriodSkipsRotatedFiles(t *testing.T) {
	file := filepath.Join(t.TempDir(), "heat-engine.log")
	write(t, file+".3.gz", gzipped(numbered(0, 2000)))
	write(t, file+".2.gz", gzipped(numbered(2000, 4000)))
	write(t, file+".1", numbered(4000, 6000))
	write(t, file, numbered(6000, 8000))
	f := func(since, until, want int) {
		t.Helper()
		opts := options(t)
		opts.Since, opts.Until = epoch.Add(time.Duration(since)*time.Second), epoch.Add(time.Duration(until)*time.Second)
		if got := records(diagnose(t, opts, filepath.Dir(file))); got != want {
			t.Errorf("%d to %d: %d records, want %d", since, until, got, want)
		}
	}
	f(0, 9000, 8000)
	f(3000, 9000, 6000)
	f(7000, 9000, 2000)
	f(0, 1000, 4000)
}

func TestMissing(t *testing.T) {
	const top = "sosreport-ctl1-2026-03-02-abcdefg/"
	f := func(want []string, members ...string) {
		t.Helper()
		opts := options(t)
		opts.Stdin = strings.NewReader(tarred(members...))
		got := slices.DeleteFunc(diagnose(t, opts, "-").Missing, func(m incident.Missing) bool { return !fromBundle(m) })
		if !slices.EqualFunc(got, want, func(m incident.Missing, part string) bool {
			return m.Host == "ctl1" && m.Command != "" && strings.Contains(m.What, part)
		}) {
			t.Errorf("got %+v, want %q", got, want)
		}
	}
	f(nil, top+"var/log/heat/heat-engine.log", numbered(0, 1))
	f([]string{"no Heat, Magnum or CAPO log"}, top+"var/log/messages", "Mar  2 06:00:00 ctl1 cron[1]: hello\n")
	f([]string{"no Heat, Magnum or CAPO log"}, top+"sos_logs/sos.log", "2026-03-02 06:00:00,000 ERROR: sos's own\n")
	f([]string{"end of heat-engine.log (from 2026-03-02 06:00:00", "left out /var/log/heat/heat-api.log"},
		top+"sos_strings/openstack_heat/var.log.heat.heat-engine.log.tailed", numbered(0, 1),
		top+"sos_logs/sos.log", "2026-03-02 06:00:00,000 INFO: [plugin:openstack_heat] skipping '/var/log/heat/heat-api.log' over size limit\n")
}

func TestCancelEndsABlockedRead(t *testing.T) {
	r, w := io.Pipe()
	defer w.Close()
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		_, _ = io.WriteString(w, numbered(0, 9000))
		cancel()
	}()
	opts := options(t)
	opts.Stdin = r
	if _, err := Diagnose(ctx, []string{"-"}, opts); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
}

func BenchmarkDiagnose(b *testing.B) {
	for _, files := range []int{1, 2000} {
		b.Run(fmt.Sprint(files, " files"), func(b *testing.B) {
			const lines = 100_000
			dir := b.TempDir()
			for i := range files {
				write(b, fmt.Sprintf("%s/%d.log", dir, i), numbered(i*lines/files, (i+1)*lines/files))
			}
			b.SetBytes(int64(len(numbered(0, lines))))
			for b.Loop() {
				diagnose(b, options(b), dir)
			}
		})
	}
}
