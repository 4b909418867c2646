package extract

import (
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/internal/text/stringsutil"
	"github.com/loglens/loglens/parser"
)

// maxCommand is how much of a traced command is kept.
const maxCommand = 240

func isNodeLog(r *parser.Record) bool {
	return isNodeService(r.Service) || r.Format == parser.Agent || r.Format == parser.Script || isAgentRuntime(r)
}

func isNodeService(service string) bool {
	switch service {
	case "heat-container-agent", "heat-config-script", "os-collect-config", "os-refresh-config", "heat-config":
		return true
	}
	return false
}

// isAgentRuntime reports whether a journal line has the tag that the agent's container has on a Magnum node.
func isAgentRuntime(r *parser.Record) bool {
	return r.Format == parser.Journal && (r.Service == "podman" || r.Service == "runc" || r.Service == "conmon") &&
		stringsutil.ContainsAny(r.Host, "-master-", "-node-", "-minion-")
}

func isTrace(message string) bool {
	return strings.HasPrefix(strings.TrimLeft(message, "+"), " ") && message[0] == '+'
}

// node handles a line of the agent's journal or of a script's output.
func (x *Extractor) node() {
	line := firstLine(x.message)
	if x.record.Format != parser.Script && x.scriptMarker(line) {
		return
	}
	e := event.Event{Kind: event.Output}
	if isTrace(line) {
		e.Flags = event.Trace
		if _, url, ok := strings.Cut(line, "://"); ok {
			// A UUID in a URL finds the server's own line for the call.
			event.EachID(url, func(id event.ID, _ int) {
				e.Leads = append(e.Leads, event.Lead{What: "call", ID: id})
			})
		}
		x.emit(&e, &verdict{line: cut(line, maxCommand)})
		return
	}
	v := x.judge(0, x.certainty())
	housekeeping := x.record.Format != parser.Script && stringsutil.ContainsAny(view(x.record.Text), "dib-run-parts", "os-refresh-config", "os-apply-config")
	if v.noise || strings.Trim(x.message, " \t\r\n0123456789") == "" || line == "deploy_status_code" || housekeeping && v.grade == event.Plain {
		return
	}
	if v.grade > event.Plain {
		e.Leads = x.leads(&v)
	} else if user := event.ParseHex(between(line, `"id": "`, `"`)); !user.IsZero() {
		// The body of a script's request for a token names the cluster's own user.
		e.Leads = []event.Lead{{What: "user", ID: user}}
	}
	x.emit(&e, &v)
}

// scriptMarker handles the lines by which the agent tells what it runs, and reports whether no more is to be had from this one.
func (x *Extractor) scriptMarker(line string) bool {
	var e event.Event
	switch {
	case strings.HasPrefix(line, "Running ") && strings.Contains(line, "/hooks/"):
		e = event.Event{Kind: event.ScriptStart, ID: event.ParseID(wordAfter(line, "/deployed/"))}
	case strings.HasPrefix(line, "Completed ") && strings.Contains(line, "/hooks/"):
		e.Kind = event.ScriptEnd
	case strings.HasPrefix(line, "Running heat-config-notify"):
		e = event.Event{Kind: event.ScriptNotify, ID: event.ParseID(wordAfter(line, "/deployed/"))}
	case strings.HasPrefix(line, "deploy_stack_id="):
		name, id, _ := strings.Cut(wordAfter(line, "="), "/")
		x.emit(&event.Event{Kind: event.ScriptOwner, Name: name, ID: event.ParseID(id)}, nil)
		return true
	case strings.HasPrefix(line, "Error running /"):
		e.Kind = event.ScriptFailure
		event.EachID(line, func(id event.ID, _ int) { e.ID = id })
		v := x.judgeLine(line, fatal, true)
		x.emit(&e, &v)
		return true
	default:
		return false
	}
	x.emit(&e, &verdict{line: line})
	return true
}
