package kube

import (
	"cmp"
	"slices"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/timeline"
	"github.com/loglens/loglens/internal/naming"
)

// A machine that comes laterMachine after all else was done is no part of its cluster's making.
const laterMachine = 10 * evidence.Minute

// Runs implements timeline.Source. A cluster or machine has a run for its making, and one for its deleting.
func (a *analyser) Runs() (runs []*timeline.Run) {
	w := &drafter{Pass: &draft.Pass{}}
	for _, u := range a.units(0).sorted {
		if u.kind != clusterSubject && u.kind != machineSubject {
			continue
		}
		d := w.newDraft(u, "CREATE")
		names := []string{naming.Bare(u.name), naming.Bare(d.Subject.Name), d.Values["server"]}
		if u.kind == clusterSubject {
			names = append(slices.Concat(names[:2], d.Aliases), d.Cluster.Name, d.Cluster.ID)
		}
		add := func(action string, steps []timeline.Step) {
			if len(steps) > 0 {
				whole := sumUp(steps)
				runs = append(runs, &timeline.Run{
					Subject: d.Subject, Action: action, Names: names,
					State: whole.State, Start: whole.Start, End: whole.End, Last: max(whole.End, lastMove(steps)),
					Steps: func(timeline.Search) []timeline.Step { return steps },
				})
			}
		}
		add("CREATE", u.makingSteps())
		add(deleteAction, u.deletingSteps())
	}
	return runs
}

// makingSteps returns the way to each milestone from the one before, and for a cluster the machines that it began with.
func (u *unit) makingSteps() (steps []timeline.Step) {
	marks := slices.DeleteFunc(u.milestones(), func(k objectMark) bool { return k.milestone >= drain })
	slices.SortStableFunc(marks, func(a, b objectMark) int { return cmp.Compare(a.first, b.first) })
	since := u.first
	for _, k := range marks {
		if since = evidence.Earliest(since, k.first); k.milestone != created {
			steps = append(steps, milestoneStep(k.milestone, since, k.first))
		}
		since = k.first
	}
	var readyAt int64
	if k := u.reached(ready); k != nil {
		readyAt = k.first
	} else if wait := u.awaited(); wait != 0 && since != 0 && since < cmp.Or(u.deleting, since+1) {
		last := milestoneStep(wait, since, 0)
		if u.deleting != 0 {
			last.State, last.End, last.Waiting = timeline.Cancelled, u.deleting, false
		}
		steps = append(steps, last)
	}
	byAge := func(a, b *unit) int { return cmp.Compare(a.first, b.first) }
	for _, m := range slices.SortedStableFunc(slices.Values(u.machines), byAge) {
		sofar := sumUp(steps)
		if readyAt > 1 && m.first > readyAt || sofar.End != 0 && m.first-sofar.End > laterMachine {
			break
		}
		steps = append(steps, within(m, m.makingSteps())...)
	}
	return steps
}

// awaited returns the milestone that a unit is on its way to, or zero if nothing shows that it lacks one.
func (u *unit) awaited() milestone {
	// A log tells of waiting to be ready, but only a dump tells when that is over.
	dumped := slices.ContainsFunc(u.objects, func(o *object) bool { return o.dump != nil })
	told := func(m milestone) bool { return m < ready || m == ready && dumped }
	if len(u.shown) > 0 && told(u.shown[0].milestone) {
		return u.shown[0].milestone
	}
	if pending := u.pending(); told(pending) {
		return pending
	}
	return 0
}

func (u *unit) deletingSteps() (steps []timeline.Step) {
	if u.deleting <= 1 {
		return nil
	}
	since, end := u.deleting, int64(0)
	if k := u.reached(drain); k != nil && k.milestone == drain && k.first >= since {
		steps, since = append(steps, milestoneStep(drain, since, k.first)), k.first
	}
	next := deletion
	if u.gone {
		end = max(u.deleted, since)
	} else if len(u.shown) > 0 && u.shown[0].milestone == drain {
		next = drain
	}
	steps = append(steps, milestoneStep(next, since, end))
	for _, m := range u.machines {
		if m.deleting >= u.deleting {
			steps = append(steps, within(m, m.deletingSteps())...)
		}
	}
	return steps
}

// milestoneStep is the way to a milestone, which is still awaited if end is zero.
func milestoneStep(m milestone, start, end int64) timeline.Step {
	s := timeline.Step{Path: []string{m.String()}, Kind: "milestone", State: timeline.Complete, Start: start, End: end}
	if end == 0 {
		s.State, s.Waiting = timeline.Running, true
	}
	return s
}

// within returns a machine's steps as parts of its cluster's, behind one that sums them up.
func within(m *unit, steps []timeline.Step) []timeline.Step {
	if len(steps) == 0 {
		return nil
	}
	whole := sumUp(steps)
	whole.Path, whole.Kind, whole.Like = []string{naming.Bare(m.name)}, "Machine", "machine"
	if m.isControlPlane() {
		whole.Like = "control plane machine"
	}
	for n, s := range steps {
		steps[n].Path, steps[n].Like = []string{whole.Path[0], s.Path[0]}, whole.Like+"/"+s.Path[0]
	}
	return append([]timeline.Step{whole}, steps...)
}

// sumUp returns a step that spans others, and is complete if they all are.
func sumUp(steps []timeline.Step) timeline.Step {
	whole := timeline.Step{State: timeline.Complete}
	for _, s := range steps {
		whole.Start, whole.End = evidence.Earliest(whole.Start, s.Start), max(whole.End, s.End)
		if s.State != timeline.Complete && whole.State != timeline.Running {
			whole.State = s.State
		}
	}
	if whole.State == timeline.Running {
		whole.End = 0
	}
	return whole
}

func lastMove(steps []timeline.Step) (at int64) {
	for _, s := range steps {
		at = max(at, s.Start, s.End)
	}
	return at
}
