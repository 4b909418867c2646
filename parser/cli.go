package parser

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/loglens/loglens/internal/text/redact"
	"github.com/loglens/loglens/parser/internal/clioutput"
	"github.com/loglens/loglens/parser/internal/paste"
)

// IsDocument reports whether a file that begins with head is saved output of the openstack or Kubernetes clients,
// which only ParseDocument can read.
func IsDocument(head []byte) bool {
	head = head[:min(len(head), 4096)]
	first, _, _ := bytes.Cut(bytes.TrimSpace(head), []byte{'\n'})
	s := strings.TrimSpace(string(first))
	switch {
	case paste.IsBorder(s), paste.IsHeading(s):
		return true
	case paste.StartsRecord(s) && !strings.Contains(s, "]: "):
		return false
	}
	lines, _ := paste.Repair(string(head), false)
	if objects := clioutput.Read(lines); len(objects) > 0 && objects[0].From < 5 {
		return true
	}
	// An object's status may come long after its beginning.
	text := string(head)
	if !paste.HasPrefix(s, "apiVersion: ", "---", "{") || paste.StartsRecord(s) {
		return false
	}
	return paste.Contains(text, "apiVersion: ", `"apiVersion": `) && dumpSigns.MatchString(text)
}

var dumpSigns = regexp.MustCompile(
	`kind: (OpenStack|(Machine|Cluster|Node|Pod|Event)\n)|"kind": "(OpenStack|(Machine|Cluster|Node|Pod|Event)")|` +
		`\nitems:|"items": \[`)

// emitObject emits one row, object or condition.
func (d *document) emitObject(o *clioutput.Object, lines []paste.Line) {
	first, shown := lines[o.From].First, lines[o.From:o.To]
	// Compact JSON has all its objects on one line, which only the first of them gets.
	shared := first <= d.covered && len(shown[0].Text) >= 4096
	r := d.begin(CLI, first, lines[o.To-1].Last)
	d.chunk = paste.AppendText(d.chunk[:0], o.Message)
	r.Message = d.keepRedacted(d.chunk)
	for _, f := range o.Fields {
		d.chunk = append(d.chunk[:0], f.Value...)
		d.fields = append(d.fields, Field{d.keep(f.Key), d.keepRedacted(d.chunk)})
	}
	if r.Text = r.Message; !shared {
		d.chunk = paste.AppendText(d.chunk[:0], shown)
		r.Text = d.chunk
	}
	for _, l := range o.Message {
		d.lineMap = append(d.lineMap, max(0, whereIs(l)-first))
	}
	r.Time, r.Level, r.Logger, r.Fields = objectTime(o.Time), objectLevel(o), d.keep(o.Kind), d.fields
	r.Project = r.Field("project")
	d.send()
}

// keepRedacted is keep for a part of an object, where unwrapping and unquoting may have brought a secret to light.
func (d *document) keepRedacted(b []byte) []byte {
	from := len(d.store)
	d.store = append(d.store, redact.Bytes(&d.masked, b)...)
	return slices.Clip(d.store[from:])
}

func objectLevel(o *clioutput.Object) Level {
	switch status, severity := o.Get("status"), o.Get("severity"); {
	case paste.HasSuffix(status, "FAILED", "Failed", "ERROR", "Error", "BackOff", "ErrImagePull"), severity == "Error":
		return Error
	case status == "Warning", severity == "Warning":
		return Warning
	}
	return NoLevel
}

// objectTime reads a time as the clients print it. Their APIs give UTC, whether or not they say so.
func objectTime(s string) time.Time {
	if len(s) < len(time.DateTime) {
		return time.Time{}
	}
	s = s[:10] + "T" + s[11:]
	t, err := time.Parse(time.RFC3339, s)
	if err != nil {
		t, _ = time.Parse("2006-01-02T15:04:05", s)
	}
	return t
}
