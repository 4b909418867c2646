package extract

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/reason"
	"github.com/loglens/loglens/internal/text/stringsutil"
	"github.com/loglens/loglens/parser"
)

// maxKeys bounds the IDs taken from one record.
const maxKeys = 8

// note handles a record that names no subject: it is kept if it is an error, or if a signature knows it.
func (x *Extractor) note() {
	r := x.record
	known := x.certainty()
	if known == unsure && (x.isOpener() || r.Origin.Paste != "") && strings.Contains(x.message, "Reconnected to AMQP") {
		x.emit(&event.Event{Kind: event.Reconnect}, nil)
		return
	}
	hasTraceback := x.multiline() && strings.Contains(x.message, "Traceback (most recent")
	if known == unsure && !hasTraceback && !x.mayMatch.get(struct{}{}, x.message, func(string) bool { return x.db.MayMatch(r.Message) }) {
		x.link()
		return
	}
	v := x.judge(0, known)
	if v.noise || known == unsure && !hasTraceback && v.match.Signature == nil {
		x.link()
		return
	}
	e := x.noteEvent(x.noteFlags(&v))
	event.EachID(v.line, func(id event.ID, _ int) { e.Keys = addKey(e.Keys, id) })
	e.Keys = x.addLoadBalancer(e.Keys)
	e.Name = x.field("Machine", "Cluster", "Node", "node", "object")
	if name := x.clusterAPIName(); name != "" {
		e.Name, e.ID = name, magnumCluster(x.message)
	}
	if e.Flags.Has(event.MagnumStack) {
		e.ID, e.Action = event.ParseID(wordAfter(x.message, "stack_id: ")), wordAfter(x.message, "stack status: ")
		e.Resource = resourcePath(x.message)
	} else if e.Flags.Has(event.MagnumCall) {
		e.ID = cmp.Or(event.ParseID(wordAfter(x.message, "Cluster: ")), magnumCluster(x.message))
	}
	e.Leads = x.leads(&v)
	x.emit(&e, &v)
}

func (x *Extractor) certainty() certainty {
	if x.record.Level >= parser.Error || x.record.Format == parser.GoPanic {
		return erroneous
	}
	return unsure
}

// noteEvent starts a note that can be found by the record's request IDs, its instance and the UUIDs of its first line.
func (x *Extractor) noteEvent(flags event.Flags) event.Event {
	r := x.record
	e := event.Event{Kind: event.Note, Flags: flags, User: view(r.User), Project: view(r.Project)}
	if r.Format != parser.Klog && r.Format != parser.KlogJSON {
		e.Request = event.ParseID(view(r.RequestID))
	}
	for _, id := range [...]event.ID{e.Request, event.ParseID(view(r.GlobalRequestID)), event.ParseID(view(r.Instance))} {
		e.Keys = addKey(e.Keys, id)
	}
	line := cut(firstLine(x.message), 2048)
	event.EachID(line, func(id event.ID, _ int) { e.Keys = addKey(e.Keys, id) })
	if strings.HasPrefix(r.Service, "magnum-api") || strings.HasPrefix(r.Service, "keystone") {
		// A node's script calls these two as its cluster's own user.
		e.Keys = addKey(addKey(e.Keys, event.ParseHex(e.User)), event.ParseHex(wordAfter(line, "user: ")))
	}
	return e
}

func addKey(keys []event.ID, id event.ID) []event.ID {
	if id.IsZero() || len(keys) == maxKeys || slices.Contains(keys, id) {
		return keys
	}
	return append(keys, id)
}

// isOpener reports whether the record is from Heat or Magnum, which can themselves be the subject of an incident.
func (x *Extractor) isOpener() bool {
	return strings.HasPrefix(x.record.Service, "heat") || strings.HasPrefix(x.record.Service, "magnum")
}

// noteFlags marks the errors that are an incident even when nothing else is.
func (x *Extractor) noteFlags(v *verdict) event.Flags {
	r, line := x.record, firstLine(x.message)
	switch {
	case strings.Contains(line, " error, stack status: "):
		return event.MagnumStack
	case r.Level < parser.Error && r.Format != parser.GoPanic:
		return 0
	case x.isController() && (r.Level == parser.Critical || r.Format == parser.GoPanic) && !strings.Contains(line, "election lost"),
		strings.Contains(line, "loud provider could not be initialized") && strings.Contains(line, "openstack"),
		strings.HasPrefix(line, "problem running manager") && (x.isController() || strings.Contains(line, "openstack")) && !strings.Contains(line, "election lost"):
		return event.Down
	case !x.isOpener():
		return 0
	case strings.HasSuffix(view(r.Logger), "impl_rabbit"):
		return event.Down | event.Queue
	case len(r.User) == 0 && (r.Level == parser.Critical && len(r.RequestID) == 0 || strings.HasPrefix(line, "Error starting thread")):
		return event.Down
	case r.Service == "magnum-conductor" && strings.HasPrefix(line, "Keystone client authentication failed"):
		// The trustee domain is looked up for a user's call, but under a context that has no user.
		return event.MagnumCall
	case r.Service == "magnum-conductor" && len(r.RequestID) > 0 && !strings.Contains(x.message, "ca_conductor"):
		// The periodic tasks, which have no user, fail no operation. Certificate requests belong to a node's script.
		if logger := view(r.Logger); strings.Contains(logger, ".conductor.handlers.") || v.grade >= event.Reason &&
			(len(r.User) > 0 || strings.HasSuffix(logger, "rpc.server")) && !stringsutil.ContainsAny(logger, "periodic", "loopingcall") {
			return event.MagnumCall
		}
	}
	return 0
}

// isController reports whether the log's name says that it is CAPO's, machine-api's or the cloud controller's.
func (x *Extractor) isController() bool {
	r := x.record
	for _, name := range [...]string{r.Service, r.Origin.Pod} {
		if stringsutil.ContainsAny(name, "capo", "provider-openstack", "openstack-cloud-controller", "occm", "machine-controller") {
			return true
		}
	}
	return false
}

// ownWords are the words before a UUID that belongs to one operation. Networks, images and flavors are shared between tenants.
var ownWords = [...]string{"port", "instance", "server", "volume", "snapshot", "amphora", "load balancer", "loadbalancer"}

// leads returns the returned request IDs of the record, and the servers, ports and volumes that the telling line names.
func (x *Extractor) leads(v *verdict) []event.Lead {
	var leads []event.Lead
	add := func(what string, id event.ID) {
		if len(leads) < maxKeys && !slices.ContainsFunc(leads, func(l event.Lead) bool { return l.ID == id }) {
			leads = append(leads, event.Lead{What: what, ID: id})
		}
	}
	rest := cut(x.message[v.offset:], 4096)
	event.EachID(rest, func(id event.ID, at int) {
		before := strings.ToLower(rest[max(0, at-100):at])
		if strings.HasSuffix(before, "req-") {
			add("request", id)
		} else if what := ownWord(before); what != "" && at < len(v.line) {
			add(what, id)
		}
	})
	return leads
}

// ownWord returns the kind of thing that the lower-case text before a UUID introduces, if it is one of ownWords.
func ownWord(before string) string {
	before = strings.TrimRight(before, ` :'"(=/`)
	named := strings.HasSuffix(before, "with id")
	for _, word := range ownWords {
		if named && strings.Contains(before, word+" ") || strings.HasSuffix(strings.TrimSuffix(strings.TrimSuffix(before, "; id"), "s"), word) {
			return strings.Replace(word, "instance", "server", 1)
		}
	}
	return ""
}

// successes are the last words of programs that log alarming lines on their way.
var successes = [...]string{
	"Ignition finished successfully", "has initialized successfully!", "This node has joined the cluster", "Install complete!", "Ensured load balancer",
	"Successfully assigned ", "Created machine ", "Created Machine ", "AttachVolume.Attach succeeded",
}

// pasted keeps a line that somebody chose, if it could be evidence.
func (x *Extractor) pasted() {
	r := x.record
	if stringsutil.ContainsAny(x.message, successes[:]...) {
		x.emit(&event.Event{Kind: event.Pasted, Flags: event.Success, Name: x.field("name")}, &verdict{line: firstLine(x.message)})
	}
	if r.Format == parser.CLI && x.field("status") == "Normal" && reason.Waiting(x.message) {
		x.pastedWait()
	}
	if line := firstLine(x.message); passed(line) {
		x.emit(&event.Event{Kind: event.Pasted, Flags: event.Passed}, &verdict{line: line})
		return
	}
	if reason.GoesOn(x.message) {
		x.emit(&event.Event{Kind: event.Pasted, Flags: event.Trace}, &verdict{})
	}
	if x.field("prose") != "" && disowned(x.message) {
		return
	}
	if r.Format == parser.CLI || x.field("command", "source") != "" || isTrace(x.message) {
		return
	}
	v := x.judge(0, x.certainty())
	if !v.noise && v.match.Signature == nil && r.Level == parser.Info && x.field("prose") == "" && (r.Format == parser.Klog || r.Format == parser.KlogJSON) && reason.Waiting(firstLine(x.message)) {
		x.pastedWait()
	}
	if v.noise || v.grade == event.Plain {
		return
	}
	if v.grade == event.Reason && x.isBystander() {
		v.grade = event.Vague
	}
	// Below ERROR a log line that merely reads like an error is a program's ordinary talk.
	if r.Level != parser.NoLevel && r.Level < parser.Error && v.match.Signature == nil && !x.reportsFailure(&v) {
		return
	}
	e := event.Event{Kind: event.Pasted, Resource: resourcePath(v.line), Leads: x.leads(&v), Name: x.field("name")}
	e.Class, e.Parent = x.anyObject()
	if x.field("prose") != "" {
		e.Flags = event.Prose
	} else if strings.HasSuffix(view(r.Logger), "impl_rabbit") {
		e.Flags = event.Queue
	}
	x.emit(&e, &v)
}

// pastedWait keeps a controller's wait that no signature knows.
func (x *Extractor) pastedWait() {
	e := event.Event{Kind: event.Pasted, Flags: event.Repeats, Name: x.field("name")}
	e.Class, e.Parent = x.anyObject()
	x.emit(&e, &verdict{line: firstLine(x.message), grade: event.Vague})
}

// reportsFailure reports whether a record below ERROR is nevertheless about a failure.
func (x *Extractor) reportsFailure(v *verdict) bool {
	line := firstLine(x.message)
	switch {
	case x.record.Level == parser.Warning:
		return !strings.Contains(strings.ToLower(line), "deprecat") && reason.Failing(v.line)
	case v.offset > 0 || x.field("type") == "Warning" || stringsutil.ContainsAny(line, "_FAILED", " FAILED ", "type: 'Warning'"):
		return true
	}
	return v.grade == event.Reason && stringsutil.ContainsAny(strings.ToLower(line), "failed", "error:")
}
