package incident

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
)

type objectKey struct{ kind, name string }

// object is a machine, cluster, node or service that a Kubernetes controller reconciles, across all its attempts.
type object struct {
	objectKey
	cluster string
	log     *log
	// ready holds the last success of each controller: a server can be up while its machine still fails.
	readyServer, ready int64
	deleting, deleted  int64
	first, last        int64
	faults, waits      []*objectLine
	owns               []event.Lead
}

type objectLine struct {
	*sighting
	controller string
	// recent holds the last half minutes in which it was logged, each by its end, the newest first.
	recent []int64
}

// maxObjectLines bounds the kinds of error and wait that are kept for one object.
const maxObjectLines = 64

func (c *Correlator) addObject(l *log, e *event.Event) {
	o := c.objects[objectKey{e.Class, e.Name}]
	if o == nil {
		o = &object{objectKey: objectKey{strings.Clone(e.Class), strings.Clone(e.Name)}, log: l}
		c.objects[o.objectKey] = o
	}
	if cmp.Or(cmp.Compare(e.Time, o.last), strings.Compare(l.File, o.log.File)) > 0 {
		o.log = l
	}
	o.first, o.last = earliest(o.first, e.Time), max(o.last, e.Time)
	if cluster := bareName(e.Parent); cluster > o.cluster {
		o.cluster = strings.Clone(cluster)
	}
	// A line with no time still counts, as the earliest.
	at := max(e.Time, 1)
	switch e.Kind {
	case event.ObjectFault:
		o.faults = addObjectLine(o.faults, l, e)
	case event.ObjectWait:
		o.waits = addObjectLine(o.waits, l, e)
	case event.ObjectReady:
		if e.Resource == "server" {
			o.readyServer = max(o.readyServer, at)
		} else {
			o.ready = max(o.ready, at)
		}
	case event.ObjectDeleting:
		o.deleting = earliest(o.deleting, at)
	case event.ObjectDeleted:
		o.deleted = max(o.deleted, at)
	case event.ObjectOwns:
		o.owns = addLowest(o.owns, event.Lead{What: strings.Clone(e.Action), ID: e.Target}, 2*maxTargets, func(a, b event.Lead) int { return a.ID.Compare(b.ID) })
	}
}

func addObjectLine(lines []*objectLine, l *log, e *event.Event) []*objectLine {
	for _, line := range lines {
		if line.Sort == e.Clue.Sort && line.controller == e.Resource && line.flags == e.Flags {
			line.repeat(l, e)
			line.noteTime(e.Time)
			return lines
		}
	}
	line := &objectLine{sighting: newSighting(l, e), controller: strings.Clone(e.Resource)}
	line.noteTime(e.Time)
	return addLowest(lines, line, maxObjectLines, func(a, b *objectLine) int {
		return cmp.Or(cmp.Compare(a.Sort, b.Sort), strings.Compare(a.controller, b.controller), cmp.Compare(a.flags, b.flags))
	})
}

// mergedObjects returns the objects in order. machine-api names one machine with and without its namespace.
func (c *Correlator) mergedObjects() []*object {
	var all []*object
	twins := map[objectKey]int{}
	for _, o := range slices.SortedFunc(maps.Values(c.objects), func(a, b *object) int {
		return cmp.Or(strings.Compare(a.kind, b.kind), strings.Compare(bareName(a.name), bareName(b.name)), strings.Compare(namespaceOf(b.name), namespaceOf(a.name)))
	}) {
		i, hasTwin := twins[o.objectKey]
		if !hasTwin {
			twins[objectKey{o.kind, bareName(o.name)}], all = len(all), append(all, o)
			continue
		}
		m := *all[i]
		m.ready, m.readyServer, m.deleted = max(m.ready, o.ready), max(m.readyServer, o.readyServer), max(m.deleted, o.deleted)
		m.deleting, m.first, m.last = earliest(m.deleting, o.deleting), earliest(m.first, o.first), max(m.last, o.last)
		m.faults, m.waits, m.owns = slices.Concat(m.faults, o.faults), slices.Concat(m.waits, o.waits), slices.Concat(m.owns, o.owns)
		m.cluster, all[i] = cmp.Or(m.cluster, o.cluster), &m
	}
	return all
}

// over reports whether a later reconcile has succeeded where this line failed or waited.
func (o *object) over(l *objectLine) bool {
	return o.ready > l.last || l.controller == "server" && o.readyServer > l.last
}

// objectInquiries judges every object. Its life up to a delete is one operation, and the delete another.
func (a *analysis) objectInquiries() {
	objects := a.mergedObjects()
	troubled := map[string]bool{}
	for _, o := range objects {
		if o.kind == "cluster" && slices.ContainsFunc(o.faults, func(l *objectLine) bool { return !o.over(l) }) {
			troubled[o.name] = true
		}
	}
	for _, o := range objects {
		a.seen[o.kind]++
		deleting := o.deleting != 0 && o.ready <= o.deleting
		var living, dying []*objectLine
		for _, l := range o.faults {
			if !deleting || l.at < o.deleting {
				living = append(living, l)
			}
			if deleting && l.last >= o.deleting {
				dying = append(dying, l)
			}
		}
		failed := a.judgeFaults(o, "", living)
		failed = a.judgeFaults(o, "DELETE", dying) || failed
		if !failed && !o.gone() {
			a.judgeWaits(o, deleting, troubled[strings.TrimPrefix(namespaceOf(o.name)+"/"+o.cluster, "/")])
		}
		if !failed && o.log.Paste != "" && max(o.ready, o.deleted) != 0 && o.kind != "cluster" && !slices.ContainsFunc(o.waits, func(l *objectLine) bool { return !o.over(l) }) {
			a.wellUntil[o.log] = max(a.wellUntil[o.log], o.ready, o.deleted)
		}
	}
}

func (o *object) gone() bool {
	return o.deleted != 0 && o.deleted > o.ready && !slices.ContainsFunc(o.faults, func(l *objectLine) bool { return l.last > o.deleted })
}

func (o *object) inquiry(action string) *inquiry {
	q := &inquiry{subject: Subject{Kind: o.kind, Name: o.name, Deleted: o.gone()}, action: action, start: o.first, paste: o.log.Paste, retry: retryController}
	if action == "DELETE" {
		q.start = o.deleting
	}
	q.set("cluster", o.cluster)
	_, q.subject.Project = o.magnumOwner()
	if namespaceOf(o.name) == "" && !slices.ContainsFunc(slices.Concat(o.faults, o.waits), func(l *objectLine) bool { return l.controller != event.MachineAPI }) {
		q.set("namespace", machineAPINamespace)
	}
	for _, lead := range o.owns {
		q.alias(lead.ID.String())
		if lead.What == "server" {
			q.set("server", lead.ID.String())
		}
	}
	return q
}

// judgeFaults files the incident for the errors of one operation, and reports whether any of them still stands.
func (a *analysis) judgeFaults(o *object, action string, faults []*objectLine) bool {
	if len(faults) == 0 {
		return false
	}
	q := o.inquiry(action)
	standing := slices.ContainsFunc(faults, func(l *objectLine) bool { return !o.over(l) }) && (action != "DELETE" || !o.gone())
	terminal, since := false, int64(0)
	for _, l := range faults {
		c := q.add(&candidate{sighting: withLeads(l.sighting, o.owns...), weight: weightEcho, lane: o.name, aside: standing && o.over(l)})
		if !c.aside {
			q.end, terminal = earliest(q.end, l.at), terminal || l.flags.Has(event.Terminal)
			since = earliest(since, o.failingSince(l))
		}
		switch {
		case l.Signature == "" && l.Grade == event.Vague && l.flags.Has(event.Terminal):
			c.weight = weightWitness
		case l.flags.Has(event.Erroneous):
			c.weight = weightFault
		}
		// Where retries meet one error after another, the one that is left counts.
		if !l.flags.Has(event.Terminal) && slices.ContainsFunc(faults, func(next *objectLine) bool {
			return next.controller == l.controller && next.count > 1 && next.at > l.last+second && next.Grade >= event.Reason
		}) {
			c.aside = true
		}
	}
	switch {
	case !standing:
		q.status = Recovered
	case terminal:
		q.status, q.retry = Failed, retryTerminal
	case a.settled(since, retrySettles):
		q.status = Failed
	default:
		q.waitingOn = "a retry"
	}
	a.addNameNotes(q, o)
	a.followLeads(q)
	a.file(q)
	return standing
}

// judgeWaits files an object that has no error, but waits. One whose cluster has failed is only a bystander.
func (a *analysis) judgeWaits(o *object, deleting, bystander bool) {
	var wait *objectLine
	now := a.endOf(o.log.place)
	for _, l := range o.waits {
		// machine-api has no line for a node that arrives: it only stops saying that there is none.
		over := l.flags.Has(event.Repeats) && now-l.last > retrySettles || !l.flags.Has(event.Repeats) && o.over(l) || o.ready > l.last+second
		if !over && (!deleting || l.last >= o.deleting) && (wait == nil || cmp.Or(cmp.Compare(l.last, wait.last), compareSightings(l.sighting, wait.sighting)) > 0) {
			wait = l
		}
	}
	if wait == nil {
		return
	}
	q := o.inquiry(map[bool]string{true: "DELETE"}[deleting])
	c := &candidate{sighting: withLeads(wait.sighting, o.owns...), weight: weightEcho, lane: o.name}
	q.end, q.waitingOn = max(wait.at, o.readyServer), a.title(c, q)
	if !bystander && wait.at != 0 && now-q.end >= a.stuckAfter {
		q.status = Stuck
		q.add(c)
		a.addNameNotes(q, o)
		a.followLeads(q)
	}
	a.file(q)
}

// addNameNotes adds what other controllers said of the same object, and what its own server logged.
func (a *analysis) addNameNotes(q *inquiry, o *object) {
	explained := q.level() > event.Symptom
	a.addMagnumCluster(q, o)
	for _, n := range a.notes.byName[bareName(o.name)] {
		if n.log.Service == "magnum-conductor" || differ(bareName(namespaceOf(n.name)), namespaceOf(o.name)) {
			continue
		}
		a.notes.take(n)
		q.add(&candidate{sighting: n.sighting, weight: weightWitness, aside: explained || n.Grade < event.Generic, lane: n.log.Service})
	}
	if o.kind == "machine" {
		a.addHostNotes(q, bareName(o.name))
	}
}
