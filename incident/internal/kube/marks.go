package kube

import (
	"maps"
	"math"
	"slices"

	"github.com/loglens/loglens/internal/naming"
)

// dumpMarks returns the milestones that a dump shows an object to have reached.
func (o *object) dumpMarks() (marks []mark) {
	if o.dump == nil {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(o.dump.conditions)) {
		if c := o.dump.conditions[name]; c.status == "True" && o.kind.Marks[name] != 0 {
			marks = append(marks, mark{period{c.At, max(c.At, 1)}, position{c.Log, c.Number}, o.kind.Marks[name], true})
		}
	}
	if o.dump.node != "" {
		marks = append(marks, mark{period{0, math.MaxInt64 / 2}, position{o.log, 0}, node, true})
	}
	return marks
}

// reached returns the first mark of a milestone, or else one of a later milestone, or nil.
func (u *unit) reached(m milestone) (found *objectMark) {
	for i := range u.marks {
		k := &u.marks[i]
		sooner := found == nil ||
			k.milestone < found.milestone || k.milestone == found.milestone && k.first < found.first
		if k.milestone >= m && sooner {
			found = k
		}
	}
	return found
}

// covers reports whether a success of one object is one of another too: a machine is not ready before its server.
func (o *object) covers(other *object) bool {
	if o.kind.Subject == machineSubject {
		return o.kind.depth <= other.kind.depth
	}
	same := o.kind == other.kind && naming.Bare(o.name) == naming.Bare(other.name)
	return same || o.kind.isMagnum() && other.kind.isMagnum()
}

// success returns when a controller last got further with an object, or with one that covers it.
func (u *unit) success(o *object) (at int64) {
	for _, k := range u.marks {
		beyond := k.milestone >= o.kind.Milestone || !o.kind.Confirms && k.milestone > created
		if k.of.covers(o) && beyond && (k.first != 0 || !k.inDump) {
			at = max(at, k.last)
		}
	}
	return at
}

func (u *unit) lastSuccess() (at int64) {
	for _, o := range u.objects {
		at = max(at, u.success(o))
	}
	return at
}

// isWell reports whether a dump shows nothing wrong with an object, or with one that covers it.
func (u *unit) isWell(o *object) bool {
	return slices.ContainsFunc(u.objects, func(other *object) bool { return other.covers(o) && other.healthy() })
}
