// Package kube follows the machines, clusters, nodes and services that Kubernetes controllers reconcile:
// CAPO, machine-api and the cloud controller, also on behalf of Magnum's Cluster API drivers.
package kube

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/internal/naming"
)

// Program is the analyser of the controllers' logs.
var Program = draft.Program{
	Reader: extract.Reader{Log: read, Excerpt: readAbout},
	Kinds: []event.Kind{
		event.ObjectFault, event.ObjectReady, event.ObjectWait,
		event.ObjectDeleting, event.ObjectDeleted, event.ObjectOwns,
	},
	New: func() draft.Analyser { return &analyser{objects: map[objectKey]*object{}} },
}

type analyser struct{ objects map[objectKey]*object }

func (a *analyser) Add(log *evidence.Log, e *event.Event) {
	key := objectKey{e.Class, e.Name}
	o := a.objects[key]
	if o == nil {
		o = &object{objectKey: key, log: log}
		evidence.Own(&o.kind, &o.name)
		a.objects[o.objectKey] = o
	}
	o.add(log, e)
}

// Draft judges every object. Its life up to a delete is one operation, and the delete another.
func (a *analyser) Draft(p *draft.Pass) {
	objects := a.merged()
	failedClusters := map[string]bool{}
	for _, o := range objects {
		if o.kind == "cluster" && o.standing(o.faults) {
			failedClusters[o.name] = true
		}
	}
	for _, o := range objects {
		p.Seen[o.kind]++
		living, dying := o.faultsByOperation()
		failed := o.draftFaults(p, "", living)
		if failed = o.draftFaults(p, "DELETE", dying) || failed; failed {
			continue
		}
		if !o.gone() {
			o.draftWait(p, failedClusters[strings.TrimPrefix(naming.Namespace(o.name)+"/"+o.cluster, "/")])
		}
		if o.log.Paste != "" && o.kind != "cluster" && !o.standing(o.waits) {
			p.WellUntil[o.log] = max(p.WellUntil[o.log], o.ready, o.deleted)
		}
	}
	p.Reconciled = func(kind, name string) int64 {
		o := cmp.Or(a.objects[objectKey{kind, name}], &object{})
		return max(o.ready, o.deleted)
	}
	p.Names = append(p.Names, func(yield func(string) bool) {
		for _, o := range objects {
			if !yield(naming.Bare(o.name)) {
				return
			}
		}
	})
}

// merged returns the objects in order. machine-api names one machine with and without its namespace.
func (a *analyser) merged() []*object {
	var all []*object
	twins := map[objectKey]int{}
	for _, o := range slices.SortedFunc(maps.Values(a.objects), func(a, b *object) int {
		return cmp.Or(
			strings.Compare(a.kind, b.kind), strings.Compare(naming.Bare(a.name), naming.Bare(b.name)),
			strings.Compare(naming.Namespace(b.name), naming.Namespace(a.name)),
		)
	}) {
		if i, hasTwin := twins[o.objectKey]; hasTwin {
			all[i] = all[i].with(o)
		} else {
			twins[objectKey{o.kind, naming.Bare(o.name)}], all = len(all), append(all, o)
		}
	}
	return all
}

func (a *analyser) Forget(h *draft.Horizon) {
	a.objects = evidence.Without(a.objects, func(_ objectKey, o *object) bool {
		o.faults = slices.DeleteFunc(o.faults, func(l *line) bool { return h.Old(l.Last) && o.over(l) })
		return h.Old(o.last)
	})
}

func (a *analyser) Mend(d *draft.Draft) {
	o := a.objects[objectKey{d.Subject.Kind, d.Subject.Name}]
	if o == nil || o.last <= d.End {
		return
	}
	d.Subject.Deleted = o.gone()
	if d.Action != "DELETE" && o.ready > d.End && !o.standing(o.faults) {
		d.Status = draft.Recovered
	}
}
