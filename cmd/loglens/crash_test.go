//go:build unix

package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

var kills = flag.Int("kills", 6, "at how many points TestKilledIngest kills ingest")

// TestKilledIngest kills ingest, once or several times in a row, and compares what the next run leaves with a clean
// run's store. Every other store has had the logs' first half before. The clock only spreads the kills over a run.
func TestKilledIngest(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	logs, half, store := filepath.Join(dir, "ctl1"), filepath.Join(dir, "half"), filepath.Join(dir, "store")
	writeRounds(t, logs, 3)
	loglens(t, half, "ingest", logs)
	writeRounds(t, logs, 6)
	began := time.Now()
	loglens(t, store, "ingest", logs)
	took, want := time.Since(began), contents(t, store)
	if len(want.Incidents) < 6 || len(want.records) < 6*150 {
		t.Fatalf("a clean run has only %d incidents and %d records", len(want.Incidents), len(want.records))
	}

	random := rand.New(rand.NewPCG(1, 2))
	killed, round := 0, 0
	for ; killed < *kills; round++ {
		check(t, os.RemoveAll(store))
		if round%2 == 1 {
			check(t, os.CopyFS(store, os.DirFS(half)))
		}
		for range 1 + random.IntN(2) {
			// Half of the kills wait for the store to change, for most of a run passes before the first write.
			delay, changes := time.Duration(random.Float64()*float64(took)), 0
			if random.IntN(2) == 0 {
				delay, changes = 0, 1+random.IntN(12)
			}
			if killIngest(t, store, logs, delay, changes) {
				killed++
			}
		}
		loglens(t, store, "ingest", logs)
		loglens(t, store, "store", "check")
		if got := contents(t, store); !reflect.DeepEqual(got, want) {
			t.Fatalf("round %d: %d records and %d incidents, which differ from the clean run's %d and %d",
				round, len(got.records), len(got.Incidents), len(want.records), len(want.Incidents))
		}
	}
	t.Logf("%d kills in %d stores", killed, round)
}

// killIngest kills an ingest after a delay and a number of changes to its store, and reports whether it still ran.
func killIngest(t *testing.T, store, logs string, delay time.Duration, changes int) bool {
	state := listing(store)
	cmd := exec.CommandContext(t.Context(), "loglens", "ingest", "--tz", "UTC", "--store", store, logs)
	check(t, cmd.Start())
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	for time.Sleep(delay); changes > 0 && len(done) == 0; time.Sleep(50 * time.Microsecond) {
		if now := listing(store); now != state {
			state, changes = now, changes-1
		}
	}
	_ = cmd.Process.Kill() // it may have ended
	err := <-done
	if err != nil && cmd.ProcessState.Exited() {
		t.Fatalf("ingest failed by itself: %v", err)
	}
	return err != nil
}

// listing names the files of a directory, with their sizes. It leaves out those that vanish meanwhile.
func listing(dir string) string {
	var b strings.Builder
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			fmt.Fprintln(&b, entry.Name(), info.Size())
		}
	}
	return b.String()
}

// writeRounds writes the sample's Heat logs n times over, each time with other IDs and a day later.
// The first two rounds are in rotated files, and the rest in the current one.
func writeRounds(t *testing.T, dir string, n int) {
	ids := regexp.MustCompile(`[0-9a-f]{4}-[0-9a-f]{12}`)
	check(t, os.MkdirAll(filepath.Join(dir, "heat"), 0o700))
	for _, name := range []string{"heat-engine.log", "heat-api.log"} {
		sample, err := fs.ReadFile(os.DirFS("../../testdata/kolla/heat"), name)
		check(t, err)
		var rounds [][]byte
		for i := range n {
			text := ids.ReplaceAllFunc(sample, func(id []byte) []byte { return fmt.Appendf(nil, "%04x%s", i, id[4:]) })
			rounds = append(rounds, bytes.ReplaceAll(text, sample[:len(time.DateOnly)], fmt.Appendf(nil, "2026-03-%02d", i+1)))
		}
		var packed bytes.Buffer
		z := gzip.NewWriter(&packed)
		_, err = z.Write(rounds[0])
		check(t, err)
		check(t, z.Close())
		for suffix, text := range map[string][]byte{".2.gz": packed.Bytes(), ".1": rounds[1], "": slices.Concat(rounds[2:]...)} {
			check(t, os.WriteFile(filepath.Join(dir, "heat", name+suffix), text, 0o600))
		}
	}
}

// stored is what a store answers. The records are sorted, for those of one moment may come in any order.
type stored struct {
	records   []string
	Incidents []json.RawMessage
}

func contents(t *testing.T, store string) (s stored) {
	s.records = slices.Sorted(strings.Lines(loglens(t, store, "search", "--format", "json", "--limit", "0")))
	check(t, json.Unmarshal([]byte(loglens(t, store, "incidents", "--format", "json")), &s))
	return s
}

// loglens runs a command on a store, and returns its output.
func loglens(t *testing.T, store string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "loglens", args...)
	var stderr bytes.Buffer
	cmd.Env, cmd.Stderr = append(os.Environ(), "TZ=UTC", "LOGLENS_STORE="+store), &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("loglens %s: %v\n%s%s", args, err, out, &stderr)
	}
	return string(out)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
