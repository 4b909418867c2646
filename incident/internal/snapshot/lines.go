package snapshot

import (
	"cmp"
	"slices"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/reason"
	"github.com/loglens/loglens/internal/naming"
)

const (
	// chosenLines is the length up to which an excerpt is taken to have been picked line by line.
	chosenLines = 40
	// Of a node's log that is longer than wholeNodeLog, only the last nodeLogEnd lines count.
	wholeNodeLog, nodeLogEnd = 150, 14
	// joinTime is how long after a server is up the wait for its node is routine.
	joinTime = 10 * evidence.Minute
)

// addLines adds the excerpt's lines that are not yet among d's candidates.
func (w *drafter) addLines(d *draft.Draft, paste string) {
	type spot struct {
		file  string
		shape uint64
	}
	judged := map[spot]bool{}
	for _, c := range d.Candidates {
		judged[spot{c.Log.File, c.Shape}] = true
	}
	lines := slices.DeleteFunc(slices.Clone(w.lines), func(l *line) bool { return l.Log.Paste != paste })
	succeeded := slices.ContainsFunc(lines, func(l *line) bool { return l.Flags.Has(event.Success) })
	var waits []*draft.Candidate
	for _, l := range lines {
		early := w.IsNodeLog(l.Log) && l.Log.LastLine > wholeNodeLog && l.Log.LastLine-l.Number > nodeLogEnd
		well := l.Flags.Has(event.Success|event.Passed) || w.isOvercome(l.Line, l.name) || w.isRoutine(l)
		if judged[spot{l.Log.File, l.Shape}] || early || well {
			continue
		}
		c := d.Add(&draft.Candidate{Line: l.Line, Role: w.role(l), Lane: cmp.Or(l.Log.Service, "paste")})
		c.Path = naming.SplitPath(l.resource)
		switch unknown := l.Signature == ""; c.Role {
		case draft.Consequence:
			c.Secondary = true
		case draft.Quotation:
			// A person's words count only where they quote a known error.
			c.Secondary = unknown || l.Grade < event.Generic && w.Persistent(l.Line)
		case draft.Wait, draft.ErrorWait:
			routine := l.Flags.Has(event.Chatter) && l.Grade <= event.Symptom && isPassingWait(l, lines)
			if c.Secondary = unknown || routine; unknown && !routine && l.Log.LastLine <= chosenLines && !succeeded {
				waits = append(waits, c)
			}
		}
	}
	// A wait that no signature knows counts where it is all that somebody chose to show.
	if d.Level() == event.Plain {
		for _, c := range waits {
			c.Secondary = false
		}
	}
}

func (w *drafter) role(l *line) draft.Role {
	known, isError := l.Signature != "" || l.Category != "", l.Flags.Has(event.Erroneous)
	switch {
	case l.IsCancellation(), l.Number < w.lastCommand[l.Log] && reason.Leftover(l.Text):
		return draft.Consequence
	case l.Flags.Has(event.Prose):
		return draft.Quotation
	case w.isWait(l.Line) && isError:
		return draft.ErrorWait
	case w.isWait(l.Line):
		return draft.Wait
	case isError && known:
		return draft.KnownError
	case isError:
		return draft.UnknownError
	case known:
		return draft.KnownLine
	case l.Grade == event.Vague && l.Log.Service == "":
		return draft.Remark
	}
	return draft.Related
}

func (w *drafter) isWait(l *evidence.Line) bool { return w.Persistent(l) || l.Flags.Has(event.Repeats) }

// isOvercome reports whether the program that logged a line went on to succeed with the same object.
// A specific cause stands even so.
func (w *drafter) isOvercome(earlier *evidence.Line, name string) bool {
	return earlier.Grade < event.Cause && slices.ContainsFunc(w.lines, func(l *line) bool {
		switch {
		case l.Number <= earlier.Number:
			return false
		case l.Flags.Has(event.Passed):
			return l.Log.File == earlier.Log.File && w.Persistent(earlier)
		}
		sameObject := l.Log == earlier.Log && l.name == naming.Bare(name)
		return l.Flags.Has(event.Success) && sameObject && (l.At == 0 || l.At >= earlier.At)
	})
}

// isRoutine reports whether a line is a controller's talk on the way to a success.
// A server that is up says nothing of its node, so other programs' lines and later errors still count.
func (w *drafter) isRoutine(l *line) bool {
	switch until := w.WellUntil[l.Log]; {
	case w.Reconciled(l.about.Kind, l.about.Name) > l.At:
		return true
	case until == 0:
		return false
	case l.At == 0:
		return until == 1 // Neither has a time.
	case l.Flags.Has(event.Chatter) || l.Signature == "mapi-requeue":
		return l.At <= until+joinTime
	default:
		return l.At <= until
	}
}

// isPassingWait reports whether a controller's wait may be one that every healthy build has. It is not if it lasts,
// if it is all but one line of the excerpt, or if the writer says beside it that something is wrong.
func isPassingWait(wait *line, lines []*line) bool {
	var first, last int64
	count := 0
	for _, l := range lines {
		if l.Flags.Has(event.Prose) {
			return false
		}
		if l.name == wait.name {
			first, last, count = evidence.Earliest(first, l.At), max(last, l.At), count+1
		}
	}
	return count < wait.Log.LastLine-1 && last-first < evidence.RetryPause && (first != 0 || count < 3)
}
