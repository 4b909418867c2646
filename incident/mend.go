package incident

import (
	"slices"

	"github.com/loglens/loglens/incident/internal/event"
)

// Mend marks an unresolved incident that was reported before Forget dropped it as recovered, or its subject as deleted,
// where the events since show that. It reports whether it changed the incident, and leaves alone what copies share.
func (c *Correlator) Mend(i *Incident) bool {
	if !i.Unresolved() || i.Time().IsZero() {
		return false
	}
	since := i.Time().UnixNano()
	if i.Subject.Kind == "stack" {
		c.mendStack(i, since)
	} else if o := c.objects[objectKey{i.Subject.Kind, i.Subject.Name}]; o != nil && o.last > since {
		i.Subject.Deleted = o.gone()
		if i.Action != "DELETE" && o.ready > since && !slices.ContainsFunc(o.faults, func(l *objectLine) bool { return !o.over(l) }) {
			i.Status = Recovered
		}
	}
	return !i.Unresolved()
}

func (c *Correlator) mendStack(i *Incident, since int64) {
	name := i.Subject.Name
	op := &operation{run: &run{name: name, id: event.ParseID(i.Subject.ID)}}
	for _, r := range splitRuns(name, c.stacks.marks(name)) {
		if r.complete() && r.end.at > since {
			op.later = append(op.later, r)
		}
	}
	q := &inquiry{subject: i.Subject, action: i.Action, status: i.Status}
	(&analysis{Correlator: c}).findSequel(q, op)
	i.Status, i.Subject, i.Timeline = q.status, q.subject, slices.Concat(i.Timeline, q.steps)
}
