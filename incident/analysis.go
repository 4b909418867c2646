package incident

import (
	"cmp"
	"slices"
	"time"

	"github.com/loglens/loglens/incident/internal/event"
)

// Options say from what moment a report looks at the logs.
type Options struct {
	// Now is the present time, for logs that are still being written.
	// If it is zero the logs are final, and for each of them now is its end.
	Now time.Time
	// StuckAfter is how long an operation may make no progress. Zero means 20 minutes.
	StuckAfter time.Duration
	// Deployment is kolla, packages or kubernetes, and decides the paths and commands in advice.
	// If it is empty the input's paths tell, or else it is kolla.
	Deployment string
}

// With live logs, a rule that needs the logs to end in some state needs that state to last instead.
const (
	// retrySettles is for an error that is being retried.
	retrySettles = 5 * minute
	// loopSettles is for a node's wait loop, which lasts some minutes in a healthy cluster too.
	loopSettles = 10 * minute
	// outageSettles is for a service that is down.
	outageSettles = minute
)

// analysis is the making of one report.
type analysis struct {
	*Correlator
	// now is zero for final logs.
	now, stuckAfter int64

	notes *noteIndex
	// pastes holds the arguments that turned out to be pastes, and succeeded those that show a successful operation.
	pastes, succeeded map[string]bool
	// wellUntil holds the time of the last success in a controller's pasted log.
	wellUntil map[*log]int64

	inquiries []*inquiry
	waiting   []*inquiry
	seen      map[string]int
	missing   []Missing
}

// inquiry is an incident in the making: an operation, and every line that may explain it.
type inquiry struct {
	subject Subject
	action  string
	// operation tells it from others on the same subject.
	operation  string
	status     Status
	start, end int64
	// waitingOn is set for an operation that is only open.
	waitingOn string

	candidates []*candidate
	requests   []event.ID
	aliases    []string
	// values holds what advice may fill in, beyond the subject.
	values map[string]string
	// retry says what happens after a fix.
	retry string
	// paste is the small argument that it comes from, if any.
	paste string

	root  *run
	nodes []Node
	steps []Moment
}

// Report derives the incidents from the events so far. It leaves Inputs empty.
func (c *Correlator) Report(o Options) *Report {
	a := &analysis{
		Correlator: c, stuckAfter: int64(cmp.Or(o.StuckAfter, 20*time.Minute)), notes: c.noteIndex(),
		pastes: map[string]bool{}, succeeded: map[string]bool{}, wellUntil: map[*log]int64{}, seen: map[string]int{},
	}
	if !o.Now.IsZero() {
		a.now = o.Now.UnixNano()
	}
	f := c.forest(a.unsettledStacks())
	a.stackInquiries(f)
	a.objectInquiries()
	a.magnumInquiries(f)
	a.serviceInquiries()
	a.pasteInquiries()
	a.rowInquiries(f)

	report := &Report{Schema: Schema, Open: []Open{}, Inputs: []Input{}, Seen: a.seen, Missing: a.missing}
	if a.now == 0 {
		report.shadows = a.shadows()
	}
	// The rest needs none of the tables. If the caller is done with them too, the incidents take their memory.
	a.Correlator = &Correlator{db: c.db}
	report.Incidents = a.incidents()
	for _, q := range a.waiting {
		report.Open = append(report.Open, Open{Subject: q.subject, WaitingOn: q.waitingOn, Since: timeOf(q.end)})
	}
	report.OtherErrors = a.otherErrors()
	return report
}

// endOf returns the present time for something that was last heard of in p.
func (a *analysis) endOf(p *place) int64 { return cmp.Or(a.now, p.last) }

// settled reports whether a state that began at since can be relied on: the logs are final, or it has lasted.
func (a *analysis) settled(since, lasting int64) bool {
	return a.now == 0 || since != 0 && a.now-since >= lasting
}

// file puts q among the incidents, or among the open operations.
func (a *analysis) file(q *inquiry) {
	if q.status == "" {
		a.waiting = append(a.waiting, q)
	} else {
		a.inquiries = append(a.inquiries, q)
	}
}

func (q *inquiry) add(c *candidate) *candidate {
	q.candidates = append(q.candidates, c)
	return c
}

func (q *inquiry) set(name, value string) {
	if value != "" && q.values[name] == "" {
		if q.values == nil {
			q.values = map[string]string{}
		}
		q.values[name] = value
	}
}

// maxAliases bounds the names and IDs that one incident lists.
const maxAliases = 128

func (q *inquiry) alias(name string) {
	if name != "" && name != q.subject.Name && name != q.subject.ID && len(q.aliases) < maxAliases && !slices.Contains(q.aliases, name) {
		q.aliases = append(q.aliases, name)
	}
}

func (q *inquiry) request(id event.ID) {
	if !id.IsZero() && len(q.requests) < maxAliases && !slices.Contains(q.requests, id) {
		q.requests = append(q.requests, id)
	}
}
