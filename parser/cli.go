package parser

import (
	"bytes"
	"regexp"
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
	first := lines[o.From].First
	message := redact.String(paste.Join(o.Message)) // unwrapping and unquoting may have brought a secret to light
	text := message
	// Compact JSON has all its objects on one line, which only the first of them gets.
	if first > d.covered || len(lines[o.From].Text) < 4096 {
		text = paste.Join(lines[o.From:o.To])
	}
	r := d.record(CLI, first, lines[o.To-1].Last, text, message)
	r.Time, r.Level, r.Logger = objectTime(o.Time), objectLevel(o), []byte(o.Kind)
	for _, l := range o.Message {
		r.LineMap = append(r.LineMap, max(0, whereIs(l)-first))
	}
	for _, f := range o.Fields {
		r.Fields = append(r.Fields, Field{[]byte(f.Key), []byte(redact.String(f.Value))})
	}
	r.Project = r.Field("project")
	d.send(r)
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
