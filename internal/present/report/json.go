package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"runtime"
	"slices"
	"unicode/utf8"

	"github.com/loglens/loglens/incident"
)

const (
	// smallReport is the most incidents, or entries of any other list, that are always indented.
	smallReport = 50
	// jsonBatch is how many incidents one goroutine encodes at a time.
	jsonBatch = 48
)

// JSON writes a report with no null array and no HTML escaping. A small one, or with indent any, is indented;
// otherwise each incident has a line to itself. Memory use does not grow with the number of incidents.
func JSON(w io.Writer, r *incident.Report, indent bool) error {
	indent = indent || max(len(r.Incidents), len(r.Open), len(r.OtherErrors), len(r.Inputs)) <= smallReport
	shell := *r
	shell.Incidents = []incident.Incident{}
	shell.Open, shell.Inputs = present(r.Open), present(r.Inputs)
	shell.OtherErrors = present(slices.Clone(r.OtherErrors))
	for n := range shell.OtherErrors {
		shell.OtherErrors[n].Evidence = present(shell.OtherErrors[n].Evidence)
	}
	var buf bytes.Buffer
	if err := newEncoder(&buf, indent, "").Encode(&shell); err != nil {
		return err
	}
	text := escapeControls(buf.Bytes())
	// Only the schema number stands before the incidents, so the first bracket is theirs.
	inside := bytes.IndexByte(text, '[') + 1
	if _, err := w.Write(text[:inside]); err != nil {
		return err
	}
	if err := writeIncidents(w, r.Incidents, indent); err != nil {
		return err
	}
	_, err := w.Write(text[inside:])
	return err
}

// JSONValue writes any value as JSON and a newline, with no HTML escaping and nothing that drives a terminal.
func JSONValue(w io.Writer, value any, indent bool) error {
	if i, ok := value.(*incident.Incident); ok {
		value = withArrays(*i)
	}
	var buf bytes.Buffer
	if err := newEncoder(&buf, indent, "").Encode(value); err != nil {
		return err
	}
	_, err := w.Write(escapeControls(buf.Bytes()))
	return err
}

func newEncoder(w io.Writer, indent bool, prefix string) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	if indent {
		encoder.SetIndent(prefix, "  ")
	}
	return encoder
}

// writeIncidents encodes batches on every core and writes them in order, reusing a few buffers.
func writeIncidents(w io.Writer, incidents []incident.Incident, indent bool) error {
	type slot struct {
		buf  bytes.Buffer
		done chan error
	}
	slots := make([]slot, min(2*runtime.GOMAXPROCS(0), 16))
	batches := (len(incidents) + jsonBatch - 1) / jsonBatch
	started := 0
	for n := range batches {
		for ; started < min(n+len(slots), batches); started++ {
			s, from := &slots[started%len(slots)], started*jsonBatch
			s.done = make(chan error, 1)
			go func() { s.done <- encodeBatch(&s.buf, incidents, from, indent) }()
		}
		s := &slots[n%len(slots)]
		if err := <-s.done; err != nil {
			return err
		}
		if _, err := w.Write(escapeControls(s.buf.Bytes())); err != nil {
			return err
		}
	}
	return nil
}

// encodeBatch fills buf with the batch that begins at from, with the punctuation that its place in the array needs.
func encodeBatch(buf *bytes.Buffer, incidents []incident.Incident, from int, indent bool) error {
	prefix := ""
	if indent {
		prefix = "    "
	}
	buf.Reset()
	encoder := newEncoder(buf, indent, prefix)
	var one incident.Incident
	for n := from; n < min(from+jsonBatch, len(incidents)); n++ {
		if n > 0 {
			buf.WriteByte(',')
		}
		buf.WriteByte('\n')
		buf.WriteString(prefix)
		one = withArrays(incidents[n])
		if err := encoder.Encode(&one); err != nil {
			return fmt.Errorf("incident %s: %w", one.ID, err)
		}
		if n == len(incidents)-1 {
			buf.WriteString(prefix[:len(prefix)/2])
		} else {
			buf.Truncate(buf.Len() - 1)
		}
	}
	return nil
}

// withArrays returns i with an empty slice in place of each nil that would be written as null.
func withArrays(i incident.Incident) incident.Incident {
	i.Finding.Evidence, i.Symptoms = present(i.Finding.Evidence), present(i.Symptoms)
	i.NextSteps, i.RequestIDs = present(i.NextSteps), present(i.RequestIDs)
	if slices.ContainsFunc(i.Symptoms, func(s incident.Symptom) bool { return s.Evidence == nil }) {
		i.Symptoms = slices.Clone(i.Symptoms)
		for n := range i.Symptoms {
			i.Symptoms[n].Evidence = present(i.Symptoms[n].Evidence)
		}
	}
	return i
}

func present[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// escapeControls escapes what encoding/json leaves raw and a terminal obeys: DEL, C1 controls and bidirectional marks.
func escapeControls(text []byte) []byte {
	leads := [...]byte{0x7f, 0xc2, 0xd8, 0xe2}
	if !slices.ContainsFunc(leads[:], func(lead byte) bool { return bytes.IndexByte(text, lead) >= 0 }) {
		return text
	}
	var out []byte
	copied := 0
	for i := 0; i < len(text); i++ {
		if text[i] < 0x7f || !utf8.RuneStart(text[i]) {
			continue
		}
		if r, size := utf8.DecodeRune(text[i:]); dangerous(r) {
			out = fmt.Appendf(append(out, text[copied:i]...), `\u%04x`, r)
			copied = i + size
		}
	}
	if out == nil {
		return text
	}
	return append(out, text[copied:]...)
}
