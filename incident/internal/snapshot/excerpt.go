package snapshot

import (
	"slices"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/internal/naming"
)

// draftExcerpts judges each paste and each long mixed text that shows at most one failed subject and no success.
// Every error there may be evidence, whichever program printed it.
func (w *drafter) draftExcerpts() {
	besideLogs := false
	for _, log := range w.Logs {
		besideLogs = besideLogs || log.Paste == ""
	}
	for _, input := range w.inputs() {
		own, untied := w.draftsFrom(input.paste)
		several := slices.ContainsFunc(own, func(d *draft.Draft) bool { return d.Subject.Name != own[0].Subject.Name })
		// Among whole logs, client output was saved by a program and at any moment.
		saved := input.long && (besideLogs || w.Now != 0)
		alone := !several && !w.Succeeded[input.paste] && (len(own) > 0 || !w.belongsElsewhere(input))
		if !input.forced && !alone {
			continue
		}
		w.Excerpts[input.paste] = !input.long
		for _, e := range input.parts(slices.Concat(own, untied)) {
			failed := slices.ContainsFunc(e.lines, (*line).isError) || slices.ContainsFunc(e.rows, (*row).failedInStack)
			if failed || !saved {
				w.draftExcerpt(e, e.among(own), e.among(untied), saved)
			}
		}
	}
}

// among returns the drafts that have a line in the excerpt.
func (e *excerpt) among(drafts []*draft.Draft) []*draft.Draft {
	return slices.DeleteFunc(slices.Clone(drafts), func(d *draft.Draft) bool {
		return e.long && !slices.ContainsFunc(d.Candidates, func(c *draft.Candidate) bool { return e.holds(c.Line) })
	})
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
func (w *drafter) belongsElsewhere(e *excerpt) bool {
	return slices.ContainsFunc(w.Drafts, func(d *draft.Draft) bool {
		return d.Status != draft.Open && d.Paste != e.paste &&
			(slices.ContainsFunc(d.Candidates, func(c *draft.Candidate) bool { return e.holds(c.Line) }) ||
				slices.ContainsFunc(e.rows, func(r *row) bool { return r.isAbout(d) }))
	})
}

// draftExcerpt adds an excerpt's lines to the incident that it shows, or drafts one.
func (w *drafter) draftExcerpt(e *excerpt, own, untied []*draft.Draft, saved bool) {
	rows := slices.DeleteFunc(slices.Clone(e.rows), func(r *row) bool {
		w.weighed[r] = !saved || r.failedInStack()
		return !w.weighed[r] || r.class == "event" && w.isOvercome(e.successes(), r.Line, r.name)
	})
	if len(own) == 0 && len(untied) > 0 {
		own, untied = untied[:1], untied[1:]
	}
	d := &draft.Draft{Subject: draft.Subject{Kind: "unknown"}, Paste: e.paste}
	if len(own) > 0 {
		d = own[len(own)-1]
	}
	for _, other := range untied {
		d.Candidates = append(d.Candidates, other.Candidates...)
		w.Withdraw(other)
	}
	rowOf := map[*draft.Candidate]*row{}
	for _, r := range rows {
		rowOf[d.Add(r.candidate())] = r
	}
	w.addLines(d, e)
	cancelled := slices.ContainsFunc(d.Candidates, func(c *draft.Candidate) bool { return c.IsCancellation() })
	if len(own) > 0 {
		w.account(e, d.Candidates...)
		if len(d.Candidates) > 0 && len(e.names) > 0 {
			e.nameFromCommand(d, slices.MinFunc(d.Candidates, w.Compare))
			e.nameOperation(d)
		}
		return
	} else if d.Level() == event.Plain && !cancelled {
		return
	}
	best := w.Finding(d)
	source := rowOf[best]
	d.Status, d.End = draft.Failed, best.At
	for _, r := range rows {
		if best.At == 0 && r.class == "stack-event" && r.failed() {
			d.End = max(d.End, r.At)
		}
	}
	if source != nil && !source.failed() || source == nil && w.isWait(best.Line) {
		d.Status = draft.Stuck
	}
	if e.long && (saved && d.Status == draft.Stuck || len(rows) == 0 && !e.stands(best)) {
		return
	}
	if w.name(e, d, best, source, rows); e.long && d.Subject.Name == "" {
		w.account(e, best)
		w.Loose = append(w.Loose, d)
		return
	}
	w.account(e, d.Candidates...)
	e.nameOperation(d)
	if d.Status == draft.Stuck && source != nil && d.Subject.Name != "" && w.isYoung(e, rows) {
		d.Status, d.WaitingOn = draft.Open, source.status
	}
	// A long text may tell of one failure in several places.
	same := func(other *draft.Draft) bool { return other.Paste == d.Paste && other.Subject == d.Subject }
	if earlier := w.Find(same); e.long && earlier != nil {
		w.Withdraw(earlier)
		if d.Candidates = append(d.Candidates, earlier.Candidates...); earlier.Status == draft.Failed {
			d.Status = draft.Failed
		}
	}
	w.File(d)
	delete(rowOf, best)
	w.splitSiblings(d, rowOf)
}

// stands reports whether the best line of a part of a long text says enough. Nobody chose it, and any job prints lines
// that sound bad.
func (e *excerpt) stands(best *draft.Candidate) bool {
	return best.Grade > event.Vague || best.Flags.Has(event.Erroneous) || e.failedTask() != nil
}

// account keeps the errors that an excerpt's draft tells of from being listed again as other errors.
func (w *drafter) account(e *excerpt, candidates ...*draft.Candidate) {
	if !e.long {
		return
	}
	for _, k := range w.Errors.Kinds {
		like := func(c *draft.Candidate) bool { return c.Shape == k.Shape }
		if k.Log.Paste == e.paste && slices.ContainsFunc(candidates, like) {
			w.Errors.TakeAll(k)
		}
	}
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
