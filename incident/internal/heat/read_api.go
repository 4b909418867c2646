package heat

import (
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/internal/naming"
)

var unescapeARN = strings.NewReplacer("%2F", "/", "%3A", "/", ":", "/")

// api handles a call about a stack, and reports whether no more is to be had from this record.
func (x reader) api() bool {
	call, ok := x.Call()
	if !ok {
		return false
	}
	path := call.Path
	if strings.HasPrefix(path, "/v1/signal/") {
		// The CloudFormation API names the resource by an escaped ARN.
		path, _, _ = strings.Cut(unescapeARN.Replace(path), "?")
		path += "/signal"
	}
	prefix, stack, isHeat := strings.Cut(path, "/stacks")
	switch {
	case isHeat && strings.Contains(stack, "/resources/"):
		x.nodeCall(call, stack)
	case !isHeat || call.OnlyReads():
		if !call.OnlyReads() && call.Status != 0 {
			x.magnumCall(call)
		}
		return call.Status < 400
	case !x.RequestID().IsZero():
		e := event.Event{Kind: event.Request, Request: x.RequestID(), Status: call.Status}
		e.Project = prefix[strings.LastIndexByte(prefix, '/')+1:]
		if call.Status >= 500 {
			x.nameRequest(&e, call.Method, stack)
		}
		x.Emit(&e, x.Refusal(call, event.Vague))
	}
	return true
}

// nameRequest says what a call on "" or "/NAME/ID" asked for, since the engine may never have heard of it.
func (x reader) nameRequest(e *event.Event, method, path string) {
	path, _, _ = strings.Cut(strings.TrimPrefix(path, "/"), "?")
	name, id, _ := strings.Cut(path, "/")
	switch e.User = extract.View(x.Record.User); {
	case method == "POST" && path == "":
		e.Action = "CREATE"
	case method == "POST" || !naming.IsName(name) || len(id) > event.IDLength:
	case method == "DELETE":
		e.Action, e.Name, e.ID = "DELETE", name, event.ParseID(id)
	default:
		e.Action, e.Name, e.ID = "UPDATE", name, event.ParseID(id)
	}
}

// nodeCall handles a server's call on "/NAME/ID/resources/RESOURCE/metadata" or ".../signal".
func (x reader) nodeCall(call extract.Call, path string) {
	path, _, _ = strings.Cut(path, "?")
	name, rest, _ := strings.Cut(strings.TrimPrefix(path, "/"), "/")
	_, resource, _ := strings.Cut(rest, "resources/")
	resource, verb, _ := strings.Cut(resource, "/")
	e := event.Event{Kind: event.Poll, Name: name, ID: event.ParseID(rest), Resource: resource, Status: call.Status}
	if verb == "signal" {
		e.Kind = event.Signal
	}
	if (verb == "metadata" || verb == "signal") && naming.IsName(name) {
		x.Emit(&e, x.Refusal(call, event.Reason))
	}
}
