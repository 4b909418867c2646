package heat

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
)

// run is one action on one stack.
type run struct {
	name, action string
	id           event.ID
	// steps is in time order. It is empty for a root that only its nested stacks' names reveal.
	steps []*step
	// begin and end are nil where the logs lack them. end is the line that decided how it stands.
	begin, end  *step
	start, last int64

	parent   *run
	children []*run
	// resource is its name within its parent.
	resource string
	// requests holds those of steps, once they are more than fewSteps.
	requests map[event.ID]bool
}

const (
	// nearRuns is how many runs of the same name, each way, a step may look through for its own.
	nearRuns = 32
	// fewSteps is how many steps are quicker to search than to index.
	fewSteps = 64
	// lateLines is how long after a failure its last lines may come: each nested stack has a timeout of its own.
	lateLines = evidence.Hour
	// maxSkew covers a wrong time zone.
	maxSkew = 26 * evidence.Hour
)

func (r *run) failed() bool   { return r.end != nil && r.end.kind == event.Failure }
func (r *run) complete() bool { return r.end != nil && r.end.kind == event.Complete }

// excused reports whether r, or a stack above it, completed: Heat got past whatever went wrong in it.
func (r *run) excused() bool { return r.complete() || r.parent != nil && r.parent.excused() }

func (r *run) has(fits func(s *step) bool) bool { return slices.ContainsFunc(r.steps, fits) }

func (r *run) hasRequest(id event.ID) bool {
	if id.IsZero() || r.requests != nil {
		return !id.IsZero() && r.requests[id]
	}
	return r.has(func(s *step) bool { return s.request == id })
}

func (r *run) root() *run {
	for r.parent != nil {
		r = r.parent
	}
	return r
}

// path returns the resource names from the root down to r.
func (r *run) path() []string {
	if r.parent == nil {
		return nil
	}
	return append(r.parent.path(), strings.Split(r.resource, "/")...)
}

// tree yields r and the runs below it, depth first, each with its depth.
func (r *run) tree(yield func(*run, int) bool) { r.walk(0, yield) }

func (r *run) walk(depth int, yield func(*run, int) bool) bool {
	stops := func(child *run) bool { return !child.walk(depth+1, yield) }
	return yield(r, depth) && !slices.ContainsFunc(r.children, stops)
}

// allSteps yields the steps of r's tree, each with its run.
func (r *run) allSteps(yield func(*run, *step) bool) {
	for member := range r.tree {
		for _, s := range member.steps {
			if !yield(member, s) {
				return
			}
		}
	}
}

func (r *run) add(s *step) {
	if r.steps = append(r.steps, s); r.requests != nil {
		r.requests[s.request] = true
	} else if len(r.steps) > fewSteps {
		r.requests = map[event.ID]bool{}
		for _, s := range r.steps {
			r.requests[s.request] = true
		}
	}
	r.start, r.last, r.id = evidence.Earliest(r.start, s.at), max(r.last, s.last()), cmp.Or(r.id, s.stack)
	if !s.isOutcome() {
		return
	}
	r.action = cmp.Or(r.action, s.action)
	// Of several outcomes the last stands, but a failure dates from its first line.
	repeatsFailure := r.failed() && s.kind == event.Failure
	if r.end == nil || repeatsFailure == (s.at < r.end.at) {
		r.end = s
	}
}

// splitRuns sorts the steps of one name, which are in time order, into runs.
// Two projects may use one name at once, and clocks differ, so IDs decide before times do.
func splitRuns(name string, steps []step) []*run {
	var runs []*run
	var loose []*step
	for i := range steps {
		switch s := &steps[i]; {
		case s.action == "ROLLBACK" && (s.kind == event.Begin || s.kind == event.Complete):
			// A rollback is the tail of the operation that failed, and no recovery.
		case s.kind != event.Begin:
			loose = append(loose, s)
		case !join(sameBeginning(runs, s), s):
			r := &run{name: name, action: s.action, begin: s, steps: make([]*step, 0, min(len(steps), 4))}
			r.add(s)
			runs = append(runs, r)
		}
	}
	loose = slices.DeleteFunc(loose, func(s *step) bool { return join(byRequest(runs, s), s) })
	place := func(s *step) bool { return join(byRequest(runs, s), s) || join(byTime(runs, s), s) }
	// A line under a fresh request ID that has the stack's UUID brings in the others under that ID.
	for _, s := range slices.DeleteFunc(loose, func(s *step) bool { return !s.stack.IsZero() && place(s) }) {
		if !place(s) {
			r := &run{name: name}
			r.add(s)
			runs = slices.Insert(runs, after(runs, s.at), r)
		}
	}
	for _, r := range runs {
		slices.SortStableFunc(r.steps, func(a, b *step) int { return cmp.Compare(a.at, b.at) })
	}
	return runs
}

// join adds s to r, unless r is nil.
func join(r *run, s *step) bool {
	if r != nil {
		r.add(s)
	}
	return r != nil
}

// after returns the index of the first run that began later than at.
func after(runs []*run, at int64) int {
	return sort.Search(len(runs), func(i int) bool { return runs[i].opened() > at })
}

// opened is the time by which runs are ordered, which later steps do not change.
func (r *run) opened() int64 {
	if r.begin != nil {
		return r.begin.at
	}
	return r.start
}

// sameBeginning returns the run that s begins again: the legacy engine logs two lines, and a rolling update several.
func sameBeginning(runs []*run, s *step) *run {
	for _, r := range slices.Backward(runs[max(0, len(runs)-nearRuns):]) {
		twice := s.at == r.begin.at && s.request == r.begin.request
		asAnnounced := s.implied && !r.begin.implied && len(r.steps) == 1 && s.at-r.start < 5*evidence.Minute
		if r.action == s.action && (r.hasRequest(s.request) || twice || asAnnounced) {
			return r
		}
	}
	return nil
}

// accepts reports whether nothing in s rules out that it belongs to r.
func (r *run) accepts(s *step) bool {
	otherAction := s.isOutcome() && r.action != "" && s.action != r.action && s.action != "ROLLBACK"
	return !otherAction && mayBeSame(r.id, s.stack)
}

// nearest returns the first run for which fits holds, looking back from at and then ahead.
func nearest(runs []*run, at int64, fits func(r *run) bool) *run {
	i := after(runs, at)
	for _, r := range slices.Backward(runs[max(0, i-nearRuns):i]) {
		if fits(r) {
			return r
		}
	}
	for _, r := range runs[i:min(len(runs), i+nearRuns)] {
		if fits(r) {
			return r
		}
	}
	return nil
}

func byRequest(runs []*run, s *step) *run {
	return nearest(runs, s.at, func(r *run) bool { return r.accepts(s) && r.hasRequest(s.request) })
}

func byTime(runs []*run, s *step) *run {
	// An outcome goes to a run that lacks one, before one that has.
	awaits := func(r *run) bool { return s.isOutcome() && r.end == nil && r.accepts(s) && r.opened() <= s.at }
	if r := nearest(runs, s.at, awaits); r != nil {
		return r
	}
	return nearest(runs, s.at, func(r *run) bool { return r.accepts(s) && r.spans(s) })
}

// spans reports whether s can have been logged while r lasted.
func (r *run) spans(s *step) bool {
	switch {
	case s.at == 0 || r.start == 0:
		return !r.complete()
	case s.at < r.opened() && s.isOutcome():
		return r.opened()-s.at < maxSkew && r.end == nil
	case s.at < r.opened():
		return r.opened()-s.at < maxSkew && (r.begin == nil || r.action == "CREATE")
	case r.complete():
		return s.at <= r.end.at+evidence.Second
	case r.failed():
		return s.at <= r.end.at+lateLines && s.kind != event.Complete
	}
	return true
}
