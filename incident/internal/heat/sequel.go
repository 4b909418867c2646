package heat

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
)

// An update makes a stack match its template and replaces what is broken, so it also mends these actions.
var mendedByUpdate = []string{"CREATE", "ADOPT", "CHECK", "ROLLBACK", ""}

// findSequel looks among later runs for one that did what the draft's operation failed to do, or deleted its stack.
func (w *drafter) findSequel(d *draft.Draft, later []*run) {
	id := event.ParseID(d.Subject.ID)
	for _, r := range later {
		if d.Operation == "scaling" && len(r.steps) == 0 && r.children[0].complete() {
			// A group scales with no line of its root's.
			d.Status = draft.Recovered
			d.Mark(r.children[0].end.line(r.children[0].name), r.name, "step", "The group scaled later")
			return
		}
		sameStack, otherStack := !id.IsZero() && r.id == id, !mayBeSame(r.id, id)
		switch {
		case !r.complete(), !sameStack && !w.sameOwner(r, d.Subject):
		case r.action == "DELETE" && !otherStack && d.Action != "DELETE":
			d.Subject.Deleted = true
		case r.action == "CREATE" && d.Action != "DELETE", !otherStack && w.mends(r, d):
			d.Status, d.Subject.Deleted = draft.Recovered, d.Subject.Deleted || r.action == "DELETE"
			d.Mark(r.end.line(r.name), r.name, "step", "A later "+strings.ToLower(r.action)+" succeeded")
			return
		}
	}
}

// findSequelAfter is findSequel for a draft whose own run is not at hand.
func (w *drafter) findSequelAfter(d *draft.Draft, at int64) {
	runs := splitRuns(d.Subject.Name, w.steps(d.Subject.Name))
	w.findSequel(d, slices.DeleteFunc(runs, func(r *run) bool { return !r.complete() || r.end.at <= at }))
}

// mends reports whether a run that completed did what the draft's operation failed to do.
func (w *drafter) mends(r *run, d *draft.Draft) bool {
	if request := w.clusters.behind(r); request != nil && d.Operation == "upgrade" {
		// Any other update only replaces the failed deployment, and a new one does not run the upgrade.
		return request.Operation == d.Operation
	}
	return r.action == d.Action || r.action == "UPDATE" && slices.Contains(mendedByUpdate, d.Action)
}

// sameOwner reports whether nothing shows that a run is another tenant's than the subject.
func (w *drafter) sameOwner(r *run, s draft.Subject) bool {
	o := w.api.owner(r)
	if o.Project != "" && s.Project != "" {
		return !draft.Differ(o.Project, s.Project)
	}
	return !draft.Differ(o.User, s.User)
}
