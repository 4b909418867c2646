package snapshot

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/evidence"
)

// nearLines is how many lines of a long text may lie between two errors that are judged together.
const nearLines = 120

// excerpt is lines that are judged together: a whole paste, or one run of errors in a long text.
type excerpt struct {
	paste        string
	forced, long bool
	// from and to are the numbers of its first and last line.
	from, to int

	lines, names []*line
	// rows holds those that show a failure or a wait.
	rows []*row
	// completed holds the stacks that its text last shows as made, updated or deleted.
	completed map[string]bool
}

func (e *excerpt) holds(l *evidence.Line) bool {
	return l.Log.Paste == e.paste && l.Number >= e.from && l.Number <= e.to
}

// inputs returns each paste and each long text as one excerpt.
func (w *drafter) inputs() []*excerpt {
	byPaste := map[string]*excerpt{}
	for _, log := range w.Logs {
		if byPaste[log.Paste] == nil {
			byPaste[log.Paste] = &excerpt{paste: log.Paste, to: math.MaxInt, completed: map[string]bool{}}
		}
		e := byPaste[log.Paste]
		e.forced, e.long = e.forced || log.ForcePaste, e.long || log.Long
	}
	for _, l := range w.lines {
		if e := byPaste[l.Log.Paste]; l.isName() {
			e.names = append(e.names, l)
		} else {
			e.lines = append(e.lines, l)
		}
	}
	for _, r := range w.unwell {
		byPaste[r.Log.Paste].rows = append(byPaste[r.Log.Paste].rows, r)
	}
	for _, r := range w.rows {
		if r.isRoot() {
			well := r.completed() || r.status == "DELETE_IN_PROGRESS" || r.status == "DELETE_COMPLETE"
			byPaste[r.Log.Paste].completed[r.root] = well
		}
	}
	delete(byPaste, "")
	return slices.SortedFunc(maps.Values(byPaste), func(a, b *excerpt) int { return cmp.Compare(a.paste, b.paste) })
}

// parts cuts a long text wherever its errors, and those of the drafts, stand far apart. A paste stays whole.
func (e *excerpt) parts(drafts []*draft.Draft) []*excerpt {
	if !e.long {
		return []*excerpt{e}
	}
	var numbers []int
	for _, l := range e.lines {
		numbers = append(numbers, l.Number)
	}
	for _, r := range e.rows {
		numbers = append(numbers, r.Number)
	}
	for _, d := range drafts {
		for _, c := range d.Candidates {
			if e.holds(c.Line) {
				numbers = append(numbers, c.Number)
			}
		}
	}
	slices.Sort(numbers)
	var parts []*excerpt
	for i, n := range numbers {
		if i == 0 || n-numbers[i-1] > nearLines {
			parts = append(parts, &excerpt{paste: e.paste, long: true, from: n, completed: e.completed})
		}
		parts[len(parts)-1].to = n
	}
	for _, part := range parts {
		part.lines = between(e.lines, part.from, part.to)
		part.names = between(e.names, part.from-nearLines, part.to+commandLines)
		part.rows = slices.DeleteFunc(slices.Clone(e.rows), func(r *row) bool { return !part.holds(r.Line) })
	}
	return parts
}

// between returns those of one file's sorted lines whose numbers lie in a range.
func between(lines []*line, from, to int) []*line {
	at := func(number int) int {
		i, _ := slices.BinarySearchFunc(lines, number, func(l *line, n int) int { return l.Number - n })
		return i
	}
	return lines[at(from):at(to+1)]
}
