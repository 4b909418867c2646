// Package snapshot judges state at one moment: the rows of client output, and the excerpts that people paste.
package snapshot

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/extract"
)

// Program is the analyser of client output and excerpts. It comes last, since it ties them to what the logs show.
var Program = draft.Program{
	Reader: extract.Reader{Excerpt: read},
	Kinds:  []event.Kind{event.Row, event.Excerpt},
	New: func() draft.Analyser {
		return &analyser{rowsOf: kept[*row]{}, linesOf: kept[*line]{}, namesOf: kept[*line]{}}
	},
}

type analyser struct {
	rowsOf           kept[*row]
	linesOf, namesOf kept[*line]
}

// line is a line of a small input that could be evidence if the input is an excerpt.
type line struct {
	*evidence.Line
	name, resource string
	// about is the machine or cluster that the line names, if any.
	about draft.Subject
	// voice says how it names that, or who said it if no program simply did.
	voice string
}

func (l *line) isError() bool { return l.Grade > event.Plain }

func (l *line) isName() bool {
	return l.voice == byCommand || l.voice == byRecord || l.voice == byMention || l.voice == byPrompt
}

func (a *analyser) Add(log *evidence.Log, e *event.Event) {
	if e.Kind == event.Row {
		r := &row{
			Line: evidence.NewLine(log, e), id: e.ID, class: e.Class, name: e.Name, status: e.Action,
			parent: e.Parent, project: e.Project, resource: e.Resource,
		}
		evidence.Own(&r.class, &r.name, &r.status, &r.parent, &r.project, &r.resource)
		a.rowsOf.add(r)
		return
	}
	l := &line{evidence.NewLine(log, e), e.Name, e.Resource, draft.Subject{Kind: e.Class, Name: e.Parent}, e.Action}
	if evidence.Own(&l.name, &l.resource, &l.about.Kind, &l.about.Name, &l.voice); l.isName() {
		a.namesOf.add(l)
	} else {
		a.linesOf.add(l)
	}
}

// drafter is an analyser within one pass.
type drafter struct {
	*draft.Pass
	rows  []*row
	lines []*line
	// unwell holds the rows that show a failure or a wait.
	unwell []*row
	// weighed holds the rows that were judged as part of an excerpt.
	weighed map[*row]bool
}

func (a *analyser) Draft(p *draft.Pass) {
	w := &drafter{Pass: p, rows: a.rowsOf.all(), lines: append(a.linesOf.all(), a.namesOf.all()...)}
	slices.SortFunc(w.lines, func(a, b *line) int {
		byPlace := cmp.Or(strings.Compare(a.Log.File, b.Log.File), cmp.Compare(a.Number, b.Number))
		return cmp.Or(byPlace, strings.Compare(a.Text, b.Text), strings.Compare(a.about.Name, b.about.Name),
			cmp.Compare(a.Flags, b.Flags))
	})
	w.rows = withRoots(w.rows, w.lines)
	slices.SortFunc(w.rows, func(a, b *row) int {
		return cmp.Or(
			strings.Compare(a.Log.File, b.Log.File), cmp.Compare(a.At, b.At), cmp.Compare(a.Number, b.Number),
			strings.Compare(a.name, b.name), strings.Compare(a.status, b.status),
		)
	})
	w.unwell, w.weighed = unwellRows(w.rows), map[*row]bool{}
	w.draftExcerpts()
	w.tieRows()
	w.joinResources()
	w.joinClusters()
	w.countStacks()
}

// countStacks counts the stacks whose events a client printed to their end, where no log has shown any.
func (w *drafter) countStacks() {
	ended := map[string]bool{}
	for _, r := range w.rows {
		if r.class == "stack-event" && r.isRoot() && r.completed() {
			ended[r.root] = true
		}
	}
	if w.Seen["stack"] == 0 && len(ended) > 0 && len(w.Drafts) == 0 {
		w.Seen["stack"] = len(ended)
	}
}

// Forget keeps all that the limit for each log does: much of it has no time.
func (a *analyser) Forget(*draft.Horizon) {}

// maxKept is how many rows, errors and names of one log are judged. A job's output ends with its failure, so those
// are the last.
const maxKept = 8192

type placed interface{ place() *evidence.Line }

func (l *line) place() *evidence.Line { return l.Line }
func (r *row) place() *evidence.Line  { return r.Line }

// kept holds the last rows or lines of each log.
type kept[T placed] map[*evidence.Log][]T

func (k kept[T]) add(item T) {
	log := item.place().Log
	if k[log] = append(k[log], item); len(k[log]) >= 2*maxKept {
		k.trim(log)
	}
}

func (k kept[T]) trim(log *evidence.Log) {
	if items := k[log]; len(items) > maxKept {
		slices.SortFunc(items, func(a, b T) int {
			return cmp.Or(a.place().Number-b.place().Number, evidence.Compare(a.place(), b.place()))
		})
		k[log] = slices.Delete(items, 0, len(items)-maxKept)
	}
}

func (k kept[T]) all() (items []T) {
	for log := range k {
		k.trim(log)
		items = append(items, k[log]...)
	}
	return items
}
