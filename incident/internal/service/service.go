// Package service reads the errors of any service, which other analysers join to their operations, and makes an
// incident of a service that is down.
package service

import (
	"cmp"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/extract"
)

// Program is the analyser of every log that no earlier one takes.
var Program = draft.Program{
	Reader: extract.Reader{Log: read, Wants: wants},
	New:    func() draft.Analyser { return analyser{} },
}

// analyser keeps nothing: its events are the errors that every analyser shares.
type analyser struct{}

func (analyser) Add(*evidence.Log, *event.Event) {}
func (analyser) Forget(*draft.Horizon)           {}

// Draft makes an incident of each service that cannot start or has lost its queue.
func (analyser) Draft(p *draft.Pass) {
	var streams []*evidence.Stream
	byStream := map[*evidence.Stream][]*evidence.ErrorKind{}
	for _, k := range p.Errors.Kinds {
		if s := k.Log.Stream; k.Flags.Has(event.Down) {
			if byStream[s] = append(byStream[s], k); len(byStream[s]) == 1 {
				streams = append(streams, s)
			}
		}
	}
	for _, s := range streams {
		draftOutage(p, s, byStream[s])
	}
}

// outageSettles is how long a service has to be down in live logs.
const outageSettles = evidence.Minute

func draftOutage(p *draft.Pass, s *evidence.Stream, kinds []*evidence.ErrorKind) {
	name := cmp.Or(s.Service, "controller")
	d := &draft.Draft{
		Subject: draft.Subject{Kind: "service", Name: name}, Key: s.Host, Status: draft.Failed,
		Retry: draft.RetryService, Paste: kinds[0].Log.Paste, Untied: true,
	}
	last, count, queue := int64(0), 0, true
	for _, k := range kinds {
		last, count, queue = max(last, k.Last), count+k.Count, queue && k.Flags.Has(event.Queue)
	}
	for _, k := range kinds {
		earlier := last-k.Last > draft.RetrySettles
		if d.Add(&draft.Candidate{Line: k.Line, Role: draft.Outcome, Lane: name, Secondary: earlier}); !earlier {
			d.End = evidence.Earliest(d.End, k.At)
		}
	}
	if s.Last-last > evidence.RetryPause || queue && s.Reconnected > last {
		d.Status = draft.Recovered
	}
	// A connection that drops once and comes back is routine. Live, the error has to last and still be there.
	faded := queue && p.Now != 0 && p.Now-last > evidence.RetryPause
	if queue && count < 3 || d.Status == draft.Failed && (faded || !p.Settled(d.End, outageSettles)) {
		return
	}
	for _, k := range kinds {
		p.Errors.TakeAll(k)
	}
	// A service may log a known cause just before it gives up without one.
	for _, k := range p.Errors.Kinds {
		justBefore := k.Log.Stream == s && k.At <= last && last-k.Last < evidence.RetryPause
		if justBefore && !k.Flags.Has(event.Down) && k.Grade == event.Cause && k.Anonymous() {
			d.Add(&draft.Candidate{Line: k.Line, Role: draft.Related, Lane: name})
		}
	}
	p.File(d)
}
