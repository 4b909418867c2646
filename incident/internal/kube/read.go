package kube

import (
	"strconv"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/internal/naming"
	"github.com/loglens/loglens/parser"
)

type reader struct{ *extract.Extractor }

// read takes the klog records that are about one object, and the failures of Magnum's Cluster API drivers.
func read(extractor *extract.Extractor) bool {
	x := reader{extractor}
	switch {
	case !x.IsKlog():
		return x.magnum()
	case x.Record.Level == parser.Debug:
		return false
	case x.traffic():
		return true
	}
	key, text := x.identify()
	if key.kind != nil {
		failed := x.Record.Level >= parser.Error || x.Field("type") == "Warning" || x.Field("msg") == "Warning"
		x.statement(key, extract.FirstLine(text), failed)
	}
	return key.kind != nil
}

var anyFault = rule{Tells: []string{"fault"}}

// statement reads what a line or a Kubernetes event says of an object.
func (x reader) statement(key objectKey, line string, failed bool) {
	rules, r := key.kind.Lines, (*rule)(nil)
	if failed {
		rules, r = key.kind.Errors, &anyFault
	}
	for i := range rules {
		if (rules[i].Only == "" || rules[i].Only == key.kind.Stored) && rules[i].Says.Match(line) {
			r = &rules[i]
			break
		}
	}
	if key.kind.Confirms {
		x.owned(key, line)
	}
	switch {
	case failed && isOwnAbsence(line, key.name):
		x.emit(key, event.Event{Kind: event.ObjectDeleted}, nil)
	case r == nil || len(r.Tells) == 0:
	case r.About == "" || r.About == key.kind.Stored:
		x.apply(r, key, line)
	case x.mentioned(r.About, key).kind != nil:
		x.apply(r, x.mentioned(r.About, key), line)
	}
}

// isOwnAbsence reports whether a controller only failed to write the status of an object that it has just let go.
func isOwnAbsence(line, name string) bool {
	rest, missing := strings.CutSuffix(line, `" not found`)
	// A template or class may have the name of the object that uses it.
	return missing && strings.HasSuffix(rest, `.x-k8s.io "`+naming.Bare(name)) &&
		!strings.Contains(rest, "Template") && !strings.Contains(rest, "ClusterClass")
}

// apply emits what a rule tells.
func (x reader) apply(r *rule, key objectKey, line string) {
	for _, tells := range r.Tells {
		switch milestone := r.Milestone.String(); tells {
		case "fault":
			x.fault(r, key, 0)
		case "terminal":
			x.fault(r, key, event.Terminal)
		case "abandoned":
			vague := &extract.Judgement{Line: line, Grade: event.Vague}
			x.emit(key, event.Event{Kind: event.ObjectFault, Flags: event.Terminal}, vague)
		case "wait":
			x.emit(key, event.Event{Kind: event.ObjectWait, Action: milestone}, new(x.judgeWith(r)))
		case "repeated wait":
			wait := event.Event{Kind: event.ObjectWait, Action: milestone, Flags: event.Repeats}
			x.emit(key, wait, new(x.judgeWith(r)))
		case "unhealthy":
			x.emit(key, event.Event{Kind: unhealthyEvent}, new(x.judgeWith(r)))
		case "reached":
			x.emit(key, event.Event{Kind: reachedEvent, Action: milestone}, nil)
		case "ready":
			x.emit(key, event.Event{Kind: event.ObjectReady}, nil)
		case "deleting":
			x.emit(key, event.Event{Kind: event.ObjectDeleting}, nil)
		case "deleted":
			x.emit(key, event.Event{Kind: event.ObjectDeleted}, nil)
		}
	}
	x.relatives(key)
	if uses := r.Uses; uses != nil {
		x.link(key, usesLink, objectKey{kindByID(uses.Kind), extract.WordAfter(line, uses.After)})
	}
	if by := r.UsedBy; by != nil && x.Field(by.Key) != "" {
		name := qualified(naming.Namespace(key.name), strings.TrimSuffix(x.Field(by.Key), by.Suffix))
		x.link(objectKey{kindByID(by.Kind), name}, usesLink, key)
	}
}

// fault emits an error. Where no success would be logged, one that is normal for a while is only a wait.
// So is an event in a dump, which does not show whether its retries have stopped.
func (x reader) fault(r *rule, key objectKey, flags event.Flags) {
	v := x.Judge(0, extract.Erroneous)
	if v.Noise {
		return
	}
	e := event.Event{Kind: event.ObjectFault, Flags: flags, Refs: x.Refs(&v)}
	normal := v.Match.Signature != nil && v.Match.Signature.Persistent && v.Grade != event.Reason
	if !key.kind.Confirms && flags == 0 && (normal || x.Record.Format == parser.CLI) {
		e.Kind, e.Flags, e.Action = event.ObjectWait, event.Repeats, r.Milestone.String()
	}
	x.emit(key, e, &v)
}

// judgeWith judges the first line of the message, followed by the fields that the rule quotes.
func (x reader) judgeWith(r *rule) extract.Judgement {
	line := extract.FirstLine(x.Message)
	for _, key := range r.With {
		if value := strings.Join(strings.Fields(x.Field(key)), " "); value != "" {
			line += " " + key + "=" + strconv.Quote(value)
		}
	}
	return x.JudgeLine(line, extract.Unsure, true)
}

func (x reader) emit(key objectKey, e event.Event, v *extract.Judgement) {
	x.Emit(x.about(key, &e), v)
}

// about completes an event of the record's with its object.
func (x reader) about(key objectKey, e *event.Event) *event.Event {
	e.Resource, e.Name = key.kind.Stored, key.name
	if x.Record.Format == parser.CLI {
		e.Flags |= fromDump
	}
	if e.Parent == "" {
		e.Parent = x.Field("cluster", "Cluster")
	}
	return e
}

func (x reader) link(from objectKey, link string, to objectKey) {
	if to.kind != nil && to.name != "" {
		x.emit(from, event.Event{Kind: linkEvent, Action: link, Class: to.kind.Stored, Parent: to.name}, nil)
	}
}

// mentioned returns the object of a kind that the record names beside its own, with no kind if there is none.
func (x reader) mentioned(id string, own objectKey) objectKey {
	k := kindByID(id)
	switch name := x.Field(k.Mentions...); name {
	case "":
		return objectKey{}
	case naming.Bare(own.name):
		return objectKey{k, own.name}
	default:
		return objectKey{k, qualified(naming.Namespace(own.name), name)}
	}
}

// relatives links an object to the owners and parts that its line names. Those of one name need no link.
func (x reader) relatives(key objectKey) {
	for _, id := range key.kind.Parts {
		if part := x.mentioned(id, key); part.kind != nil && part.name != key.name {
			x.link(part, ownerLink, key)
		}
	}
	for _, id := range key.kind.Owners {
		owner := x.mentioned(id, key)
		if owner.kind == nil {
			continue
		}
		if owner.name != key.name || owner.kind.Subject != key.kind.Subject {
			x.link(key, ownerLink, owner)
		}
		if !key.kind.Confirms {
			x.relatives(owner)
		}
		return
	}
}

const createdWord = "Created "

// ownership returns the words by which a line may tie a resource of OpenStack's to its object, or "".
func ownership(line string) string {
	switch {
	case strings.HasPrefix(line, createdWord):
		return createdWord
	case strings.Contains(line, "load balancer"):
		return "load balancer"
	case strings.Contains(line, "instance"):
		return "instance"
	}
	return ""
}

// owned records the server, port, volume or load balancer that a line ties to its object.
func (x reader) owned(key objectKey, line string) {
	e := event.Event{Kind: event.ObjectOwns}
	switch words := ownership(line); words {
	case createdWord:
		event.EachID(line, func(id event.ID, at int) {
			e.Target, e.Action = id, extract.OwnKind(strings.ToLower(line[:at]))
		})
	case "load balancer":
		e.Target, e.Action = event.ParseID(x.Field("id")), words
	case "instance":
		e.Target, e.Action = event.ParseID(x.Field("instance-id", "id")), event.ServerRef
	}
	if e.Action != "" && !e.Target.IsZero() {
		x.emit(key, e, nil)
	}
}

const trafficLead = "OpenStack Re" // quest or sponse

// traffic handles the HTTP traffic that CAPO logs when it is verbose, and reports whether this was some.
// It has the keys of whichever reconcile logged in first, so only the UUIDs in a body tell whose a server's fault is.
func (x reader) traffic() bool {
	if !strings.HasPrefix(x.Message, trafficLead) {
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
