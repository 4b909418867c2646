package web

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

const (
	outOfCores = "Forbidden: resources.vm: Quota exceeded for cores: Requested 8, but already used 18 of 20 cores (HTTP 403)"
	noHost     = "ResourceInError: resources.vm: Went to status ERROR due to \"Message: No valid host was found., Code: 500\""
	acmeID     = "7d1c0a55e4b34f0c9a1f2b6d8e3c4a90"
)

func requestID(n int) string { return fmt.Sprintf("req-%08x-0000-4000-8000-000000000000", n) }

// operation is one request in Heat's log. at is the day of March and the time to the minute: "02 09:14".
type operation struct {
	request           int
	at, name, project string
}

func (o operation) line(second int, logger, message string) string {
	return fmt.Sprintf("2026-03-%s:%02d.250 7 INFO %s [None %s bob %s - - default default] %s\n",
		o.at, second, logger, requestID(o.request), o.project, message)
}

func (o operation) begins() string { return o.line(1, "heat.engine.service", "Creating stack "+o.name) }

func (o operation) fails(reason string) string {
	return o.begins() + o.line(5, "heat.engine.stack", "Stack CREATE FAILED ("+o.name+"): Resource CREATE failed: "+reason)
}

func (o operation) completes() string {
	return o.begins() + o.line(9, "heat.engine.stack", "Stack CREATE COMPLETE ("+o.name+"): Stack CREATE completed successfully")
}

// write puts pairs of name and content in a new directory, and returns it.
func (s *site) write(files ...string) string {
	s.t.Helper()
	dir := s.t.TempDir()
	for n := 0; n < len(files); n += 2 {
		if err := os.WriteFile(filepath.Join(dir, files[n]), []byte(files[n+1]), 0o600); err != nil {
			s.t.Fatal(err)
		}
	}
	return dir
}

func lines(parts ...string) string { return strings.Join(parts, "") }
