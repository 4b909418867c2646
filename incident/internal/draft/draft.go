package draft

import (
	"slices"
	"time"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
)

// Status says how an operation stands.
type Status string

// The statuses. An operation that is only open is no incident.
const (
	Open      Status = ""
	Failed    Status = "failed"
	Stuck     Status = "stuck"
	Recovered Status = "recovered"
)

// Retry says who takes an operation up again once its cause is mended. Package explain has the words for each.
type Retry string

// The ways to retry. The zero Retry says nothing.
const (
	RetryStack      Retry = "stack"
	RetryRequest    Retry = "request"
	RetryAfterStall Retry = "stall"
	RetryCluster    Retry = "cluster"
	RetryReconcile  Retry = "reconcile"
	RetryMachine    Retry = "machine"
	RetryNever      Retry = "never"
	RetryService    Retry = "service"
)

// Tools names a set of general checks in package explain. With the zero Tools the subject decides.
type Tools string

// Subject is what an operation acted on. See incident.Subject.
type Subject struct {
	Kind, Name, ID, Project, User string
	Deleted                       bool
	ProjectName                   string
}

// Draft is an incident in the making: an operation, and every line that may explain it.
type Draft struct {
	Subject Subject
	Action  string
	// Operation is what the action does to a cluster, where that is known and says more: resize, upgrade...
	Operation string
	// Key tells the operation from others with the same subject and action. The incident's ID depends on it.
	Key        string
	Status     Status
	Start, End int64
	// WaitingOn is what an open operation waits for. If it is empty, the first candidate tells.
	WaitingOn string

	// Namespace is that of a subject whose name lacks it, where it is known all the same. FormerName is the name by
	// which earlier releases knew the subject. Both go into IDs.
	Namespace, FormerName string
	Cluster               Cluster
	Impact                Impact
	Note                  Note

	// Candidates has at least one line, unless the operation is open.
	Candidates []*Candidate
	Requests   []event.ID
	Aliases    []string

	// Values holds what advice may fill in, beyond the subject.
	Values map[string]string
	Retry  Retry
	Tools  Tools

	// Paste is the excerpt that it comes from, if any.
	Paste string
	// Inspected is set where the APIs have been asked about it already.
	Inspected bool
	// InHeatLog is set where Heat's own log shows the operation.
	InHeatLog bool
	// Untied is set where nothing ties the failure to what it broke. In an excerpt it needs no tie.
	Untied bool

	Nodes    []Node
	Stacks   []Stack
	Objects  []Object
	Timeline []Moment
	// Describe, if set, is called with the finding to add what depends on it. It may change only its own draft.
	Describe func(d *Draft, finding *Candidate)
}

// Add adds a candidate and returns it.
func (d *Draft) Add(c *Candidate) *Candidate {
	d.Candidates = append(d.Candidates, c)
	return c
}

// Level returns that of the most telling candidate so far.
func (d *Draft) Level() event.Grade {
	level := event.Plain
	for _, c := range d.Candidates {
		level = max(level, c.Level())
	}
	return level
}

// Explained reports whether some candidate gives a reason.
func (d *Draft) Explained() bool { return d.Level() > event.Symptom }

// Unresolved reports whether the operation neither recovered nor lost its subject to a delete.
func (d *Draft) Unresolved() bool { return d.Status != Recovered && !d.Subject.Deleted }

// Set gives advice a value, unless it has one of that name.
func (d *Draft) Set(name, value string) {
	if value != "" && d.Values[name] == "" {
		if d.Values == nil {
			d.Values = map[string]string{}
		}
		d.Values[name] = value
	}
}

// maxAliases bounds the names and IDs that one incident lists.
const maxAliases = 128

// Alias adds another name or ID by which the incident can be found.
func (d *Draft) Alias(name string) {
	own := name == "" || name == d.Subject.Name || name == d.Subject.ID
	if !own && len(d.Aliases) < maxAliases && !slices.Contains(d.Aliases, name) {
		d.Aliases = append(d.Aliases, name)
	}
}

// Request adds a request ID that belongs to the operation.
func (d *Draft) Request(id event.ID) {
	if !id.IsZero() && len(d.Requests) < maxAliases && !slices.Contains(d.Requests, id) {
		d.Requests = append(d.Requests, id)
	}
}

// Stack is one stack of a root's tree. See incident.Stack.
type Stack struct {
	Name, ID, Resource string
	Depth              int
	State              string
	Started, Ended     *time.Time
	OnPath             bool
}

// Moment is one step in the course of an incident. See incident.Moment.
type Moment struct {
	Time                   *time.Time
	Lane, Role, What, File string
	Line                   int
}

// Mark adds a line to the timeline. Its role is step, cause or consequence.
func (d *Draft) Mark(l *evidence.Line, lane, role, what string) {
	d.Timeline = append(d.Timeline, Moment{evidence.Time(l.At), lane, role, what, l.Log.File, l.Number})
}

// Contact says what Heat heard of a server that it waited for. Package explain has the words for each.
type Contact string

// The kinds of contact. What a server did not do counts only where an API log covers the whole wait.
const (
	CallRefused     Contact = "refused"
	Signalled       Contact = "signalled"
	StackCompleted  Contact = "completed"
	StoppedPolling  Contact = "stopped-polling"
	OnlyPolled      Contact = "only-polled"
	PolledAtLeast   Contact = "polled-at-least"
	NeverCalled     Contact = "never-called"
	ContactNotKnown Contact = "not-known"
)

// Node is a server that Heat waited for.
type Node struct {
	Name                                    string
	Created, FirstPoll, LastPoll, Signalled int64
	Contact                                 Contact
}

// Missing names logs that would have told more. See incident.Missing.
type Missing struct{ Host, What, Command string }

// Differ reports whether two projects or users are both known and not the same. A name cannot be compared with an ID.
func Differ(a, b string) bool {
	return a != "" && b != "" && a != b && (len(a) == 32) == (len(b) == 32)
}

// Release drops most of a draft's memory, once its answer has been taken.
func (d *Draft) Release() {
	d.Candidates, d.Describe, d.Values, d.Stacks, d.Timeline = nil, nil, nil, nil, nil
}
