package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident"
)

// treeRow is one safe line of a drawn tree.
type treeRow struct {
	text   string
	onPath bool
}

// stackTree draws nested stacks. In a large tree, completed stacks off the path are only counted.
func (o Options) stackTree(all []incident.Stack) []treeRow {
	if len(all) < 2 {
		return nil
	}
	depth := func(s incident.Stack) int { return s.Depth }
	stacks := prune(all, o.limit(30), depth, func(s incident.Stack) bool { return s.OnPath || s.State != "complete" })
	names, nameWidth := branches(stacks, depth, func(s incident.Stack) string { return cmp.Or(s.Resource, s.Name) })
	if o.Width > 0 {
		nameWidth = min(nameWidth, o.room(40))
	}
	rows := make([]treeRow, 0, len(stacks)+1)
	for n, s := range stacks {
		mark := "  "
		if s.OnPath {
			mark = "> "
		}
		times := pad(o.clock(s.Started), 8) + "  " + Lasted(s.Started, s.Ended)
		text := mark + pad(cut(names[n], nameWidth), nameWidth) + "  " + pad(Safe(s.State), 9) + "  " + times
		rows = append(rows, treeRow{strings.TrimRight(text, " "), s.OnPath})
	}
	if rest := len(all) - len(stacks); rest > 0 {
		rows = append(rows, treeRow{text: "  and " + Count(rest, "completed stack") + ": --all lists them"})
	}
	return rows
}

// objectTree draws Kubernetes objects under their owners. In a large tree, ready objects are only counted.
func (o Options) objectTree(all []incident.Object) (rows []treeRow) {
	depth := func(x incident.Object) int { return x.Depth }
	objects := prune(all, o.limit(30), depth, func(x incident.Object) bool { return x.AtFault || x.State != "ready" })
	names, nameWidth := branches(objects, depth, func(x incident.Object) string { return x.Kind + "/" + x.Name })
	for n, x := range objects {
		mark, reason := "  ", Safe(x.Reason)
		if x.AtFault {
			mark, reason = "> ", join(": ", "at fault", reason)
		}
		text := mark + pad(names[n], nameWidth) + "  " + pad(Safe(x.State), 8) + "  "
		// The reason of the object at fault is worth a row of its own where it does not fit.
		if room := o.room(width(text) + 2); x.AtFault && room > 0 && width(reason) > room {
			rows = append(rows, treeRow{text + "at fault:", true})
			indent := strings.Repeat(" ", 3*x.Depth+4)
			for _, line := range wrap(Safe(x.Reason), o.room(len(indent)+2), false) {
				rows = append(rows, treeRow{indent + line, true})
			}
		} else {
			rows = append(rows, treeRow{strings.TrimRight(text+cut(reason, room), " "), x.AtFault})
		}
	}
	if rest := len(all) - len(objects); rest > 0 {
		rows = append(rows, treeRow{text: "  and " + Count(rest, "ready object") + ": --all lists them"})
	}
	return rows
}

// prune returns a tree that is listed depth first. Beyond limit nodes it keeps those that matter, and their ancestors.
func prune[T any](all []T, limit int, depth func(T) int, matters func(T) bool) (kept []T) {
	if len(all) <= limit {
		return all
	}
	needed := 0 // the depth of the last node kept, whose parent has yet to be met
	for _, node := range slices.Backward(all) {
		if matters(node) || depth(node) < needed || depth(node) == 0 {
			kept, needed = append(kept, node), depth(node)
		}
	}
	slices.Reverse(kept)
	return kept
}

// branches returns each node's safe name behind the lines that join it to its parent, and the width of the longest.
func branches[T any](nodes []T, depthOf func(T) int, name func(T) string) (names []string, longest int) {
	names = make([]string, len(nodes))
	continues := map[int]bool{} // whether a later sibling exists at each depth
	for n, node := range slices.Backward(nodes) {
		own := depthOf(node)
		var b strings.Builder
		for depth := 1; depth <= own; depth++ {
			switch {
			case depth < own && continues[depth]:
				b.WriteString("│  ")
			case depth < own:
				b.WriteString("   ")
			case continues[depth]:
				b.WriteString("├─ ")
			default:
				b.WriteString("└─ ")
			}
		}
		maps.DeleteFunc(continues, func(depth int, _ bool) bool { return depth > own })
		continues[own] = true
		names[n] = b.String() + Safe(name(node))
		longest = max(longest, width(names[n]))
	}
	return names, longest
}

// moments returns an incident's timeline with short lanes: a nested stack's path, and a node's name within its stack.
func moments(i *incident.Incident) []incident.Moment {
	paths := map[string]string{}
	var path []string
	for _, s := range i.Stacks {
		if s.Depth > 0 && s.Resource != "" {
			path = append(path[:min(len(path), s.Depth-1)], s.Resource)
			paths[s.Name] = strings.Join(path, "/")
		}
	}
	timeline := slices.Clone(i.Timeline)
	for n := range timeline {
		m := &timeline[n]
		if path, ok := paths[m.Lane]; ok {
			m.Lane = path
		} else if i.Cluster != nil && i.Cluster.Namespace != "" {
			m.Lane = strings.TrimPrefix(m.Lane, i.Cluster.Namespace+"/")
		} else {
			m.Lane = strings.TrimPrefix(m.Lane, i.Subject.Name+"-")
		}
	}
	return timeline
}
