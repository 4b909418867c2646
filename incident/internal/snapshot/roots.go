package snapshot

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/loglens/loglens/internal/naming"
)

// stack returns the name of the stack that a row is or belongs to, and whether it is a row of Heat's at all.
func (r *row) stack() (name string, ofHeat bool) {
	if r.class == "stack" {
		return r.name, true
	}
	return r.parent, r.class == "stack-resource" || r.class == "stack-event" || r.class == "deployment"
}

// isRoot reports whether a row is about a root stack itself.
func (r *row) isRoot() bool {
	return r.root != "" && r.name == r.root && (r.class == "stack" || r.class == "stack-event" && r.parent == r.root)
}

// failedInStack reports whether a row is a failure of Heat's, which no later moment mends by itself.
func (r *row) failedInStack() bool {
	_, ofHeat := r.stack()
	return ofHeat && r.failed()
}

// withRoots returns copies of the rows that know their root stack and its action, from the rest of their file.
func withRoots(rows []*row, lines []*line) []*row {
	copies, byFile, typed := make([]*row, len(rows)), map[string][]*row{}, map[string][]string{}
	for i, r := range rows {
		copies[i] = new(*r)
		if _, ofHeat := r.stack(); ofHeat {
			byFile[r.Log.File] = append(byFile[r.Log.File], copies[i])
		}
	}
	for _, l := range lines {
		if l.voice == byCommand && l.about.Kind == "stack" {
			typed[l.Log.File] = append(typed[l.Log.File], l.about.Name)
		}
	}
	for file, rows := range byFile {
		slices.SortFunc(rows, func(a, b *row) int { return cmp.Or(a.Number-b.Number, cmp.Compare(a.name, b.name)) })
		setRoots(rows, typed[file])
		setActions(rows)
	}
	return copies
}

// setRoots takes the rows of one file in order, and the stacks that its commands name.
func setRoots(rows []*row, typed []string) {
	roots := map[string]string{}
	for _, r := range rows {
		name, _ := r.stack()
		roots[name] = name
	}
	for _, name := range typed {
		roots[name] = name
	}
	for _, name := range slices.Sorted(maps.Keys(roots)) { // a parent before its children
		roots[name], _ = naming.Root(name)
		for parent := range naming.Parents(name) {
			if roots[parent] != "" {
				roots[name] = roots[parent]
				break
			}
		}
	}
	// The events of a root's own resources do not name it. The stack's own last event does.
	next := ""
	for _, r := range slices.Backward(rows) {
		name, _ := r.stack()
		if r.root = roots[name]; name == "" && r.class == "stack-event" {
			r.root, r.parent = next, next
		}
		if r.class == "stack-event" || r.class == "stack" {
			next = r.root
		}
	}
}

// setActions gives each row the action in which its root is shown to have failed next, or else last. A resource is
// created in an update too.
func setActions(rows []*row) {
	actions := map[string]string{}
	for _, r := range rows {
		if action, _, ok := strings.Cut(r.status, "_"); ok && r.isRoot() && (actions[r.root] == "" || r.failed()) {
			actions[r.root] = action
		}
	}
	for _, r := range slices.Backward(rows) {
		action, _, ok := strings.Cut(r.status, "_")
		if ok && r.isRoot() && r.failed() {
			actions[r.root] = action
		}
		if !r.isRoot() {
			r.action = actions[r.root]
		}
	}
}
