package kube

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/naming"
)

// loopPause is the longest that a replacement can have served for its own failure to be a part of the same loop.
const loopPause = evidence.Hour

// markedAt returns when a health check first found the machine unhealthy, or zero.
func (u *unit) markedAt() (at int64) {
	for _, o := range u.objects {
		for _, r := range o.unhealthy {
			at = evidence.Earliest(at, r.At)
		}
	}
	return at
}

// draftRemediation drafts each group whose machines are replaced again and again.
func (w *drafter) draftRemediation(c *unit) {
	marked := map[objectKey][]*unit{}
	for _, m := range c.machines {
		if m.markedAt() != 0 && m.group.kind != nil {
			marked[m.group] = append(marked[m.group], m)
		}
	}
	for _, group := range slices.SortedFunc(maps.Keys(marked), objectKey.compare) {
		slices.SortStableFunc(marked[group], func(a, b *unit) int { return cmp.Compare(a.markedAt(), b.markedAt()) })
		rounds := lastLoop(marked[group])
		if rounds == nil {
			continue
		}
		members := slices.DeleteFunc(slices.Clone(c.machines), func(m *unit) bool {
			return !slices.Contains(rounds, m) && (m.group != group || m.first < rounds[0].markedAt())
		})
		for _, m := range members {
			m.inLoop = m.markedAt() != 0 || m.reached(node) == nil
		}
		w.draftLoop(c, rounds, members)
	}
}

// lastLoop returns the last run of replaced machines in which a replacement was itself replaced, or nil.
// Machines that fail together and are replaced once are a health check at work.
func lastLoop(marked []*unit) (loop []*unit) {
	start := 0
	for i, m := range marked {
		if i > 0 && m.markedAt()-marked[i-1].markedAt() > loopPause {
			start = i
		}
		if began := marked[start].markedAt(); m.first >= began && m.markedAt() > began+tick {
			loop = marked[start : i+1]
		}
	}
	return loop
}

func (w *drafter) draftLoop(c *unit, rounds, members []*unit) {
	last := rounds[len(rounds)-1]
	d := w.newDraft(c, "")
	d.Key, d.Status, d.Retry = "remediation of "+last.group.name, draft.Failed, ""
	d.Start, d.End, d.Impact = rounds[0].first, last.markedAt(), last.impact("")
	d.Set("group", naming.Bare(last.group.name))
	d.Set("count", strconv.Itoa(len(rounds)))
	newest := slices.MaxFunc(members, func(a, b *unit) int { return cmp.Compare(a.first, b.first) })
	newest.setValues(d)
	var finding *draft.Candidate
	for _, m := range members {
		d.Alias(naming.Bare(m.name))
		for _, o := range m.objects {
			for _, r := range o.unhealthy {
				// The last round comes first, by its first line: the check's own, which gives its reason.
				c := d.Add((&problem{Line: &r.Line, of: o}).candidate(draft.Outcome))
				if m == last && (finding == nil || evidence.Compare(&r.Line, finding.Line) < 0) {
					finding = c
				}
			}
		}
		for _, p := range m.faults {
			d.Add(p.candidate(draft.Fault)).Secondary = p.over || p.Grade < event.Reason
		}
		addConsequences(d, m.waits)
	}
	if finding.Grade < event.Generic {
		finding.Role, finding.Inference = draft.Fault, draft.RemediationLoop
	}
	owner := slices.IndexFunc(c.objects, func(o *object) bool { return o.objectKey == last.group })
	if newest.markedAt() == 0 && newest.reached(node) != nil || owner >= 0 && c.objects[owner].deletingSince() != 0 {
		d.Status = draft.Recovered
	}
	w.file(newest, d)
}
