package extract

import (
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
)

// heat handles the lines by which heat-engine tells the course of an operation, and reports whether this was one.
// It goes by the message alone, because pastes lose their headers.
func (x *Extractor) heat() bool {
	m := x.message
	word, _, ok := strings.Cut(m[:min(len(m), 12)], " ")
	if !ok {
		return false
	}
	rest := m[len(word)+1:]
	switch word {
	case "Validating", "Triggering":
		return strings.HasPrefix(view(x.record.Logger), "heat.engine.") && !x.multiline()
	case "Creating":
		return x.begin("CREATE", rest)
	case "Updating":
		return x.begin("UPDATE", rest)
	case "Deleting":
		return x.begin("DELETE", rest)
	case "creating", "updating", "deleting", "suspending", "resuming", "Checking":
		if word == "Checking" && x.begin("CHECK", rest) {
			return true
		}
		e, ok := x.resource(event.Activity, rest)
		if ok {
			e.Action, e.PID = word, x.record.PID
			x.emitActivity(&e)
		}
		return ok
	case "Stack":
		return x.state(rest)
	case "Task":
		return x.timeout(rest)
	case "Starting":
		return x.engineStart(rest)
	}
	if action, ok := strings.CutSuffix(word, ":"); ok && isAction(action) {
		return x.fault(action, rest)
	}
	return isAction(word) && strings.HasPrefix(rest, ": ") && x.fault(word, rest[2:])
}

func isAction(s string) bool {
	switch s {
	case "CREATE", "UPDATE", "DELETE", "ROLLBACK", "SUSPEND", "RESUME", "CHECK", "ADOPT", "SNAPSHOT", "RESTORE":
		return true
	}
	return false
}

var stackNameBytes = func() (table [256]bool) {
	for c := range byte(128) {
		table[c] = isAlphanumeric(c) || c == '-' || c == '_' || c == '.' || c == '*'
	}
	return table
}()

func isStackName(s string) bool {
	for i := range len(s) {
		if !stackNameBytes[s[i]] {
			return false
		}
	}
	return s != "" && len(s) <= 256
}

// stackEvent starts an event about a stack. A trailing star marks the legacy engine's backup of the same stack.
func (x *Extractor) stackEvent(kind event.Kind, name string) event.Event {
	r := x.record
	return event.Event{Kind: kind, Name: strings.TrimSuffix(name, "*"), Request: event.ParseID(view(r.RequestID)), User: view(r.User), Project: view(r.Project)}
}

// begin handles "Creating stack NAME".
func (x *Extractor) begin(action, rest string) bool {
	name, ok := strings.CutPrefix(firstLine(rest), "stack ")
	name = strings.TrimSpace(name)
	if logger := view(x.record.Logger); !ok || !isStackName(name) || logger != "" && !strings.HasPrefix(logger, "heat.engine") {
		return false
	}
	e := x.stackEvent(event.Begin, name)
	e.Action, e.PID = action, x.record.PID
	x.emit(&e, nil)
	return true
}

// resource reads `Class "name" [physical ID] Stack "stack" [stack ID]`.
func (x *Extractor) resource(kind event.Kind, s string) (event.Event, bool) {
	class, s, ok := cutAtQuote(firstLine(s), " ")
	name, s, _ := strings.Cut(s, `" `)
	target, s, hasStack := cutAtQuote(s, "Stack ")
	stack, s, _ := strings.Cut(s, `"`)
	if !ok || !hasStack || strings.Contains(class, " ") || !isStackName(stack) {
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
func (x *Extractor) fault(action, rest string) bool {
	e, ok := x.resource(event.Fault, rest)
	if !ok {
		return false
	}
	e.Action = action
	v := verdict{line: firstLine(x.message), grade: event.Vague}
	if from := len(v.line) + 1; from < len(x.message) {
		// Without the exception line, as in a traceback that was cut, the header says most.
		if inner := x.judge(from, fatal); inner.grade > event.Vague || inner.offset > from {
			v = inner
		}
	}
	e.Leads = x.leads(&v)
	x.emit(&e, &v)
	return true
}

// timeout handles "Task create from <resource> timed out".
func (x *Extractor) timeout(rest string) bool {
	line := strings.TrimSpace(firstLine(rest))
	if !strings.HasSuffix(line, " timed out") {
		return false
	}
	_, of, _ := strings.Cut(line, " from ")
	e, ok := x.resource(event.Timeout, of)
	if !ok {
		return false
	}
	v := x.judge(0, fatal)
	x.emit(&e, &v)
	return true
}

// state handles "Stack CREATE FAILED (NAME): reason" and "Stack NAME traversal ... no longer active".
func (x *Extractor) state(rest string) bool {
	action, rest, _ := strings.Cut(rest, " ")
	status, rest, _ := strings.Cut(rest, " ")
	if status == "traversal" && isStackName(action) && strings.Contains(rest, "no longer active") {
		e, v := x.stackEvent(event.Aftermath, action), x.judge(0, fatal)
		x.emit(&e, &v)
		return true
	}
	name, why, _ := strings.Cut(rest, ")")
	name, ok := strings.CutPrefix(name, "(")
	if !ok || !isAction(action) || !isStackName(name) {
		return false
	}
	e := x.stackEvent(event.Complete, name)
	e.Action = action
	switch {
	case status == "FAILED":
		e.Kind = event.Failure
		v := x.judge(len(x.message)-len(strings.TrimLeft(why, ": ")), fatal)
		if strings.TrimSpace(v.line) == "" {
			v = verdict{line: firstLine(x.message), grade: event.Vague}
		}
		e.Resource, e.Leads = resourcePath(why), x.leads(&v)
		x.emit(&e, &v)
	case name != e.Name:
	case status == "IN_PROGRESS":
		e.Kind, e.PID = event.Begin, x.record.PID
		e.Flags = event.Repeats
		x.emit(&e, nil)
	case status == "COMPLETE":
		x.emit(&e, nil)
	}
	return true
}

// resourcePath turns the "resources.a.resources[0].resources.b" of a reason into "a/0/b".
func resourcePath(text string) string {
	var path []string
	for clause := range strings.SplitSeq(firstLine(text), ": ") {
		clause, _, _ = strings.Cut(strings.TrimSpace(clause), "<") // a nested template's URL
		if !strings.HasPrefix(clause, "resources.") && !strings.HasPrefix(clause, "resources[") || strings.Contains(clause, " ") {
			continue
		}
		for step := range strings.SplitSeq(clause[len("resources"):], ".resources") {
			step, _, _ = strings.Cut(step, ".properties")
			if step = strings.Trim(step, ".[]"); step != "" {
				path = append(path, step)
			}
		}
	}
	return strings.Join(path, "/")
}

// engineStart handles "Starting 4 workers" and "Starting engine_worker (1.4) in engine ID".
func (x *Extractor) engineStart(rest string) bool {
	e := event.Event{Kind: event.EngineStart, PID: x.record.PID}
	switch {
	case strings.HasPrefix(rest, "engine_worker "):
	case x.record.Service == "heat-engine" && strings.HasSuffix(rest, " workers"):
		e.Flags = event.Whole
	default:
		return false
	}
	x.emit(&e, &verdict{line: firstLine(x.message)})
	return true
}
