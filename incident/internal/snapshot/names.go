package snapshot

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/internal/naming"
)

// The ways in which a line names a subject, as an event's Action.
const (
	byCommand = "command"
	byRecord  = "record"
	byMention = "mention"
	byPrompt  = "prompt"
)

var mentionPatterns = sync.OnceValue(func() (patterns []*regexp.Regexp) {
	for _, m := range wording().Mentions {
		patterns = append(patterns, regexp.MustCompile(m.Pattern))
	}
	return patterns
})

// names emits what the record says of a subject, if anything.
func (x reader) names() {
	emit := func(way, kind, name, action string) {
		e := event.Event{Kind: event.Excerpt, Action: way, Class: kind, Parent: name, Resource: action}
		said := &extract.Judgement{}
		if way == byCommand {
			said.Line = x.Message
		}
		x.EmitPart(&e, said)
	}
	within := func(name string) string { return path.Join(x.Field("namespace"), naming.Bare(name)) }
	kind, name := x.Field("kind"), x.Field("name")
	switch command := x.Field("command") != ""; {
	// If a command printed nothing, what it made is no part of the failure, unless that can fail later.
	case command && name != "" && (x.Field("answered") != "" || slices.Contains(commandKinds, kind)):
		emit(byCommand, kind, within(name), x.Field("action"))
	case command && x.Field("host") != "":
		emit(byPrompt, "node", x.Field("host"), "")
	case command:
		emit(byCommand, "", "", "")
	case x.About.Name != "":
		emit(byRecord, x.About.Kind, x.About.Name, "")
	case x.IsKlog() && x.Field("cluster-name", "cluster") != "":
		emit(byRecord, "cluster", within(x.Field("cluster-name", "cluster")), "")
	case x.IsKlog() && name != "" && x.Field("controllerKind", "reconciler kind") != "":
		emit(byRecord, strings.ToLower(x.Field("controllerKind", "reconciler kind")), within(name), "")
	case x.Field("prose", "source") == "":
		for i, m := range wording().Mentions {
			if !strings.Contains(x.Message, m.Has) {
				continue
			}
			if found := mentionPatterns()[i].FindStringSubmatch(x.Message); found != nil {
				emit(byMention, m.Kind, strings.Join(found[1:], "/"), m.Action)
				return
			}
		}
	}
}

// nameFromCommand gives a draft from a log that knows its subject at most by UUID the name that was typed for it.
func (e *excerpt) nameFromCommand(d *draft.Draft, best *draft.Candidate) {
	typed := &draft.Draft{Tools: d.Tools}
	switch s := d.Subject; {
	case s.Name != "" && s.Name != s.ID, !e.nameFromText(typed, best):
	case s.Kind == "unknown" || s.Kind == "":
		d.Subject, d.Action, d.Retry = typed.Subject, cmp.Or(d.Action, typed.Action), cmp.Or(d.Retry, typed.Retry)
	case s.Kind == typed.Subject.Kind:
		d.Subject.Name, d.Action = typed.Subject.Name, cmp.Or(d.Action, typed.Action)
	}
}

// nameOperation says what was being done to a Magnum cluster, by the last command that asked for something.
func (e *excerpt) nameOperation(d *draft.Draft) {
	known := []string{d.Subject.Name, d.Subject.ID, d.Cluster.Name, d.Cluster.ID}
	for _, l := range slices.Backward(e.names) {
		if l.voice != byCommand || l.about.Kind != "coe-cluster" || !slices.Contains(known, l.about.Name) {
			continue
		}
		for _, o := range wording().Operations {
			if d.Operation == "" && d.Action != "DELETE" && o.Match(l.Text) {
				d.Operation, d.Action = o.Name, cmp.Or(d.Action, "UPDATE")
			}
		}
	}
}

// nameFromText gives d the subject that something near its best line names, and reports whether anything does.
// A typed command counts most, and of each way the nearest line above.
func (e *excerpt) nameFromText(d *draft.Draft, best *draft.Candidate) bool {
	// A part of an object may be pasted without its name, beside its controller's log.
	ofRow := slices.ContainsFunc(e.rows, func(r *row) bool { return r.Line == best.Line })
	ways := []string{byCommand, byRecord, byMention}
	if d.Tools == "boot" || d.Tools == "kubernetes" {
		ways = append(ways, byPrompt)
	}
	distance := func(l *line) int {
		if l.Log.File != best.Log.File || l.Number > best.Number {
			return nearLines + max(l.Number-best.Number, 0)
		}
		return best.Number - l.Number
	}
	// In a long text nobody chose what stands together, so a name holds only until the next command.
	since := best.Number - commandLines
	for _, l := range e.names {
		if (l.voice == byCommand || l.voice == byPrompt) && l.Number <= best.Number {
			since = max(since, l.Number)
		}
	}
	names := slices.DeleteFunc(slices.Clone(e.names), func(l *line) bool {
		// A command that made something else went well, if the error has a record's header of its own.
		unrelated := l.voice == byCommand && !slices.Contains(commandKinds, l.about.Kind) &&
			(distance(l) > commandLines || best.Log.Service != "" || best.At != 0)
		// A panic names nothing, and comes straight after the record of what was being done.
		follows := distance(l) <= commandLines && best.Flags.Has(event.Erroneous)
		otherRecord := l.voice == byRecord && distance(l) > 0 && !follows && !ofRow
		far := e.long && (l.Number < since || l.Number > best.Number || e.completed[l.about.Name])
		return l.about.Name == "" || unrelated || otherRecord || far || !slices.Contains(ways, l.voice)
	})
	if len(names) == 0 {
		return false
	}
	l := slices.MinFunc(names, func(a, b *line) int {
		return cmp.Or(slices.Index(ways, a.voice)-slices.Index(ways, b.voice), distance(a)-distance(b))
	})
	d.Subject, d.Action = l.about, l.resource
	d.Set("typed", l.Text)
	switch l.about.Kind {
	case "stack":
		if id := event.ParseID(l.about.Name); !id.IsZero() {
			d.Subject.ID = l.about.Name
		}
		d.Subject.Name, _ = naming.Root(l.about.Name)
		if root := naming.RootOfHost(l.about.Name); root != "" {
			d.Subject.Name, best.Node = root, cmp.Or(best.Node, l.about.Name)
		}
		if d.Tools = ""; len(best.Path) > 0 || l.voice != byCommand {
			d.Retry = draft.RetryStack
		}
	case "coe-cluster":
		d.Subject.Kind, d.Retry, d.Tools = "cluster", draft.RetryCluster, ""
	case "cluster", "machine":
		d.Retry, d.Tools = draft.RetryReconcile, ""
	}
	return true
}

// commandKinds lists what a command may be about and still have failed out of sight, long after it returned.
var commandKinds = []string{"stack", "coe-cluster", "cluster", "machine"}

// commandLines is how far below a command or a record the error may stand that directly follows it.
const commandLines = 20
