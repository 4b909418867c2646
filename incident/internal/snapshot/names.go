package snapshot

import (
	"cmp"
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
		x.Emit(&e, &extract.Judgement{})
	}
	name := x.Field("name")
	if namespace := x.Field("namespace"); namespace != "" {
		name = namespace + "/" + name
	}
	switch command := x.Field("command") != ""; {
	case command && x.Field("name") != "":
		emit(byCommand, x.Field("kind"), name, x.Field("action"))
	case command && x.Field("host") != "":
		emit(byPrompt, "node", x.Field("host"), "")
	case x.About.Name != "":
		emit(byRecord, x.About.Kind, x.About.Name, "")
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

// nameFromText gives d the subject that something near its best line names, and reports whether anything does.
// A typed command counts most, and of each way the nearest line above.
func (e *excerpt) nameFromText(d *draft.Draft, best *draft.Candidate) bool {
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
	names := slices.DeleteFunc(slices.Clone(e.names), func(l *line) bool {
		// A command that made something else went well, if the error has a record's header of its own.
		unrelated := l.voice == byCommand && !slices.Contains(commandKinds, l.about.Kind) &&
			(distance(l) > commandLines || best.Log.Service != "" || best.At != 0)
		// A panic names nothing, and comes straight after the record of what was being done.
		otherRecord := l.voice == byRecord && (distance(l) > commandLines || !best.Flags.Has(event.Erroneous))
		return unrelated || otherRecord || !slices.Contains(ways, l.voice)
	})
	if len(names) == 0 {
		return false
	}
	l := slices.MinFunc(names, func(a, b *line) int {
		return cmp.Or(slices.Index(ways, a.voice)-slices.Index(ways, b.voice), distance(a)-distance(b))
	})
	d.Subject, d.Action = l.about, l.resource
	switch l.about.Kind {
	case "stack":
		if id := event.ParseID(l.about.Name); !id.IsZero() {
			d.Subject.ID = l.about.Name
		}
		d.Subject.Name, _ = naming.Root(cmp.Or(naming.RootOfHost(l.about.Name), l.about.Name))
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
