package kube

import (
	"maps"
	"slices"

	"github.com/loglens/loglens/incident/internal/event"
)

// addConditions adds the conditions of an object that are not quiet, and that no log has overtaken.
func (u *unit) addConditions(o *object) {
	if o.dump == nil {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(o.dump.conditions)) {
		c := o.dump.conditions[name]
		if c.quiet {
			continue
		}
		p := &problem{Line: c.Line, of: o, since: c.At, age: c.age}
		if older := o.dump.older[name]; older != nil && older.Grade >= c.Grade && older.Text != c.Text {
			p.Line, p.beside = older, c.Line
		}
		u.place(p, c)
		isError := c.Flags.Has(event.Erroneous) || p.Grade >= event.Generic && !p.Flags.Has(event.Repeats)
		switch overtaken := u.overtaken(p); {
		case isError && !p.weak && p.milestone < drain:
			p.over = overtaken
			u.faults = append(u.faults, p)
		case !overtaken:
			u.waits = append(u.waits, p)
		}
	}
}

// place finds the milestone that a condition waits for.
func (u *unit) place(p *problem, c *condition) {
	known, k := conditions(), p.of.kind
	byReason := known.Reasons[c.reason]
	isSummary := k.Milestone == ready && k.Waits[c.name] == nil && known.Waits[c.name] == nil
	for _, choices := range [...][]milestone{byReason, k.Waits[c.name], known.Waits[c.name]} {
		for i, m := range choices {
			if i == len(choices)-1 || !u.shownReached(m) {
				p.milestone, p.stale = m, i > 0 && byReason != nil
				p.weak = p.stale || isSummary
				return
			}
		}
	}
	p.milestone, p.weak = k.Milestone, isSummary
}

// shownReached reports whether a dump shows that the unit, or for a machine its cluster, has reached a milestone.
func (u *unit) shownReached(m milestone) bool {
	shown := slices.ContainsFunc(u.marks, func(k objectMark) bool { return k.inDump && k.milestone >= m })
	return shown || m == infrastructure && u.cluster != nil && u.cluster.shownReached(m)
}

// overtaken reports whether a log shows a success after the dump's condition last changed.
func (u *unit) overtaken(p *problem) bool {
	return p.since != 0 && p.milestone != pause && slices.ContainsFunc(u.marks, func(k objectMark) bool {
		speaksFor := k.of.covers(p.of) || p.milestone < ready && !p.of.kind.Confirms
		further := k.milestone > p.milestone || k.milestone == p.milestone && speaksFor
		return !k.inDump && further && k.last > p.since+cacheLag
	})
}
