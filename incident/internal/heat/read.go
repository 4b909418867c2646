package heat

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/internal/naming"
	"github.com/loglens/loglens/parser"
)

type reader struct{ *extract.Extractor }

// read takes the lines by which heat-engine tells the course of an operation, and heat-api's calls about stacks.
func read(x *extract.Extractor) bool {
	if x.Record.Level == parser.Debug || x.IsKlog() {
		return false
	}
	return byMagnum(x.Record) && reader{x}.conductor() || reader{x}.engine() || reader{x}.api()
}

func byMagnum(r *parser.Record) bool {
	return r.Service == "magnum-conductor" || strings.HasPrefix(extract.View(r.Logger), "magnum.")
}

func wants(extractor *extract.Extractor) extract.Interest {
	x := reader{extractor}
	if x.Record.Level == parser.Debug || x.IsKlog() {
		return extract.Left
	}
	switch word, _ := x.firstWord(); {
	case byMagnum(x.Record):
		return extract.Wanted
	case x.isRoutine(word):
		return extract.Dropped
	case openings[word] != nil, strings.HasPrefix(x.Message, "["):
		return extract.Wanted
	}
	call, ok := x.Call()
	return extract.WantedIf(ok && (!call.OnlyReads() || strings.Contains(call.Path, "resources")))
}

var (
	actions = strings.Fields("CREATE UPDATE DELETE ROLLBACK SUSPEND RESUME CHECK ADOPT SNAPSHOT RESTORE")
	// startVerbs begin the line by which Heat starts an action on a resource.
	startVerbs = []string{"creating", "updating", "deleting", "suspending", "resuming", "snapshotting", "Checking"}
)

func isAction(s string) bool { return slices.Contains(actions, s) }

// opening reads a line of heat-engine's from after its first word, and reports whether it was one.
type opening = func(x reader, rest string) bool

// openings holds each by that word. It goes by the message alone, because pastes lose their headers.
var openings = func() map[string]opening {
	all := map[string]opening{
		"Creating": func(x reader, rest string) bool { return x.begin("CREATE", rest) },
		"Updating": func(x reader, rest string) bool { return x.begin("UPDATE", rest) },
		"Deleting": func(x reader, rest string) bool { return x.begin("DELETE", rest) },
		"Starting": func(x reader, rest string) bool { return x.cancel(rest) || x.engineStart(rest) },
		"Reached":  func(x reader, rest string) bool { return x.hook(hookReached, rest) },
		"Clearing": func(x reader, rest string) bool { return x.hook(hookCleared, rest) },
		"Stack":    reader.state,
		"Task":     reader.timeout,
		"Graceful": reader.engineCutOff,
		"Engine":   reader.engineLost,
		"signal":   reader.scalingFailure,
	}
	for _, verb := range startVerbs {
		all[verb] = func(x reader, rest string) bool {
			return verb == "Checking" && x.begin("CHECK", rest) || x.activity(verb, rest)
		}
	}
	for _, action := range actions {
		all[action+":"] = func(x reader, rest string) bool { return x.fault(action, rest) }
		all[action] = func(x reader, rest string) bool {
			return strings.HasPrefix(rest, ": ") && x.fault(action, rest[2:])
		}
	}
	return all
}()

// firstWord splits the message after a word that is short enough to be an opening.
func (x reader) firstWord() (word, rest string) {
	if n := strings.IndexByte(x.Message[:min(len(x.Message), len("snapshotting "))], ' '); n > 0 {
		return x.Message[:n], x.Message[n+1:]
	}
	return "", x.Message
}

// isRoutine reports whether this is one of the lines that Heat logs for every resource, and that tell nothing.
func (x reader) isRoutine(word string) bool {
	return (word == "Validating" || word == "Triggering") &&
		strings.HasPrefix(extract.View(x.Record.Logger), "heat.engine.") && !x.Multiline()
}

// engine handles a line of heat-engine's, and reports whether this was one.
func (x reader) engine() bool {
	if strings.HasPrefix(x.Message, "[") {
		return x.traversal()
	}
	word, rest := x.firstWord()
	read := openings[word]
	return x.isRoutine(word) || read != nil && read(x, rest)
}

// stackEvent starts an event about a stack. A trailing star marks the legacy engine's backup of the same stack.
func (x reader) stackEvent(kind event.Kind, name string) event.Event {
	return event.Event{
		Kind: kind, Name: strings.TrimSuffix(name, "*"), Request: x.RequestID(),
		User: extract.View(x.Record.User), Project: extract.View(x.Record.Project),
	}
}

// activity handles "creating <resource>". Most of Heat's events are these, and each is made needless by the next:
// of the resources that a stack starts under one request, only the last server and the last of any other kind matter.
func (x reader) activity(verb, rest string) bool {
	e, ok := x.resource(event.Activity, rest)
	e.Action, e.PID = verb, x.Record.PID
	switch {
	case !ok:
	case e.ID.IsZero():
		x.Emit(&e, nil)
	default:
		x.EmitLatest(extract.LatestKey{Request: e.Request, ID: e.ID, Server: event.IsServer(e.Class)}, &e)
	}
	return ok
}

// begin handles "Creating stack NAME".
func (x reader) begin(action, rest string) bool {
	name, ok := strings.CutPrefix(extract.FirstLine(rest), "stack ")
	name = strings.TrimSpace(name)
	logger := extract.View(x.Record.Logger)
	if !ok || !naming.IsName(name) || logger != "" && !strings.HasPrefix(logger, "heat.engine") {
		return false
	}
	e := x.stackEvent(event.Begin, name)
	e.Action, e.PID = action, x.Record.PID
	x.Emit(&e, nil)
	return true
}

// resource reads `Class "name" [physical ID] Stack "stack" [stack ID]`.
func (x reader) resource(kind event.Kind, s string) (event.Event, bool) {
	class, s, ok := cutAtQuote(extract.FirstLine(s), " ")
	name, s, _ := strings.Cut(s, `" `)
	target, s, hasStack := cutAtQuote(s, "Stack ")
	stack, s, _ := strings.Cut(s, `"`)
	if !ok || !hasStack || strings.Contains(class, " ") || !naming.IsName(stack) {
		return event.Event{}, false
	}
	e := x.stackEvent(kind, stack)
	e.Class, e.Resource, e.ID = class, name, event.ParseID(strings.TrimPrefix(s, " ["))
	if kind != event.Activity {
		e.Target = event.ParseID(strings.TrimPrefix(target, "["))
	}
	return e, true
}

// cutAtQuote is strings.Cut for lead and a double quote. It looks for the quote, which is the rarer byte.
func cutAtQuote(s, lead string) (before, after string, found bool) {
	for at := 0; ; at++ {
		n := strings.IndexByte(s[at:], '"')
		if n < 0 {
			return s, "", false
		}
		if at += n; strings.HasSuffix(s[:at], lead) {
			return s[:at-len(lead)], s[at+1:], true
		}
	}
}

// fault handles "CREATE: <resource>" and the traceback that says why it failed.
func (x reader) fault(action, rest string) bool {
	e, ok := x.resource(event.Fault, rest)
	if !ok {
		return false
	}
	e.Action = action
	v := extract.Judgement{Line: extract.FirstLine(x.Message), Grade: event.Vague}
	if from := len(v.Line) + 1; from < len(x.Message) {
		// Without the exception line, as in a traceback that was cut, the header says most.
		if inner := x.Judge(from, extract.Fatal); inner.Grade > event.Vague || inner.Offset > from {
			v = inner
		}
	}
	e.Refs = x.Refs(&v)
	x.Emit(&e, &v)
	return true
}

// timeout handles "Task create from <resource> timed out".
func (x reader) timeout(rest string) bool {
	line := strings.TrimSpace(extract.FirstLine(rest))
	if !strings.HasSuffix(line, " timed out") {
		return false
	}
	_, of, _ := strings.Cut(line, " from ")
	e, ok := x.resource(event.Timeout, of)
	if !ok {
		return false
	}
	v := x.Judge(0, extract.Fatal)
	x.Emit(&e, &v)
	return true
}

// state handles "Stack CREATE FAILED (NAME): reason" and "Stack NAME traversal ... no longer active".
func (x reader) state(rest string) bool {
	action, rest, _ := strings.Cut(rest, " ")
	status, rest, _ := strings.Cut(rest, " ")
	if status == "traversal" && naming.IsName(action) && strings.Contains(rest, "no longer active") {
		e, v := x.stackEvent(event.Consequence, action), x.Judge(0, extract.Fatal)
		x.Emit(&e, &v)
		return true
	}
	name, why, _ := strings.Cut(rest, ")")
	name, ok := strings.CutPrefix(name, "(")
	if !ok || !isAction(action) || !naming.IsName(name) {
		return false
	}
	e := x.stackEvent(event.Complete, name)
	e.Action = action
	switch {
	case status == "FAILED":
		e.Kind = event.Failure
		v := x.Judge(len(x.Message)-len(strings.TrimLeft(why, ": ")), extract.Fatal)
		if strings.TrimSpace(v.Line) == "" {
			v = extract.Judgement{Line: extract.FirstLine(x.Message), Grade: event.Vague}
		}
		e.Resource, e.Refs = naming.ResourcePath(why), x.Refs(&v)
		x.Emit(&e, &v)
	case name != e.Name, action == "ROLLBACK" && status != "COMPLETE":
	case status == "IN_PROGRESS":
		e.Kind, e.PID = event.Begin, x.Record.PID
		e.Flags = event.Repeats
		x.Emit(&e, nil)
	case status == "COMPLETE" && action == "ROLLBACK":
		e.Kind = rolledBack
		x.Emit(&e, nil)
	case status == "COMPLETE":
		x.Emit(&e, nil)
	}
	return true
}
