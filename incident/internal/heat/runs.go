package heat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
)

// run is one action on one stack.
type run struct {
	name, action string
	id           event.ID
	user         string
	// steps is in time order. It is empty for a root that only its nested stacks' names reveal.
	steps []*step
	// begin and end are nil where the logs lack them. end is the line that decided how it stands.
	begin, end  *step
	start, last int64

	parent   *run
	children []*run
	// resource is its name within its parent.
	resource string
	// requests holds those of steps, once they are more than fewSteps, and for a root with no steps its children's.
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
	r.user = cmp.Or(r.user, s.user)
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

// only returns the steps of one kind.
func (r *run) only(kind event.Kind) (steps []*step) {
	for _, s := range r.steps {
		if s.kind == kind {
			steps = append(steps, s)
		}
	}
	return steps
}
