package flog

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/loglens/loglens/internal/read/flog/flogtest"
	"github.com/loglens/loglens/parser"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// rebuild returns the chunks that documents give.
func rebuild(t testing.TB, documents ...object) (chunks []Chunk) {
	r := newRounds("flog", time.UTC, func(round *Round) error { chunks = round.Chunks; return nil })
	for i, source := range documents {
		data, err := json.Marshal(source)
		check(t, err)
		at, err := time.Parse(time.RFC3339, source["@timestamp"].(string))
		check(t, err)
		d := document{millis: at.UnixMilli(), sequence: int64(i)}
		check(t, json.Unmarshal(data, &d))
		r.add(&d, &mark{})
	}
	check(t, r.flush())
	return chunks
}

func TestLinesComeBack(t *testing.T) {
	const (
		head      = "2026-03-02 09:14:02.123 7 ERROR heat.engine.resource "
		plain     = "2026-03-02 09:14:01.000 7 INFO heat.engine.service [-] [instance: 1] Starting\n"
		traceback = head + "Traceback (most recent call last):\n" + head + "  File \"a.py\"\n" + head + "KeyError: 'é'\n" + head + "\n"
		instance  = head + "[instance: 1] Traceback (most recent call last):\n" + head + "[instance: 1] KeyError\n"
		old       = head + "[req-2 bob demo - default default] failed\n"
		modern    = head + "[None req-2 bob demo - - default default] failed\n"
		global    = head + "[req-1 req-2 bob demo - all default default]  indented\n"
	)
	zone := time.FixedZone("", 5*3600+45*60)
	f := func(release flogtest.Release, log string) {
		t.Helper()
		chunks := rebuild(t, flogtest.Documents(log, "ctl1", "heat-engine", release, zone)...)
		if len(chunks) != 1 || string(chunks[0].Text) != log {
			t.Fatalf("%s gives %d chunks, and first %q; want %q", release, len(chunks), chunks[0].Text, log)
		}
		o := chunks[0].Origin
		if got := fmt.Sprint(o.File, " ", o.Host, " ", o.Service, time.Now().In(o.Zone).Format(" -07:00")); got != "flog/ctl1/heat-engine ctl1 heat-engine +05:45" {
			t.Errorf("the origin is %s", got)
		}
	}
	f(flogtest.Train, plain+old+traceback+old+instance)
	f(flogtest.Zed, plain+modern+traceback)
	f(flogtest.Epoxy, plain+modern+traceback+global+instance+old)
}

func TestOtherPrograms(t *testing.T) {
	f := func(source object, want string) {
		t.Helper()
		source["@timestamp"] = "2026-03-02T09:14:02.5+01:00"
		chunk := rebuild(t, source)[0]
		var got []string
		parser.New(&chunk.Origin).Parse(chunk.Text, 1, func(r *parser.Record) {
			got = append(got, fmt.Sprintf("%s %s %s %s: %s", r.Time.UTC().Format(time.TimeOnly), r.Host, r.Service, r.Format, r.Message))
		})
		if !slices.Equal(got, []string{want}) {
			t.Errorf("%s gives %q, want %q", chunk.Text, got, want)
		}
	}
	f(object{"Hostname": "ctl1", "programname": "rabbit", "Timestamp": "2026-03-02 09:14:02.500", "log_level": "error", "Payload": "<0.1.0> closing"},
		"08:14:02 ctl1 rabbitmq journal: [error] <0.1.0> closing")
	f(object{"hostname": "ctl1", "syslog_identifier": "kernel", "pid": 1, "message": "Out of memory"}, "08:14:02 ctl1 kernel journal: Out of memory")
	f(object{
		"Hostname": "ctl1", "programname": "heat-api-uwsgi", "Logger": "openstack.heat", "Pid": "9", "App": "0", "Req": "1/1", "Address": "10.0.0.1",
		"Vars": "40", "Bytes": "800", "Timestamp": "Mon Mar  2 09:14:02 2026",
		"Payload": "POST /v1/p/stacks => generated 9 bytes in 5 msecs (HTTP/1.1 400) 3 headers in 90 bytes (1 switches on core 0)",
	}, `08:14:02 ctl1 heat-api http: "POST /v1/p/stacks HTTP/1.1" 400`)
	f(object{
		"Hostname": "ctl1", "programname": "heat-api-access", "Logger": "openstack.heat",
		"Payload": `10.0.0.1 - - [02/Mar/2026:09:14:02 +0100] "GET /v1 HTTP/1.1" 200 5 100 "-" "curl"`,
	}, `08:14:02 ctl1 heat-api http: "GET /v1 HTTP/1.1" 200`)
	f(object{"Payload": object{"odd": 1}}, `08:14:02 unknown unknown journal: {"odd":1}`)
}

func FuzzDocument(f *testing.F) {
	f.Add(`{"Timestamp":"2026-03-02 09:14:02.123","python_module":"a","request_id":"1","Payload":" a\nb"}`)
	f.Add(`{"Req":"1/1","Pid":7,"Payload":null}`)
	f.Fuzz(func(t *testing.T, source string) {
		var d document
		if json.Unmarshal([]byte(source), &d) != nil {
			return
		}
		r := newRounds("flog", time.UTC, nil)
		r.add(&d, &mark{})
		if text := string(r.chunks[0].Text); !strings.HasSuffix(text, "\n") || !strings.Contains(text, strings.TrimSpace(string(d.Payload))) {
			t.Fatalf("%q does not hold its payload as lines", text)
		}
	})
}

func TestMarkIsASet(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		numbers := rapid.SliceOfDistinct(rapid.Int64Range(0, 20), rapid.ID).Draw(t, "numbers")
		m, runs := &mark{}, 0
		for _, n := range numbers {
			m.add(n, "id")
			if !slices.Contains(numbers, n-1) {
				runs++
			}
		}
		m, err := loadMark("", m.state())
		for n := int64(-1); n <= 21; n++ {
			if err != nil || m.has(n) != slices.Contains(numbers, n) || len(m.spans) != runs {
				t.Fatalf("%d in %v, %v", n, m, err)
			}
		}
	})
}
