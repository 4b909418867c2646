package extract

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/internal/text/stringsutil"
)

// row handles one object or event that a client printed.
// Flags say how it stands: Terminal has failed, Repeats is waiting, and neither is well.
func (x *Extractor) row() {
	e := event.Event{
		Kind: event.Row, Class: view(x.record.Logger), Name: x.field("name"), Action: x.field("status"),
		ID: event.ParseID(x.field("id")), Parent: x.field("stack"), Project: x.field("project"),
	}
	if namespace := x.field("namespace"); namespace != "" && e.Name != "" {
		e.Name = namespace + "/" + e.Name
	}
	if object := x.field("object"); e.Class == "event" && object != "" {
		e.Name = object
	}
	if e.Class != "event" && x.field("type") == "Service" {
		e.Class = "service"
	}
	if e.Class == "coe-cluster" {
		e.Parent = x.field("stack_id")
	}
	e.Flags = standing(e.Action)
	known := unsure
	if e.Flags.Has(event.Terminal) {
		known = erroneous
	}
	v := x.judge(0, known)
	switch {
	case strings.Contains(x.field("taints"), "uninitialized"):
		e.Flags |= event.Repeats
	case v.noise:
		v = verdict{line: v.line}
		if e.Class == "event" {
			e.Flags = 0
		}
	case e.Action == "" && v.grade >= event.Symptom:
		e.Flags = event.Terminal
	}
	e.Resource, e.Leads = resourcePath(v.line), x.leads(&v)
	if _, path, nested := strings.Cut(x.field("path"), "."); nested && e.Class != "stack-event" {
		// "stack failures list" names each leaf by its whole path, and its reason by the last step only.
		e.Resource = strings.ReplaceAll(path, ".", "/")
	}
	x.emit(&e, &v)
}

// standing classes the status of a stack, a phase, a condition or the type of an event.
func standing(status string) event.Flags {
	upper := strings.ToUpper(status)
	condition, value, isCondition := strings.Cut(upper, "=")
	switch {
	case isCondition:
		adverse := stringsutil.ContainsAny(condition, "PRESSURE", "UNAVAILABLE", "DEGRADED", "DELETING")
		neutral := slices.Contains([]string{"PAUSED", "PROGRESSING", "REMEDIATING", "SCALINGUP", "SCALINGDOWN", "ROLLINGOUT", "UPDATING"}, condition)
		if !neutral && adverse == (value == "TRUE") {
			return event.Repeats
		}
	case stringsutil.ContainsAny(upper, "FAILED", "ERR", "BACKOFF", "WARNING", "OOMKILLED"):
		return event.Terminal
	case stringsutil.ContainsAny(upper, "IN_PROGRESS", "PENDING", "PROVISIONING", "DELETING", "NOTREADY", "TERMINATING", "CREATING", "INIT:", "SCALING"):
		return event.Repeats
	case upper == "PROVISIONED":
		// A machine that is provisioned has no node yet, while a provisioned cluster is done: the correlator tells them apart.
		return event.Repeats
	}
	return 0
}
