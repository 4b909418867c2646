package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/parallel"
)

const (
	// smallReport is the most incidents, or entries of any other list, that are always indented.
	smallReport = 50
	// jsonBatch is how many incidents are encoded, on all cores, before any is written.
	jsonBatch = 256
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
	// Only the schema number stands before the incidents, so the first bracket is theirs.
	head, tail, _ := strings.Cut(string(escapeControls(buf.Bytes())), "[")
	out := bufio.NewWriterSize(w, 64<<10) // it keeps the first write error for Flush
	fmt.Fprint(out, head, "[")
	prefix, separator := "", ""
	if indent {
		prefix = "    "
	}
	texts, errs := make([]bytes.Buffer, min(len(r.Incidents), jsonBatch)), make([]error, jsonBatch)
	for batch := range slices.Chunk(r.Incidents, jsonBatch) {
		parallel.For(len(batch), func(n int) {
			texts[n].Reset()
			errs[n] = newEncoder(&texts[n], indent, prefix).Encode(new(withArrays(batch[n])))
		})
		for n := range batch {
			if errs[n] != nil {
				return fmt.Errorf("incident %s: %w", batch[n].ID, errs[n])
			}
			fmt.Fprint(out, separator, "\n", prefix)
			_, _ = out.Write(escapeControls(bytes.TrimSpace(texts[n].Bytes())))
			separator = ","
		}
	}
	if len(r.Incidents) > 0 {
		fmt.Fprint(out, "\n", prefix[:len(prefix)/2])
	}
	fmt.Fprint(out, tail)
	return out.Flush()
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

// withArrays returns i with an empty slice in place of each nil that would be written as null.
func withArrays(i incident.Incident) incident.Incident {
	i.Finding.Evidence, i.Symptoms = present(i.Finding.Evidence), present(i.Symptoms)
	i.NextSteps, i.RequestIDs = present(i.NextSteps), present(i.RequestIDs)
	i.Symptoms = slices.Clone(i.Symptoms)
	for n := range i.Symptoms {
		i.Symptoms[n].Evidence = present(i.Symptoms[n].Evidence)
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
