package heat

import (
	"cmp"
	"math"
	"slices"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/naming"
	"github.com/loglens/loglens/internal/parallel"
)

// forest is some of Heat's operations, with nested stacks under their roots.
type forest struct {
	*analyser
	// runs holds every run by name, in time order, and names is its keys in order.
	runs  map[string][]*run
	names []string
	// owners finds the run in which a resource with that physical ID failed.
	owners map[event.ID]*run
}

// arrange returns the forest of the stacks with those names, which it keeps.
func (a *analyser) arrange(names []string) *forest {
	f := &forest{analyser: a, runs: make(map[string][]*run, len(names)), names: names, owners: map[event.ID]*run{}}
	// In this order a parent comes before its children, whose names begin with its own.
	slices.Sort(names)
	runs := make([][]*run, len(names))
	parallel.For(len(names), func(i int) { runs[i] = splitRuns(names[i], a.steps(names[i])) })
	for i, name := range names {
		f.runs[name] = runs[i]
		for _, r := range runs[i] {
			for _, s := range r.steps {
				if s.failure != nil && len(s.failure.targets) > 0 {
					f.owners[s.failure.targets[0]] = r
				}
			}
		}
	}
	for _, name := range names {
		if _, nested := naming.CutShortID(name); nested {
			f.attach(name)
		}
	}
	slices.Sort(f.names)
	return f
}

// named returns the runs of a name, also of one that is outside the forest because all is well with it.
func (f *forest) named(name string) []*run {
	if runs, ok := f.runs[name]; ok {
		return runs
	}
	return splitRuns(name, f.steps(name))
}

// roots yields the root runs by name and time, each with the runs of that name that began later.
func (f *forest) roots(yield func(r *run, later []*run) bool) {
	for _, name := range f.names {
		runs := f.runs[name]
		for i, r := range runs {
			if r.parent == nil && !yield(r, runs[i+1:]) {
				return
			}
		}
	}
}

// attach finds the parent of each run of one name: by UUID, then by a name that has been seen, then by its shape.
func (f *forest) attach(name string) {
	knownRoot, parents := "", slices.Collect(naming.Parents(name))
	for _, r := range f.runs[name] {
		parent := f.parentByID(r)
		for i := len(parents) - 1; parent == nil && i >= 0; i-- {
			parent = f.parentAmong(f.runs[parents[i]], r)
		}
		if parent == nil {
			// The root's lines are on another controller, or a group is scaling by itself.
			root, _ := naming.Root(name)
			if root = cmp.Or(knownRoot, root); root == name {
				continue
			}
			parent = f.standIn(root, r)
		}
		r.parent, parent.children = parent, append(parent.children, r)
		if len(parent.steps) == 0 {
			for _, s := range r.steps {
				parent.requests[s.request] = true
			}
		}
		r.resource, knownRoot = naming.ResourceIn(parent.name, name), parent.root().name
	}
}

// parentByID follows the exact link: a nested stack's UUID is its resource's physical ID.
func (f *forest) parentByID(r *run) *run {
	owner := f.owners[r.id]
	if r.id.IsZero() || owner == nil || owner.root() == r {
		return nil
	}
	if parent := f.parentAmong(f.runs[owner.name], r); parent != nil && parent.root() != r {
		return parent
	}
	return nil
}

// parentAmong returns the run that shares a request with child, or else the one that was under way when it began.
func (f *forest) parentAmong(runs []*run, child *run) *run {
	if len(runs) == 0 {
		return nil
	}
	if r := nearest(runs, child.start, func(r *run) bool { return shareRequest(r, child) }); r != nil {
		return r
	}
	begun := slices.ContainsFunc(runs, func(r *run) bool { return r.begin != nil })
	if runs[0].parent == nil && begun && f.isAskedFor(child) {
		return nil
	}
	return nearest(runs, child.start, func(r *run) bool {
		switch lead := r.start - child.start; {
		case r.action == scaling, anotherTenants(r, child):
			return false
		case r.start == 0 || child.start == 0:
			return true
		case lead > 0:
			return r.begin == nil && lead < 2*lateLines || lead < evidence.Minute
		case r.complete():
			return child.start <= r.end.at
		}
		return child.start-r.last < 2*lateLines
	})
}

// anotherTenants reports whether two runs began in projects that differ.
func anotherTenants(a, b *run) bool {
	return a.begin != nil && b.begin != nil && draft.Differ(a.begin.project, b.begin.project)
}

// isAskedFor reports whether r is a root although its name looks like a nested stack's, as Magnum's do:
// only a root is asked for through the API, or created under a request that a user made for it alone.
func (f *forest) isAskedFor(r *run) bool {
	if root, _ := naming.Root(r.name); r.begin == nil || root != r.name {
		return false
	}
	_, asked := f.api.requests[r.begin.request]
	return asked || r.action == "CREATE" && !r.begin.implied && !r.begin.request.IsZero() && r.begin.user != ""
}

func shareRequest(parent, child *run) bool {
	for r := parent; r != nil; r = r.parent {
		if child.has(func(s *step) bool { return r.hasRequest(s.request) }) {
			return true
		}
	}
	return false
}

// standIn makes a run for a root of which the logs have no line during child's run.
func (f *forest) standIn(name string, child *run) *run {
	runs, known := f.runs[name]
	if !known {
		f.names = append(f.names, name)
	}
	r := &run{name: name, action: child.action, start: child.start, last: child.last, requests: map[event.ID]bool{}}
	if len(runs) > 0 {
		r.id = runs[0].id
	}
	f.runs[name] = slices.Insert(runs, after(runs, r.start), r)
	return r
}

// partialViews returns the streams whose engines share their work with others whose logs are missing,
// each with the time up to which an operation's start falls under that doubt.
func (f *forest) partialViews() map[*evidence.Stream]int64 {
	views := map[*evidence.Stream]int64{}
	isWork := func(s *step) bool { return s.kind == event.Activity || s.kind == event.Complete }
	for root := range f.roots {
		for r := range root.tree {
			if len(r.steps) == 0 || r.start == 0 {
				continue
			}
			stream := r.steps[0].log.Stream
			endedElsewhere := r.begin != nil && r.end == nil && r.parent != nil && r.parent.complete()
			begunElsewhere := r.begin == nil && r.has(isWork)
			switch age := r.start - stream.First; {
			case endedElsewhere, begunElsewhere && (root.begin != nil || age > lateLines):
				views[stream] = math.MaxInt64
			case begunElsewhere && age > 5*evidence.Second:
				// Its first line may only have been rotated away.
				views[stream] = max(views[stream], stream.First+lateLines)
			}
		}
	}
	return views
}
