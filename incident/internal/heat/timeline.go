package heat

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/timeline"
	"github.com/loglens/loglens/internal/naming"
)

// Events keep only the last resources that a stack began, so a timeline looks up the others among the records.
var startLine = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:` + strings.Join(startVerbs, "|") + `) (\S+) "([^"]+)" .*Stack "[^"]+" \[(\S+)\]`)
})

// Runs implements timeline.Source.
func (a *analyser) Runs() (runs []*timeline.Run) {
	for root, later := range a.arrange(slices.Collect(a.stacks.allNames)).roots {
		cluster, _ := naming.CutShortID(root.name)
		one := &timeline.Run{Subject: a.api.owner(root), Action: root.action, Names: []string{cluster}}
		one.Subject.Kind, one.Subject.Name, one.Subject.ID = "stack", root.name, root.id.String()
		for r := range root.tree {
			one.Start, one.Last = evidence.Earliest(one.Start, r.start), max(one.Last, r.last)
			one.Names = append(one.Names, r.name, r.id.String())
		}
		if root.begin != nil {
			one.Names = append(one.Names, root.begin.request.Request())
		}
		one.State, one.End = root.outcome()
		if next := (&operation{run: root, later: later}).next(); one.State == timeline.Running && next != nil {
			one.State, one.End = timeline.Cancelled, next.start
		}
		one.Steps = func(search timeline.Search) []timeline.Step {
			return root.timelineSteps(root.resourceStarts(search, one.Start, one.Last))
		}
		runs = append(runs, one)
	}
	return runs
}

// outcome returns how a run stands, and since when if it has ended.
func (r *run) outcome() (state string, end int64) {
	switch {
	case r.complete():
		return timeline.Complete, r.end.at
	case r.failed() && r.end.failure.IsCancellation() && !(&operation{run: r}).hasResourceError():
		return timeline.Cancelled, r.end.at
	case r.end != nil:
		return timeline.Failed, r.end.at
	case r.parent != nil && r.root().end != nil, r.excused():
		return timeline.Begun, 0
	}
	return timeline.Running, 0
}

// resourceStarts returns the Activities in a period of each stack in r's tree, by its UUID.
func (r *run) resourceStarts(search timeline.Search, from, to int64) map[event.ID][]*step {
	starts := map[event.ID][]*step{}
	for member := range r.tree {
		starts[member.id] = nil
	}
	if search != nil {
		search(startVerbs, from, to, func(at int64, message string) {
			if m := startLine().FindStringSubmatch(message); m != nil {
				id := event.ParseID(m[3])
				if known, ours := starts[id]; ours && !id.IsZero() {
					s := &step{at: at, kind: event.Activity}
					s.class, s.resource = m[1], m[2]
					starts[id] = append(known, s)
				}
			}
		})
	}
	return starts
}

// timelineSteps returns the resources of r in the order of their starts, a nested stack with its own after it.
// Heat logs when a resource begins or fails, but only of a stack when it completes.
func (r *run) timelineSteps(starts map[event.ID][]*step) (steps []timeline.Step) {
	var own []*timeline.Step
	byName, nested := map[string]*timeline.Step{}, map[*timeline.Step][]*run{}
	resource := func(name string, at int64) *timeline.Step {
		if byName[name] == nil {
			path := append(r.path(), strings.Split(name, "/")...)
			byName[name] = &timeline.Step{Path: path, State: timeline.Begun}
			own = append(own, byName[name])
		}
		byName[name].Start = evidence.Earliest(byName[name].Start, at)
		return byName[name]
	}
	for _, s := range slices.Concat(starts[r.id], r.steps) {
		during := s.log != nil || s.at >= r.start && s.at <= r.last
		if during && (s.kind == event.Activity || s.isResourceError()) {
			one := resource(s.resource, s.at)
			if one.Kind = s.class; s.isResourceError() && !r.excused() {
				one.State, one.End = timeline.Failed, s.last()
			}
		}
	}
	waitsBelow := false
	for _, child := range r.children {
		one := resource(fullName(child.resource, own), child.start)
		if state, end := child.outcome(); one.State != timeline.Failed || end != 0 {
			one.State, one.End = state, end
		}
		one.Kind, nested[one] = cmp.Or(one.Kind, "Stack"), append(nested[one], child)
		waitsBelow = waitsBelow || one.State == timeline.Running
	}
	slices.SortStableFunc(own, func(a, b *timeline.Step) int { return cmp.Compare(a.Start, b.Start) })
	if state, _ := r.outcome(); state == timeline.Running && !waitsBelow {
		markWaiting(own)
	}
	for _, one := range own {
		var below []timeline.Step
		for _, child := range nested[one] {
			below = append(below, child.timelineSteps(starts)...)
		}
		one.Waiting = one.Waiting || one.State == timeline.Running && len(below) == 0
		steps = append(append(steps, *one), below...)
	}
	return steps
}

// fullName returns the one resource whose name ends in part, or else part: Heat cuts a nested stack's name to fit.
func fullName(part string, resources []*timeline.Step) string {
	var fitting []string
	for _, s := range resources {
		if name := s.Path[len(s.Path)-1]; name == part {
			return part
		} else if strings.HasSuffix(name, part) && len(part) > 2 {
			fitting = append(fitting, name)
		}
	}
	if len(fitting) == 1 {
		return fitting[0]
	}
	return part
}

// markWaiting marks the last of a stack's resources that has begun and is not known to have ended.
func markWaiting(resources []*timeline.Step) {
	for _, s := range slices.Backward(resources) {
		if s.End == 0 {
			s.State, s.Waiting = timeline.Running, true
			return
		}
	}
}
