package incident_test

import (
	"bytes"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/parser"
	"github.com/loglens/loglens/signatures"
)

// epoch is when every test's logs begin.
var epoch = time.Date(2026, 3, 2, 9, 0, 0, 0, time.UTC)

func after(seconds int) time.Time { return epoch.Add(time.Duration(seconds) * time.Second) }

func uuid(n int) string { return fmt.Sprintf("%08x-1111-4222-a333-444444444444", n) }

// oslo writes one record. Request 0 is none.
func oslo(seconds int, level, logger string, request int, format string, args ...any) string {
	context := "-"
	if request != 0 {
		context = "None req-" + uuid(request) + " bob - - - - -"
	}
	return fmt.Sprintf("%s 21 %s %s [%s] %s\n", after(seconds).Format("2006-01-02 15:04:05.000"), level, logger, context, fmt.Sprintf(format, args...))
}

func traceback(seconds int, logger, exception string) string {
	prefix := after(seconds).Format("2006-01-02 15:04:05.000") + " 21 ERROR " + logger + " "
	return prefix + "Traceback (most recent call last):\n" + prefix + "  File \"/lib/heat/resource.py\", line 9, in handle\n" +
		prefix + "    raise failure\n" + prefix + exception + "\n" + prefix + "\n"
}

// stack writes heat-engine's lines about one stack under one request.
type stack struct {
	name        string
	id, request int
}

func (s stack) begin(seconds int, verb string) string {
	return oslo(seconds, "INFO", "heat.engine.service", s.request, "%s stack %s", verb, s.name)
}

func (s stack) creating(seconds int, class, resource string) string {
	return oslo(seconds, "INFO", "heat.engine.resource", s.request, "creating %s %q Stack %q [%s]", class, resource, s.name, uuid(s.id))
}

func (s stack) fault(seconds int, class, resource string, target int, exception string) string {
	return oslo(seconds, "INFO", "heat.engine.resource", s.request, "CREATE: %s %q [%s] Stack %q [%s]", class, resource, uuid(target), s.name, uuid(s.id)) +
		traceback(seconds, "heat.engine.resource", exception)
}

func (s stack) timeout(seconds int, class, resource string) string {
	return oslo(seconds, "INFO", "heat.engine.scheduler", s.request, "Task create from %s %q Stack %q [%s] timed out", class, resource, s.name, uuid(s.id))
}

func (s stack) failed(seconds int, action, reason string) string {
	return oslo(seconds, "INFO", "heat.engine.stack", s.request, "Stack %s FAILED (%s): %s", action, s.name, reason)
}

func (s stack) complete(seconds int, action string) string {
	return oslo(seconds, "INFO", "heat.engine.stack", s.request, "Stack %s COMPLETE (%s): Stack %s completed successfully", action, s.name, action)
}

func (s stack) under(request int) stack { return stack{s.name, s.id, request} }

// healthy is a whole create that succeeds.
func (s stack) healthy(seconds int) string {
	return s.begin(seconds, "Creating") + s.creating(seconds+1, "Net", "net") + s.complete(seconds+2, "CREATE")
}

// overQuota is a whole create that Nova refuses.
func (s stack) overQuota(seconds int) string {
	const refusal = "Quota exceeded for cores: Requested 8, but already used 18 of 20 cores (HTTP 403)"
	return s.begin(seconds, "Creating") + s.creating(seconds+1, "Server", "web") + s.fault(seconds+2, "Server", "web", 900+s.id, "novaclient.exceptions.Forbidden: "+refusal) +
		s.failed(seconds+2, "CREATE", "Resource CREATE failed: Forbidden: resources.web: "+refusal)
}

func access(seconds, request int, call string, status int) string {
	return oslo(seconds, "INFO", "eventlet.wsgi.server", request, `10.0.0.9 - - [02/Mar/2026 09:00:00] "%s HTTP/1.1" %d 512 0.1`, call, status)
}

// capo writes a structured klog record about an object of that kind in the namespace "lab".
func capo(seconds int, kind, name, message, err string) string {
	level, pairs := "I", ""
	if err != "" {
		level, pairs = "E", fmt.Sprintf(" err=%q", err)
	}
	return fmt.Sprintf("%s%s       1 controller.go:1] %q%s controller=%q controllerKind=%q %s=\"lab/%s\" namespace=\"lab\" name=%q\n",
		level, after(seconds).Format("0102 15:04:05.000000"), message, pairs, strings.ToLower(kind), kind, kind, name, name)
}

func journal(seconds int, lines ...string) string {
	var b strings.Builder
	for _, line := range lines {
		fmt.Fprintf(&b, "%s %s podman[7]: %s\n", after(seconds).Format(time.Stamp), masterHost, line)
	}
	return b.String()
}

func agent(seconds int, level, message string) string {
	return fmt.Sprintf("[%s,000] (heat-config) [%s] %s", after(seconds).Format(time.DateTime), level, message)
}

// logs maps a file's name to its text. A file whose name ends in .txt is a paste.
type logs map[string]string

// builtin is shared, so that each pattern is compiled once.
var builtin = sync.OnceValues(func() (*signatures.DB, error) { return signatures.Load() })

func database(t testing.TB) *signatures.DB {
	db, err := builtin()
	if err != nil {
		t.Fatal(err)
	}
	return db
}

func originOf(file string) *parser.Origin {
	o := &parser.Origin{File: file, Written: after(86400)}
	o.Service, _, _ = strings.Cut(path.Base(file), ".")
	switch {
	case strings.Contains(file, "heat-config-script/"):
		o.Service = "heat-config-script"
	case strings.HasSuffix(file, ".txt"):
		o.Service, o.Paste, o.Mixed = "", file, true
	}
	if host, _, ok := strings.Cut(file, "/"); ok {
		o.Host = host
	}
	return o
}

func eventsOf(db *signatures.DB, file, text string, firstLine int) incident.Events {
	x, o := incident.NewExtractor(db), originOf(file)
	if o.Paste != "" {
		parser.New(o).ParseDocument([]byte(text), x.Add)
	} else {
		parser.New(o).Parse([]byte(text), firstLine, x.Add)
	}
	return x.Flush()
}

func (l logs) correlator(t testing.TB) *incident.Correlator {
	db := database(t)
	c := incident.NewCorrelator(db)
	for _, file := range slices.Sorted(maps.Keys(l)) {
		events := eventsOf(db, file, l[file], 1)
		checkPicking(t, file, l[file], events)
		if err := c.Add(events); err != nil {
			t.Fatal(err)
		}
	}
	return c
}

// checkPicking holds every scenario to the promise of Wants: the records that it turns down change no event.
func checkPicking(t testing.TB, file, text string, want incident.Events) {
	x, o := incident.NewExtractor(database(t)), originOf(file)
	if o.Paste != "" || parser.IsMixed([]byte(text), o) {
		return
	}
	if parser.New(o).Pick([]byte(text), 1, x.Wants, x.Add); !bytes.Equal(x.Flush(), want) {
		t.Errorf("%s gives other events if only the wanted records are read", file)
	}
}

func (l logs) report(t testing.TB) *incident.Report {
	return l.correlator(t).Report(incident.Options{})
}

// summary gives a line for each incident and open operation of a report.
func summary(r *incident.Report) string {
	var lines []string
	for _, i := range r.Incidents {
		line := fmt.Sprintf("%s %s %s %s %s", i.Status, i.Subject.Kind, i.Subject.Name, i.Verdict, i.Finding.Category)
		if i.Subject.Deleted {
			line += " deleted"
		}
		lines = append(lines, strings.Join(strings.Fields(line), " "))
	}
	for _, o := range r.Open {
		lines = append(lines, "open "+o.Subject.Kind+" "+o.Subject.Name)
	}
	return strings.Join(lines, "; ")
}

// scenario is some logs with the summary that they must give, and a part of the first incident's decisive line.
type scenario struct {
	name        string
	logs        logs
	want, proof string
}

// check holds each scenario to its summary and proof, and all of each answer to the golden one.
func check(t *testing.T, scenarios []scenario) {
	var answers string
	defer func() { golden(t, answers) }()
	for _, s := range scenarios {
		r := s.logs.report(t)
		answers += answer(t, s.name, r)
		t.Run(s.name, func(t *testing.T) {
			if got := summary(r); got != s.want {
				t.Fatalf("got  %q\nwant %q", got, s.want)
			}
			if s.proof == "" {
				return
			}
			e := r.Incidents[0].Finding.Evidence[0]
			line := strings.Split(s.logs[e.File], "\n")[e.Line-1]
			if !strings.Contains(e.Text, s.proof) || !strings.Contains(line, s.proof) {
				t.Errorf("evidence %q at line %q, want both to hold %q", e.Text, line, s.proof)
			}
		})
	}
}
