package kube

import (
	"slices"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
)

// drafter makes the drafts of one pass.
type drafter struct{ *draft.Pass }

// draftCluster drafts a cluster and its machines. Whatever waits behind another's problem is told as its consequence.
func (w *drafter) draftCluster(c *unit) {
	w.draftRemediation(c)
	machines := slices.DeleteFunc(slices.Clone(c.machines), func(m *unit) bool { return m.inLoop })
	inLoop := slices.ContainsFunc(c.machines, func(m *unit) bool { return m.inLoop && m.troubled() })
	var blockers []*unit
	var behind []*problem
	for _, m := range machines {
		if m.blocks(c) {
			blockers = append(blockers, m)
		}
	}
	first := c.firstWithoutNode()
	for _, m := range machines {
		if !slices.Contains(blockers, m) && m.waitsBehind(c) || first != nil && m != first && m.pending() == node {
			behind, m.waits = append(behind, m.waits...), nil
		}
	}
	if len(blockers) > 0 || inLoop {
		c.waits = slices.DeleteFunc(c.waits, func(p *problem) bool {
			follows := !c.hasOwnCause(p)
			if follows {
				behind = append(behind, p)
			}
			return follows
		})
	}
	if behind = behind[:min(len(behind), maxLines)]; c.troubled() {
		w.draft(c, behind...)
		behind = nil
	} else {
		w.draft(c)
	}
	for _, m := range machines {
		if m.troubled() && (len(blockers) == 0 || slices.Contains(blockers, m)) {
			w.draft(m, behind...)
		} else {
			w.draft(m)
		}
	}
}

// blocks reports whether a machine's problem is what its cluster waits for.
func (u *unit) blocks(c *unit) bool {
	if !u.troubled() || len(c.waits) == 0 || c.pending() < c.waits[0].milestone {
		return false
	}
	switch wanted := c.waits[0].milestone; {
	case wanted == controlPlane && u.group.kind == nil:
		// Only the first control plane machine gets as far as its server before there is a control plane.
		return u.pending() == server && c.reached(controlPlane) == nil
	case wanted == controlPlane:
		return u.isControlPlane() && u.pending() < controlPlane
	default:
		return wanted > controlPlane
	}
}

// waitsBehind reports whether a machine can get no further until its cluster does.
func (u *unit) waitsBehind(c *unit) bool {
	switch first := c.pending(); {
	case first == 0 || len(u.waits) == 0:
		return false
	case first == controlPlane:
		return u.waits[0].milestone != server && u.waits[0].milestone != pause
	default:
		return first < controlPlane
	}
}

// hasOwnCause reports whether a cluster's wait gives a cause that is not just a copy of a machine's.
func (u *unit) hasOwnCause(p *problem) bool {
	same := func(other *problem) bool { return other.Signature == p.Signature }
	return p.Grade >= event.Generic && p.milestone != controlPlane && !p.of.kind.isMagnum() &&
		!slices.ContainsFunc(u.machines, func(m *unit) bool {
			return slices.ContainsFunc(m.faults, same) || slices.ContainsFunc(m.waits, same)
		})
}

// firstWithoutNode returns the machine that started the control plane, if no machine has a node although that answers.
// Such a machine has registered, so what its node lacks is a provider ID.
func (u *unit) firstWithoutNode() (first *unit) {
	up := u.reached(controlPlane)
	for _, m := range u.machines {
		if up == nil || m.reached(node) != nil {
			return nil
		}
		booted := m.reached(server)
		if m.isControlPlane() && m.pending() == node && booted != nil && booted.first <= up.first {
			first = m
		}
	}
	return first
}

// firstControlPlane returns the oldest control plane machine that still exists, or nil.
func (u *unit) firstControlPlane() (first *unit) {
	for _, m := range u.machines {
		if m.isControlPlane() && !m.gone && (first == nil || m.first < first.first) {
			first = m
		}
	}
	return first
}

// impact says what a problem of the unit means for those who use its cluster, or nothing if the input does not tell.
func (u *unit) impact(action string) draft.Impact {
	c := u
	if u.cluster != nil {
		c = u.cluster
	}
	works := slices.ContainsFunc(c.machines, func(m *unit) bool {
		return m != u && !m.gone && !m.troubled() && m.reached(node) != nil
	})
	switch {
	case action == deleteAction && c.deleting != 0:
		return draft.Leftover
	case c.kind == clusterSubject && c.pending() == controlPlane, action == "CREATE":
		return draft.Unusable
	case action != "", works, u == c && c.reached(controlPlane) != nil:
		return draft.ChangeFailed
	case c.kind == clusterSubject && (u == c || u.isControlPlane() || u.pending() == ready):
		return draft.Unusable
	}
	return ""
}
