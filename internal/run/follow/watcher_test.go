//go:build linux

package follow

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
)

func TestNoticesFollowTheName(t *testing.T) {
	r := newRig(t)
	path := filepath.Join(r.dir, "a.log")
	w := newWatcher([]string{r.dir}, t.Errorf)
	defer w.close()
	for range 3 {
		r.write("a.log", "one\n")
		w.watch([]string{path})
		w.poll()
		select {
		case <-w.noticed:
		default:
		}
		r.write("a.log", "two\n")
		select {
		case <-w.noticed:
		case <-time.After(20 * time.Second):
			t.Fatal("no notice")
		}
		r.check(os.Rename(path, path+".1"))
	}
}

func TestPollingSeesEveryKindOfChange(t *testing.T) {
	r := newRig(t)
	path := filepath.Join(r.dir, "a/b/c.log")
	w := newWatcher([]string{filepath.Join(r.dir, "a")}, r.options.Say)
	w.subscribe = func(string, func()) (func(), error) { return nil, syscall.ENOSPC }
	f := func(what string, change func()) {
		t.Helper()
		if change(); !w.poll() || w.poll() {
			t.Errorf("%s is not seen exactly once", what)
		}
	}
	f("a new root", func() {
		r.check(os.MkdirAll(filepath.Dir(path), 0o700))
		r.check(os.Chtimes(filepath.Dir(path), r.wall, r.wall))
	})
	f("a new file", func() { r.write("a/b/c.log", "one\n") })
	f("a new watch", func() { w.watch([]string{path}) })
	f("growth", func() { r.write("a/b/c.log", "two\n") })
	f("truncation", func() { r.check(os.Truncate(path, 0)) })
	f("deletion", func() { r.check(os.Remove(path)) })
	f("recreation", func() { r.write("a/b/c.log", "three\n") })
	if len(r.said) != 1 {
		t.Errorf("said %q", r.said)
	}
}

// The tracker starts once in a process, so this needs one of its own. With no file descriptor to be had, the library
// reaches its fatal error.
func TestNoInotifyDoesNotExit(t *testing.T) {
	if os.Getenv("FOLLOW_TEST_CHILD") == "" {
		cmd := exec.Command(os.Args[0], "-test.v", "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), "FOLLOW_TEST_CHILD=1")
		if out, err := cmd.CombinedOutput(); err != nil || !strings.Contains(string(out), "--- PASS") {
			t.Fatalf("%v: %s", err, out)
		}
		return
	}
	dir := t.TempDir()
	var limit syscall.Rlimit
	if err := errors.Join(syscall.Getrlimit(syscall.RLIMIT_NOFILE, &limit), syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Max: limit.Max})); err != nil {
		t.Fatal(err)
	}
	for range 2 {
		if _, err := subscribe(dir, func() {}); !errors.Is(err, errNoInotify) {
			t.Errorf("got %v", err)
		}
	}
	if err := syscall.Setrlimit(syscall.RLIMIT_NOFILE, &limit); err != nil {
		t.Fatal(err)
	}
}

func TestRunFindsANewDirectoryAndCountsIt(t *testing.T) {
	r := newRig(t)
	alerts, begun := make(chan string, 8), make(chan struct{})
	greeted := sync.OnceFunc(func() { close(begun) })
	r.wall, r.options.Reading.Now, r.options.Receivers = time.Now().UTC(), nil, nil
	r.options.Print, r.options.Say = func(i *incident.Incident) { alerts <- i.Subject.Name }, func(string, ...any) { greeted() }
	r.Follower = must(New(r.store, r.options))
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { r.Run(ctx, nil) })
	<-begun
	r.fails("ash")
	select {
	case <-alerts:
	case <-time.After(30 * time.Second):
		t.Error("no alert")
	}
	stop()
	running.Wait()

	answer := httptest.NewRecorder()
	r.Handler().ServeHTTP(answer, httptest.NewRequest(http.MethodGet, "/metrics", nil))
	metrics := string(must(io.ReadAll(answer.Body)))
	for _, want := range []string{
		"loglens_lines_total 3\n", `loglens_incidents{category="quota",status="failed"} 1`, "loglens_files 1\n",
		"\nprocess_resident_memory_bytes ", "\nloglens_process_resident_memory_bytes ", "\ngo_goroutines ",
	} {
		if !strings.Contains(metrics, want) || strings.Contains(metrics, `ash"`) {
			t.Errorf("no %s in\n%s", want, metrics)
		}
	}
}
