package incident

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/timeline"
	"github.com/loglens/loglens/internal/naming"
)

// Operation is one action on one subject, healthy or not, as steps in time.
type Operation struct {
	Subject Subject `json:"subject"`
	Action  string  `json:"action"`
	// State is complete, running, stuck, failed or cancelled.
	State   string     `json:"state"`
	Started *time.Time `json:"started"`
	Ended   *time.Time `json:"ended"`
	// UsualSeconds is the median time of GoodRuns earlier operations that completed with the same steps.
	UsualSeconds *float64 `json:"usual_seconds"`
	GoodRuns     int      `json:"good_runs"`
	// Incident is the ID of its incident, or of that of a machine which holds it up.
	Incident string          `json:"incident,omitempty"`
	Steps    []OperationStep `json:"steps"`
}

// OperationStep is a resource, a nested stack, a machine, or the way to a milestone. Its parts follow it.
type OperationStep struct {
	// Path leads to it from the subject. Kind is such as Server, Machine or milestone.
	Path []string `json:"path"`
	Kind string   `json:"kind"`
	// State is complete, running, failed or cancelled, or begun where the logs give only its start.
	State   string     `json:"state"`
	Started *time.Time `json:"started"`
	Ended   *time.Time `json:"ended"`
	// UsualSeconds is how long it takes in good runs, and UsualStartSeconds how far into them it begins.
	UsualSeconds      *float64 `json:"usual_seconds"`
	UsualStartSeconds *float64 `json:"usual_start_seconds"`
	// Waiting marks what an operation with no outcome last began, and has not seen the end of.
	Waiting bool `json:"waiting,omitempty"`
}

// OperationQuery says which operations are wanted.
type OperationQuery struct {
	// What is the whole name or UUID of a subject or of a nested stack, a request ID, or the ID of an incident.
	What string
	// Filter's project and period count.
	Filter Filter
	// Limit keeps the newest. Zero keeps all.
	Limit int
	// Incidents are those of the same events. They tell a stuck operation from one that is running.
	Incidents []Incident
	// Search gives the time and message of the records in a period that have one of some words. It may give more.
	// Without it a stack shows only the last resources that it began.
	Search func(words []string, from, to time.Time, found func(at time.Time, message string)) error
}

// Operations returns the operations that a query asks for, the oldest first, each beside earlier good ones.
func (c *Correlator) Operations(q OperationQuery) (operations []Operation, err error) {
	comparer := timeline.Comparer{Runs: c.engine.Runs()}
	if q.Search != nil {
		comparer.Search = func(words []string, from, to int64, found func(int64, string)) {
			if err == nil && from != 0 {
				each := func(at time.Time, message string) { found(at.UnixNano(), message) }
				err = q.Search(words, time.Unix(0, from), time.Unix(0, to), each)
			}
		}
	}
	wanted := q.choose(comparer.Runs)
	operations = make([]Operation, len(wanted))
	for n, r := range wanted {
		operations[n] = operationOf(r, comparer.Compare(r), q.Incidents)
	}
	return operations, err
}

func (q *OperationQuery) choose(runs []*timeline.Run) []*timeline.Run {
	same := func(name string) bool { return name != "" && strings.EqualFold(name, q.What) }
	named := keep(q.Incidents, func(i *Incident) bool { return same(i.ID) || slices.ContainsFunc(i.FormerIDs, same) })
	wanted := slices.DeleteFunc(slices.Clone(runs), func(r *timeline.Run) bool {
		called := same(r.Subject.Name) || same(r.Subject.ID) || slices.ContainsFunc(r.Names, same)
		return !called && incidentOfRun(r, named) == nil ||
			!q.Filter.owns(Subject(r.Subject)) || !q.Filter.covers(evidence.Time(r.Start), evidence.Time(r.Last))
	})
	slices.SortStableFunc(wanted, func(a, b *timeline.Run) int { return cmp.Compare(a.Start, b.Start) })
	return wanted[max(len(wanted)-cmp.Or(q.Limit, len(wanted)), 0):]
}

// incidentOfRun returns the incident of the same subject and action that began while r lasted, or nil.
func incidentOfRun(r *timeline.Run, incidents []Incident) *Incident {
	for n := range incidents {
		i := &incidents[n]
		sameID := i.Subject.ID == "" || r.Subject.ID == "" || i.Subject.ID == r.Subject.ID
		sameAction := i.Action == r.Action || i.Action == "" && r.Action != "DELETE"
		if i.Subject.Kind != r.Subject.Kind || i.Subject.Name != r.Subject.Name || !sameID || !sameAction {
			continue
		}
		if i.Started == nil || i.Started.UnixNano() <= r.Last && i.Time().UnixNano() >= r.Start {
			return i
		}
	}
	return nil
}

func operationOf(r *timeline.Run, compared timeline.Compared, incidents []Incident) Operation {
	op := Operation{
		Subject: Subject(r.Subject), Action: r.Action, State: r.State, Steps: []OperationStep{},
		Started: evidence.Time(r.Start), Ended: evidence.Time(r.End),
		UsualSeconds: seconds(compared.Length), GoodRuns: compared.GoodRunCount,
	}
	if i := incidentOfRun(r, incidents); i != nil {
		if op.Incident = i.ID; op.State != timeline.Complete && i.Status != Recovered {
			op.State = string(i.Status)
		}
	}
	for n, s := range compared.Steps {
		if s.Kind == "Machine" && s.State == timeline.Running && op.State == timeline.Running {
			name := path.Join(naming.Namespace(r.Subject.Name), s.Path[0])
			holdsUp := func(i Incident) bool { return i.Subject.Name == name && i.Status != Recovered }
			if at := slices.IndexFunc(incidents, holdsUp); at >= 0 {
				op.State, op.Incident = string(incidents[at].Status), incidents[at].ID
			}
		}
		op.Steps = append(op.Steps, OperationStep{
			Path: s.Path, Kind: s.Kind, State: s.State, Started: evidence.Time(s.Start), Ended: evidence.Time(s.End),
			UsualSeconds: seconds(compared.Usual[n].Length), UsualStartSeconds: seconds(compared.Usual[n].Delay),
			Waiting: s.Waiting,
		})
	}
	return op
}

// seconds returns a length of time to the millisecond, or nil for a negative one.
func seconds(nanoseconds int64) *float64 {
	if nanoseconds < 0 {
		return nil
	}
	return new(float64(time.Duration(nanoseconds).Milliseconds()) / 1000)
}
