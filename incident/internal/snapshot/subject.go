package snapshot

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/internal/naming"
	"github.com/loglens/loglens/internal/text/stringsutil"
)

// name gives an excerpt's incident the subject that its rows, its open operation or its lines name, if any does.
func (w *drafter) name(e *excerpt, d *draft.Draft, best *draft.Candidate, source *row, rows []*row) {
	named := outermost(rows, source)
	open := w.Find(func(other *draft.Draft) bool { return other.Status == draft.Open && other.Paste == d.Paste })
	about := slices.IndexFunc(e.lines, func(l *line) bool {
		return l.Line == best.Line && l.about.Name != "" && l.voice != inTask
	})
	switch root := naming.RootOfHost(best.Log.Host); {
	case named != nil:
		from := named.newDraft()
		d.Subject, d.Action, d.Values, d.Retry = from.Subject, from.Action, from.Values, from.Retry
		for _, r := range rows {
			if s := r.subject(); s.Kind != d.Subject.Kind && s.Name != "" {
				d.Set(s.Kind, s.Name)
				d.Alias(s.Name)
			}
		}
	case open != nil:
		w.Withdraw(open)
		open.Status, open.End, open.Candidates = d.Status, d.End, d.Candidates
		*d = *open
	case about >= 0:
		d.Subject, d.Retry = e.lines[about].about, draft.RetryReconcile
		if strings.HasPrefix(best.Signature, "mapi-") && naming.Namespace(d.Subject.Name) == "" {
			d.Set("namespace", naming.MachineAPINamespace)
		}
	case root != "":
		d.Subject, d.Action, d.Retry = draft.Subject{Kind: "stack", Name: root}, "CREATE", draft.RetryStack
		best.Node = cmp.Or(best.Node, best.Log.Host)
	default:
		d.Key, d.Tools, best.Node = best.Text, toolsFor(best, d.Candidates), cmp.Or(best.Node, best.Log.Host)
		task := e.failedTask()
		if !e.nameFromText(d, best) && task != nil && !isLocal(task.about.Name) && len(best.Path) == 0 {
			d.Subject, best.Node = task.about, task.about.Name
		}
		if source != nil && d.Subject.Name != "" {
			d.Action = cmp.Or(source.newDraft().Action, d.Action)
		}
	}
}

// failedTask returns the first line of the excerpt's last Ansible task that failed, or nil.
func (e *excerpt) failedTask() (first *line) {
	for _, l := range slices.Backward(e.lines) {
		if l.voice == inTask {
			first = l
		} else if first != nil {
			break
		}
	}
	return first
}

// isLocal reports whether an Ansible host is the machine that runs the play, whose tasks act on something else.
func isLocal(host string) bool { return host == "localhost" || host == "127.0.0.1" }

// outermost returns the row that names the largest subject. Of its kind it prefers source, and then one that failed.
func outermost(rows []*row, source *row) (named *row) {
	size := func(r *row) int { return -slices.Index(subjectKinds, r.subject().Kind) }
	for _, r := range rows {
		switch {
		case r.subject().Name == "":
		case named == nil, size(r) > size(named):
			named = r
		case size(r) == size(named) && (r == source || r.failed() && !named.failed()):
			named = r
		}
	}
	return named
}

// toolsFor returns whose tools can say more about a failure that has no subject.
func toolsFor(best *draft.Candidate, others []*draft.Candidate) draft.Tools {
	if len(best.Path) > 0 {
		// Only a stack has resources, even if these lines do not name it.
		return "stack"
	}
	for _, c := range slices.Concat([]*draft.Candidate{best}, others) {
		text := strings.ToLower(c.Log.Service + " " + c.Text)
		begins := func(prefix string) bool { return strings.HasPrefix(c.Signature, prefix) }
		for _, tools := range wording().Tools {
			if slices.ContainsFunc(tools.Signatures, begins) || stringsutil.ContainsAny(text, tools.Mentions...) {
				return tools.Name
			}
		}
	}
	return ""
}
