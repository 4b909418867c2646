package kube

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/internal/naming"
)

// These bound the machines in a tree, beside the incident's own, and what it quotes of each object.
const (
	maxMachines = 8
	maxReason   = 160
)

// tree lists the objects of the unit's cluster under their owners. Of a machine that is well it has only the head.
func (u *unit) tree(atFault *object) (tree []draft.Object) {
	c := cmp.Or(u.cluster, u)
	// CAPO's log alone shows no owners.
	showsOwners := func(o *object) bool { return o.dump != nil || o.kind.Controller == "cluster-api" }
	if !slices.ContainsFunc(slices.Concat(c.objects, u.objects), showsOwners) {
		return nil
	}
	machines := slices.DeleteFunc(slices.Clone(c.machines), func(m *unit) bool { return m.gone && m != u })
	interest := func(m *unit) int { return slices.Index([]bool{m == u, m.pending() != 0, true}, true) }
	slices.SortStableFunc(machines, func(a, b *unit) int { return cmp.Compare(interest(a), interest(b)) })
	machines = machines[:min(len(machines), maxMachines+1)]

	var addUnit func(m *unit, depth int)
	addUnit = func(m *unit, depth int) {
		depths := map[string]int{}
		for i, o := range m.objects {
			if depths[o.kind.Kind] = depth; i > 0 && m != u && m.pending() == 0 {
				break
			}
			for _, owner := range slices.Backward(o.kind.Owners) {
				if at, found := depths[owner]; found {
					depths[o.kind.Kind] = at + 1
				}
			}
			tree = append(tree, m.node(o, depths[o.kind.Kind], atFault))
			for _, used := range m.uses {
				if slices.Contains(o.uses, used.objects[0].objectKey) {
					addUnit(used, depths[o.kind.Kind]+1)
				}
			}
		}
	}
	var addOwner func(o *object, depth int)
	addOwner = func(o *object, depth int) {
		if o != nil {
			tree, depth = append(tree, c.node(o, depth, atFault)), depth+1
		}
		for _, part := range c.objects {
			exists := !part.kind.isMagnum() && (part.deleted == 0 || part == atFault)
			if exists && part != o && c.parent(part.owner, part) == o {
				addOwner(part, depth)
			}
		}
		for _, m := range machines {
			if c.parent(m.group, nil) == o {
				addUnit(m, depth)
			}
		}
	}
	if c.kind == clusterSubject {
		addOwner(nil, 0)
	} else {
		addUnit(u, 0)
	}
	return tree
}

// parent returns the cluster's object under which one with that owner stands, or nil at the top.
func (u *unit) parent(owner objectKey, child *object) *object {
	if i := slices.IndexFunc(u.objects, func(o *object) bool { return o.objectKey == owner }); i >= 0 {
		return u.objects[i]
	}
	if root := u.find("Cluster"); root != child {
		return root
	}
	return nil
}

// node describes one object by its most telling error or wait.
func (u *unit) node(o *object, depth int, atFault *object) draft.Object {
	n := draft.Object{Kind: o.kind.Kind, Name: naming.Bare(o.name), Depth: depth, State: "ready", AtFault: o == atFault}
	var best *problem
	for _, p := range slices.Concat(u.faults, u.shown) {
		if p.of == o && !p.over && (best == nil || best.weak && !p.weak) {
			best = p
		}
	}
	switch silent := o.dump != nil && len(o.dump.conditions) == 0; {
	case o.deletingSince() != 0:
		n.State = "deleting"
	case slices.Contains(u.faults, best):
		n.State = "failed"
	case best != nil, silent && u.pending() == o.kind.Milestone && u.reached(u.pending()) == nil:
		n.State = "waiting"
	}
	// What only sums up deeper objects is told by those.
	if best != nil && (!best.weak || best.Signature != "" || o == atFault) {
		message, _, _ := strings.Cut(cmp.Or(best.Summary, best.Text[best.Focus:]), `" controller="`)
		n.Reason = extract.Cut(strings.TrimPrefix(strings.TrimLeft(message, `* "'`), "reason: "), maxReason)
	}
	return n
}

// milestones returns the first mark of each milestone whose time is known, in order.
func (u *unit) milestones() (marks []objectMark) {
	for m := created; m <= deletion; m++ {
		if k := u.reached(m); k != nil && k.milestone == m && k.first > 1 {
			marks = append(marks, *k)
		}
	}
	return marks
}

var milestoneWords = map[milestone]struct{ awaited, reached string }{
	pause:          {awaited: "the end of a pause"},
	created:        {reached: "Created"},
	infrastructure: {"its infrastructure", "Infrastructure ready"},
	bootstrapData:  {"its bootstrap data", "Bootstrap data ready"},
	server:         {"its server", "Server up"},
	controlPlane:   {"its control plane", "Control plane answers"},
	node:           {"its node", "Node joined"},
	ready:          {"Cluster API", "Ready"},
	drain:          {"its drain", "Node drained"},
	deletion:       {"its deletion", "Deleted"},
}

func (k objectMark) moment(u *unit) draft.Moment {
	return draft.Moment{
		Time: evidence.Time(k.first), Lane: u.name, Role: "step", What: milestoneWords[k.milestone].reached,
		File: k.log.File, Line: k.line,
	}
}
