package kube

import (
	"cmp"
	"slices"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
)

// state is how a unit stands now.
type state struct {
	// now is zero where there is nothing but a dump, which holds no clock.
	now               int64
	deleting, deleted int64
	gone              bool
	marks             []objectMark
	// faults has those that are over too. waits has those that stand, the first milestone first.
	faults, waits []*problem
	// shown keeps the waits for the tree, also once they are told as the consequences of another unit.
	shown []*problem
}

type objectMark struct {
	mark
	of *object
}

// problem is an error or a wait of one object.
type problem struct {
	*evidence.Line
	of        *object
	milestone milestone
	// since is when it began to last, and age how long ago a client said that was.
	since, age int64
	over       bool
	// weak is set for a condition that only sums up others, or is stale.
	weak, stale bool
	// beside is the condition whose deprecated twin Line is.
	beside *evidence.Line
}

// cacheLag is how long a controller may go on waiting for what it has just seen done.
const cacheLag = 5 * evidence.Second

// assessAll finds the state of a unit and of its machines, at the time given or else at the end of their logs.
func (u *unit) assessAll(now int64, dumped map[string]bool) {
	members := append([]*unit{u}, u.machines...)
	if now == 0 {
		for _, member := range members {
			for _, o := range member.objects {
				if o.stream != nil {
					now = max(now, o.stream.Last)
				}
			}
		}
	}
	for _, member := range members {
		member.now = now
		member.assessLife(dumped)
	}
	for _, m := range u.machines {
		// A node that was found proves that the cluster's API answered.
		for _, k := range m.marks {
			if k.milestone == node && !k.inDump {
				k.milestone = controlPlane
				u.marks = append(u.marks, k)
			}
		}
	}
	for _, member := range members {
		for _, o := range member.objects {
			member.addFaults(o)
			member.addWaits(o)
			member.addConditions(o)
		}
	}
	for _, member := range members {
		member.waits = slices.DeleteFunc(member.waits, member.isMoot)
		slices.SortStableFunc(member.waits, func(a, b *problem) int { return cmp.Compare(a.milestone, b.milestone) })
		member.shown = slices.Clone(member.waits)
	}
}

// assessLife finds the milestones that a unit has reached, and whether it is being deleted or is gone.
func (u *unit) assessLife(dumped map[string]bool) {
	var alive int64
	onlyEvents := len(u.objects) > 0
	for _, o := range u.objects {
		for _, k := range slices.Concat(o.marks, o.dumpMarks()) {
			u.marks = append(u.marks, objectMark{k, o})
		}
		onlyEvents = onlyEvents && o.dump == nil && o.stream == nil
		// A MachineSet comes and goes within the life of its cluster.
		if u.kind == clusterSubject && o.kind.Stored != "Cluster" && !o.kind.Confirms {
			continue
		}
		u.deleting, u.deleted = evidence.Earliest(u.deleting, o.deletingSince()), max(u.deleted, o.deleted)
		if alive = max(alive, o.createdAt()); o.kind.Confirms {
			alive = max(alive, o.ready)
			for _, r := range o.faults {
				alive = max(alive, r.Last-1)
			}
		}
	}
	withCluster := u.cluster != nil && u.cluster.gone && u.cluster.deleted >= alive
	u.gone = u.deleted > alive || onlyEvents && dumped[u.kind] || withCluster
}

func (u *unit) addFaults(o *object) {
	success := u.success(o)
	gaveUp := slices.ContainsFunc(o.faults, func(r *repeated) bool {
		return r.Flags.Has(event.Terminal) && r.Last >= success
	})
	for _, r := range o.faults {
		p := &problem{Line: &r.Line, of: o, milestone: o.kind.Milestone}
		p.since, p.over = r.since(success), success > r.Last
		switch {
		case r.Flags.Has(fromDump) && r.Flags.Has(event.Terminal):
			// A machine that has failed is not reconciled again, so its conditions are as old as its failure.
			p.over = u.kind == clusterSubject && u.isWell(o)
			p.stale = p.over
		case r.Flags.Has(fromDump):
			p.over = p.over && r.Last != 0 || u.isWell(o)
		case !o.kind.Confirms && !gaveUp:
			p.since = r.streak(success)
			p.over = p.over || r.stopped(p.since, u.now) || o.deleted > r.Last
		}
		u.faults = append(u.faults, p)
	}
}

func (u *unit) addWaits(o *object) {
	var newest int64
	for _, r := range o.waits {
		newest = max(newest, r.Last)
	}
	for _, r := range o.waits {
		p, home := &problem{Line: &r.Line, of: o, milestone: cmp.Or(r.milestone, o.kind.Milestone)}, u
		if since := o.deletingSince(); since != 0 && r.Last >= since && r.milestone == 0 {
			p.milestone = deletion
		}
		if p.milestone == controlPlane && u.cluster != nil {
			home = u.cluster
		}
		inDump, passed := r.Flags.Has(fromDump), home.passed(p)
		if p.since = r.since(passed); r.Flags.Has(event.Erroneous) {
			p.since = r.streak(passed)
		}
		// The phase of an object that is being deleted says less than any of its conditions.
		p.weak = inDump && (p.milestone == deletion || r.Flags.Has(event.Repeats))
		switch {
		case passed > r.Last, o.kind.Sequential && r.Last < newest && !inDump, o.deleted > r.Last:
		case inDump && p.milestone != deletion && r.Flags.Has(event.Repeats) && u.isWell(o):
		case !inDump && r.Flags.Has(event.Repeats) && r.stopped(p.since, u.now):
		default:
			home.waits = append(home.waits, p)
		}
	}
}

// passed returns when the unit last got past what a line waits for.
func (u *unit) passed(wait *problem) (at int64) {
	o := wait.of
	for _, k := range u.marks {
		same := k.milestone == wait.milestone && (u.kind == clusterSubject && !o.kind.isMagnum() || k.of.covers(o))
		switch {
		case !same && k.milestone <= wait.milestone, k.inDump && wait.milestone == pause:
		case o.kind.Confirms:
			at = max(at, k.last)
		default:
			at = max(at, k.last+cacheLag)
		}
	}
	// A group that was held back makes its next machine.
	heldBack := wait.milestone == ready && !wait.Flags.Has(fromDump)
	for _, m := range u.machines {
		if k := m.reached(created); heldBack && k != nil && m.group == o.objectKey {
			at = max(at, k.first)
		}
	}
	// machine-api has no line for a node that arrives: it only reconciles without saying that there is none.
	if wait.milestone == node && o.ready > wait.Last+evidence.Second {
		at = max(at, o.ready)
	}
	return at
}

// isMoot reports whether a wait belongs to a life that is over, or to a delete that has not begun.
func (u *unit) isMoot(p *problem) bool {
	deleting := u.deleting != 0 || u.cluster != nil && u.cluster.deleting != 0
	// A part of a cluster is deleted without it.
	leaving := p.milestone >= drain && (deleting || p.of.deletingSince() != 0)
	return u.gone || p.milestone != pause && !leaving && (deleting || p.milestone >= drain)
}

func isOver(p *problem) bool   { return p.over }
func standing(p *problem) bool { return !p.over }

// troubled reports whether the unit has an error or a wait that stands.
func (u *unit) troubled() bool {
	return !u.gone && (len(u.waits) > 0 || slices.ContainsFunc(u.faults, standing))
}

// pending returns the first milestone that the unit has not got past, or zero.
func (u *unit) pending() (first milestone) {
	if len(u.waits) > 0 {
		first = u.waits[0].milestone
	}
	for _, p := range u.faults {
		if !p.over && !u.gone && (first == 0 || p.milestone < first) {
			first = p.milestone
		}
	}
	return first
}
