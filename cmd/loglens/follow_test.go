//go:build unix

package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestFollowThroughSignals(t *testing.T) {
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	posts := make(chan struct{}, 100)
	receiver := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { posts <- struct{}{} }))
	defer receiver.Close()
	logs, rules, store := t.TempDir(), t.TempDir(), t.TempDir()
	command := func() *exec.Cmd {
		return exec.CommandContext(ctx, "loglens", "follow", logs, "--store", store, "--signatures", rules, "--webhook", receiver.URL)
	}
	var output *bufio.Reader
	await := func(text string) {
		t.Helper()
		for line := ""; !strings.Contains(line, text); {
			var err error
			if line, err = output.ReadString('\n'); err != nil {
				t.Fatalf("no line with %q: %v", text, err)
			}
		}
	}
	start := func() *exec.Cmd {
		cmd := command()
		pipe, err := cmd.StdoutPipe()
		check(err)
		cmd.Stderr, output = cmd.Stdout, bufio.NewReader(pipe)
		check(cmd.Start())
		return cmd
	}

	cmd := start()
	await("following 0 files")
	second := command()
	if said, _ := second.CombinedOutput(); second.ProcessState.ExitCode() != 2 || !strings.Contains(string(said), "another process") {
		t.Errorf("a second writer got: %s", said)
	}
	check(cmd.Process.Kill())
	_ = cmd.Wait()

	check(os.CopyFS(logs, os.DirFS("../../testdata/kolla")))
	cmd = start()
	await("FAILED  stack rowan")
	select {
	case <-posts:
	case <-ctx.Done():
		t.Fatal("nothing was posted")
	}
	check(os.WriteFile(filepath.Join(rules, "bad.yaml"), []byte("- id: ["), 0o600))
	check(cmd.Process.Signal(syscall.SIGHUP))
	await("the old signatures stay in force")
	check(cmd.Process.Signal(syscall.SIGTERM))
	_, _ = io.Copy(io.Discard, output)
	check(cmd.Wait())

	check(os.Remove(filepath.Join(rules, "bad.yaml")))
	cmd = start()
	await("no signature of your own")
	if first, _ := output.ReadString('\n'); !strings.Contains(first, "following") {
		t.Errorf("a restart began with %q", first)
	}
	check(cmd.Process.Signal(syscall.SIGTERM))
	check(cmd.Wait())
}
