package incident

import (
	"cmp"
	"slices"
	"sort"

	"github.com/loglens/loglens/incident/internal/event"
)

// run is one action on one stack. The run of a root stack, with the runs below it, is an operation.
type run struct {
	name, action string
	id           event.ID
	// marks is in time order. It is empty for a root that only its nested stacks' names reveal.
	marks []*mark
	// begin and end are nil where the logs lack them. end is the line that decided how it stands.
	begin, end  *mark
	start, last int64

	parent   *run
	children []*run
	// resource is its name within its parent.
	resource string
	// requests holds those of marks, once they are more than fewMarks.
	requests map[event.ID]bool
}

const (
	// nearRuns is how many runs of the same name, each way, a mark may look through for its own.
	nearRuns = 32
	// fewMarks is how many marks are quicker to search than to index.
	fewMarks = 64
	// lateLines is how long after a failure its last lines may come: each nested stack has a timeout of its own.
	lateLines = hour
	// maxSkew covers a wrong time zone.
	maxSkew = 26 * hour
)

func (r *run) failed() bool   { return r.end != nil && r.end.kind == event.Failure }
func (r *run) complete() bool { return r.end != nil && r.end.kind == event.Complete }

func (r *run) hasRequest(id event.ID) bool {
	if r.requests != nil {
		return !id.IsZero() && r.requests[id]
	}
	return !id.IsZero() && slices.ContainsFunc(r.marks, func(m *mark) bool { return m.request == id })
}

// walk calls fn for r and the runs below it, depth first.
func (r *run) walk(depth int, fn func(r *run, depth int)) {
	fn(r, depth)
	for _, child := range r.children {
		child.walk(depth+1, fn)
	}
}

func (r *run) add(m *mark) {
	if r.marks = append(r.marks, m); r.requests != nil {
		r.requests[m.request] = true
	} else if len(r.marks) > fewMarks {
		r.requests = map[event.ID]bool{}
		for _, m := range r.marks {
			r.requests[m.request] = true
		}
	}
	r.start, r.last = earliest(r.start, m.at), max(r.last, m.last())
	if r.id.IsZero() {
		r.id = m.stack
	}
	action := m.label.action
	if r.action == "" && (m.kind == event.Failure || m.kind == event.Complete) {
		r.action = action
	}
	// Of several outcomes the last stands, but a failure dates from its first line.
	if m.kind == event.Complete && (r.end == nil || m.at >= r.end.at) ||
		m.kind == event.Failure && (r.end == nil || r.complete() && m.at >= r.end.at || r.failed() && m.at < r.end.at) {
		r.end = m
	}
}

// splitRuns sorts the marks of one name, which are in time order, into runs.
// Two projects may use one name at once, and clocks differ, so IDs decide before times do.
func splitRuns(name string, marks []mark) []*run {
	var runs []*run
	var loose []*mark
	for i := range marks {
		m := &marks[i]
		switch action := m.label.action; {
		case action == "ROLLBACK" && (m.kind == event.Begin || m.kind == event.Complete):
			// A rollback is the tail of the operation that failed, and no recovery.
		case m.kind != event.Begin:
			loose = append(loose, m)
		default:
			if r := sameBeginning(runs, m); r != nil {
				r.add(m)
				break
			}
			r := &run{name: name, action: action, begin: m, marks: make([]*mark, 0, min(len(marks), 4))}
			r.add(m)
			runs = append(runs, r)
		}
	}
	loose = slices.DeleteFunc(loose, func(m *mark) bool { return joinByID(runs, m) })
	// A line under a fresh request ID that has the stack's UUID brings in the others under that ID.
	loose = slices.DeleteFunc(loose, func(m *mark) bool { return !m.stack.IsZero() && (joinByID(runs, m) || joinByTime(runs, m)) })
	for _, m := range loose {
		if !joinByID(runs, m) && !joinByTime(runs, m) {
			r := &run{name: name}
			r.add(m)
			runs = slices.Insert(runs, after(runs, m.at), r)
		}
	}
	for _, r := range runs {
		slices.SortStableFunc(r.marks, func(a, b *mark) int { return cmp.Compare(a.at, b.at) })
	}
	return runs
}

// after returns the index of the first run that began later than at.
func after(runs []*run, at int64) int {
	return sort.Search(len(runs), func(i int) bool { return runs[i].opened() > at })
}

// opened is the time by which runs are ordered, which later marks do not change.
func (r *run) opened() int64 {
	if r.begin != nil {
		return r.begin.at
	}
	return r.start
}

// sameBeginning returns the run that m begins once more: the legacy engine logs two lines, and a rolling update several.
func sameBeginning(runs []*run, m *mark) *run {
	for _, r := range slices.Backward(runs[max(0, len(runs)-nearRuns):]) {
		if r.action == m.label.action &&
			(r.hasRequest(m.request) || m.at == r.begin.at && m.request == r.begin.request || m.implied && !r.begin.implied && len(r.marks) == 1 && m.at-r.start < 5*minute) {
			return r
		}
	}
	return nil
}

// accepts reports whether nothing in m rules out that it belongs to r.
func (r *run) accepts(m *mark) bool {
	action := m.label.action
	if (m.kind == event.Complete || m.kind == event.Failure) && r.action != "" && action != r.action && action != "ROLLBACK" {
		return false
	}
	return r.id.IsZero() || m.stack.IsZero() || r.id == m.stack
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

func joinByID(runs []*run, m *mark) bool {
	r := nearest(runs, m.at, func(r *run) bool { return r.accepts(m) && r.hasRequest(m.request) })
	if r != nil {
		r.add(m)
	}
	return r != nil
}

func joinByTime(runs []*run, m *mark) bool {
	isEnd := m.kind == event.Complete || m.kind == event.Failure
	// An outcome goes to a run that lacks one, before one that has.
	r := nearest(runs, m.at, func(r *run) bool { return isEnd && r.end == nil && r.accepts(m) && r.opened() <= m.at })
	if r == nil {
		r = nearest(runs, m.at, func(r *run) bool {
			switch {
			case !r.accepts(m):
				return false
			case m.at == 0 || r.start == 0:
				return !r.complete()
			case m.at < r.opened():
				return r.opened()-m.at < maxSkew && (r.begin == nil || r.action == "CREATE" || isEnd) && (!isEnd || r.end == nil)
			case r.complete():
				return m.at <= r.end.at+second
			case r.failed():
				return m.at <= r.end.at+lateLines && m.kind != event.Complete
			}
			return true
		})
	}
	if r != nil {
		r.add(m)
	}
	return r != nil
}
