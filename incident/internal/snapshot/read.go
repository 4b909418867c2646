package snapshot

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/data"
	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/incident/internal/reason"
	"github.com/loglens/loglens/internal/naming"
	"github.com/loglens/loglens/internal/text/stringsutil"
	"github.com/loglens/loglens/parser"
)

//go:embed wording.yaml
var wordingFile []byte

var wording = data.Load[struct {
	Succeeded, Passed, Disowned, Announced, Routine data.Phrases
	Failed, Waiting, Adverse, Neutral               data.Phrases
	Bystanders                                      []string
	Tools                                           []struct {
		Name                 draft.Tools
		Signatures, Mentions []string
	}
}](wordingFile)

type reader struct{ *extract.Extractor }

func read(x *extract.Extractor) {
	if _, ok := x.Fetched(); ok {
		return
	}
	if x.Record.Origin.Paste != "" {
		reader{x}.excerpt()
	}
	if x.Record.Format == parser.CLI {
		reader{x}.row()
	}
}

// excerpt keeps a line that somebody chose, if it could be evidence or shows a success.
func (x reader) excerpt() {
	w, line, isRow := wording(), extract.FirstLine(x.Message), x.Record.Format == parser.CLI
	if w.Succeeded.Match(x.Message) {
		x.Emit(new(x.lineEvent(event.Success)), &extract.Judgement{Line: line})
	}
	if isRow && x.Field("status") == "Normal" && reason.Waiting(x.Message) {
		x.wait()
	}
	if w.Passed.Match(line) {
		x.Emit(&event.Event{Kind: event.Excerpt, Flags: event.Passed}, &extract.Judgement{Line: line})
		return
	}
	if reason.GoesOn(x.Message) {
		x.Emit(&event.Event{Kind: event.Excerpt, Flags: event.Trace}, &extract.Judgement{})
	}
	disowned := x.Field("prose") != "" && w.Disowned.Match(strings.ToLower(x.Message))
	if !disowned && !isRow && x.Field("command", "source") == "" && !reason.IsTrace(x.Message) {
		x.evidence()
	}
}

func (x reader) evidence() {
	r, v, prose := x.Record, x.Judge(0, x.Certainty()), x.Field("prose") != ""
	unknown := !v.Noise && v.Match.Signature == nil
	if unknown && r.Level == parser.Info && !prose && x.IsKlog() && reason.Waiting(extract.FirstLine(x.Message)) {
		x.wait()
	}
	if v.Grade == event.Reason && x.isBystander() {
		v.Grade = event.Vague
	}
	// Below ERROR a log line that merely reads like an error is a program's ordinary talk.
	talk := r.Level != parser.NoLevel && r.Level < parser.Error && unknown && !x.reportsFailure(&v)
	if v.Noise || v.Grade == event.Plain || talk {
		return
	}
	e := x.lineEvent(0)
	e.Resource, e.Refs = naming.ResourcePath(v.Line), x.Refs(&v)
	if prose {
		e.Flags = event.Prose
	} else if strings.HasSuffix(extract.View(r.Logger), "impl_rabbit") {
		e.Flags = event.Queue
	}
	x.Emit(&e, &v)
}

func (x reader) lineEvent(flags event.Flags) event.Event {
	about := x.About
	return event.Event{Kind: event.Excerpt, Flags: flags, Name: x.Field("name"), Class: about.Kind, Parent: about.Name}
}

// wait keeps a controller's wait that no signature knows.
func (x reader) wait() {
	x.Emit(new(x.lineEvent(event.Repeats)), &extract.Judgement{Line: extract.FirstLine(x.Message), Grade: event.Vague})
}

// isBystander reports whether the record is a complaint that belongs to no operation, so that only a signature can
// make it a reason.
func (x reader) isBystander() bool {
	r := x.Record
	return r.Format == parser.Journal && slices.Contains(wording().Bystanders, r.Service) ||
		r.Level == parser.Warning && wording().Routine.Match(extract.View(r.Logger))
}

// reportsFailure reports whether a record below ERROR is nevertheless about a failure.
func (x reader) reportsFailure(v *extract.Judgement) bool {
	line := extract.FirstLine(x.Message)
	switch {
	case x.Record.Level == parser.Warning:
		return !strings.Contains(strings.ToLower(line), "deprecat") && reason.Failing(v.Line)
	case v.Offset > 0 || x.Field("type") == "Warning" || wording().Announced.Match(line):
		return true
	}
	return v.Grade == event.Reason && stringsutil.ContainsAny(strings.ToLower(line), "failed", "error:")
}
