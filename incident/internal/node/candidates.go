package node

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/reason"
)

// candidates returns what a script's end shows of why it failed or waits. A later line is the deeper one.
func (s *script) candidates() []*draft.Candidate {
	window := lastStep(s.output)
	lines, role, ending := window, draft.FailedScript, " died with no message at: "
	if s.State != draft.ScriptFailed {
		role, ending = draft.WaitingScript, " has not finished; its log ends at: "
		if loop := looping(s.output); len(loop) > 0 {
			lines = loop
		} else if s.State != draft.ScriptStarved {
			lines = tail(window, 3)
		}
	}
	var calls []event.Ref
	for _, l := range window {
		calls = append(calls, l.Refs...)
	}
	var found []*draft.Candidate
	add := func(l *line, depth int) *draft.Candidate {
		c := &draft.Candidate{Line: l.WithRefs(calls...), Role: role, Depth: depth, Lane: cmp.Or(s.Host, "node")}
		c.Node, found = s.Host, append(found, c)
		return c
	}
	for i, l := range lines {
		if l.Grade > event.Plain && !wentPast(l, lines[i+1:]) && !downloadedLater(l, lines[i+1:]) {
			add(l, 2+i).Secondary = checksLostDownload(l, lines[:i])
		}
	}
	theScript := "The script on " + cmp.Or(s.Host, "the node")
	if n := len(window); n > 0 && len(found) == 0 {
		c := add(window[n-1], 1)
		c.Title, c.Inference = theScript+ending+strings.TrimLeft(window[n-1].message(), "+ "), draft.ScriptStopped
		// The commands that fed the last line stand just above it, the longest telling most.
		if above := tail(window[:n-1], 4); len(above) > 0 {
			longest := slices.MaxFunc(above, func(a, b *line) int { return cmp.Compare(len(a.Text), len(b.Text)) })
			c.Beside = []*evidence.Line{longest.Line}
		}
	}
	if m := s.marker; m != nil && m.kind == event.ScriptFailure {
		add(m, 0)
	} else if m != nil && m.kind == event.ScriptStart && len(found) == 0 {
		c := add(m, 0)
		c.Title, c.Inference = theScript+" was started and has not finished", draft.ScriptStopped
	}
	return found
}

// lastStep returns the end of the output, back to where the last step began.
func lastStep(lines []*line) []*line {
	lines = tail(lines, causeWindow)
	for i := len(lines) - 4; i >= 0; i-- {
		if wording().StepEnded.Match(lines[i].message()) {
			return lines[i+1:]
		}
	}
	return lines
}

// wentPast reports whether l is a harmless complaint, after which its script ran other commands.
func wentPast(l *line, later []*line) bool {
	return reason.Leftover(l.Text) && slices.ContainsFunc(later, func(next *line) bool {
		i := strings.Index(next.Text, "+ ")
		return next.Flags.Has(event.Trace) && i >= 0 && reason.GoesOn(next.Text[i:])
	})
}

func isDownload(l *line) bool { return l.Flags.Has(event.Trace) && strings.Contains(l.Text, " curl ") }
func isCurlError(l *line) bool {
	return !l.Flags.Has(event.Trace) && strings.Contains(l.Text, "curl: (")
}
func isChecksum(l *line) bool { return wording().Checksum.Match(l.Text) }

// downloadedLater reports whether l is an error of curl's in a retry loop whose last attempt had none.
func downloadedLater(l *line, later []*line) bool {
	retry := slices.IndexFunc(later, isDownload)
	return isCurlError(l) && retry > 0 && !slices.ContainsFunc(later[retry:], isCurlError) &&
		strings.Contains(later[retry-1].Text, "+ sleep ") && slices.ContainsFunc(later[retry:], isChecksum)
}

// checksLostDownload reports whether l is about the checksum of a file that the last curl before it failed to fetch.
func checksLostDownload(l *line, earlier []*line) bool {
	for _, before := range slices.Backward(earlier) {
		if isCurlError(before) || isDownload(before) {
			return isCurlError(before) && isChecksum(l)
		}
	}
	return false
}
