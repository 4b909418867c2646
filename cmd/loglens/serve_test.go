//go:build unix

package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

func TestServeAnswersAndEndsOnASignal(t *testing.T) {
	store := filepath.Join(t.TempDir(), "store")
	cmd := exec.CommandContext(t.Context(), "loglens", "serve", "--listen", "127.0.0.1:0", "--store", store)
	cmd.Env = append(os.Environ(), "LOGLENS_TOKEN=")
	stderr, err := cmd.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(stderr).ReadString('\n')
	url := regexp.MustCompile(`http://\S+`).FindString(line)
	f := func(path, want string) {
		t.Helper()
		answer, err := http.Get(url + path)
		if err != nil {
			t.Fatal(line, err)
		}
		defer answer.Body.Close()
		if body, _ := io.ReadAll(answer.Body); !strings.Contains(string(body), want) {
			t.Errorf("%s: want %s in %.500s", path, want, body)
		}
	}
	f("/api/v1/incidents?since=2h", `"total": 0`)
	if output, err := exec.CommandContext(t.Context(), "loglens", "ingest", "../../testdata/kolla", "--store", store).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	f("/api/v1/incidents?since=2026-12-24", `"total": 4`)
	if err := cmd.Process.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); err != nil {
		t.Error(err)
	}
}
