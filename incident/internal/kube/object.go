package kube

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
)

type objectKey struct {
	kind *kind
	// name is "namespace/name" where the namespace is known.
	name string
}

func (k objectKey) compare(other objectKey) int {
	if k.kind != other.kind {
		return k.kind.depth - other.kind.depth
	}
	return strings.Compare(k.name, other.name)
}

// object is all that is known of one Kubernetes object. Each field merges whatever the order of events.
type object struct {
	objectKey
	cluster string
	owner   objectKey
	uses    []objectKey
	owns    []event.Ref

	// log holds its last event, and stream is the last log, as against a dump, that told of it.
	log         *evidence.Log
	stream      *evidence.Stream
	streamAt    int64
	first, last int64

	// ready is when its controller last finished with it.
	ready, deleted int64
	deleting       period
	marks          []mark
	faults, waits  []*repeated
	unhealthy      []*repeated

	dump   *dumped
	magnum *magnumRecord
}

// period is when something was first and last said. A line with no time counts as the earliest.
type period struct{ first, last int64 }

func (p *period) add(at int64) { p.first, p.last = evidence.Earliest(p.first, at), max(p.last, at) }

// mark is a milestone that was reached, with where that was first said.
type mark struct {
	period
	position
	milestone milestone
	inDump    bool
}

type position struct {
	log  *evidence.Log
	line int
}

func (p position) compare(other position) int {
	return cmp.Or(strings.Compare(p.log.File, other.log.File), cmp.Compare(p.line, other.line))
}

// dumped is what only a dump shows of an object.
type dumped struct {
	node     string
	magnumID event.ID
	// conditions holds the latest of each type, and older the errors of the deprecated ones.
	conditions map[string]*condition
	older      map[string]*evidence.Line
}

// condition has a quote only if it is not quiet.
type condition struct {
	*evidence.Line
	name, status, reason string
	// age is in nanoseconds, or zero.
	age   int64
	quiet bool
}

// These bound the kinds of error and wait, and the resources and objects, that are kept for one object.
const (
	maxLines = 64
	maxOwned = 16
)

func (o *object) add(log *evidence.Log, e *event.Event) {
	o.seen(log, e)
	switch at := max(e.Time, 1); e.Kind {
	case event.ObjectFault:
		o.faults = addRepeated(o.faults, log, e)
	case event.ObjectWait:
		o.waits = addRepeated(o.waits, log, e)
	case unhealthyEvent:
		o.unhealthy = addRepeated(o.unhealthy, log, e)
	case event.ObjectReady:
		o.ready = max(o.ready, at)
		o.reach(o.kind.Milestone, log, e)
	case reachedEvent:
		o.reach(milestoneOf(e.Action), log, e)
	case event.ObjectDeleting:
		o.deleting.add(at)
	case event.ObjectDeleted:
		o.deleted = max(o.deleted, at)
	case event.ObjectOwns:
		ref := event.Ref{What: strings.Clone(e.Action), ID: e.Target}
		o.owns = evidence.AddLowest(o.owns, ref, maxOwned, func(a, b event.Ref) int { return a.ID.Compare(b.ID) })
	case linkEvent:
		o.link(e)
	case dumpEvent, conditionEvent, oldConditionEvent:
		if o.dump == nil {
			o.dump = &dumped{conditions: map[string]*condition{}, older: map[string]*evidence.Line{}}
		}
		o.dump.add(log, e)
	default:
		if o.magnum == nil {
			o.magnum = &magnumRecord{}
		}
		o.magnum.add(log, e)
	}
}

func (o *object) seen(log *evidence.Log, e *event.Event) {
	if e.Time > o.last || e.Time == o.last && log.File > o.log.File {
		o.log = log
	}
	o.first, o.last = evidence.Earliest(o.first, e.Time), max(o.last, e.Time)
	if !e.Flags.Has(fromDump) && (e.Time > o.streamAt || e.Time == o.streamAt && o.log == log) {
		o.stream, o.streamAt = log.Stream, e.Time
	}
	// A name with its namespace is the longer.
	fuller := len(e.Parent) > len(o.cluster) || len(e.Parent) == len(o.cluster) && e.Parent > o.cluster
	if fuller && e.Kind != linkEvent {
		o.cluster = strings.Clone(e.Parent)
	}
}

func (o *object) reach(m milestone, log *evidence.Log, e *event.Event) {
	at, here := max(e.Time, 1), position{log, e.Line}
	i, found := slices.BinarySearchFunc(o.marks, m, func(k mark, m milestone) int { return int(k.milestone) - int(m) })
	if !found {
		o.marks = slices.Insert(o.marks, i, mark{period{at, at}, here, m, false})
	}
	k := &o.marks[i]
	if at < k.first || at == k.first && here.compare(k.position) < 0 {
		k.position = here
	}
	k.add(at)
}

func (o *object) link(e *event.Event) {
	to := objectKey{kindByID(e.Class), e.Parent}
	if to.kind == nil || to == o.owner || slices.Contains(o.uses, to) {
		return
	}
	if to.name = strings.Clone(to.name); e.Action == usesLink {
		o.uses = evidence.AddLowest(o.uses, to, maxOwned, objectKey.compare)
	} else if to.kind.depth < o.kind.depth && (o.owner.kind == nil || to.compare(o.owner) > 0) {
		o.owner = to
	}
}

func (d *dumped) add(log *evidence.Log, e *event.Event) {
	if e.Kind == dumpEvent {
		if d.node = max(d.node, strings.Clone(e.Action)); e.ID.Compare(d.magnumID) > 0 {
			d.magnumID = e.ID
		}
		return
	}
	c := &condition{Line: evidence.NewLine(log, e), age: int64(e.Status) * evidence.Second, quiet: e.Quote == nil}
	c.status, c.reason, _ = strings.Cut(strings.Clone(e.Action), " ")
	c.name, c.status, _ = strings.Cut(c.status, "=")
	if e.Kind == oldConditionEvent {
		if known := d.older[c.name]; known == nil || evidence.Compare(c.Line, known) > 0 {
			d.older[c.name] = c.Line
		}
	} else if known := d.conditions[c.name]; known == nil || evidence.Compare(c.Line, known.Line) > 0 {
		d.conditions[c.name] = c
	}
}

// healthy reports whether a dump shows the object with conditions, and all of them quiet.
func (o *object) healthy() bool {
	if o.dump == nil || len(o.dump.conditions) == 0 {
		return false
	}
	for _, c := range o.dump.conditions {
		if !c.quiet {
			return false
		}
	}
	return true
}

// deletingSince returns when the delete that is under way began, or zero. A name can be used again.
func (o *object) deletingSince() int64 {
	switch reborn := max(o.ready, o.createdAt()); {
	case o.deleting.first >= reborn:
		return o.deleting.first
	case o.deleting.last >= reborn:
		return o.deleting.last
	}
	return 0
}

// createdAt returns when an object of this name last came to be, as far as its milestones tell.
func (o *object) createdAt() (at int64) {
	for _, k := range o.marks {
		if k.milestone <= infrastructure && o.deleting.first > 1 {
			at = max(at, k.last)
		}
	}
	return at
}

func (o *object) forget(before evidence.Cutoff, u *unit) {
	o.faults = slices.DeleteFunc(o.faults, func(r *repeated) bool {
		stands := func(p *problem) bool { return p.Line == &r.Line && !p.over }
		return before.Old(r.Last) && !slices.ContainsFunc(u.faults, stands)
	})
}
