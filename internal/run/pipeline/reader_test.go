package pipeline

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/internal/dev/testkit"
)

func liveLog(t *testing.T) (*follower, string) {
	dir := t.TempDir()
	return newFollower(t, dir), filepath.Join(dir, "heat-engine.log")
}

func TestTracebackInPiecesIsOneRecord(t *testing.T) {
	f, file := liveLog(t)
	pieces := []string{osloLine(1, "ERROR", "failed"), "Traceback (most recent call last):\n  File \"a.py\", li", "ne 1, in f\n", "ValueError: no\n"}
	for _, piece := range pieces {
		appendTo(t, file, piece)
		if stats := f.after(200 * time.Millisecond); stats.Lines != 0 || stats.Lag == 0 || !stats.Due.Equal(f.clock.Add(quietAfter)) {
			t.Fatalf("after %q: %+v", piece, stats)
		}
	}
	if stats := f.after(quietAfter); stats.Lines != 4 || stats.Lag != 0 || !stats.Due.IsZero() || len(stored(t, f.store)) != 1 {
		t.Fatalf("%+v, stored %v", stats, stored(t, f.store))
	}
}

func TestTextThatNeverPausesIsNotHeldForLong(t *testing.T) {
	f, file := liveLog(t)
	for i := range 10 {
		appendTo(t, file, fmt.Sprintln("+ sleep", i))
		f.after(200 * time.Millisecond)
	}
	if len(stored(t, f.store)) == 0 {
		t.Fatal("nothing stored after two seconds")
	}
}

func TestHalfLineWaitsForItsEnd(t *testing.T) {
	f, file := liveLog(t)
	text := numbered(0, 2)
	write(t, file, text[:len(text)-9])
	f.settle()
	f.after(time.Minute)
	wantStored(t, f.store, numbered(0, 1))
	appendTo(t, file, text[len(text)-9:]+"the end")
	f.settle()
	wantStored(t, f.store, text)
	f.after(abandonedAfter)
	appendTo(t, file, "\n"+numbered(2, 3))
	f.settle()
	wantStored(t, f.store, numbered(0, 3)+"the end")
	for _, r := range stored(t, f.store) {
		if strings.HasSuffix(r.Text, "line 2") && r.Line != 4 {
			t.Errorf("%q is at line %d", r.Text, r.Line)
		}
	}
}

func TestKeyInPiecesIsNotStored(t *testing.T) {
	f, file := liveLog(t)
	const secret = "TWFkZVVwRm9yVGhpc1Rlc3RPbmx5QW5kTm90QUtleUF0QWxsMDEyMzQ1Njc4OWFi"
	write(t, file, "+ echo -----BEGIN RSA PRIVATE KEY-----\n"+secret+"\n")
	f.settle()
	appendTo(t, file, secret+"\n-----END RSA PRIVATE KEY-----\n")
	f.settle()
	if got := fmt.Sprint(stored(t, f.store)); strings.Contains(got, secret) || !strings.Contains(got, "echo") {
		t.Fatal(got)
	}
}

func TestLiveReadCostsOnlyNewBytes(t *testing.T) {
	f, file := liveLog(t)
	old := numbered(0, 20000)
	write(t, file, old)
	f.settle()
	// A change far from both ends would show only to a Reader that hashed the file again.
	w, err := os.OpenFile(file, os.O_WRONLY, 0)
	must(t, err)
	defer w.Close()
	_, err = w.WriteAt([]byte("#"), int64(len(old)/2))
	must(t, err)
	appendTo(t, file, numbered(20000, 20010))
	if stats := f.after(0); stats.Lines != 9 || stats.Rotations != 0 || stats.Inputs[0].Lines != 20009 || stats.Files[0] != file {
		t.Fatalf("%+v", stats)
	}
}

func TestFromEnd(t *testing.T) {
	f, file := liveLog(t)
	empty := filepath.Join(filepath.Dir(file), "heat-api.log")
	write(t, file+".2.gz", gzipped(numbered(0, 5)))
	write(t, file, numbered(5, 10))
	write(t, empty, "")
	f.restart(true)
	f.settle()
	wantStored(t, f.store, "")

	appendTo(t, file, numbered(10, 11))
	appendTo(t, empty, numbered(11, 12))
	f.restart(true)
	f.settle()
	write(t, file+"x.log", numbered(12, 13))
	f.settle()
	wantStored(t, f.store, numbered(10, 13))
	if r := stored(t, f.store)[0]; r.Line != 6 {
		t.Errorf("%q is at line %d", r.Text, r.Line)
	}
}

func TestPositionsOfGoneGenerationsAreDropped(t *testing.T) {
	f, file := liveLog(t)
	rotations := 0
	for i := range 20 {
		write(t, file, numbered(i*3, i*3+3))
		rotations += f.after(time.Hour).Rotations
		f.after(time.Second)
	}
	wantStored(t, f.store, numbered(0, 60))
	key := slices.Collect(maps.Keys(f.logs))[0]
	positions, err := f.store.Positions(t.Context(), key)
	if must(t, err); len(positions) == 0 || len(positions) > 2 || rotations != 19 {
		t.Errorf("%d positions, %d rotations", len(positions), rotations)
	}
	must(t, os.Remove(file))
	for range 3 {
		f.after(forgetAfter)
	}
	positions, err = f.store.Positions(t.Context(), key)
	if must(t, err); len(positions) != 0 || f.logs[key] != nil || f.open.Load() != 0 {
		t.Errorf("%d positions and %d open files are left", len(positions), f.open.Load())
	}
}

func TestGuardedSeesTruncationDuringARead(t *testing.T) {
	file := filepath.Join(t.TempDir(), "x.log")
	write(t, file, numbered(0, 100))
	r, err := os.Open(file)
	must(t, err)
	defer r.Close()
	g := &guarded{file: r, size: 4000, read: &new(progress).done}
	_, err = g.Read(make([]byte, 1000))
	must(t, err)
	write(t, file, numbered(100, 300))
	if n, err := g.Read(make([]byte, 1000)); n != 0 || !errors.Is(err, errChanged) {
		t.Fatalf("read %d, %v", n, err)
	}
}

func TestRealLogrotate(t *testing.T) {
	logrotate := testkit.Tool(t, "logrotate", "/usr/sbin/logrotate")
	f, file := liveLog(t)
	config := filepath.Join(t.TempDir(), "logrotate.conf")
	// Kolla's settings, less "su root kolla".
	write(t, config, "weekly\nrotate 6\ncopytruncate\ncompress\ndelaycompress\nnotifempty\nmissingok\nminsize 30M\nmaxsize 100M\n\""+file+"\"\n{\n}\n")
	const each = 3000
	for round := range 10 {
		appendTo(t, file, numbered(round*each, round*each+each/2))
		stopped := round >= 4 && round <= 7
		if !stopped {
			f.after(time.Second)
		}
		appendTo(t, file, numbered(round*each+each/2, round*each+each)) // the backlog
		rotate := exec.Command(logrotate, "--force", "--state", config+".state", config)
		var output strings.Builder
		rotate.Stderr = &output
		must(t, rotate.Start())
		done := make(chan error, 1)
		go func() { done <- rotate.Wait() }()
		for !stopped && len(done) == 0 {
			f.after(time.Millisecond)
		}
		if err := <-done; err != nil {
			t.Fatalf("%v: %s", err, &output)
		}
		if stopped {
			f.restart(false)
		}
	}
	f.settle()
	wantStored(t, f.store, numbered(0, 10*each))
	if _, err := os.Stat(file + ".6.gz"); err != nil {
		t.Error(err)
	}
}

func TestNothingOfAWholeCompressedFileIsHeldBack(t *testing.T) {
	f, file := liveLog(t)
	write(t, file+".6.gz", gzipped(numbered(0, 3)))
	f.after(0)
	must(t, os.Remove(file+".6.gz"))
	f.settle()
	wantStored(t, f.store, numbered(0, 3))
}
