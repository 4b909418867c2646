package extract

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/parser"
)

// maxKeys bounds the IDs taken from one record.
const maxKeys = 8

// AddKey adds id to the IDs under which an error can be found.
func AddKey(keys []event.ID, id event.ID) []event.ID {
	if id.IsZero() || len(keys) == maxKeys || slices.Contains(keys, id) {
		return keys
	}
	return append(keys, id)
}

// AddKeys is AddKey for each UUID in text.
func AddKeys(keys []event.ID, text string) []event.ID {
	event.EachID(text, func(id event.ID, _ int) { keys = AddKey(keys, id) })
	return keys
}

// RequestID returns the record's own.
func (x *Extractor) RequestID() event.ID { return event.ParseID(View(x.Record.RequestID)) }

// IsKlog reports whether the record is a Kubernetes controller's.
func (x *Extractor) IsKlog() bool {
	return x.Record.Format == parser.Klog || x.Record.Format == parser.KlogJSON
}

// ErrorEvent starts an Error that can be found by the record's request IDs, its instance and the UUIDs of its
// first line.
func (x *Extractor) ErrorEvent(flags event.Flags) event.Event {
	r := x.Record
	e := event.Event{Kind: event.Error, Flags: flags, User: View(r.User), Project: View(r.Project)}
	if !x.IsKlog() {
		e.Request = x.RequestID()
	}
	global, instance := event.ParseID(View(r.GlobalRequestID)), event.ParseID(View(r.Instance))
	e.Keys = AddKey(AddKey(AddKey(nil, e.Request), global), instance)
	line := Cut(FirstLine(x.Message), 2048)
	e.Keys = AddKeys(e.Keys, line)
	if wording().CalledByNodes.Match(r.Service) {
		e.Keys = AddKey(AddKey(e.Keys, event.ParseHex(e.User)), event.ParseHex(WordAfter(line, "user: ")))
	}
	return e
}

// Refs returns the returned request IDs of the record, and the servers, ports and volumes that the judged line names.
func (x *Extractor) Refs(v *Judgement) []event.Ref {
	var refs []event.Ref
	add := func(what string, id event.ID) {
		known := slices.ContainsFunc(refs, func(r event.Ref) bool { return r.ID == id })
		if what != "" && !known && len(refs) < maxKeys {
			refs = append(refs, event.Ref{What: what, ID: id})
		}
	}
	rest := Cut(x.Message[v.Offset:], 4096)
	event.EachID(rest, func(id event.ID, at int) {
		if strings.EqualFold(rest[max(0, at-len("req-")):at], "req-") {
			add(event.RequestRef, id)
		} else if at < len(v.Line) {
			add(OwnKind(strings.ToLower(rest[max(0, at-100):at])), id)
		}
	})
	return refs
}

// OwnKind returns the kind of thing that the lower-case text before a UUID introduces, if such a thing belongs to
// one operation.
func OwnKind(before string) string {
	before = strings.TrimRight(before, ` :'"(=/`)
	named := strings.HasSuffix(before, "with id")
	singular := strings.TrimSuffix(strings.TrimSuffix(before, "; id"), "s")
	for _, own := range wording().Own {
		if named && strings.Contains(before, own.Word+" ") || strings.HasSuffix(singular, own.Word) {
			return own.Kind
		}
	}
	return ""
}
