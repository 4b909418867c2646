package snapshot

import (
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/internal/naming"
)

// row handles one object or event that a client printed.
// Flags say how it stands: Terminal has failed, Repeats is waiting, and neither is well.
func (x reader) row() {
	e := event.Event{
		Kind: event.Row, Class: extract.View(x.Record.Logger), Name: x.Field("name"), Action: x.Field("status"),
		ID: event.ParseID(x.Field("id")), Parent: x.Field("stack"), Project: x.Field("project"),
	}
	if namespace := x.Field("namespace"); namespace != "" && e.Name != "" {
		e.Name = namespace + "/" + e.Name
	}
	if object := x.Field("object"); e.Class == "event" && object != "" {
		e.Name = object
	}
	if e.Class != "event" && x.Field("type") == "Service" {
		e.Class = "service"
	}
	if e.Class == "coe-cluster" {
		e.Parent = x.Field("stack_id")
	}
	e.Flags = standing(e.Action)
	known := extract.Unsure
	if e.Flags.Has(event.Terminal) {
		known = extract.Erroneous
	}
	v := x.Judge(0, known)
	switch {
	case strings.Contains(x.Field("taints"), "uninitialized"):
		e.Flags |= event.Repeats
	case v.Noise:
		v = extract.Judgement{Line: v.Line}
		if e.Class == "event" {
			e.Flags = 0
		}
	case e.Action == "" && v.Grade >= event.Symptom:
		e.Flags = event.Terminal
	}
	e.Resource, e.Refs = naming.ResourcePath(v.Line), x.Refs(&v)
	if _, path, nested := strings.Cut(x.Field("path"), "."); nested && e.Class == "stack-event" {
		// The members of every group have the same names.
		e.Name = strings.ReplaceAll(path, ".", "/")
	} else if nested {
		// "stack failures list" names each leaf by its whole path, and its reason by the last step only.
		e.Resource = strings.ReplaceAll(path, ".", "/")
	}
	x.Emit(&e, &v)
}

// standing classes the status of a stack, a phase, a condition or the type of an event.
func standing(status string) event.Flags {
	w := wording()
	switch condition, value, isCondition := strings.Cut(strings.ToUpper(status), "="); {
	case isCondition && !w.Neutral.Match(condition) && w.Adverse.Match(condition) == (value == "TRUE"):
		return event.Repeats
	case isCondition:
		return 0
	case w.Failed.Match(condition):
		return event.Terminal
	case w.Waiting.Match(condition):
		return event.Repeats
	}
	return 0
}
