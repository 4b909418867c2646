package snapshot

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/internal/naming"
	"github.com/loglens/loglens/internal/text/stringsutil"
)

// draftExcerpts judges each small input that shows at most one failed subject and no success.
// Somebody chose its lines, so each may be evidence, whichever program logged it.
func (w *drafter) draftExcerpts() {
	forced := map[string]bool{}
	for _, log := range w.Logs {
		if log.Paste != "" {
			forced[log.Paste] = forced[log.Paste] || log.ForcePaste
		}
	}
	for _, paste := range slices.Sorted(maps.Keys(forced)) {
		own, untied := w.draftsFrom(paste)
		several := slices.ContainsFunc(own, func(d *draft.Draft) bool { return d.Subject.Name != own[0].Subject.Name })
		if forced[paste] || !several && !w.Succeeded[paste] && (len(own) > 0 || !w.belongsElsewhere(paste)) {
			w.Excerpts[paste] = true
			w.draftExcerpt(paste, own, untied)
		}
	}
}

// draftsFrom returns the unresolved incidents that other analysers found in an input.
func (w *drafter) draftsFrom(paste string) (own, untied []*draft.Draft) {
	for d := range w.Incidents {
		switch {
		case d.Paste != paste:
		case d.Status == draft.Recovered:
			// A reconcile that got through says nothing of its node, which the other lines may be about.
			w.Succeeded[paste] = w.Succeeded[paste] || d.Retry != draft.RetryReconcile
		case d.Untied || d.Subject.Name == "":
			untied = append(untied, d)
		default:
			own = append(own, d)
		}
	}
	return own, untied
}

// belongsElsewhere reports whether a small input holds evidence for, or client output about, another's incident.
func (w *drafter) belongsElsewhere(paste string) bool {
	return slices.ContainsFunc(w.Drafts, func(d *draft.Draft) bool {
		return d.Status != draft.Open && d.Paste != paste &&
			(slices.ContainsFunc(d.Candidates, func(c *draft.Candidate) bool { return c.Log.Paste == paste }) ||
				slices.ContainsFunc(w.unwell, func(r *row) bool { return r.Log.Paste == paste && r.isAbout(d) }))
	})
}

func (w *drafter) draftExcerpt(paste string, own, untied []*draft.Draft) {
	rows := slices.DeleteFunc(slices.Clone(w.unwell), func(r *row) bool {
		return r.Log.Paste != paste || r.class == "event" && w.isOvercome(r.Line, r.name)
	})
	if len(own) == 0 && len(untied) > 0 {
		own, untied = untied[:1], untied[1:]
	}
	d := &draft.Draft{Subject: draft.Subject{Kind: "unknown"}, Paste: paste}
	if len(own) > 0 {
		d = own[len(own)-1]
	}
	for _, other := range untied {
		d.Candidates = append(d.Candidates, other.Candidates...)
		w.Withdraw(other)
	}
	w.addLines(d, paste)
	rowOf := map[*draft.Candidate]*row{}
	for _, r := range rows {
		rowOf[d.Add(r.candidate())] = r
	}
	cancelled := slices.ContainsFunc(d.Candidates, func(c *draft.Candidate) bool { return c.IsCancellation() })
	if len(own) > 0 || d.Level() == event.Plain && !cancelled {
		return
	}
	best := w.Finding(d)
	source := rowOf[best]
	d.Status, d.End = draft.Failed, best.At
	if source != nil && !source.failed() || source == nil && w.isWait(best.Line) {
		d.Status = draft.Stuck
	}
	w.name(d, best, source, rows)
	w.File(d)
	delete(rowOf, best)
	w.splitSiblings(d, rowOf)
}

// splitSiblings gives other rows of the subject's kind drafts of their own.
// Rows of other kinds are its parts, or its consequences.
func (w *drafter) splitSiblings(d *draft.Draft, rowOf map[*draft.Candidate]*row) {
	siblings := map[string]*draft.Draft{}
	d.Candidates = slices.DeleteFunc(d.Candidates, func(c *draft.Candidate) bool {
		r := rowOf[c]
		if r == nil {
			return false
		}
		s := r.subject()
		sameKind := s.Kind == d.Subject.Kind && (r.class == s.Kind || r.class == "coe-cluster")
		if !sameKind || s.Name == "" || naming.Bare(s.Name) == naming.Bare(d.Subject.Name) {
			return false
		}
		if siblings[s.Name] == nil {
			siblings[s.Name] = r.newDraft()
			w.File(siblings[s.Name])
		}
		siblings[s.Name].Add(c)
		return true
	})
}

// name gives an excerpt's incident the subject that its rows, its open operation or its best line names, if any does.
func (w *drafter) name(d *draft.Draft, best *draft.Candidate, source *row, rows []*row) {
	named := outermost(rows, source)
	open := w.Find(func(other *draft.Draft) bool { return other.Status == draft.Open && other.Paste == d.Paste })
	about := slices.IndexFunc(w.lines, func(l *line) bool { return l.Line == best.Line && l.about.Name != "" })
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
		d.Subject, d.Retry = w.lines[about].about, draft.RetryReconcile
		if strings.HasPrefix(best.Signature, "mapi-") && naming.Namespace(d.Subject.Name) == "" {
			d.Set("namespace", naming.MachineAPINamespace)
		}
	case root != "":
		d.Subject, d.Action, d.Retry = draft.Subject{Kind: "stack", Name: root}, "CREATE", draft.RetryStack
		best.Node = cmp.Or(best.Node, best.Log.Host)
	default:
		d.Key, d.Tools, best.Node = best.Text, toolsFor(best, d.Candidates), cmp.Or(best.Node, best.Log.Host)
	}
}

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
