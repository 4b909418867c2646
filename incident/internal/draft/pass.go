package draft

import (
	"cmp"
	"iter"
	"slices"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/signatures"
)

// With live logs, a rule that needs the logs to end in some state needs that state to last instead.
const (
	// RetrySettles is for an error that is being retried.
	RetrySettles = 5 * evidence.Minute
	// LoopSettles is for a node's wait loop, which lasts some minutes in a healthy cluster too.
	LoopSettles = 10 * evidence.Minute
)

// Pass is the making of one report. The analysers are given it in their order.
type Pass struct {
	DB *signatures.DB
	// Now is zero for final logs.
	Now, StuckAfter int64
	// Deployment is the kind that advice is for, or empty for the usual one.
	Deployment string
	// End is the moment at which final logs are looked at. If it is zero, for each of them that is its end.
	End    int64
	Logs   map[event.Source]*evidence.Log
	Errors *evidence.Errors

	// These are the later steps, join and rank. An analyser asks for them where its next decision needs their answer.
	Join    Joiner
	Compare func(a, b *Candidate) int
	Finding func(d *Draft) *Candidate

	Drafts []*Draft
	// Loose holds the errors of long mixed text that nothing gives a subject. They are explained, but are no incidents.
	Loose []*Draft
	// Seen counts the subjects by kind, healthy ones too, and Names lists them.
	Seen    map[string]int
	Names   []iter.Seq[string]
	Missing []Missing

	Facts
}

// Joiner adds to a draft what other services logged about the same things.
type Joiner interface {
	// ByRequest adds the errors under the operation's own request IDs.
	ByRequest(d *Draft)
	// ByName adds what other controllers said of the same Kubernetes object.
	ByName(d *Draft)
	// ByHost adds the known causes in the logs of a stack's or machine's own servers.
	ByHost(d *Draft, name string)
	// ByID adds the errors that share a server, port, volume or returned request ID with a candidate.
	ByID(d *Draft)
}

// Facts is what an analyser tells those after it.
type Facts struct {
	// Scripts holds the nodes' scripts that are not known to have succeeded.
	Scripts []*Script
	// IsNodeLog reports whether a log is the agent's or a script's.
	IsNodeLog func(*evidence.Log) bool
	// InSiblings, if set, reports whether a line is one that its node's siblings printed too, and they finished.
	InSiblings func(*evidence.Line) bool
	// StackIsWell reports whether the last operation on a stack of that name completed.
	StackIsWell func(name string) bool
	// Reconciled returns when a controller last finished with an object, or zero.
	Reconciled func(kind, name string) int64

	// Succeeded holds the excerpts that show a successful operation.
	Succeeded map[string]bool
	// WellUntil holds the time of the last success in an excerpt of a controller's log.
	WellUntil map[*evidence.Log]int64
	// Excerpts holds the inputs whose every error has been weighed for an incident.
	Excerpts map[string]bool
}

// File adds a draft to the report.
func (p *Pass) File(d *Draft) { p.Drafts = append(p.Drafts, d) }

// Withdraw takes a draft back.
func (p *Pass) Withdraw(d *Draft) {
	p.Drafts = slices.DeleteFunc(p.Drafts, func(other *Draft) bool { return other == d })
}

// Find returns the first draft for which fits holds, or nil.
func (p *Pass) Find(fits func(d *Draft) bool) *Draft {
	if i := slices.IndexFunc(p.Drafts, fits); i >= 0 {
		return p.Drafts[i]
	}
	return nil
}

// Incidents yields the drafts that are not merely open.
func (p *Pass) Incidents(yield func(*Draft) bool) {
	for _, d := range p.Drafts {
		if d.Status != Open && !yield(d) {
			return
		}
	}
}

// EndOf returns the present time for something that was last heard of in a stream.
func (p *Pass) EndOf(s *evidence.Stream) int64 { return cmp.Or(p.Present(), s.Last) }

// Present returns the present time, or zero where only the logs can tell.
func (p *Pass) Present() int64 { return cmp.Or(p.Now, p.End) }

// Settled reports whether a state that began at since can be relied on: the logs are final, or it has lasted.
func (p *Pass) Settled(since, lasting int64) bool {
	return p.Now == 0 || since != 0 && p.Now-since >= lasting
}

// Persistent reports whether a line is a known retry or wait, which is harmless if it ends.
func (p *Pass) Persistent(l *evidence.Line) bool {
	s := p.DB.Get(l.Signature)
	return s != nil && s.Persistent
}
