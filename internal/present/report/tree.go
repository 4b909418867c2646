package report

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/incident"
)

// treeRow is one safe line of a drawn stack tree.
type treeRow struct {
	text   string
	onPath bool
}

// tree draws stacks, which are listed depth first. In a large tree, completed stacks off the path are only counted.
func (o Options) tree(all []incident.Stack) []treeRow {
	stacks := all
	if len(all) > o.limit(30) {
		stacks = nil
		keep := make([]bool, len(all))
		needed := 0 // the depth of the last stack kept, whose parent has yet to be met
		for n := len(all) - 1; n >= 0; n-- {
			if s := all[n]; s.OnPath || s.State != "complete" || s.Depth < needed || s.Depth == 0 {
				keep[n], needed = true, s.Depth
			}
		}
		for n, s := range all {
			if keep[n] {
				stacks = append(stacks, s)
			}
		}
	}

	names := branches(stacks)
	nameWidth := 0
	for _, name := range names {
		nameWidth = max(nameWidth, width(name))
	}
	if o.Width > 0 {
		nameWidth = min(nameWidth, o.room(40))
	}
	rows := make([]treeRow, 0, len(stacks)+1)
	for n, s := range stacks {
		mark := "  "
		if s.OnPath {
			mark = "> "
		}
		times := pad(o.clock(s.Started), 8) + "  " + lasted(s.Started, s.Ended)
		text := mark + pad(cut(names[n], nameWidth), nameWidth) + "  " + pad(Safe(s.State), 9) + "  " + times
		rows = append(rows, treeRow{strings.TrimRight(text, " "), s.OnPath})
	}
	if rest := len(all) - len(stacks); rest > 0 {
		rows = append(rows, treeRow{text: "  and " + Count(rest, "completed stack") + ": --all lists them"})
	}
	return rows
}

// branches returns each stack's name behind the lines that join it to its parent.
func branches(stacks []incident.Stack) []string {
	names := make([]string, len(stacks))
	continues := map[int]bool{} // whether a later sibling exists at each depth
	for n := len(stacks) - 1; n >= 0; n-- {
		s := stacks[n]
		var b strings.Builder
		for depth := 1; depth <= s.Depth; depth++ {
			switch {
			case depth < s.Depth && continues[depth]:
				b.WriteString("│  ")
			case depth < s.Depth:
				b.WriteString("   ")
			case continues[depth]:
				b.WriteString("├─ ")
			default:
				b.WriteString("└─ ")
			}
		}
		for depth := range continues {
			if depth > s.Depth {
				delete(continues, depth)
			}
		}
		continues[s.Depth] = true
		if s.Resource != "" {
			s.Name = s.Resource
		}
		names[n] = b.String() + Safe(s.Name)
	}
	return names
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
		} else {
			m.Lane = strings.TrimPrefix(m.Lane, i.Subject.Name+"-")
		}
	}
	return timeline
}
