//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestInterruptEndsABlockedRead(t *testing.T) {
	cmd := exec.CommandContext(t.Context(), "loglens", "diagnose", "-")
	var output bytes.Buffer
	cmd.Stdout, cmd.Stderr = &output, &output
	in, err := cmd.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	// This is more than a pipe holds, so the write returns only once loglens is reading.
	if _, err := in.Write([]byte(strings.Repeat("a line of text\n", 20_000))); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := cmd.Wait(); cmd.ProcessState.ExitCode() != 130 || output.Len() > 0 {
		t.Errorf("ended with %v, and printed %q", err, &output)
	}
}

func TestClosedPipeEndsQuietly(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	r.Close()
	defer w.Close()
	cmd := exec.CommandContext(t.Context(), "loglens", "search", "--from", "../../testdata/kolla")
	var stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = w, &stderr
	if err := cmd.Run(); cmd.ProcessState == nil || cmd.ProcessState.ExitCode() > 0 || stderr.Len() > 0 {
		t.Errorf("ended with %v, and printed %q", err, &stderr)
	}
}
