package heat

import (
	"cmp"
	"slices"
	"sort"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
)

// splitter sorts the steps of one name into runs.
type splitter struct {
	name string
	runs []*run
	// byID finds runs by request ID and by UUID, where there are too many to look through. Each list is in order.
	byID map[event.ID][]*run
}

// splitRuns sorts the steps of one name, which are in time order, into runs.
// Many projects may use one name at once, and clocks differ, so IDs decide before times do.
func splitRuns(name string, steps []*step) []*run {
	sp := splitter{name: name}
	if len(steps) > nearRuns {
		sp.byID = map[event.ID][]*run{}
	}
	var loose []*step
	for _, s := range steps {
		switch {
		case s.kind != event.Begin && s.action != scaling:
			loose = append(loose, s)
		case !sp.join(sp.sameBeginning(s), s):
			sp.open(s)
		}
	}
	loose = slices.DeleteFunc(loose, func(s *step) bool { return sp.join(sp.byRequest(s), s) })
	place := func(s *step) bool { return sp.join(sp.byRequest(s), s) || sp.join(sp.byTime(s), s) }
	// A line under a fresh request ID that has the stack's UUID brings in the others under that ID.
	loose = slices.DeleteFunc(loose, func(s *step) bool { return !s.stack.IsZero() && place(s) })
	for _, s := range loose {
		if !place(s) && s.kind != rolledBack && s.kind != cancelled && s.kind != hookCleared {
			sp.open(s)
		}
	}
	for _, r := range sp.runs {
		slices.SortStableFunc(r.steps, func(a, b *step) int { return cmp.Compare(a.at, b.at) })
	}
	return sp.runs
}

// open starts a run with s.
func (sp *splitter) open(s *step) {
	r := &run{name: sp.name, steps: make([]*step, 0, 4)}
	if s.kind == event.Begin {
		r.action, r.begin = s.action, s
	}
	sp.join(r, s)
	sp.runs = slices.Insert(sp.runs, after(sp.runs, s.at), r)
}

// join adds s to r, unless r is nil.
func (sp *splitter) join(r *run, s *step) bool {
	if r == nil {
		return false
	}
	isNew := [...]bool{!r.hasRequest(s.request), r.id.IsZero()}
	r.add(s)
	for i, id := range [...]event.ID{s.request, s.stack} {
		if sp.byID != nil && isNew[i] && !id.IsZero() {
			sp.byID[id] = slices.Insert(sp.byID[id], after(sp.byID[id], r.opened()), r)
		}
	}
	return true
}

// with returns the runs that may have an ID.
func (sp *splitter) with(id event.ID) []*run {
	if sp.byID == nil {
		return sp.runs
	}
	return sp.byID[id]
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

// sameBeginning returns the run that s begins again: the legacy engine logs two lines, a rolling update several,
// and an alarm signals for as long as it lasts.
func (sp *splitter) sameBeginning(s *step) *run {
	return nearest(sp.runs, s.at, func(r *run) bool {
		if r.action != s.action || r.begin == nil {
			return r.action == s.action && r.id == s.stack && s.at-r.last < lateLines
		}
		twice := s.at == r.begin.at && s.request == r.begin.request
		asAnnounced := s.implied && !r.begin.implied && len(r.steps) == 1 && s.at-r.start < 5*evidence.Minute
		return r.hasRequest(s.request) || twice || asAnnounced && !draft.Differ(r.user, s.user)
	})
}

// accepts reports whether nothing in s rules out that it belongs to r.
func (r *run) accepts(s *step) bool {
	otherAction := s.isOutcome() && r.action != "" && s.action != r.action && s.action != "ROLLBACK"
	return !otherAction && r.action != scaling && mayBeSame(r.id, s.stack)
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

func (sp *splitter) byRequest(s *step) *run {
	return nearest(sp.with(s.request), s.at, func(r *run) bool { return r.accepts(s) && r.hasRequest(s.request) })
}

// byTime returns the run that was under way: of the step's own stack, or else of its user, or else any.
func (sp *splitter) byTime(s *step) *run {
	// An outcome goes to a run that lacks one, before one that has.
	awaits := func(r *run) bool { return s.isOutcome() && r.end == nil && r.opened() <= s.at }
	spans := func(r *run) bool { return r.spans(s) }
	among := func(runs []*run, is func(r *run) bool) *run {
		for _, fits := range [...]func(*run) bool{awaits, spans} {
			if r := nearest(runs, s.at, func(r *run) bool { return is(r) && r.accepts(s) && fits(r) }); r != nil {
				return r
			}
		}
		return nil
	}
	if r := among(sp.with(s.stack), func(r *run) bool { return !r.id.IsZero() && r.id == s.stack }); r != nil {
		return r
	}
	if r := among(sp.runs, func(r *run) bool { return !draft.Differ(r.user, s.user) }); r != nil {
		return r
	}
	return among(sp.runs, func(*run) bool { return true })
}

// spans reports whether s can have been logged while r lasted.
func (r *run) spans(s *step) bool {
	switch {
	case s.at == 0 || r.start == 0:
		return !r.complete()
	case s.at < r.opened() && (s.kind == cancelled || s.kind == rolledBack):
		return false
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
