package parser

import (
	"bytes"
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
	return paste.HasPrefix(s, "apiVersion: ", "---", "{") && paste.Contains(text, "apiVersion: ", `"apiVersion": `) && !paste.StartsRecord(s) &&
		paste.Contains(text, "kind: Machine\n", "kind: Cluster\n", "kind: OpenStack", "kind: Node\n", "kind: Pod\n", "kind: Event\n",
			`"kind": "Machine"`, `"kind": "Cluster"`, `"kind": "OpenStack`, `"kind": "Node"`, `"kind": "Pod"`, `"kind": "Event"`, "\nitems:", `"items": [`)
}

// emitObject emits one row, object or condition.
func (d *document) emitObject(o *clioutput.Object, lines []paste.Line) {
	first := lines[o.From].First
	message := redact.String(paste.Join(o.Message)) // unwrapping and unquoting may have brought a secret to light
	text := message
	// Compact JSON has all its objects on one line, which only the first of them gets.
	if first > d.covered || len(lines[o.From].Text) < 4096 {
		text = paste.Join(lines[o.From:o.To])
	}
	r := &Record{
		Origin: d.origin, Line: first, Lines: lines[o.To-1].Last - first + 1, Time: objectTime(o.Time), Level: objectLevel(o), Format: CLI,
		Host: d.origin.Host, Service: d.origin.Service, Logger: []byte(o.Kind), Text: []byte(text), Message: []byte(message),
	}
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
	switch status := o.Get("status"); {
	case paste.HasSuffix(status, "FAILED", "Failed", "ERROR", "Error", "BackOff", "ErrImagePull"), o.Get("severity") == "Error":
		return Error
	case status == "Warning", o.Get("severity") == "Warning":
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
