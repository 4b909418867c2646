package incident

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
)

// chosenLines is the length up to which a paste is taken to have been picked line by line.
const chosenLines = 40

// joinTime is how long after a server is up the wait for its node is routine.
const joinTime = 600 * second

// isOvercome reports whether the program that logged a pasted line went on to succeed with the same object. A specific cause stands even so.
func (a *analysis) isOvercome(s *sighting, name string) bool {
	rule := a.db.Get(s.Signature)
	return s.Grade < event.Cause && slices.ContainsFunc(a.pasted, func(l *pastedLine) bool {
		if l.flags.Has(event.Passed) {
			return rule != nil && rule.Persistent && l.log.File == s.log.File && l.line > s.line
		}
		return l.flags.Has(event.Success) && l.log == s.log && l.name == name[strings.LastIndexByte(name, '/')+1:] && l.line > s.line && (l.at == 0 || l.at >= s.at)
	})
}

// isRoutine reports whether a line is a controller's talk on the way to a success.
// A server that is up says nothing of its node, so other programs' lines and later errors still count.
func (a *analysis) isRoutine(l *pastedLine) bool {
	if o := a.objects[objectKey{l.about.Kind, l.about.Name}]; o != nil && max(o.ready, o.deleted) > l.at {
		return true
	}
	switch until := a.wellUntil[l.log]; {
	case until == 0:
		return false
	case l.at == 0:
		return until == 1 // Neither has a time.
	case l.flags.Has(event.Chatter) || l.Signature == "mapi-requeue":
		return l.at <= until+joinTime
	default:
		return l.at <= until
	}
}

// showsSuccess reports whether a program in a paste says that it got through.
func (a *analysis) showsSuccess(paste string) bool {
	return slices.ContainsFunc(a.pasted, func(l *pastedLine) bool {
		return l.log.Paste == paste && l.flags.Has(event.Success)
	})
}

// isPassingWait reports whether a controller's wait may be one that every healthy build has. It is not if it lasts,
// if it is all but one line of the paste, or if the writer says beside it that something is wrong.
func isPassingWait(wait *pastedLine, lines []*pastedLine) bool {
	var first, last int64
	count := 0
	for _, l := range lines {
		if l.flags.Has(event.Prose) {
			return false
		}
		if l.name == wait.name {
			first, last, count = earliest(first, l.at), max(last, l.at), count+1
		}
	}
	return count < wait.log.lastLine-1 && last-first < retryPause && (first != 0 || count < 3)
}
