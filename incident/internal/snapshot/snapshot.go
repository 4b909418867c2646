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
	New:    func() draft.Analyser { return &analyser{lastCommand: map[*evidence.Log]int{}} },
}

type analyser struct {
	rows  []*row
	lines []*line
	// lastCommand holds the last line of each excerpt at which a traced script was still at work.
	lastCommand map[*evidence.Log]int
}

// line is a line of a small input that could be evidence if the input is an excerpt.
type line struct {
	*evidence.Line
	name, resource string
	// about is the machine or cluster that the line names, if any.
	about draft.Subject
}

func (a *analyser) Add(log *evidence.Log, e *event.Event) {
	switch {
	case e.Kind == event.Row:
		r := &row{evidence.NewLine(log, e), e.ID, e.Class, e.Name, e.Action, e.Parent, e.Project, e.Resource}
		evidence.Own(&r.class, &r.name, &r.status, &r.parent, &r.project, &r.resource)
		a.rows = append(a.rows, r)
	case e.Flags.Has(event.Trace):
		a.lastCommand[log] = max(a.lastCommand[log], e.Line)
	default:
		l := &line{evidence.NewLine(log, e), e.Name, e.Resource, draft.Subject{Kind: e.Class, Name: e.Parent}}
		evidence.Own(&l.name, &l.resource, &l.about.Kind, &l.about.Name)
		a.lines = append(a.lines, l)
	}
}

// drafter is an analyser within one pass.
type drafter struct {
	*analyser
	*draft.Pass
	// unwell holds the rows that show a failure or a wait.
	unwell []*row
}

func (a *analyser) Draft(p *draft.Pass) {
	slices.SortFunc(a.lines, func(a, b *line) int {
		byPlace := cmp.Or(strings.Compare(a.Log.File, b.Log.File), cmp.Compare(a.Number, b.Number))
		return cmp.Or(byPlace, strings.Compare(a.Text, b.Text))
	})
	slices.SortFunc(a.rows, func(a, b *row) int {
		return cmp.Or(
			strings.Compare(a.Log.File, b.Log.File), cmp.Compare(a.At, b.At), cmp.Compare(a.Number, b.Number),
			strings.Compare(a.name, b.name), strings.Compare(a.status, b.status),
		)
	})
	w := &drafter{a, p, unwellRows(a.rows)}
	w.draftExcerpts()
	w.tieRows()
}

// Forget keeps everything: a snapshot does not grow.
func (a *analyser) Forget(*draft.Horizon) {}
