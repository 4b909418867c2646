package parser

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

const (
	testRequest = "req-11111111-2222-4333-8444-555555555555"
	testGlobal  = "req-aaaaaaaa-bbbb-4ccc-8ddd-eeeeeeeeeeee"
	testUUID    = "7e52b9d1-30c8-4a6f-85d4-f19b2c6e07a3"
	osloAt      = "2026-03-02 09:14:02.123 77 "
	osloTrace   = osloAt + "ERROR heat.engine.resource "
	klogAt      = "E0302 09:14:02.123456       1 controller.go:474] "
)

func testOrigin() *Origin { return &Origin{Written: time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)} }

// keep returns a copy of r that outlives the call.
func keep(r *Record) Record {
	c := *r
	for _, b := range []*[]byte{&c.Logger, &c.RequestID, &c.GlobalRequestID, &c.User, &c.Project, &c.Instance, &c.Text, &c.Message} {
		*b = append([]byte(nil), *b...)
	}
	c.Fields, c.LineMap = nil, slices.Clone(r.LineMap)
	for _, f := range r.Fields {
		c.Fields = append(c.Fields, Field{append([]byte(nil), f.Key...), append([]byte(nil), f.Value...)})
	}
	return c
}

func parseAll(origin *Origin, text string) (records []Record) {
	New(origin).Parse([]byte(text), 1, func(r *Record) { records = append(records, keep(r)) })
	return records
}

// bodySummary prints what a record's body says, and nothing that a wrapper adds.
func bodySummary(r *Record) string {
	var b strings.Builder
	for i, v := range [][]byte{r.Logger, r.GlobalRequestID, r.RequestID, r.User, r.Project, r.Instance} {
		if len(v) > 0 {
			fmt.Fprintf(&b, "%s=%s ", [...]string{"logger", "global", "request", "user", "project", "instance"}[i], v)
		}
	}
	fmt.Fprintf(&b, "«%s»", r.Message)
	for _, f := range r.Fields {
		fmt.Fprintf(&b, " %s=%s", f.Key, f.Value)
	}
	return strings.NewReplacer(testRequest, "R", testGlobal, "G", testUUID, "U").Replace(b.String())
}

// summary prints all that is set in a record but its Text.
func summary(r *Record) string {
	parts := []string{string(r.Format), r.Level.String()}
	if !r.Time.IsZero() {
		parts = append(parts, strings.TrimPrefix(r.Time.Format("2006-01-02T15:04:05.999999"), "2026-03-02T"))
	}
	if r.Host != "" {
		parts = append(parts, "@"+r.Host)
	}
	if parts = append(parts, r.Service); r.PID != 0 {
		parts = append(parts, fmt.Sprint("#", r.PID))
	}
	if parts = append(parts, bodySummary(r)); r.LineMap != nil {
		parts = append(parts, fmt.Sprint(r.LineMap))
	}
	return strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " ")
}

// recordChecker returns a function that compares the summaries of a text's records with want.
func recordChecker(t *testing.T, origin *Origin) func(text string, want ...string) {
	return func(text string, want ...string) {
		t.Helper()
		var got []string
		for _, r := range parseAll(origin, text) {
			got = append(got, summary(&r))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q\n got %q\nwant %q", text, got, want)
		}
		checkContract(t, origin, text)
	}
}

func TestParseLevel(t *testing.T) {
	for word, want := range map[string]Level{"WARN": Warning, "error": Error, "Fatal": Critical, "info": Info, "debug": Debug, "loud": NoLevel, "": NoLevel} {
		if got, ok := ParseLevel(word); got != want || ok != (want != NoLevel) {
			t.Errorf("ParseLevel(%q) = %v, %v", word, got, ok)
		}
	}
}

func TestFormatOverride(t *testing.T) {
	text := osloAt + "INFO heat.x [-] a\nb\n" + klogAt + "c\n"
	origin := testOrigin()
	origin.Format = Klog
	recordChecker(t, origin)(text, "text «"+osloAt+"INFO heat.x [-] a»", "text «b»", "klog error 09:14:02.123456 #1 «c» caller=controller.go:474")
	origin.Format = Script
	recordChecker(t, origin)(text, "script heat-config-script «"+osloAt+"INFO heat.x [-] a»", "script heat-config-script «b»", "script heat-config-script «"+klogAt+"c»")
}

func TestLongRecordsAreCut(t *testing.T) {
	origin := &Origin{MaxRecord: 2000}
	frames := strings.Repeat(osloTrace+"  File \"é.py\", line 1, in f\n", 5000)
	r := parseAll(origin, osloAt+"INFO heat.engine.resource [-] CREATE\n"+frames+osloTrace+"Forbidden: no\n")[0]
	if len(r.Text) > 2000 || len(r.Message) > 2000 || !contains(r.Text, "bytes cut") || !contains(r.Message, "bytes cut") {
		t.Errorf("not cut and marked: %d and %d bytes", len(r.Text), len(r.Message))
	}
	if !hasPrefix(r.Message, "CREATE\n") || !hasSuffix(r.Message, "\nForbidden: no") || r.Lines != 5002 || r.LineAt(len(r.Message)-1) != 5002 {
		t.Errorf("lost an end: %d lines, last at %d, %q", r.Lines, r.LineAt(len(r.Message)-1), r.Message)
	}
	long := klogAt + `"m" err="` + strings.Repeat("é", 5000) + `" k="v"`
	if r = parseAll(origin, long)[0]; len(r.Message) > 2000 || len(r.Field("err")) > 2000 || string(r.Field("k")) != "v" {
		t.Errorf("long value: %s", summary(&r))
	}
	checkContract(t, origin, long)
}

func TestBoringLinesAllocateNothing(t *testing.T) {
	for _, s := range benchmarkSamples() {
		p, text := New(testOrigin()), []byte(s.text)
		if n := testing.AllocsPerRun(20, func() { p.Parse(text, 1, func(*Record) {}) }); n > 0 {
			t.Errorf("%s: %v allocations", s.name, n)
		}
	}
}
