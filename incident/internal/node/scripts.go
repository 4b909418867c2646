package node

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/naming"
)

// script is how one script on one node stands. Healthy scripts print errors too, so each is judged by its end alone.
type script struct {
	draft.Script
	config event.ID
	// marker is the agent's line for it, and output the end of what it printed. It has at least one of the two.
	marker *line
	output []*line
}

func (s *script) firstLine() *line {
	if s.marker != nil {
		return s.marker
	}
	return s.output[0]
}

// mayHaveWritten reports whether a script's log can be from the node of its journal. That may call its host otherwise
// than the directory does whose var/log holds them both.
func (s *script) mayHaveWritten(f *file) bool {
	node, _, inTree := strings.Cut(s.firstLine().Log.File, "/var/log/")
	sameTree := inTree && strings.HasPrefix(f.name, node+"/var/log/")
	return s.Host == f.host || sameTree || naming.RootOfHost(f.host) == ""
}

// How many lines from the end of a script's output are looked at.
const (
	// causeWindow can hold the reason of a failure.
	causeWindow = 30
	// loopWindow holds three turns of a loop, and a loop that is still going shows within loopTurn.
	loopWindow = 90
	loopTurn   = 14
	// turnNoise is how many lines of noise may end one turn of the collector.
	turnNoise = 3
)

// scripts reads every node's logs.
func (a *analyser) scripts(p *draft.Pass) []*script {
	journals, files := a.journals()
	var all []*script
	for _, lines := range journals {
		all = append(all, readJournal(p, lines)...)
	}
	for _, f := range files {
		i := slices.IndexFunc(all, func(s *script) bool {
			return !f.config.IsZero() && s.config == f.config && s.mayHaveWritten(f)
		})
		if i < 0 {
			i, all = len(all), append(all, &script{Script: draft.Script{Host: f.host}, config: f.config})
		}
		all[i].Stack, all[i].output = cmp.Or(f.stack(), all[i].Stack), f.lines()
	}
	for _, s := range all {
		switch unknown := s.State == draft.ScriptUnknown; {
		case unknown && endsInError(s.output):
			s.State, s.Inferred = draft.ScriptFailed, true
		case (unknown || s.State == draft.ScriptRunning) && len(looping(s.output)) > 0:
			s.State, s.Inferred = draft.ScriptLooping, true
		}
	}
	return all
}

// readJournal follows the agent through the scripts that it ran.
func readJournal(p *draft.Pass, lines []*line) []*script {
	var all []*script
	current := &script{Script: draft.Script{State: draft.ScriptDone}}
	open := func(l *line, state draft.ScriptState) {
		current = &script{Script: draft.Script{State: state, Host: l.Log.Host, Since: l.At}, config: l.id, marker: l}
		all = append(all, current)
	}
	// Output since the index in from belongs to no script that has ended.
	from, dumping := 0, false
	for i, l := range lines {
		switch l.kind {
		case event.ScriptStart:
			open(l, draft.ScriptRunning)
			from, dumping = i+1, false
		case event.ScriptEnd:
			if dumping = true; current.State == draft.ScriptRunning {
				current.State = draft.ScriptDone
			}
		case event.ScriptOwner:
			if len(all) == 0 {
				open(l, draft.ScriptDone)
				current.config = event.ID{}
			}
			current.Stack, dumping = l.stack, true
		case event.ScriptFailure:
			if current.State == draft.ScriptFailed {
				break
			}
			if len(all) == 0 || !current.config.IsZero() && !l.id.IsZero() && current.config != l.id {
				open(l, draft.ScriptFailed)
			}
			current.State, current.Since, current.config = draft.ScriptFailed, l.At, cmp.Or(l.id, current.config)
			current.marker, current.output, dumping = l, outputOf(lines[from:i]), true
		case event.ScriptNotify:
			if len(all) == 0 || current.config.IsZero() && current.State != draft.ScriptFailed {
				open(l, draft.ScriptDone)
			}
			if current.State == draft.ScriptDone && l.Log.Paste != "" {
				p.Succeeded[l.Log.Paste] = true
			}
			from, dumping = i+1, false
		}
	}
	switch rest := outputOf(lines[from:]); {
	case dumping || len(rest) == 0:
	case current.State == draft.ScriptRunning:
		current.output = rest
	case starving(rest):
		first := append(looping(rest), rest[0])[0]
		starved := draft.Script{State: draft.ScriptStarved, Inferred: true, Host: rest[0].Log.Host, Since: first.At}
		all = append(all, &script{Script: starved, output: rest})
	}
	return all
}

func outputOf(lines []*line) []*line {
	return slices.DeleteFunc(slices.Clone(lines), func(l *line) bool { return l.kind != event.Output })
}

func tail(lines []*line, n int) []*line { return lines[max(0, len(lines)-n):] }

// starving reports whether the agent's own last words are an error that has not stopped: a collector that
// keeps failing, a signal that could not be sent, or a hook that is missing.
func starving(lines []*line) bool {
	if len(looping(lines)) > 0 {
		last := lines[len(lines)-1]
		// Times may mislead: under a wrong zone, the few lines that state their own seem to come hours later.
		return last.Log.LastLine-last.Number <= turnNoise || last.Log.Stream.Last-last.At < evidence.RetryPause
	}
	return slices.ContainsFunc(tail(lines, causeWindow), func(l *line) bool {
		return l.Grade > event.Plain && strings.Contains(l.Text, "heat-config-notify") && l.Flags.Has(event.Erroneous)
	})
}

// looping returns the first in loopWindow of each failing or waiting line that repeats to the end of the output.
func looping(lines []*line) []*line {
	window := tail(lines, loopWindow)
	counts := map[uint64]int{}
	for _, l := range window {
		counts[l.Shape]++
	}
	var loop []*line
	for _, l := range window {
		recent := slices.ContainsFunc(tail(window, loopTurn), func(last *line) bool { return last.Shape == l.Shape })
		if l.Grade > event.Plain && counts[l.Shape] >= 3 && recent {
			loop, counts[l.Shape] = append(loop, l), 0
		}
	}
	return loop
}

// endsInError reports whether output stops at a non-zero exit, or at an error that nothing follows.
func endsInError(lines []*line) bool {
	for _, l := range tail(lines, 3) {
		if code, ok := strings.CutPrefix(l.message(), "+ exit "); ok && code != "0" {
			return true
		}
	}
	return len(lines) > 0 && lines[len(lines)-1].Grade >= event.Symptom && len(looping(lines)) == 0
}
