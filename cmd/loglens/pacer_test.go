package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

// BenchmarkPacer runs whole commands with their own setting of the garbage collector, and with Go's.
func BenchmarkPacer(b *testing.B) {
	const failure = "2026-03-02 09:14:05.000 7 INFO heat.engine.stack " +
		"[None req-%08x-0000-4000-8000-000000000000 bob acme - - default default] " +
		"Stack CREATE FAILED (web-%[1]d): Resource CREATE failed: WidgetError: resources.w: no widget is left\n"
	var text bytes.Buffer
	for n := range 50_000 {
		fmt.Fprintf(&text, failure, n)
	}
	log := filepath.Join(b.TempDir(), "heat-engine.log")
	if err := os.WriteFile(log, text.Bytes(), 0o600); err != nil {
		b.Fatal(err)
	}
	for _, command := range []string{"diagnose", "ingest"} {
		for _, setting := range []string{"GOGC=", "GOGC=100"} {
			b.Run(command+"/"+setting, func(b *testing.B) {
				for b.Loop() {
					cmd := exec.Command("loglens", command, "--format", "json", "--store", b.TempDir(), log)
					cmd.Env = append(os.Environ(), setting)
					if err := cmd.Run(); err != nil {
						b.Fatal(err)
					}
					b.ReportMetric((cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), "cpu-s")
					b.ReportMetric(float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss), "maxrss")
				}
			})
		}
	}
}
