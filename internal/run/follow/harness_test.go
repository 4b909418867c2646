package follow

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
	"github.com/loglens/loglens/internal/present/webhook"
	"github.com/loglens/loglens/internal/run/pipeline"
	"github.com/loglens/loglens/signatures"
)

// rig drives a Follower step by step, on real files, with a clock of its own.
type rig struct {
	testing.TB
	*Follower
	store   *index.Store
	options Options
	dir     string
	wall    time.Time
	// skew is how far the stamps that the rig writes are ahead of its wall clock.
	skew   time.Duration
	alerts []incident.Incident
	said   []string
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// newRig returns a rig that is not started. Its webhook is only queued for, since no sender runs.
func newRig(t testing.TB) *rig {
	r := &rig{TB: t, store: index.OpenMemory(), dir: t.TempDir(), wall: time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)}
	r.options = Options{
		Paths: []string{r.dir}, StateDir: t.TempDir(), Retain: 30 * day,
		Reading:   pipeline.Options{DB: must(signatures.Load()), Zone: time.UTC, Jobs: 1, Now: func() time.Time { return r.wall }},
		Receivers: []webhook.Receiver{must(webhook.ParseReceiver("http://receiver.invalid/", webhook.Auto))},
		Print:     func(i *incident.Incident) { r.alerts = append(r.alerts, *i) },
		Say:       func(format string, args ...any) { r.said = append(r.said, fmt.Sprintf(format, args...)) },
	}
	t.Cleanup(r.kill)
	return r
}

// kill ends the follower without letting it save anything.
func (r *rig) kill() {
	if r.Follower != nil {
		r.check(r.Close())
		r.Follower = nil
	}
}

func (r *rig) check(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) start() *rig {
	r.kill()
	r.Follower = must(New(r.store, r.options))
	r.portion = 1 << 10
	r.pass(0)
	return r
}

// pass takes a step now, and another after d and the second in which a last record is held back.
func (r *rig) pass(d time.Duration) {
	r.Helper()
	r.check(r.step(r.Context(), true))
	r.wall = r.wall.Add(d + time.Second)
	r.check(r.step(r.Context(), true))
}

func (r *rig) write(name, text string) {
	path := filepath.Join(r.dir, name)
	r.check(os.MkdirAll(filepath.Dir(path), 0o700))
	f := must(os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600))
	must(f.WriteString(text))
	r.check(f.Close())
	r.check(os.Chtimes(path, r.wall, r.wall))
}

// operation gives the heat-engine lines of one operation on a stack.
type operation struct {
	name, action string
	number       int
}

func (o operation) line(at time.Time, logger, format string, args ...any) string {
	return fmt.Sprintf("%s 7 INFO heat.engine.%s [None req-%08x-0000-4000-8000-%012x alice - - - - -] %s\n",
		at.Format("2006-01-02 15:04:05.000"), logger, o.number, o.action[0], fmt.Sprintf(format, args...))
}

func (o operation) begin(at time.Time) string {
	verb := strings.ToLower(o.action[:len(o.action)-1]) + "ing"
	return o.line(at, "service", "%s%s stack %s", o.action[:1], verb[1:], o.name) +
		o.line(at, "resource", `%s Server "server" Stack "%s" [%08x-1111-4000-8000-000000000000]`, verb, o.name, o.number)
}

func (o operation) complete(at time.Time) string {
	return o.line(at, "stack", "Stack %s COMPLETE (%s): Stack %[1]s completed successfully", o.action, o.name)
}

func (o operation) fail(at time.Time, reason string) string {
	return o.line(at, "stack", "Stack %s FAILED (%s): Resource %[1]s failed: %[3]s", o.action, o.name, reason)
}

const (
	engineLog = "heat/heat-engine.log"
	noCores   = "Forbidden: resources.server: Quota exceeded for cores: Requested 1, but already used 20 of 20 cores (HTTP 403)"
)

func op(action, name string) operation {
	return operation{name, action, int(name[0])}
}

func (r *rig) stamp() time.Time { return r.wall.Add(r.skew) }

func (r *rig) begins(name string) { r.write(engineLog, op("CREATE", name).begin(r.stamp())) }

func (r *rig) fails(name string) {
	r.begins(name)
	r.write(engineLog, op("CREATE", name).fail(r.stamp(), noCores))
}

func (r *rig) succeeds(action, name string) {
	r.wall = r.wall.Add(time.Second)
	r.write(engineLog, op(action, name).begin(r.stamp())+op(action, name).complete(r.stamp()))
}

func brief(incidents []incident.Incident) []string {
	var all []string
	for _, i := range incidents {
		all = append(all, i.Subject.Name+" "+string(i.Status)+map[bool]string{true: " deleted"}[i.Subject.Deleted])
	}
	return all
}

// expect lets a moment pass, and checks the alerts since the last call.
func (r *rig) expect(want ...string) {
	r.Helper()
	r.pass(0)
	if got := brief(r.alerts); !slices.Equal(got, want) {
		r.Fatalf("alerts %q, want %q", got, want)
	}
	r.alerts = nil
}

// saved returns the incidents as `loglens incidents` gets them.
func (r *rig) saved() []incident.Incident {
	return must(pipeline.Load(r.Context(), r.store, r.Reading)).Incidents
}

func (r *rig) expectSaved(want ...string) {
	r.Helper()
	if got := brief(r.saved()); !slices.Equal(got, want) {
		r.Fatalf("saved %q, want %q", got, want)
	}
}

func (r *rig) queued() int64 { return r.Follower.alerts.outbox.Queued() }
