package kube

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/naming"
)

type objectKey struct{ kind, name string }

// object is a machine, cluster, node or service that a controller reconciles, across all its attempts.
type object struct {
	objectKey
	cluster string
	log     *evidence.Log
	// ready holds the last success of each controller: a server can be up while its machine still fails.
	readyServer, ready int64
	deleting, deleted  int64
	first, last        int64
	faults, waits      []*line
	owns               []event.Ref
}

// line is one kind of error or wait of one controller.
type line struct {
	*evidence.Line
	controller string
	// recent holds the last periods in which it was logged, each by its end, the newest first.
	recent []int64
}

const (
	// These bound the kinds of error and wait, and the servers, ports and volumes, that are kept for one object.
	maxLines = 64
	maxOwned = 16
	// A line's recent times are kept to a period, and enough of them to span more than draft.RetrySettles.
	period     = 30 * evidence.Second
	maxPeriods = int(draft.RetrySettles/period) + 2
)

func (o *object) add(log *evidence.Log, e *event.Event) {
	if cmp.Or(cmp.Compare(e.Time, o.last), strings.Compare(log.File, o.log.File)) > 0 {
		o.log = log
	}
	o.first, o.last = evidence.Earliest(o.first, e.Time), max(o.last, e.Time)
	if cluster := naming.Bare(e.Parent); cluster > o.cluster {
		o.cluster = strings.Clone(cluster)
	}
	// A line with no time still counts, as the earliest.
	switch at := max(e.Time, 1); {
	case e.Kind == event.ObjectFault && e.Quote != nil:
		o.faults = addLine(o.faults, log, e)
	case e.Kind == event.ObjectWait && e.Quote != nil:
		o.waits = addLine(o.waits, log, e)
	case e.Kind == event.ObjectReady && e.Resource == "server":
		o.readyServer = max(o.readyServer, at)
	case e.Kind == event.ObjectReady:
		o.ready = max(o.ready, at)
	case e.Kind == event.ObjectDeleting:
		o.deleting = evidence.Earliest(o.deleting, at)
	case e.Kind == event.ObjectDeleted:
		o.deleted = max(o.deleted, at)
	case e.Kind == event.ObjectOwns:
		ref := event.Ref{What: strings.Clone(e.Action), ID: e.Target}
		o.owns = evidence.AddLowest(o.owns, ref, maxOwned, func(a, b event.Ref) int { return a.ID.Compare(b.ID) })
	}
}

func addLine(lines []*line, log *evidence.Log, e *event.Event) []*line {
	var l *line
	if i := slices.IndexFunc(lines, func(l *line) bool {
		return l.Shape == e.Quote.Shape && l.controller == e.Resource && l.Flags == e.Flags
	}); i >= 0 {
		l = lines[i]
		l.Repeat(log, e)
	} else {
		l = &line{Line: evidence.NewLine(log, e), controller: strings.Clone(e.Resource)}
		lines = evidence.AddLowest(lines, l, maxLines, func(a, b *line) int {
			byKind := cmp.Or(cmp.Compare(a.Shape, b.Shape), cmp.Compare(a.controller, b.controller))
			return cmp.Or(byKind, cmp.Compare(a.Flags, b.Flags))
		})
	}
	newestFirst := func(a, b int64) int { return cmp.Compare(b, a) }
	l.recent = evidence.AddLowest(l.recent, (e.Time/period+1)*period, maxPeriods, newestFirst)
	return lines
}

// with returns a copy of o that also has what is known of its twin.
func (o object) with(twin *object) *object {
	o.ready, o.readyServer = max(o.ready, twin.ready), max(o.readyServer, twin.readyServer)
	o.deleting, o.deleted = evidence.Earliest(o.deleting, twin.deleting), max(o.deleted, twin.deleted)
	o.first, o.last = evidence.Earliest(o.first, twin.first), max(o.last, twin.last)
	o.faults, o.waits = slices.Concat(o.faults, twin.faults), slices.Concat(o.waits, twin.waits)
	o.owns, o.cluster = slices.Concat(o.owns, twin.owns), cmp.Or(o.cluster, twin.cluster)
	return &o
}

// lastSuccess returns when a reconcile last succeeded where l failed or waited.
func (o *object) lastSuccess(l *line) int64 {
	if l.controller == "server" {
		return max(o.ready, o.readyServer)
	}
	return o.ready
}

func (o *object) over(l *line) bool { return o.lastSuccess(l) > l.Last }

// standing reports whether any of lines is not over.
func (o *object) standing(lines []*line) bool {
	return slices.ContainsFunc(lines, func(l *line) bool { return !o.over(l) })
}

// failingSince returns about when a line began to repeat with no success between.
// An error that comes back after a success has not lasted since it was first seen.
func (o *object) failingSince(l *line) int64 {
	success, since := o.lastSuccess(l), l.Last
	if success <= l.At {
		return l.At
	}
	for _, end := range l.recent {
		if end-period > success {
			since = min(since, end)
		}
	}
	return since
}

func (o *object) isDeleting() bool { return o.deleting != 0 && o.ready <= o.deleting }

func (o *object) gone() bool {
	return o.deleted > o.ready && !slices.ContainsFunc(o.faults, func(l *line) bool { return l.Last > o.deleted })
}

// faultsByOperation returns the faults before a delete, and those during it.
func (o *object) faultsByOperation() (living, dying []*line) {
	for _, l := range o.faults {
		if !o.isDeleting() || l.At < o.deleting {
			living = append(living, l)
		}
		if o.isDeleting() && l.Last >= o.deleting {
			dying = append(dying, l)
		}
	}
	return living, dying
}
