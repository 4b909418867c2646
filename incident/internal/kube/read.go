package kube

import (
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/internal/naming"
	"github.com/loglens/loglens/parser"
)

type reader struct{ *extract.Extractor }

// read takes the klog records of CAPO, machine-api and the cloud controller that are about one object.
func read(x *extract.Extractor) bool {
	return x.IsKlog() && x.Record.Level != parser.Debug && (reader{x}.traffic() || reader{x}.object())
}

func (x reader) object() bool {
	e, text := x.identify()
	if e.Name == "" {
		return false
	}
	if e.Class == "machine" {
		e.Parent = x.Field("cluster", "Cluster")
	}
	line, says := extract.FirstLine(text), &known().Says
	x.owned(e, line)
	warning := x.Field("type") == "Warning" || x.Field("msg") == "Warning"
	failed := x.Record.Level >= parser.Error || warning || says.Failed.Match(line)
	switch {
	case says.Nodeless.Match(line):
		x.emit(e, event.ObjectReady, nil)
		e.Flags = event.Repeats
		x.emit(e, event.ObjectWait, new(x.JudgeLine(extract.FirstLine(x.Message), extract.Unsure, true)))
	case says.Requeued.Match(line):
	case failed && isOwnAbsence(line, e.Name):
		x.emit(e, event.ObjectDeleted, nil)
	case failed:
		if says.Terminal.Match(line) {
			e.Flags = event.Terminal
		}
		if v := x.Judge(0, extract.Erroneous); !v.Noise {
			e.Refs = x.Refs(&v)
			x.emit(e, event.ObjectFault, &v)
		}
	case says.Abandoned.Match(line):
		e.Flags = event.Terminal
		x.emit(e, event.ObjectFault, &extract.Judgement{Line: line, Grade: event.Vague})
	case says.Deleted.Match(line):
		x.emit(e, event.ObjectDeleted, nil)
	case says.Ready.Match(line):
		x.emit(e, event.ObjectReady, nil)
	case says.Deleting.Match(line):
		x.emit(e, event.ObjectDeleting, nil)
	case says.Waiting.Match(line):
		x.emit(e, event.ObjectWait, new(x.JudgeLine(extract.FirstLine(x.Message), extract.Unsure, true)))
	}
	return true
}

// isOwnAbsence reports whether a controller only failed to write the status of an object that it has just let go.
func isOwnAbsence(line, name string) bool {
	return strings.HasSuffix(line, `s.infrastructure.cluster.x-k8s.io "`+naming.Bare(name)+`" not found`)
}

func (x reader) emit(e event.Event, kind event.Kind, v *extract.Judgement) {
	e.Kind = kind
	x.Emit(&e, v)
}

// owned records the server, port, volume or load balancer that a line ties to its object.
func (x reader) owned(e event.Event, line string) {
	switch id := event.ParseID(x.Field("instance-id", "id")); {
	case !id.IsZero() && strings.Contains(line, "load balancer"):
		e.Target, e.Action = id, "load balancer"
	case !id.IsZero() && strings.Contains(line, "instance"):
		e.Target, e.Action = id, event.ServerRef
	case strings.HasPrefix(line, "Created "):
		event.EachID(line, func(id event.ID, at int) {
			e.Target, e.Action = id, extract.OwnKind(strings.ToLower(line[:at]))
		})
	}
	if e.Action != "" {
		x.emit(e, event.ObjectOwns, nil)
	}
}

// traffic handles the HTTP traffic that CAPO logs when it is verbose, and reports whether this was some.
// It has the keys of whichever reconcile logged in first, so only the UUIDs in a body tell whose a server's fault is.
func (x reader) traffic() bool {
	if !strings.HasPrefix(x.Message, "OpenStack Re") {
		return false
	}
	_, fault, _ := strings.Cut(x.Message, `"fault"`)
	_, rest, found := strings.Cut(fault, `"message": "`)
	if !found || strings.Contains(fault, `"fault"`) {
		return true
	}
	v := x.JudgeLine(strings.TrimRight(extract.FirstLine(rest), `",`), extract.Fatal, true)
	v.Offset = len(x.Message) - len(rest)
	if v.Grade == event.Vague {
		v.Grade = event.Reason
	}
	x.Emit(&event.Event{Kind: event.Error, Keys: extract.AddKeys(nil, x.Message), Refs: x.Refs(&v)}, &v)
	return true
}
