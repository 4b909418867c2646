package pipeline

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/signatures"
)

// createWithGroup returns the log of a create that begins at an hour: a resource, then a group with a server, which
// takes so many seconds. With none it does not end.
func createWithGroup(name, first string, hour, takes int) string {
	var log strings.Builder
	say := func(second int, logger, format string, args ...any) {
		at := time.Date(2026, 3, 2, hour, 0, second, 0, time.UTC).Format("2006-01-02 15:04:05.000")
		fmt.Fprintf(&log, "%s 7 INFO heat.engine.%s [None req-%08x-0000-4000-8000-000000000000 ann - - - - -] %s\n",
			at, logger, hour+1, fmt.Sprintf(format, args...))
	}
	const begins = `creating %s %q Stack %q [%08x-%04x-4000-8000-000000000000]`
	group := name + "-workers-abcdefghijkl"
	say(0, "service", "Creating stack %s", name)
	say(1, "resource", begins, "Net", first, name, hour+1, 1)
	say(2, "resource", begins, "ResourceGroup", "workers", name, hour+1, 1)
	say(2, "service", "Creating stack %s", group)
	say(3, "resource", begins, "Port", "port", group, hour+1, 2)
	say(4, "resource", begins, "Server", "server", group, hour+1, 2)
	if takes > 0 {
		say(2+takes, "stack", "Stack CREATE COMPLETE (%s): Stack CREATE completed successfully", group)
		say(3+takes, "stack", "Stack CREATE COMPLETE (%s): Stack CREATE completed successfully", name)
	}
	return log.String()
}

func TestOperationsStandBesideEarlierGoodRunsOfTheirShape(t *testing.T) {
	log := createWithGroup("ash", "net", 1, 10) + createWithGroup("beech", "net", 2, 30) +
		createWithGroup("cork", "net", 3, 80) + createWithGroup("other", "shape", 4, 900) +
		createWithGroup("slow", "net", 5, 0) + createWithGroup("later", "net", 6, 900)
	path := filepath.Join(t.TempDir(), "heat-engine.log")
	db, err := signatures.Load()
	if err != nil || os.WriteFile(path, []byte(log), 0o600) != nil {
		t.Fatal(err)
	}
	store, opts := index.OpenMemory(), Options{DB: db, Zone: time.UTC}
	r, err := Ingest(t.Context(), store, []string{path}, opts)
	if err != nil {
		t.Fatal(err)
	}
	f := func(what string, want ...string) {
		t.Helper()
		operations, err := Operations(t.Context(), store, opts, incident.OperationQuery{What: what, Incidents: r.Incidents})
		usual := func(seconds *float64) any {
			if seconds == nil {
				return "-"
			}
			return *seconds
		}
		var got []string
		for _, op := range operations {
			got = append(got, fmt.Sprintln(op.State, op.GoodRuns, usual(op.UsualSeconds)))
			for _, s := range op.Steps {
				got = append(got, fmt.Sprintln(s.Path, s.State, usual(s.UsualStartSeconds), usual(s.UsualSeconds), s.Waiting))
			}
		}
		for n := range got {
			got[n] = strings.TrimSpace(got[n])
		}
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %v\n got %q\nwant %q", what, err, got, want)
		}
	}
	f("slow", "stuck 3 33", "[net] begun 1 - false", "[workers] running 2 30 false",
		"[workers port] begun 3 - false", "[workers server] running 4 - true")
	f("ash", "complete 0 -", "[net] begun - - false", "[workers] complete - - false",
		"[workers port] begun - - false", "[workers server] begun - - false")
	f("as")
}
