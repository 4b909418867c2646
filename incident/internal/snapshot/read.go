package snapshot

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/incident/internal/reason"
	"github.com/loglens/loglens/internal/data"
	"github.com/loglens/loglens/internal/naming"
	"github.com/loglens/loglens/internal/text/prefilter"
	"github.com/loglens/loglens/internal/text/stringsutil"
	"github.com/loglens/loglens/parser"
)

//go:embed wording.yaml
var wordingFile []byte

var wording = data.Load[struct {
	Succeeded, Passed, Announced, Routine data.Phrases
	Failed, Waiting, Adverse, Neutral     data.Phrases
	Booted                                data.Phrases
	BootFailed                            data.Phrases `yaml:"boot_failed"`
	Bystanders, Disowned                  []string
	Mentions                              []struct{ Has, Pattern, Kind, Action string }
	Tools                                 []struct {
		Name                 draft.Tools
		Signatures, Mentions []string
	}
	Operations []struct {
		Name         string
		data.Phrases `yaml:",inline"`
	}
}](wordingFile)

var disowned = sync.OnceValue(func() *prefilter.Set { return prefilter.New(wording().Disowned) })

type reader struct{ *extract.Extractor }

// disowns reports whether a person names an error only to say that it is not theirs.
func (x reader) disowns() (found bool) {
	disowned().Scan(x.Record.Message, func(int, int) bool {
		found = true
		return false
	})
	return found
}

func read(x *extract.Extractor) {
	if _, ok := x.Fetched(); ok {
		return
	}
	if x.InExcerpt() {
		reader{x}.names()
		reader{x}.excerpt()
	}
	if x.Record.Format == parser.CLI {
		reader{x}.row()
	}
}

// excerpt keeps a line that somebody chose, if it could be evidence or shows a success.
func (x reader) excerpt() {
	w, line, isRow := wording(), extract.FirstLine(x.Message), x.Record.Format == parser.CLI
	x.clock()
	switch {
	case x.Field("command", "source", "ignored") != "":
		return
	case extract.View(x.Record.Logger) == "date":
		x.Emit(&event.Event{Kind: event.Excerpt, Action: telling}, &extract.Judgement{})
		return
	case x.Field("prose") != "":
		x.prose()
		return
	case w.Succeeded.Match(x.Message):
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
	if !isRow && !reason.IsTrace(x.Message) {
		x.evidence(x.Judge(0, x.Certainty()))
	}
}

// Who said a line, as an event's Action, where it was not simply a program.
const (
	// inTask is Ansible, of a task that failed.
	inTask = "task"
	// telling is the date command or a prompt, which says when the rest was printed.
	telling = "time"
	// quoting is a person who quotes a program, and mentioning one whose sentence holds a known error.
	quoting    = "quoting"
	mentioning = "mentioning"
	// complaining is a person who says that something is wrong, and disowning one who says that an error is not theirs.
	complaining = "complaining"
	disowning   = "disowning"
)

// prose reads a line that nothing showed to be a program's. A signature may yet show it, for the part that it matches.
func (x reader) prose() {
	v, e := x.Judge(0, extract.Unsure), event.Event{Kind: event.Excerpt, Flags: event.Prose}
	match := v.Match
	switch {
	case x.disowns():
		e.Action, v = disowning, extract.Judgement{}
	case v.Noise || v.Grade == event.Plain:
		return
	case match.Signature == nil || strings.HasSuffix(v.Line, "?"):
		e.Action, v = complaining, extract.Judgement{}
	case isWholeMessage(&v):
		x.evidence(v)
		return
	case !isSetOff(&v):
		e.Action, v = complaining, extract.Judgement{}
	default:
		// The rest of the sentence is not the program's.
		v.Line = v.Line[match.Start:match.End]
		v.Match.Start, v.Match.End, v.Reason = 0, len(v.Line), reason.Reason{End: len(v.Line)}
		if e.Action = mentioning; v.Grade == event.Reason {
			v.Grade = event.Symptom
		}
		x.EmitPart(&e, &v)
		return
	}
	x.Emit(&e, &v)
}

// isWholeMessage reports whether a signature matches so much of a line that no sentence is left round it.
func isWholeMessage(v *extract.Judgement) bool {
	before, matched := len(strings.Fields(v.Line[:v.Match.Start])), v.Match.End-v.Match.Start
	return before == 0 && v.Grade == event.Cause || before <= 2 && matched*2 >= len(v.Line)
}

// isSetOff reports whether a match in a sentence looks copied, unlike a guess in the writer's own words: it follows a
// colon, keeps its capital, or is long.
func isSetOff(v *extract.Judgement) bool {
	before, matched := strings.TrimSpace(v.Line[:v.Match.Start]), v.Line[v.Match.Start:v.Match.End]
	first, _ := utf8.DecodeRuneInString(matched)
	return strings.HasSuffix(before, ":") || before != "" && unicode.IsUpper(first) || len(strings.Fields(matched)) > 6
}

func (x reader) evidence(v extract.Judgement) {
	r := x.Record
	unknown := !v.Noise && v.Match.Signature == nil
	if unknown && r.Level == parser.Info && x.IsKlog() && reason.Waiting(extract.FirstLine(x.Message)) {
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
	switch host := x.Field("task_host"); {
	case host != "":
		e.Action, e.Class, e.Parent = inTask, "node", host
	case x.Field("quoted") != "":
		e.Action, e.Flags = quoting, event.Prose
	case strings.HasSuffix(extract.View(r.Logger), "impl_rabbit"):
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
