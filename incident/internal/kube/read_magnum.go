package kube

import (
	"cmp"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/internal/naming"
	"github.com/loglens/loglens/parser"
)

const conductor = "magnum-conductor"

func (x reader) byMagnum() bool {
	logger := extract.View(x.Record.Logger)
	return x.Record.Service == conductor || strings.HasPrefix(logger, "magnum") || logger == "oslo_messaging.rpc.server"
}

// magnum reads what Magnum's conductor says of clusters that have no stack. It takes only the failures of their
// drivers. A cluster is named as the line names it: by its UUID, by its number in the database, or by the request.
func (x reader) magnum() bool {
	logger := extract.View(x.Record.Logger)
	if !x.byMagnum() {
		return false
	}
	if rest, ok := strings.CutPrefix(x.Message, "Status for cluster "); ok {
		x.magnumStatus(rest)
		return false
	}
	if number, ok := strings.CutPrefix(x.Message, "Updating status for cluster "); ok && isNumber(number) {
		x.emit(objectKey{kindByID("magnum"), number}, event.Event{Kind: pollEvent}, nil)
		return false
	}
	if command, ok := strings.CutPrefix(x.Message, "Running cmd (subprocess): helm "); ok && !x.RequestID().IsZero() {
		key := objectKey{kindByID("magnum"), x.RequestID().Request()}
		x.emit(key, event.Event{Kind: operationEvent, Parent: releaseIn(command)}, nil)
		return false
	}
	failed := x.Record.Level >= parser.Error
	for id, driver := range wording().Magnum.Drivers {
		if strings.HasPrefix(logger, driver.Package) && !failed {
			x.magnumProgress(kindByID(id))
		} else if failed && (strings.HasPrefix(logger, driver.Package) || strings.Contains(x.Message, driver.Package)) {
			return x.magnumFailure(kindByID(id))
		}
	}
	return false
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// magnumStatus reads "ID updated to STATUS (reason)". A health check uses the same words.
func (x reader) magnumStatus(rest string) {
	name, rest, _ := strings.Cut(rest, " updated to ")
	status, reason, _ := strings.Cut(rest, " ")
	key := objectKey{kindByID("magnum"), name}
	for id, driver := range wording().Magnum.Drivers {
		if strings.Contains(reason, driver.Reason) {
			key.kind = kindByID(id)
		}
	}
	action, state, _ := strings.Cut(status, "_")
	e := event.Event{Parent: stackIDIn(reason)}
	emit := func(kind event.Kind, flags event.Flags, v *extract.Judgement) {
		e.Kind, e.Flags = kind, flags
		x.emit(key, e, v)
	}
	line := &extract.Judgement{Line: extract.FirstLine(x.Message), Grade: event.Vague}
	if key.kind.Driver != "" && state != "" {
		line = new(x.Judge(0, extract.Unsure))
	}
	switch {
	case state == "" && key.kind.Driver == "":
		return
	case state == "":
		emit(operationEvent, 0, nil)
		return
	case status == "DELETE_COMPLETE":
		emit(event.ObjectDeleted, 0, nil)
	case state == "COMPLETE":
		emit(event.ObjectReady, 0, nil)
	case state == "FAILED":
		emit(event.ObjectFault, event.Terminal, line)
	case action == deleteAction:
		emit(event.ObjectDeleting, 0, nil)
		fallthrough
	default:
		emit(event.ObjectWait, event.Repeats, line)
	}
	if isNumber(name) {
		emit(pollEvent, event.Terminal, nil)
	}
	e.Action = action
	emit(operationEvent, 0, nil)
}

// magnumProgress reads a driver's own line about a cluster.
func (x reader) magnumProgress(k *kind) {
	line, words := extract.FirstLine(x.Message), &wording().Magnum
	key := objectKey{k, lastUUID(line)}
	if key.name == "" {
		return
	}
	action := words.Starts[strings.TrimSuffix(line, key.name)]
	if action == deleteAction {
		x.emit(key, event.Event{Kind: event.ObjectDeleting}, nil)
	}
	if action != "" {
		x.emit(key, x.operation(action), nil)
		return
	}
	x.emit(key, event.Event{Kind: pollEvent, Parent: stackIDIn(line)}, nil)
	if words.Waits.Match(line) {
		x.emit(key, event.Event{Kind: event.ObjectWait, Flags: event.Repeats}, new(x.judgeWith(&rule{})))
	}
}

func (x reader) operation(action string) event.Event {
	r := x.Record
	return event.Event{
		Kind: operationEvent, Action: action, Request: x.RequestID(),
		User: extract.View(r.User), Project: extract.View(r.Project),
	}
}

// magnumFailure takes the failure of a request. An error of the periodic task fails no operation.
func (x reader) magnumFailure(k *kind) bool {
	action := ""
	for line := range strings.Lines(x.Message) {
		_, handler, isFrame := strings.Cut(line, ", in ")
		if isFrame && action == "" && strings.Contains(line, "conductor/handlers/") {
			action = wording().Magnum.Handlers[strings.TrimSpace(handler)]
		}
	}
	v, request := x.Judge(0, extract.Erroneous), x.RequestID()
	if v.Noise || request.IsZero() || action == "" && len(x.Record.User) == 0 {
		return false
	}
	key := objectKey{k, cmp.Or(lastUUID(extract.Cut(afterCluster(x.Message), 40)), request.Request())}
	if action == deleteAction {
		x.emit(key, event.Event{Kind: event.ObjectDeleting}, nil)
	}
	x.emit(key, x.operation(action), nil)
	fault := event.Event{Kind: event.ObjectFault, Flags: event.Terminal, Parent: releaseIn(x.Message), Refs: x.Refs(&v)}
	x.emit(key, fault, &v)
	return true
}

// releaseIn is stackIDIn with the namespace, where text has a helm command that gives it.
func releaseIn(text string) string {
	if name := stackIDIn(text); name != "" {
		return qualified(extract.WordAfter(text, "--namespace "), name)
	}
	return ""
}

// afterCluster returns what follows the word cluster in the first line.
func afterCluster(message string) string {
	_, rest, _ := strings.Cut(extract.FirstLine(message), "luster ")
	return rest
}

func lastUUID(line string) (uuid string) {
	event.EachID(line, func(id event.ID, _ int) { uuid = id.String() })
	return uuid
}

// stackIDIn returns the first name in text that one of the drivers gives a cluster in Cluster API, or "".
func stackIDIn(text string) string {
	for word := range strings.FieldsFuncSeq(extract.Cut(text, 16<<10), func(c rune) bool {
		return c != '-' && (c < '0' || c > '9') && (c|0x20 < 'a' || c|0x20 > 'z')
	}) {
		// CAPO puts the namespace before the cluster's name in the names of what it creates.
		if _, inner, ok := strings.Cut(word, "magnum-system-"); ok {
			word = inner
		}
		if name := naming.MagnumStackID(word); name != "" {
			return name
		}
	}
	return ""
}
