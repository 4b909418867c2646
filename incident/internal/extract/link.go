package extract

import (
	"strings"

	"github.com/cespare/xxhash/v2"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/internal/text/stringsutil"
)

// link keeps a healthy line that ties two identifiers together.
// The error that comes later often has only the second: the request, the amphora, the Cluster API name.
func (x *Extractor) link() {
	if link := linker(x.record.Service); link != nil {
		link(x)
	}
}

// linker returns what finds the links of a service, or nil if it has none.
func linker(service string) func(*Extractor) {
	switch service {
	case "octavia-worker":
		return (*Extractor).linkBalancer
	case "cinder-volume":
		return (*Extractor).linkVolume
	case "magnum-conductor":
		return (*Extractor).linkCluster
	}
	return nil
}

func (x *Extractor) linkBalancer() {
	if strings.HasSuffix(x.message, "'...") || strings.HasPrefix(x.message, "Created Amphora ") {
		x.linkResource()
	}
}

func (x *Extractor) linkVolume() {
	if strings.HasPrefix(x.message, "Volume ") && strings.Contains(x.message, ": being created as ") {
		x.linkResource()
	}
}

// linkResource ties a volume or a part of a load balancer to the request that builds it, or to its amphora.
func (x *Extractor) linkResource() {
	// An image or a source volume after the colon may be another tenant's too.
	line, _, _ := strings.Cut(firstLine(x.message), ": ")
	e, v := event.Event{Kind: event.Note}, verdict{line: line}
	event.EachID(line, func(id event.ID, _ int) { e.Keys = addKey(e.Keys, id) })
	if strings.HasPrefix(line, "Created Amphora ") {
		e.Leads = x.leads(&v)
	} else if request := event.ParseID(view(x.record.RequestID)); !request.IsZero() {
		e.Leads = []event.Lead{{What: "request", ID: request}}
	}
	if len(e.Keys) > 0 && len(e.Leads) > 0 {
		x.emitLink(&e, &v)
	}
}

// linkCluster ties a request of Magnum's to its cluster's UUID, or to the cluster's name in Cluster API.
func (x *Extractor) linkCluster() {
	v := verdict{line: firstLine(x.message)}
	name, cluster := x.clusterAPIName(), magnumCluster(v.line)
	if name != "" || !cluster.IsZero() && strings.HasPrefix(v.line, "Starting to ") {
		e := x.noteEvent(0)
		e.Name, e.ID = name, cluster
		x.emitLink(&e, &v)
	}
}

// emitLink stores links as one kind of note, so that they share one bound.
func (x *Extractor) emitLink(e *event.Event, v *verdict) {
	e.Action, e.Clue = event.Link, x.clue(v)
	e.Clue.Sort = xxhash.Sum64String(event.Link)
	x.emit(e, nil)
}

// magnumCluster returns the UUID that follows the word "cluster" in a line of Magnum's.
func magnumCluster(line string) (cluster event.ID) {
	event.EachID(cut(line, 2048), func(id event.ID, at int) {
		before := strings.ToLower(strings.TrimRight(line[max(0, at-20):at], ` :='"(`))
		if cluster.IsZero() && (strings.HasSuffix(before, "cluster") || strings.HasSuffix(before, "cluster_uuid") || strings.HasSuffix(before, "cluster_id")) {
			cluster = id
		}
	})
	return cluster
}

// clusterAPIName returns the Cluster API cluster that a record of one of Magnum's drivers for it names, or "".
func (x *Extractor) clusterAPIName() string {
	if x.record.Service != "magnum-conductor" || !strings.HasPrefix(view(x.record.Logger), "magnum_") &&
		!stringsutil.ContainsAny(x.message, "magnum_capi_helm", "magnum_cluster_api", "helm ", "magnum-system", "kube-") {
		return ""
	}
	for word := range strings.FieldsFuncSeq(cut(x.message, 16<<10), func(c rune) bool { return c > 127 || c != '-' && !isAlphanumeric(byte(c)) }) {
		if name := event.MagnumStackID(word); name != "" {
			return name
		}
	}
	return ""
}

// addLoadBalancer adds the load balancer that Octavia names among the arguments of a task that failed, below the first line.
func (x *Extractor) addLoadBalancer(keys []event.ID) []event.ID {
	if x.record.Service != "octavia-worker" {
		return keys
	}
	return addKey(keys, event.ParseID(wordAfter(x.message, "'loadbalancer_id': '")))
}
