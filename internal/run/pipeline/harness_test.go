package pipeline

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/dev/testkit"
	"github.com/loglens/loglens/signatures"
)

var builtin = sync.OnceValues(func() (*signatures.DB, error) { return signatures.Load() })

func options(t testing.TB) Options {
	t.Helper()
	db, err := builtin()
	must(t, err)
	return Options{DB: db, Zone: time.UTC, Jobs: 2}
}

var tarred, gzipped = testkit.Tar, testkit.Gzip

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

var epoch = time.Date(2026, 3, 2, 6, 0, 0, 0, time.UTC)

func osloLine(n int, level, message string) string {
	return fmt.Sprintf("%s 7 %s heat.engine.service [-] %s\n", epoch.Add(time.Duration(n)*time.Second).Format("2006-01-02 15:04:05.000"), level, message)
}

// numbered returns the lines from up to, but without, to.
func numbered(from, to int) string {
	var b strings.Builder
	for n := from; n < to; n++ {
		b.WriteString(osloLine(n, "INFO", fmt.Sprint("line ", n)))
	}
	return b.String()
}

func write(t testing.TB, file, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(file), 0o755))
	must(t, os.WriteFile(file, []byte(text), 0o644))
}

func appendTo(t testing.TB, file, text string) {
	t.Helper()
	f, err := os.OpenFile(file, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o644)
	must(t, err)
	_, err = f.WriteString(text)
	must(t, err)
	must(t, f.Close())
}

func contentOf(t testing.TB, file string) string {
	t.Helper()
	b, err := os.ReadFile(file)
	must(t, err)
	return string(b)
}

func stored(t testing.TB, s *index.Store) []index.Record {
	t.Helper()
	query, err := index.ParseQuery("")
	must(t, err)
	var records []index.Record
	must(t, s.Search(t.Context(), index.Search{Query: query}, func(h index.Hit) error {
		records = append(records, h.Record)
		return nil
	}))
	return records
}

// wantStored fails unless the store holds the lines of text, each as often as text has it.
func wantStored(t testing.TB, s *index.Store, text string) {
	t.Helper()
	count := map[string]int{}
	for line := range strings.Lines(text) {
		count[strings.TrimSuffix(line, "\n")]++
	}
	for _, r := range stored(t, s) {
		for line := range strings.SplitSeq(r.Text, "\n") {
			count[line]--
		}
	}
	for line, n := range count {
		if n > 0 {
			t.Fatalf("lost: %.200q", line)
		} else if n < 0 {
			t.Fatalf("stored too often: %.200q", line)
		}
	}
}

func diagnose(t testing.TB, opts Options, paths ...string) *incident.Report {
	t.Helper()
	report, err := Diagnose(t.Context(), paths, opts)
	must(t, err)
	return report
}

// follower drives a live Reader by a clock of its own.
type follower struct {
	t     testing.TB
	store *index.Store
	*Reader
	paths []string
	clock time.Time
}

func newFollower(t testing.TB, paths ...string) *follower {
	f := &follower{t: t, store: index.OpenMemory(), paths: paths, clock: time.Now().Add(-time.Hour * 24 * 365)}
	f.restart(false)
	t.Cleanup(func() { f.Close() })
	return f
}

func (f *follower) restart(fromEnd bool) {
	if f.Reader != nil {
		f.Close()
	}
	opts := options(f.t)
	opts.Now, opts.FromEnd = func() time.Time { return f.clock }, fromEnd
	f.Reader = NewReader(f.store, opts)
}

// after moves the clock on, and reads.
func (f *follower) after(d time.Duration) Stats {
	f.t.Helper()
	f.clock = f.clock.Add(d)
	stats, err := f.Read(f.t.Context(), f.paths, true)
	must(f.t, err)
	return stats
}

// settle reads until every whole line is stored.
func (f *follower) settle() {
	f.t.Helper()
	f.after(0)
	f.after(time.Second)
}
