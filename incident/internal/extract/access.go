package extract

import (
	"strconv"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/reason"
	"github.com/loglens/loglens/internal/text/stringsutil"
	"github.com/loglens/loglens/parser"
)

// access handles a line that records an HTTP request, and reports whether this was one.
func (x *Extractor) access() bool {
	method, path, status, ok := x.httpRequest()
	if !ok {
		return false
	}
	if strings.HasPrefix(path, "/v1/signal/") {
		// The CloudFormation API names the resource by an escaped ARN.
		path = strings.NewReplacer("%2F", "/", "%3A", "/", ":", "/").Replace(path)
		path, _, _ = strings.Cut(path, "?")
		path += "/signal"
	}
	prefix, stack, isHeat := strings.Cut(path, "/stacks")
	switch {
	case isHeat && strings.Contains(stack, "/resources/"):
		x.nodeCall(stack, status)
	case isHeat && method != "GET":
		e := event.Event{Kind: event.Request, Request: event.ParseID(view(x.record.RequestID)), Status: status}
		e.Project = prefix[strings.LastIndexByte(prefix, '/')+1:]
		if e.Request.IsZero() {
			break
		}
		if status >= 400 {
			x.emit(&e, x.refusal(status, event.Vague))
		} else {
			x.emit(&e, nil)
		}
	case status >= 400 && (status != 404 || method != "GET" || strings.Contains(path, "/certificates/")):
		// A GET that finds nothing is how clients look things up by name, and how they watch a delete.
		e := x.noteEvent(event.Access)
		x.emit(&e, x.refusal(status, event.Reason))
	}
	return true
}

// traffic handles the HTTP traffic that CAPO logs when it is verbose, and reports whether this was some.
// It has the keys of whichever reconcile logged in first, so only the UUIDs in a body tell whose a server's fault is.
func (x *Extractor) traffic() bool {
	if !strings.HasPrefix(x.message, "OpenStack Re") {
		return false
	}
	const key = `"message": "`
	_, fault, _ := strings.Cut(x.message, `"fault"`)
	_, rest, found := strings.Cut(fault, key)
	if !found || strings.Contains(fault, `"fault"`) {
		return true
	}
	v := x.judgeLine(strings.TrimRight(firstLine(rest), `",`), fatal, true)
	v.offset = len(x.message) - len(rest)
	if v.grade == event.Vague {
		v.grade = event.Reason
	}
	e := event.Event{Kind: event.Note, Leads: x.leads(&v)}
	event.EachID(x.message, func(id event.ID, _ int) { e.Keys = addKey(e.Keys, id) })
	x.emit(&e, &v)
	return true
}

// httpRequest reads `"GET /path HTTP/1.1" 200` or heat-api's "Processing request: GET /path".
func (x *Extractor) httpRequest() (method, path string, status int, ok bool) {
	r := x.record
	if request, ok := strings.CutPrefix(x.message, "Processing request: "); ok {
		method, path, _ = strings.Cut(firstLine(request), " ")
		return method, path, 0, true
	}
	if x.multiline() {
		return "", "", 0, false
	}
	if r.Format == parser.HTTP && x.field("method") != "" {
		status, _ = strconv.Atoi(x.field("status"))
		return x.field("method"), x.field("path"), status, true
	}
	_, rest, _ := strings.Cut(x.message, `"`)
	request, rest, ok := strings.Cut(rest, `" `)
	if !ok || r.Format != parser.HTTP && !stringsutil.ContainsAny(view(r.Logger), "wsgi", "werkzeug", "requestlog") {
		return "", "", 0, false
	}
	method, path, _ = strings.Cut(request, " ")
	path, _, _ = strings.Cut(path, " ")
	rest = strings.TrimPrefix(rest, "status: ")
	status, err := strconv.Atoi(rest[:min(3, len(rest))])
	return method, path, status, err == nil && strings.HasPrefix(path, "/")
}

// nodeCall handles a server's call on "/NAME/ID/resources/RESOURCE/metadata" or ".../signal".
func (x *Extractor) nodeCall(path string, status int) {
	path, _, _ = strings.Cut(path, "?")
	name, rest, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	_, resource, _ := strings.Cut(rest, "resources/")
	resource, verb, _ := strings.Cut(resource, "/")
	e := event.Event{Name: name, ID: event.ParseID(rest), Resource: resource, Status: status}
	switch verb {
	case "metadata":
		e.Kind = event.Poll
	case "signal":
		e.Kind = event.Signal
	default:
		return
	}
	switch {
	case !isStackName(name):
	case status >= 400:
		x.emit(&e, x.refusal(status, event.Reason))
	default:
		x.emit(&e, nil)
	}
}

// refusal returns the verdict on an access line with an error status, graded no higher than limit unless a signature knows it.
func (x *Extractor) refusal(status int, limit event.Grade) *verdict {
	v := x.judgeLine(x.message, fatal, true)
	if v.grade >= event.Generic && limit == event.Reason {
		return &v
	}
	v = verdict{line: x.message, grade: limit}
	v.reason.Start = max(0, strings.IndexByte(v.line, '"'))
	v.reason.End = len(v.line)
	if i := strings.Index(v.line[v.reason.Start:], " "+strconv.Itoa(status)); i >= 0 {
		v.reason.End = v.reason.Start + i + len(" 400")
	}
	v.reason.Category = reason.StatusCategory(status)
	return &v
}
