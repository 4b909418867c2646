package flog

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"time"
)

// text is a field's value, whatever its JSON type: a filter of the operator's own may have made a number of it.
type text string

func (t *text) UnmarshalJSON(data []byte) error {
	switch {
	case len(data) < 2 || data[0] != '"':
		if string(data) != "null" {
			*t = text(data)
		}
	case bytes.IndexByte(data, '\\') < 0:
		*t = text(data[1 : len(data)-1])
	default:
		return json.Unmarshal(data, (*string)(t))
	}
	return nil
}

// header is what begins each line of an oslo record. Timestamp is the log's own text, in its host's zone.
type header struct {
	Timestamp text
	Pid       text
	Level     text `json:"log_level"`
	Module    text `json:"python_module"`
}

// document has the fields that kolla-ansible's Fluentd templates give, from Train on. Names match in either case, which
// takes in the journal's "hostname" and "pid".
type document struct {
	header
	// The request IDs lack their "req-". SystemScope is there from Zed, and GlobalRequestID from 2025.1.
	RequestID       text `json:"request_id"`
	GlobalRequestID text `json:"global_request_id"`
	User            text `json:"user_id"`
	Project         text `json:"tenant_id"`
	Domain          text `json:"domain_id"`
	SystemScope     text `json:"system_scope"`
	UserDomain      text `json:"user_domain"`
	ProjectDomain   text `json:"project_domain"`
	// Payload has a traceback's lines too, each with its header.
	Payload     text
	Hostname    text
	Logger      text
	Programname text
	// These are from uWSGI's line for a request.
	App, Req, Address, Vars, Bytes text
	// These are the journal's.
	Message    text
	Identifier text `json:"syslog_identifier"`

	id               string
	millis, sequence int64
}

func (d *document) before(other *document) bool {
	return cmp.Or(cmp.Compare(d.millis, other.millis), cmp.Compare(d.sequence, other.sequence)) < 0
}

func (d *document) program() text { return cmp.Or(d.Programname, d.Identifier) }

// serviceOf returns the service that a file of a program's name would be given.
func serviceOf(program string) string {
	if program == "rabbit" {
		return "rabbitmq"
	}
	for _, suffix := range []string{"-uwsgi", "-access", "-error"} {
		program = strings.TrimSuffix(program, suffix)
	}
	return program
}

// offset returns how many seconds east of UTC the document's own Timestamp is. Fluentd made @timestamp of it in the
// host's zone, so the two tell; where they are no zone apart, fallback does.
func (d *document) offset(fallback *time.Location) int {
	const step = 15 * time.Minute
	instant := time.UnixMilli(d.millis)
	for _, layout := range []string{time.DateTime, time.ANSIC} {
		if local, err := time.Parse(layout, string(d.Timestamp)); err == nil {
			apart := local.Sub(instant)
			if zone := apart.Round(step); apart.Abs() < 15*time.Hour && (apart-zone).Abs() < 2*time.Second {
				return int(zone.Seconds())
			}
			break
		}
	}
	_, offset := instant.In(fallback).Zone()
	return offset
}

// continues reports whether the document is a line of the traceback of the one before it. From Zed, Fluentd starts a
// document at each line that has brackets after its header, as "[instance: ...]" gives it.
func (d *document) continues(previous header) bool {
	sameHeader := d.Module != "" && d.header == previous
	return sameHeader && d.RequestID == "" && strings.HasPrefix(string(d.Payload), "[") && !d.keptContext()
}

// keptContext reports whether Payload begins with oslo's context, as from 2025.1 an unusual one does.
func (d *document) keptContext() bool {
	first, _, spaced := strings.Cut(string(d.Payload), " ")
	return strings.HasPrefix(first, "[-]") || strings.HasPrefix(first, "[req-") || first == "[None" && spaced
}

// appendLines appends the lines that the document was made of, with their last newline.
func (d *document) appendLines(dst []byte, continues bool) []byte {
	payload := strings.TrimSuffix(string(cmp.Or(d.Payload, d.Message)), "\n")
	switch {
	case d.Module != "" && d.Timestamp != "":
		dst = fmt.Appendf(dst, "%s %s %s %s ", d.Timestamp, cmp.Or(d.Pid, "0"), cmp.Or(d.Level, "INFO"), d.Module)
		if d.RequestID != "" {
			dst, payload = d.appendContext(dst), strings.TrimPrefix(payload, " ")
		} else if !continues && !d.keptContext() {
			dst = append(dst, "[-] "...)
		}
	case d.Req != "":
		dst = fmt.Appendf(dst, "[pid: %s|app: %s|req: %s] %s () {%s vars in %s bytes} [%s] ",
			d.Pid, d.App, d.Req, d.Address, d.Vars, d.Bytes, d.Timestamp)
	case strings.HasPrefix(string(d.Logger), "openstack.") && d.Timestamp == "":
		// Fluentd took the whole line of a service's other files, such as Apache's.
	default:
		// Fluentd kept only a part of the line. Syslog's form gives it back a time.
		dst = time.UnixMilli(d.millis).UTC().AppendFormat(dst, "2006-01-02T15:04:05.000000-07:00")
		dst = fmt.Appendf(dst, " %s %s: ", word(string(d.Hostname)), word(serviceOf(string(d.program()))))
		if d.Level != "" && !strings.Contains(payload, "["+string(d.Level)+"]") {
			dst = fmt.Appendf(dst, "[%s] ", d.Level)
		}
	}
	return append(append(dst, payload...), '\n')
}

func (d *document) appendContext(dst []byte) []byte {
	dst = append(dst, '[')
	if global := strings.TrimPrefix(string(d.GlobalRequestID), "req-"); global != "" {
		dst = fmt.Appendf(dst, "req-%s ", global)
	} else if d.SystemScope != "" {
		dst = append(dst, "None "...)
	}
	request := strings.TrimPrefix(string(d.RequestID), "req-")
	dst = fmt.Appendf(dst, "req-%s %s ", request, cmp.Or(d.User, "-"))
	dst = fmt.Appendf(dst, "%s %s ", cmp.Or(d.Project, "-"), cmp.Or(d.Domain, "-"))
	if d.SystemScope != "" {
		dst = fmt.Appendf(dst, "%s ", d.SystemScope)
	}
	return fmt.Appendf(dst, "%s %s] ", cmp.Or(d.UserDomain, "-"), cmp.Or(d.ProjectDomain, "-"))
}

// word returns a name as one word.
func word(name string) string { return cmp.Or(strings.Join(strings.Fields(name), "_"), "unknown") }
