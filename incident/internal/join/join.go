// Package join adds to a draft the evidence of other services. It joins by a shared ID or name: nearness in time
// ties nothing, since other tenants share the log.
package join

import (
	_ "embed"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/data"
	"github.com/loglens/loglens/internal/naming"
)

//go:embed joins.yaml
var joinsFile []byte

var joins = data.Load[struct {
	Calls              map[string]string
	APIs, Reconnecting data.Phrases
	FirstBoot          data.Phrases `yaml:"first_boot"`
}](joinsFile)

// maxJoined bounds the lines that one join adds.
const maxJoined = 64

// Joiner is the draft.Joiner of one pass.
type Joiner struct{ Pass *draft.Pass }

func related(l *evidence.Line, secondary bool) *draft.Candidate {
	return &draft.Candidate{Line: l, Role: draft.Related, Secondary: secondary, Lane: l.Log.Service}
}

// ByRequest adds the errors that were logged under the operation's own request IDs.
// They are the cause only where its failure gives none: an operation can live through many.
func (j Joiner) ByRequest(d *draft.Draft) {
	explained, added := d.Explained(), 0
	for _, id := range d.Requests {
		for _, e := range j.Pass.Errors.ByID[id] {
			if e.IsLink() {
				d.Alias(e.ID.String())
				continue
			}
			j.Pass.Errors.Take(e)
			if added++; added <= maxJoined && !e.Flags.Has(event.Access) {
				passing := j.Pass.Persistent(e.Line) && e.Count < 3
				d.Add(related(e.Line, explained || passing || e.Grade < event.Reason))
			}
		}
	}
}

// ByName adds what other controllers said of the same object.
func (j Joiner) ByName(d *draft.Draft) {
	explained, name := d.Explained(), d.Subject.Name
	for _, e := range j.Pass.Errors.ByName[naming.Bare(name)] {
		elsewhere := draft.Differ(naming.Bare(naming.Namespace(e.Name)), naming.Namespace(name))
		if e.Log.Service != "magnum-conductor" && !elsewhere {
			j.Pass.Errors.Take(e)
			d.Add(related(e.Line, explained || e.Grade < event.Generic))
		}
	}
}

// ByHost adds the known causes in the logs of the operation's own servers, where nothing else gives a reason.
// A booting node logs many passing errors, so only specific causes count, and the general ones of its first boot.
func (j Joiner) ByHost(d *draft.Draft, name string) {
	if d.Explained() || len(d.Candidates) == 0 {
		return
	}
	from := j.Pass.Finding(d)
	for _, k := range j.Pass.Errors.ByHost[name] {
		telling := k.Grade == event.Cause || k.Grade == event.Generic && joins().FirstBoot.Match(k.Log.Service)
		ended := j.Pass.Persistent(k.Line) && k.Log.Stream.Last-k.Last > evidence.RetryPause
		if !telling || ended {
			continue
		}
		j.Pass.Errors.TakeAll(k)
		host := k.Log.Host
		d.Add(&draft.Candidate{
			Line: k.Line, Role: draft.Related, Lane: host, From: from, By: "host " + host,
			Position: draft.Position{Path: from.Path, Part: from.Part, Node: host},
		})
	}
}
