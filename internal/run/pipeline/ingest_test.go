package pipeline

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/signatures"
)

func ingest(t *testing.T, s *index.Store, stdin string, paths ...string) *incident.Report {
	t.Helper()
	opts := options(t)
	opts.Stdin = strings.NewReader(stdin)
	report, err := Ingest(t.Context(), s, paths, opts)
	must(t, err)
	return report
}

func TestIngestAddsOnlyWhatIsNew(t *testing.T) {
	s, dir := index.OpenMemory(), t.TempDir()
	file := filepath.Join(dir, "heat-engine.log")
	write(t, file, numbered(0, 9000))
	ingest(t, s, "", dir)
	if report := ingest(t, s, "", dir); records(report) != 9000 {
		t.Errorf("%+v", report.Inputs)
	}
	write(t, file+".2.gz", gzipped(numbered(0, 9500)))
	write(t, file+".1", numbered(9500, 9600))
	write(t, file, numbered(9600, 20000))
	link := filepath.Join(t.TempDir(), "kolla")
	must(t, os.Symlink(dir, link))
	ingest(t, s, "", link)
	ingest(t, s, "", file)
	wantStored(t, s, numbered(0, 20000))
}

func TestIngestLeavesAHalfWrittenLine(t *testing.T) {
	s, file := index.OpenMemory(), filepath.Join(t.TempDir(), "heat-engine.log")
	for _, text := range []string{numbered(0, 1), numbered(0, 2) + numbered(2, 3)[:40], numbered(0, 3)} {
		write(t, file, text)
		ingest(t, s, "", file)
	}
	wantStored(t, s, numbered(0, 3))
}

func TestIngestOfStreamsTwice(t *testing.T) {
	s, dir := index.OpenMemory(), t.TempDir()
	older := gzipped(tarred("ctl1/heat/heat-engine.log", numbered(0, 5000)))
	write(t, dir+"/a.tgz", older)
	write(t, dir+"/b.tgz", gzipped(tarred("ctl1/heat/heat-engine.log", numbered(0, 6000))))
	wide := []byte{0xff, 0xfe}
	for _, c := range utf16.Encode([]rune(numbered(6000, 6002))) {
		wide = append(wide, byte(c), byte(c>>8))
	}
	write(t, dir+"/wide.log", string(wide))
	shared := strings.Repeat("+ the same on every node\n", 100)
	for range 2 {
		ingest(t, s, "", dir)
		ingest(t, s, older, "-")
		ingest(t, s, shared+"+ first node, the longer\n", "-")
		ingest(t, s, shared+"+ second\n", "-")
	}
	wantStored(t, s, numbered(0, 6002)+shared+shared+"+ first node, the longer\n+ second\n")
}

func TestOverlappingJournalsCountOnce(t *testing.T) {
	const (
		twice   = "Mar 02 06:00:01 ctl1 cron[1]: again\n"
		journal = "Mar 02 06:00:00 ctl1 cron[1]: one\n" + twice + twice
		own     = "2026-03-02T06:00:02.5+00:00 ctl1.example.org cron[1]: only here\n"
		syslog  = "2026-03-02T06:00:01.5+00:00 ctl1.example.org cron[1]: again\n" + own
	)
	files := []string{"journalctl_--no-pager", journal, "journalctl_--no-pager_--boot", twice + twice, "messages", "Mar  2 06:00:00 ctl1 cron[1]: one\n", "syslog", syslog}
	s := index.OpenMemory()
	ingest(t, s, tarred(files...), "-")
	wantStored(t, s, journal+own)

	s, dir := index.OpenMemory(), t.TempDir()
	for i := 0; i < len(files); i += 2 { // a file at a time, as if each run had been killed
		write(t, filepath.Join(dir, files[i]), files[i+1])
		ingest(t, s, "", dir)
	}
	wantStored(t, s, journal+own)
}

func TestClusterInfoDump(t *testing.T) {
	section := func(container, line string) string {
		return "==== START logs for container " + container + " of pod kube-system/p ====\n" + line + "\n==== END logs for container " + container + " of pod kube-system/p ====\n"
	}
	s := index.OpenMemory()
	ingest(t, s, "{\n    \"kind\": \"NodeList\",\n    \"items\": []\n}\n"+section("etcd", "I0302 06:00:00.000000       1 a.go:1] one")+section("manager", "I0302 06:00:01.000000       1 a.go:1] two"), "-")
	var got []string
	for _, r := range stored(t, s) {
		if strings.HasPrefix(r.Text, "I0302") {
			got = append(got, r.Service)
		}
	}
	if strings.Join(got, " ") != "etcd manager" {
		t.Errorf("services %q", got)
	}
}

func TestChangedSignaturesDeriveAgain(t *testing.T) {
	location, file := filepath.Join(t.TempDir(), "store"), filepath.Join(t.TempDir(), "heat-engine.log")
	write(t, file, failure("birch"))
	all := options(t)
	fewer := all
	fewer.DB = all.DB.Without(func(s *signatures.Signature) bool { return s.Role == signatures.Cause })
	f := func(report *incident.Report, err error) bool {
		t.Helper()
		if must(t, err); len(report.Incidents) != 1 || len(report.Inputs) != 1 || report.Inputs[0].Records != 3 {
			t.Fatalf("%+v", report)
		}
		return report.Incidents[0].Verdict == "root-cause"
	}
	writer, err := index.Open(t.Context(), location, index.Options{Write: true})
	must(t, err)
	defer writer.Close()
	if f(Ingest(t.Context(), writer, []string{file}, fewer)) {
		t.Error("a cause without a signature")
	}
	reader, err := index.Open(t.Context(), location, index.Options{})
	must(t, err)
	defer reader.Close()
	if f(Load(t.Context(), reader, fewer)) || !f(Load(t.Context(), reader, all)) {
		t.Error("Load does not go by its signatures")
	}
	if !f(Ingest(t.Context(), writer, []string{file}, all)) || !f(Load(t.Context(), reader, all)) {
		t.Error("Ingest kept the old events")
	}
	if _, err := Ingest(t.Context(), writer, []string{file + ".gone"}, all); !errors.Is(err, ErrNothingRead) {
		t.Error(err)
	}
	if report, err := Load(t.Context(), reader, all); !f(report, err) || report.Inputs[0].Problem != "" {
		t.Errorf("%+v", report.Inputs)
	}
}

func TestLoadDerivesNewEventsUnlessAFollowerKeepsTheReport(t *testing.T) {
	f, file := liveLog(t)
	write(t, file, failure("birch"))
	f.settle()
	opts := options(t)
	for follower, want := range map[string]int{"": 1, "state": 0} {
		stamp := Stamp(opts.DB, "")
		stamp.Follower = follower
		must(t, f.store.SaveReport(t.Context(), &incident.Report{}, stamp))
		report, err := Load(t.Context(), f.store, opts)
		if must(t, err); len(report.Incidents) != want {
			t.Errorf("follower %q: %d incidents", follower, len(report.Incidents))
		}
	}
}

func TestAStoreAmongTheLogsIsNoLog(t *testing.T) {
	dir := t.TempDir()
	write(t, dir+"/x.log", numbered(0, 3))
	s, err := index.Open(t.Context(), dir+"/store", index.Options{Write: true})
	must(t, err)
	for range 2 {
		_, err := Ingest(t.Context(), s, []string{dir}, options(t))
		must(t, err)
	}
	wantStored(t, s, numbered(0, 3))
	must(t, s.Close())
}

// BenchmarkMidway ingests several commits' worth of stacks, correlating them meanwhile or only at the end.
func BenchmarkMidway(b *testing.B) {
	var text strings.Builder
	for n := 0; text.Len() < 3*commitEvery; n++ {
		text.WriteString(osloLine(n, "INFO", fmt.Sprint("Creating stack oak", n)))
		text.WriteString(osloLine(n, "INFO", fmt.Sprintf("Stack CREATE COMPLETE (oak%d): %s", n, strings.Repeat("done ", 100))))
	}
	file := b.TempDir() + "/heat-engine.log"
	write(b, file, text.String())
	for way, meanwhile := range map[string]bool{"with": true, "without": false} {
		b.Run(way, func(b *testing.B) {
			for b.Loop() {
				s, err := index.Open(b.Context(), b.TempDir(), index.Options{Write: true})
				must(b, err)
				reader, derived := NewReader(s, options(b)), newDerivation(s, options(b))
				if meanwhile {
					reader.midway = func() { derived.advance(b.Context()) }
				}
				_, err = reader.Read(b.Context(), []string{file}, false)
				must(b, err)
				_, err = derived.report(b.Context())
				must(b, errors.Join(err, s.Close()))
			}
		})
	}
}

func TestEventsThatWereCorrelatedMidwayCountOnce(t *testing.T) {
	s, file := index.OpenMemory(), t.TempDir()+"/heat-engine.log"
	derived := newDerivation(s, options(t))
	write(t, file, "")
	for n := range 3 {
		appendTo(t, file, osloLine(n, "ERROR", "The shelf is not level"))
		_, err := NewReader(s, options(t)).Read(t.Context(), []string{file}, false)
		if must(t, err); n < 2 {
			derived.advance(t.Context())
		}
	}
	report, err := derived.report(t.Context())
	if must(t, err); len(report.OtherErrors) != 1 || report.OtherErrors[0].Count != 3 {
		t.Errorf("the errors are %+v", report.OtherErrors)
	}
}
