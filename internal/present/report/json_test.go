package report

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/loglens/loglens/incident"
)

func TestJSONMatchesTheStandardEncoder(t *testing.T) {
	for _, n := range []int{0, 1, smallReport, smallReport + 1, 20 * smallReport} {
		r := reportOf(failures(n)...)
		var compact, indented, want bytes.Buffer
		if err := errors.Join(JSON(&compact, r, false), JSON(&indented, r, true), json.Indent(&want, compact.Bytes(), "", "  ")); err != nil {
			t.Fatal(err)
		}
		if indented.String() != want.String() {
			t.Errorf("%d incidents: the indented form differs", n)
		}
		var back incident.Report
		if err := json.Unmarshal(compact.Bytes(), &back); err != nil || len(back.Incidents) != n {
			t.Fatalf("%d incidents came back as %d: %v", n, len(back.Incidents), err)
		}
		for i := range n {
			if !reflect.DeepEqual(back.Incidents[i], withArrays(r.Incidents[i])) {
				t.Fatalf("incident %d of %d changed", i, n)
			}
		}
		if lines := bytes.Count(compact.Bytes(), []byte("\n")); n > smallReport && lines != n+2 {
			t.Errorf("%d incidents took %d lines", n, lines)
		}
	}
}

func TestJSONHasNoNullArrayAndNoHTMLEscape(t *testing.T) {
	r := &incident.Report{
		Incidents:   []incident.Incident{{ID: "<a&b>", Symptoms: make([]incident.Symptom, 1)}},
		OtherErrors: make([]incident.OtherError, 1),
	}
	if text := render(t, asJSON, r, Options{}); strings.Contains(text, "null") || !strings.Contains(text, "<a&b>") {
		t.Error(text)
	}
	if r.Incidents[0].Symptoms[0].Evidence != nil || r.OtherErrors[0].Evidence != nil {
		t.Error("the report was changed")
	}
}

type fullDisk struct{ room int }

func (d *fullDisk) Write(p []byte) (int, error) {
	if d.room -= len(p); d.room < 0 {
		return 0, io.ErrShortWrite
	}
	return len(p), nil
}

func TestWriteErrorsAreReturned(t *testing.T) {
	for _, write := range []renderer{Text, Explain, List, markdown, asJSON} {
		if err := write(&fullDisk{100}, reportOf(failures(500)...), Options{}); !errors.Is(err, io.ErrShortWrite) {
			t.Errorf("got %v", err)
		}
	}
}

// BenchmarkJSON encodes a large report on all cores, and on one.
func BenchmarkJSON(b *testing.B) {
	r := reportOf(failures(7000)...)
	for n := range r.Incidents {
		i := &r.Incidents[n]
		i.Finding.Evidence, i.Timeline = slices.Repeat(i.Finding.Evidence, 3), slices.Repeat(i.Timeline, 7)
	}
	size := int64(len(render(b, asJSON, r, Options{})))
	for way, cores := range map[string]int{"with": runtime.NumCPU(), "without": 1} {
		b.Run(way, func(b *testing.B) {
			defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
			b.SetBytes(size)
			b.ReportAllocs()
			for b.Loop() {
				if err := JSON(io.Discard, r, false); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
