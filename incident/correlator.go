package incident

import (
	"cmp"
	"slices"
	"time"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/engine"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/explain"
	"github.com/loglens/loglens/internal/parallel"
	"github.com/loglens/loglens/signatures"
)

// Correlator gathers events and derives reports from them. It is not for concurrent use.
type Correlator struct {
	engine *engine.Engine
}

// NewCorrelator returns an empty Correlator. db must be the database that the events were extracted with.
func NewCorrelator(db *signatures.DB) *Correlator { return &Correlator{engine: engine.New(db)} }

// Add takes events, and keeps no reference to them. Add each batch once, in any order.
func (c *Correlator) Add(events Events) error { return c.engine.Add(events) }

// Options say from what moment a report looks at the logs.
type Options struct {
	// Now is the present time, for logs that are still being written.
	// If it is zero the logs are final, and for each of them now is its end.
	Now time.Time
	// End is the moment at which final logs are looked at, in place of each one's end. A dump of Kubernetes objects
	// needs it, since it holds no clock.
	End time.Time
	// StuckAfter is how long an operation may make no progress. Zero means 20 minutes.
	StuckAfter time.Duration
	// Deployment is kolla, packages or kubernetes, and decides the paths and commands in advice.
	// If it is empty the input's paths tell, or else it is kolla.
	Deployment string
}

// Report derives the incidents from the events so far. It leaves Inputs empty.
func (c *Correlator) Report(o Options) *Report {
	p := &draft.Pass{StuckAfter: int64(cmp.Or(o.StuckAfter, 20*time.Minute))}
	if !o.Now.IsZero() {
		p.Now = o.Now.UnixNano()
	}
	if !o.End.IsZero() {
		p.End = o.End.UnixNano()
	}
	r := &Report{Schema: Schema, Open: []Open{}, Inputs: []Input{}, prefixes: c.engine.Draft(p)}
	p.Deployment = cmp.Or(o.Deployment, explain.Deployment(p))
	r.Seen, r.Incidents = p.Seen, incidentsOf(p)
	for _, d := range p.Drafts {
		if d.Status == draft.Open {
			r.Open = append(r.Open, Open{Subject(d.Subject), explain.WaitingOn(p.DB, d), evidence.Time(d.End)})
		}
	}
	r.OtherErrors = append([]OtherError{}, each(explain.OtherErrors(p), otherErrorOf)...)
	r.Missing = each(p.Missing, func(m draft.Missing) Missing { return Missing(m) })
	return r
}

// incidentsOf ranks and explains the drafts of a pass, and returns them in the report's order.
func incidentsOf(p *draft.Pass) []Incident {
	drafts := slices.Collect(p.Incidents)
	incidents, blames := make([]Incident, len(drafts)), make([]explain.Blame, len(drafts))
	parallel.For(len(drafts), func(i int) {
		d := drafts[i]
		answer := explain.Explain(p, d, p.Finding(d))
		incidents[i], blames[i] = incidentOf(answer), answer.Blame()
		d.Release()
	})
	outages := explain.Outages(drafts, blames)
	for i, id := range explain.IDs(drafts) {
		incidents[i].ID, incidents[i].Outage = id, outages[i]
	}
	Sort(incidents)
	return incidents
}

// Forget drops the operations and errors whose last event is older than before, so that memory stays flat while
// logs grow. An operation goes whole or not at all.
func (c *Correlator) Forget(before time.Time) { c.engine.Forget(before.UnixNano()) }

// Mend marks an unresolved incident that was reported before Forget dropped it as recovered, or its subject as deleted,
// where the events since show that. It reports whether it changed the incident, and leaves alone what copies share.
func (c *Correlator) Mend(i *Incident) bool {
	if !i.Unresolved() || i.Time().IsZero() {
		return false
	}
	d := &draft.Draft{
		Subject: draft.Subject(i.Subject), Action: i.Action, Status: draft.Status(i.Status), End: i.Time().UnixNano(),
	}
	c.engine.Mend(d)
	i.Status, i.Subject = Status(d.Status), Subject(d.Subject)
	i.Timeline = slices.Concat(i.Timeline, each(d.Timeline, momentOf))
	return !i.Unresolved()
}
