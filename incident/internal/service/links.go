package service

import (
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/extract"
)

func hasLinks(service string) bool { return service == conductor || wording().Links[service] != nil }

// link keeps a healthy line that ties two identifiers together.
// The error that comes later often has only the second: the request or the amphora.
func (x reader) link() {
	if x.Record.Service == conductor {
		x.linkCluster()
	} else if link := wording().Links[x.Record.Service]; link != nil && link.Match(x.Message) {
		x.linkResource()
	}
}

// linkResource ties a volume or a part of a load balancer to the request that builds it, or to its amphora.
func (x reader) linkResource() {
	// An image or a source volume after the colon may be another tenant's too.
	line, _, _ := strings.Cut(extract.FirstLine(x.Message), ": ")
	e, v := event.Event{Kind: event.Error, Keys: extract.AddKeys(nil, line)}, extract.Judgement{Line: line}
	if strings.HasPrefix(line, "Created Amphora ") {
		e.Refs = x.Refs(&v)
	} else if request := x.RequestID(); !request.IsZero() {
		e.Refs = []event.Ref{{What: event.RequestRef, ID: request}}
	}
	if len(e.Keys) > 0 && len(e.Refs) > 0 {
		x.emitLink(&e, &v)
	}
}

// linkCluster ties a request of Magnum's to its cluster's UUID.
func (x reader) linkCluster() {
	v := extract.Judgement{Line: extract.FirstLine(x.Message)}
	if cluster := magnumCluster(v.Line); !cluster.IsZero() && strings.HasPrefix(v.Line, "Starting to ") {
		e := x.ErrorEvent(0)
		e.ID = cluster
		x.emitLink(&e, &v)
	}
}

// emitLink stores links as one kind of error, so that they share one bound.
func (x reader) emitLink(e *event.Event, v *extract.Judgement) {
	e.Action, e.Quote = event.Link, x.Quote(v)
	e.Quote.Shape = xxhash.Sum64String(event.Link)
	x.Emit(e, nil)
}

// magnumCluster returns the UUID that follows the word "cluster" in a line of Magnum's.
func magnumCluster(line string) (cluster event.ID) {
	event.EachID(extract.Cut(line, 2048), func(id event.ID, at int) {
		before := strings.ToLower(strings.TrimRight(line[max(0, at-20):at], ` :='"(`))
		if cluster.IsZero() && wording().BeforeCluster.Match(before) {
			cluster = id
		}
	})
	return cluster
}
