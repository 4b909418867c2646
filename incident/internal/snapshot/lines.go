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
func (w *drafter) addLines(d *draft.Draft, e *excerpt) {
	type spot struct {
		file  string
		shape uint64
	}
	judged := map[spot]bool{}
	for _, c := range d.Candidates {
		judged[spot{c.Log.File, c.Shape}] = true
	}
	successes, lines := e.successes(), w.standing(e)
	succeeded := slices.ContainsFunc(successes, func(l *line) bool { return l.Flags.Has(event.Success) })
	var waits, hearsay []*draft.Candidate
	for _, l := range lines {
		if judged[spot{l.Log.File, l.Shape}] || w.isOvercome(successes, l.Line, l.name) || w.isRoutine(l) {
			continue
		}
		c := d.Add(&draft.Candidate{Line: l.Line, Role: w.role(e, l), Lane: cmp.Or(l.Log.Service, "paste")})
		c.Path = naming.SplitPath(l.resource)
		switch unknown := l.Signature == ""; c.Role {
		case draft.Consequence:
			c.Secondary = true
		case draft.Quotation:
			// At second hand, only a specific cause in quotation marks stands beside what programs printed.
			if c.Secondary = l.voice == mentioning || l.Grade < event.Cause; c.Secondary && w.isTelling(l) {
				hearsay = append(hearsay, c)
			}
		case draft.Wait, draft.ErrorWait:
			routine := l.Flags.Has(event.Chatter) && l.Grade <= event.Symptom && isPassingWait(l, e.lines)
			if c.Secondary = unknown || routine; unknown && !routine && l.Log.LastLine <= chosenLines && !succeeded {
				waits = append(waits, c)
			}
		}
	}
	// Hearsay, or a wait that no signature knows, counts where it is all that somebody chose to show.
	for _, weaker := range [][]*draft.Candidate{waits, hearsay} {
		if d.Level() == event.Plain {
			for _, c := range weaker {
				c.Secondary = false
			}
		}
	}
	d.Candidates = slices.DeleteFunc(d.Candidates, func(c *draft.Candidate) bool {
		return c.Role == draft.Quotation && c.Secondary
	})
}

// isTelling reports whether a line at second hand says enough to be a finding.
func (w *drafter) isTelling(l *line) bool {
	if l.voice == quoting {
		return l.Grade > event.Vague
	}
	return l.Grade >= event.Generic && !l.Log.Long || l.Grade == event.Cause
}

// successes returns the lines by which a program says that it got through.
func (e *excerpt) successes() []*line {
	failed := func(l *line) bool { return !l.Flags.Has(event.Success | event.Passed) }
	return slices.DeleteFunc(slices.Clone(e.lines), failed)
}

// standing returns the lines of an excerpt that may be evidence.
func (w *drafter) standing(e *excerpt) []*line {
	type spot struct {
		file   string
		number int
	}
	disowned, booted, bootFailed := map[spot]bool{}, map[string]int{}, false
	for _, l := range e.lines {
		if l.voice == disowning {
			disowned[spot{l.Log.File, l.Number}] = true
		} else if wording().Booted.Match(l.Text) {
			booted[l.Log.File] = l.Number
		}
		bootFailed = bootFailed || l.Flags.Has(event.Erroneous) || wording().BootFailed.Match(l.Text)
	}
	task := e.failedTask()
	return slices.DeleteFunc(slices.Clone(e.lines), func(l *line) bool {
		first, last := e.from, min(e.to, l.Log.LastLine)
		early := w.IsNodeLog(l.Log) && last-first > wholeNodeLog && last-l.Number > nodeLogEnd
		// Packages complain on every boot. Where cloud-init saw nothing fail, only a specific cause counts.
		wellBooted := l.Number < booted[l.Log.File] && !bootFailed && l.Grade < event.Cause
		beforeTask := e.long && task != nil && l.Number < task.Number
		return l.Grade == event.Plain || early || wellBooted || beforeTask || disowned[spot{l.Log.File, l.Number}]
	})
}

func (w *drafter) role(e *excerpt, l *line) draft.Role {
	tracedLater := func(other *line) bool {
		return other.Flags.Has(event.Trace) && other.Log == l.Log && other.Number > l.Number
	}
	known, isError := l.Signature != "" || l.Category != "", l.Flags.Has(event.Erroneous) || l.voice == inTask
	switch {
	case l.IsCancellation(), reason.Leftover(l.Text) && slices.ContainsFunc(e.lines, tracedLater):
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
func (w *drafter) isOvercome(successes []*line, earlier *evidence.Line, name string) bool {
	return earlier.Grade < event.Cause && slices.ContainsFunc(successes, func(l *line) bool {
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
		if l.name == wait.name && !l.Flags.Has(event.Trace) {
			first, last, count = evidence.Earliest(first, l.At), max(last, l.At), count+1
		}
	}
	return count < wait.Log.LastLine-1 && last-first < evidence.RetryPause && (first != 0 || count < 3)
}
