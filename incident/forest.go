package incident

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
)

// forest is some of Heat's operations, with nested stacks under their roots.
type forest struct {
	c *Correlator
	// runs holds every run by name, in time order, and names is its keys in order.
	runs  map[string][]*run
	names []string
	// owners finds the run in which a resource with that physical ID had trouble.
	owners map[event.ID]*run
}

// forest arranges the stacks with those names, which it keeps.
func (c *Correlator) forest(names []string) *forest {
	f := &forest{c: c, runs: make(map[string][]*run, len(names)), names: names, owners: map[event.ID]*run{}}
	// In this order a parent comes before its children, whose names begin with its own.
	slices.Sort(names)
	runs := make([][]*run, len(names))
	inParallel(len(names), func(i int) { runs[i] = splitRuns(names[i], c.stacks.marks(names[i])) })
	for i, name := range names {
		f.runs[name] = runs[i]
		for _, r := range runs[i] {
			for _, m := range r.marks {
				if m.trouble != nil && len(m.trouble.targets) > 0 {
					f.owners[m.trouble.targets[0]] = r
				}
			}
		}
	}
	seen := len(f.names)
	for _, name := range f.names[:seen] {
		if stem, nested := cutShortID(name); nested {
			f.attach(stem, f.runs[name])
		}
	}
	if len(f.names) > seen {
		slices.Sort(f.names)
	}
	return f
}

// named returns the runs of a name, also of one that is outside the forest because all is well with it.
func (f *forest) named(name string) []*run {
	if runs, ok := f.runs[name]; ok {
		return runs
	}
	return splitRuns(name, f.c.stacks.marks(name))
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

// attach finds the parent of each run of one name, which is stem and a short ID.
func (f *forest) attach(stem string, runs []*run) {
	knownRoot := ""
	for _, r := range runs {
		parent := f.parentByID(r)
		for dash := len(stem) - 1; parent == nil && dash > 0; dash-- {
			if stem[dash] == '-' {
				parent = f.parentAmong(f.runs[stem[:dash]], r)
			}
		}
		if parent == nil {
			// The root's lines are on another controller, or a group is scaling by itself.
			root, _ := guessRoot(r.name)
			if root = cmp.Or(knownRoot, root); root == r.name {
				continue
			}
			parent = f.standIn(root, r)
		}
		r.parent, parent.children = parent, append(parent.children, r)
		r.resource = resourceIn(parent, r, stem)
		knownRoot = parent.root().name
	}
}

func (r *run) root() *run {
	for r.parent != nil {
		r = r.parent
	}
	return r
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
	if child.begin != nil {
		// A Magnum root looks like a nested stack, but only a root is asked for through the API.
		if _, asked := f.c.requests[child.begin.request]; asked && runs[0].parent == nil && slices.ContainsFunc(runs, func(r *run) bool { return r.begin != nil }) {
			if root, _ := guessRoot(child.name); root == child.name {
				return nil
			}
		}
	}
	return nearest(runs, child.start, func(r *run) bool {
		switch {
		case r.start == 0 || child.start == 0:
			return true
		case child.start < r.start:
			return r.begin == nil && r.start-child.start < 2*lateLines || r.start-child.start < minute
		case r.complete():
			return child.start <= r.end.at
		}
		return child.start-r.last < 2*lateLines
	})
}

func shareRequest(parent, child *run) bool {
	for _, m := range child.marks {
		for r := parent; r != nil; r = r.parent {
			if r.hasRequest(m.request) {
				return true
			}
		}
		if len(parent.marks) == 0 && slices.ContainsFunc(parent.children, func(r *run) bool { return r.hasRequest(m.request) }) {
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
	r := &run{name: name, action: child.action, start: child.start, last: child.last}
	if len(runs) > 0 {
		r.id = runs[0].id
	}
	f.runs[name] = slices.Insert(runs, after(runs, r.start), r)
	return r
}

// resourceIn returns child's place within parent: one name, or several joined by "/" if stacks between them are missing.
func resourceIn(parent, child *run, stem string) string {
	if root, path := guessRoot(child.name); len(path) > 1 && strings.HasPrefix(parent.name, root) {
		if _, above := guessRoot(parent.name); len(above) < len(path) && strings.HasPrefix(child.name, parent.name+"-"+path[len(above)]) {
			return strings.Join(path[len(above):], "/")
		}
	}
	if resource, ok := strings.CutPrefix(stem, parent.name+"-"); ok {
		return resource
	}
	return stem[strings.LastIndexByte(stem, '-')+1:]
}

// path returns the resource names from the root down to r.
func (r *run) path() []string {
	if r.parent == nil {
		return nil
	}
	return append(r.parent.path(), strings.Split(r.resource, "/")...)
}

// partialViews returns the places whose engines share their work with others whose logs are missing,
// each with the time up to which an operation's start falls under that doubt.
func (f *forest) partialViews() map[*place]int64 {
	const always = 1<<63 - 1
	views := map[*place]int64{}
	for root := range f.roots {
		root.walk(0, func(r *run, _ int) {
			if len(r.marks) == 0 || r.start == 0 {
				return
			}
			p := r.marks[0].log.place
			unbegun := r.begin == nil && slices.ContainsFunc(r.marks, func(m *mark) bool { return m.kind == event.Activity || m.kind == event.Complete })
			switch {
			case r.end == nil && r.parent != nil && r.parent.complete() && r.begin != nil, unbegun && (root.begin != nil || r.start-p.first > lateLines):
				views[p] = always
			case unbegun && r.start-p.first > 5*second:
				// Its first line may only have been rotated away.
				views[p] = max(views[p], p.first+lateLines)
			}
		})
	}
	return views
}
