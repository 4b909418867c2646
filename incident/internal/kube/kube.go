// Package kube follows what Kubernetes controllers reconcile, from their logs or their objects: Cluster API with CAPO
// and ORC, Magnum's drivers for it, machine-api and the cloud controller.
//
// Events are gathered by object. A report groups the objects into units (a machine, a cluster), finds the errors and
// waits of each that still stand, and blames the first milestone that was not reached.
package kube

import (
	"cmp"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/internal/naming"
)

// The events of this package beside those of package event. Resource is the stored name of an object's kind, Name is
// "namespace/name", and Parent is its cluster. The Action of an ObjectWait is its milestone.
const (
	// reachedEvent is an object reaching the milestone in Action.
	reachedEvent event.Kind = iota + 60
	// linkEvent ties an object to the one of kind Class that Parent names. Action is one of the links below.
	linkEvent
	// dumpEvent is an object standing whole in a dump. Action names its node, and ID is its UUID in Magnum.
	dumpEvent
	// conditionEvent has "Type=Status Reason" in Action, and in Status the age in seconds where a client printed one.
	conditionEvent
	// oldConditionEvent is the error in a deprecated condition of the type in Action.
	oldConditionEvent
	// unhealthyEvent is a health check having a machine replaced.
	unhealthyEvent
	// operationEvent is Magnum working on the operation in Action.
	operationEvent
	// pollEvent is Magnum's periodic task coming to a cluster, and with Terminal, leaving it.
	pollEvent
)

const (
	ownerLink = "owner"
	usesLink  = "uses"
)

// fromDump marks what a dump shows, as against a log.
const fromDump event.Flags = 1 << 14

// Program is the analyser of the controllers' logs and objects.
var Program = draft.Program{
	Reader: extract.Reader{Log: read, Wants: wants, Excerpt: readExcerpt},
	Kinds: []event.Kind{
		event.ObjectFault, event.ObjectReady, event.ObjectWait, event.ObjectDeleting, event.ObjectDeleted,
		event.ObjectOwns, reachedEvent, linkEvent, dumpEvent, conditionEvent, oldConditionEvent, unhealthyEvent,
		operationEvent, pollEvent,
	},
	New: func() draft.Analyser { return &analyser{objects: map[objectKey]*object{}} },
}

type analyser struct{ objects map[objectKey]*object }

func (a *analyser) Add(log *evidence.Log, e *event.Event) {
	key := objectKey{kindByID(e.Resource), e.Name}
	if key.kind == nil {
		return
	}
	o := a.objects[key]
	if o == nil {
		o = &object{objectKey: key, log: log}
		evidence.Own(&o.name)
		a.objects[o.objectKey] = o
	}
	o.add(log, e)
}

func (a *analyser) Draft(p *draft.Pass) {
	all := a.units(p.Present())
	w := &drafter{Pass: p}
	for _, u := range all.sorted {
		switch {
		case u.kind == clusterSubject:
			w.draftCluster(u)
		case u.cluster == nil && !u.isUsed():
			w.draft(u)
		}
		if len(u.objects) > 0 && u.kind != podSubject {
			p.Seen[u.kind]++
		}
		u.noteSuccess(p)
	}
	w.askForMore(all.sorted)
	p.Reconciled = func(kind, name string) int64 {
		u := cmp.Or(all.byKey[unitKey{kind, name}], &unit{})
		return max(u.lastSuccess(), u.deleted)
	}
	p.Names = append(p.Names, func(yield func(string) bool) {
		for _, u := range all.sorted {
			if !yield(naming.Bare(u.name)) {
				return
			}
		}
	})
}

// Forget keeps the objects of a cluster or machine together: one that still waits needs the marks of its others.
func (a *analyser) Forget(h *draft.Horizon) {
	kept := map[objectKey]*object{}
	for _, u := range a.units(0).byKey {
		if h.Old(u.last) {
			continue
		}
		for _, o := range u.objects {
			if u.kind == machineSubject || o.kind.Stored == "Cluster" || !h.Old(o.last) {
				o.forget(h.Cutoff, u)
				kept[o.objectKey] = o
			}
		}
	}
	a.objects = kept
}

func (a *analyser) Mend(d *draft.Draft) {
	u := a.unitOf(d.Subject.Kind, d.Subject.Name)
	if u == nil || u.last <= d.End {
		return
	}
	d.Subject.Deleted = u.gone
	if d.Action != deleteAction && u.lastSuccess() > d.End && !u.troubled() {
		d.Status = draft.Recovered
	}
}
