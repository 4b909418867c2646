package node

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/incident/internal/reason"
	"github.com/loglens/loglens/internal/data"
	"github.com/loglens/loglens/internal/naming"
	"github.com/loglens/loglens/parser"
)

//go:embed wording.yaml
var wordingFile []byte

var wording = data.Load[struct {
	Services, Runtimes                          []string
	Started, Returned, Notifying, Owner, Failed data.Phrases
	Housekeeping, Checksum                      data.Phrases
	StepEnded                                   data.Phrases `yaml:"step_ended"`
}](wordingFile)

// maxCommand is how much of a traced command is kept.
const maxCommand = 240

func isNodeLog(r *parser.Record) bool {
	return r.Format == parser.Agent || r.Format == parser.Script || slices.Contains(wording().Services, r.Service) ||
		r.Format == parser.Journal && slices.Contains(wording().Runtimes, r.Service) && naming.IsMagnumNode(r.Host)
}

func wants(x *extract.Extractor) extract.Interest { return extract.WantedIf(isNodeLog(x.Record)) }

// read takes the lines of the agent's journal and of a script's output.
func read(x *extract.Extractor) bool {
	if !isNodeLog(x.Record) {
		return false
	}
	switch line := extract.FirstLine(x.Message); {
	case x.Record.Format != parser.Script && readMarker(x, line):
	case reason.IsTrace(line):
		readCommand(x, line)
	default:
		readOutput(x, line)
	}
	return true
}

// readMarker handles a line by which the agent tells what it runs, and reports whether this was one.
func readMarker(x *extract.Extractor, line string) bool {
	e, v := event.Event{}, &extract.Judgement{Line: line}
	switch w := wording(); {
	case w.Started.Match(line):
		e = event.Event{Kind: event.ScriptStart, ID: event.ParseID(extract.WordAfter(line, "/deployed/"))}
	case w.Returned.Match(line):
		e.Kind = event.ScriptEnd
	case w.Notifying.Match(line):
		e = event.Event{Kind: event.ScriptNotify, ID: event.ParseID(extract.WordAfter(line, "/deployed/"))}
	case w.Owner.Match(line):
		name, id, _ := strings.Cut(extract.WordAfter(line, "="), "/")
		e, v = event.Event{Kind: event.ScriptOwner, Name: name, ID: event.ParseID(id)}, nil
	case w.Failed.Match(line):
		e.Kind, *v = event.ScriptFailure, x.JudgeLine(line, extract.Fatal, true)
		event.EachID(line, func(id event.ID, _ int) { e.ID = id })
	default:
		return false
	}
	x.Emit(&e, v)
	return true
}

func readCommand(x *extract.Extractor, line string) {
	e := event.Event{Kind: event.Output, Flags: event.Trace}
	// A UUID in a URL finds the server's own line for the call.
	_, url, _ := strings.Cut(line, "://")
	event.EachID(url, func(id event.ID, _ int) { e.Refs = append(e.Refs, event.Ref{What: event.CallRef, ID: id}) })
	x.Emit(&e, &extract.Judgement{Line: extract.Cut(line, maxCommand)})
}

func readOutput(x *extract.Extractor, line string) {
	e, v := event.Event{Kind: event.Output}, x.Judge(0, x.Certainty())
	housekeeping := x.Record.Format != parser.Script && wording().Housekeeping.Match(extract.View(x.Record.Text))
	empty := strings.Trim(x.Message, " \t\r\n0123456789") == "" || line == "deploy_status_code"
	if v.Noise || empty || housekeeping && v.Grade == event.Plain {
		return
	}
	if v.Grade > event.Plain {
		e.Refs = x.Refs(&v)
	} else if user := event.ParseHex(extract.Between(line, `"id": "`, `"`)); !user.IsZero() {
		// The body of a script's request for a token names the cluster's own user.
		e.Refs = []event.Ref{{What: event.UserRef, ID: user}}
	}
	x.Emit(&e, &v)
}
