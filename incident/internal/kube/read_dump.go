package kube

import (
	"slices"
	"strings"
	"time"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/internal/naming"
	"github.com/loglens/loglens/parser"
)

// dumped takes an object, condition or event that a client printed, if the object is whole and of a known kind.
func (x reader) dumped() bool {
	api := x.Field("api")
	if x.Record.Format != parser.CLI || api == "" {
		return false
	}
	key := objectKey{kindNamed(x.Field("type"), api), qualified(x.Field("namespace"), x.Field("name"))}
	if key.kind == nil || key.name == "" {
		return false
	}
	x.Taken = true
	status := x.Field("status")
	if x.Field("object") != "" {
		x.statement(key, extract.FirstLine(x.Message), status == "Warning")
		return true
	}
	// clusterctl prints an object and its main condition on one row.
	isCondition := strings.Contains(status, "=")
	if isCondition {
		x.condition(key, status)
	}
	if !isCondition || x.Field("owner", "deleting") != "" {
		x.object(key, status)
	}
	return true
}

func (x reader) object(key objectKey, phase string) {
	x.emit(key, event.Event{Kind: dumpEvent, Action: x.Field("node"), ID: event.ParseID(x.Field("magnum"))}, nil)
	x.emitAt("created", key, event.Event{Kind: reachedEvent, Action: created.String()}, nil)
	namespace := naming.Namespace(key.name)
	if word, name, ok := strings.Cut(x.Field("owner"), "/"); ok {
		x.link(key, ownerLink, objectKey{kindNamed(word, ""), qualified(namespace, name)})
	}
	for _, used := range [...][2]string{{"image", "Image"}, {"pool", "OpenStackFloatingIPPool"}} {
		if name := x.Field(used[0]); name != "" {
			x.link(key, usesLink, objectKey{kindByID(used[1]), qualified(namespace, name)})
		}
	}
	if id := event.ParseID(x.Field("server")); !id.IsZero() {
		x.emit(key, event.Event{Kind: event.ObjectOwns, Action: event.ServerRef, Target: id}, nil)
	}
	if x.Field("failure") != "" {
		v := x.Judge(0, extract.Fatal)
		x.emit(key, event.Event{Kind: event.ObjectFault, Flags: event.Terminal, Refs: x.Refs(&v)}, &v)
	}
	row := &extract.Judgement{Line: extract.FirstLine(x.Message)}
	switch wait := (event.Event{Kind: event.ObjectWait}); {
	case x.Field("deleting") != "":
		wait.Action = deletion.String()
		x.emitAt("deleting", key, event.Event{Kind: event.ObjectDeleting}, nil)
		x.emitAt("deleting", key, wait, row)
	case x.Field("unresolved") != "" && x.Field("failure") == "":
		wait.Action, wait.Quote = server.String(), x.Quote(row)
		wait.Quote.Values = []string{unresolved, x.Field("unresolved")}
		x.emitAt("created", key, wait, nil)
	case key.kind.Phases[phase] != 0:
		wait.Action = key.kind.Phases[phase].String()
		x.emitAt("created", key, wait, row)
	}
}

// unresolved names the value that says what CAPO has not found for a server: its image or its flavor.
const unresolved = "unresolved"

// emitAt is emit at the time that a field holds.
func (x reader) emitAt(field string, key objectKey, e event.Event, v *extract.Judgement) {
	at, _ := time.Parse(time.RFC3339, x.Field(field))
	x.EmitAt(at, x.about(key, &e), v)
}

func (x reader) condition(key objectKey, status string) {
	name, _, _ := strings.Cut(status, "=")
	reason, _, _ := strings.Cut(x.Field("reason"), " ")
	known := conditions()
	if slices.Contains(known.Ignored, name) {
		return
	}
	e := event.Event{Kind: conditionEvent, Action: status + " " + reason, Status: seconds(x.Field("age"))}
	quiet := strings.HasSuffix(status, "=True") != slices.Contains(known.Inverted, name)
	if x.Field("deprecated") != "" {
		e.Kind, e.Action = oldConditionEvent, name
	} else if quiet || slices.Contains(known.Intended, reason) {
		x.emit(key, e, nil)
		return
	}
	certainty := x.Certainty()
	if slices.Contains(known.Terminal, reason) {
		e.Flags, certainty = event.Terminal|event.Erroneous, extract.Erroneous
	} else if slices.Contains(known.Failed, reason) {
		e.Flags, certainty = event.Erroneous, extract.Erroneous
	}
	v := x.Judge(0, certainty)
	if s := v.Match.Signature; s != nil && s.Persistent {
		e.Flags |= event.Repeats
	}
	if e.Refs = x.Refs(&v); e.Kind == conditionEvent || v.Grade >= event.Reason {
		x.emit(key, e, &v)
	}
}

// seconds reads an age as kubectl prints it, such as 3d2h. It is at least 1 unless there is none.
func seconds(age string) (total int) {
	number := 0
	for _, c := range age {
		if unit := strings.IndexRune("smhdy", c); unit >= 0 {
			total, number = max(1, total+number*[...]int{1, 60, 3600, 86400, 365 * 86400}[unit]), 0
		} else if c >= '0' && c <= '9' && number < 1000 {
			number = number*10 + int(c-'0')
		} else {
			return 0
		}
	}
	return total
}
