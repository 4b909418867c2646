package incident

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
)

type scriptState int

const (
	// scriptUnknown has a log that shows nothing wrong, and no journal to say how it ended.
	scriptUnknown scriptState = iota
	scriptDone
	// scriptRunning has been started, and has not ended.
	scriptRunning
	// scriptLooping ends in a loop that keeps failing or waiting.
	scriptLooping
	// scriptFailed ended with an error.
	scriptFailed
	// scriptStarved never came: the agent cannot fetch its work, or cannot report on it.
	scriptStarved
)

// scriptOutcome is how one script on one node stands. Healthy scripts print errors too, so each is judged by its end alone.
type scriptOutcome struct {
	state scriptState
	// inferred is set where only the look of its last lines gives the state.
	inferred    bool
	config      event.ID
	host, stack string
	// since is when it began or failed.
	since int64
	// marker is the agent's line for it, and output the end of what it printed.
	marker *nodeLine
	output []*nodeLine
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

// scriptOutcomes reads every node's logs.
func (a *analysis) scriptOutcomes() []*scriptOutcome {
	journals, scripts := a.journals()
	var all []*scriptOutcome
	for _, lines := range journals {
		all = append(all, a.readJournal(lines)...)
	}
	for _, n := range scripts {
		lines := n.lines()
		i := slices.IndexFunc(all, func(s *scriptOutcome) bool {
			return !n.config.IsZero() && s.config == n.config && (s.host == n.host || rootOfHost(n.host) == "")
		})
		if i < 0 {
			i, all = len(all), append(all, &scriptOutcome{config: n.config, host: n.host})
		}
		all[i].stack, all[i].output = cmp.Or(n.stack(), all[i].stack), lines
	}
	for _, s := range all {
		if s.state == scriptUnknown && endsInError(s.output) {
			s.state, s.inferred = scriptFailed, true
		} else if s.state == scriptUnknown || s.state == scriptRunning {
			if len(looping(s.output)) > 0 {
				s.state, s.inferred = scriptLooping, true
			}
		}
	}
	return all
}

// readJournal follows the agent through the scripts that it ran.
func (a *analysis) readJournal(lines []*nodeLine) []*scriptOutcome {
	var all []*scriptOutcome
	current := &scriptOutcome{state: scriptDone}
	open := func(l *nodeLine, state scriptState) {
		current = &scriptOutcome{state: state, config: l.id, host: l.log.Host, since: l.at, marker: l}
		all = append(all, current)
	}
	// Output since the index in from belongs to no script that has ended.
	from, dumping := 0, false
	for i, l := range lines {
		switch l.kind {
		case event.ScriptStart:
			open(l, scriptRunning)
			from, dumping = i+1, false
		case event.ScriptEnd:
			if current.state == scriptRunning {
				current.state = scriptDone
			}
			dumping = true
		case event.ScriptOwner:
			if len(all) == 0 {
				open(l, scriptDone)
				current.config = event.ID{}
			}
			current.stack, dumping = l.stack, true
		case event.ScriptFailure:
			if current.state == scriptFailed {
				break
			}
			if len(all) == 0 || !current.config.IsZero() && !l.id.IsZero() && current.config != l.id {
				open(l, scriptFailed)
			}
			current.state, current.config, current.since, current.marker = scriptFailed, cmp.Or(l.id, current.config), l.at, l
			current.output = outputOf(lines[from:i])
			dumping = true
		case event.ScriptNotify:
			if len(all) == 0 || current.config.IsZero() && current.state != scriptFailed {
				open(l, scriptDone)
			}
			if current.state == scriptDone && l.log.Paste != "" {
				a.succeeded[l.log.Paste] = true
			}
			from, dumping = i+1, false
		}
	}
	rest := outputOf(lines[from:])
	switch {
	case dumping || len(rest) == 0:
	case current.state == scriptRunning:
		current.output = rest
	case starving(rest):
		first := looping(rest)
		all = append(all, &scriptOutcome{state: scriptStarved, inferred: true, host: rest[0].log.Host, since: rest[0].at, output: rest})
		if len(first) > 0 {
			all[len(all)-1].since = first[0].at
		}
	}
	return all
}

func outputOf(lines []*nodeLine) []*nodeLine {
	return slices.DeleteFunc(slices.Clone(lines), func(l *nodeLine) bool { return l.kind != event.Output })
}

func tail(lines []*nodeLine, n int) []*nodeLine { return lines[max(0, len(lines)-n):] }

// starving reports whether the agent's own last words are an error that has not stopped: a collector that
// keeps failing, a signal that could not be sent, or a hook that is missing.
func starving(lines []*nodeLine) bool {
	if loop := looping(lines); len(loop) > 0 {
		last := lines[len(lines)-1]
		// Times may mislead: under a wrong zone, the few lines that state their own seem to come hours later.
		return last.log.lastLine-last.line <= turnNoise || last.log.place.last-last.at < retryPause
	}
	return slices.ContainsFunc(tail(lines, causeWindow), func(l *nodeLine) bool {
		return l.Grade > event.Plain && strings.Contains(l.Text, "heat-config-notify") && l.flags.Has(event.Erroneous)
	})
}

// looping returns the first in loopWindow of each failing or waiting line that repeats to the end of the output.
func looping(lines []*nodeLine) []*nodeLine {
	window := tail(lines, loopWindow)
	counts := map[uint64]int{}
	for _, l := range window {
		counts[l.Sort]++
	}
	var loop []*nodeLine
	for _, l := range window {
		recent := slices.ContainsFunc(tail(window, loopTurn), func(last *nodeLine) bool { return last.Sort == l.Sort })
		if l.Grade > event.Plain && counts[l.Sort] >= 3 && recent {
			loop = append(loop, l)
			counts[l.Sort] = 0
		}
	}
	return loop
}

// endsInError reports whether output stops at a non-zero exit, or at an error that nothing follows.
func endsInError(lines []*nodeLine) bool {
	for _, l := range tail(lines, 3) {
		if code, ok := strings.CutPrefix(l.Text[l.Focus:], "+ exit "); ok && code != "0" {
			return true
		}
	}
	return len(lines) > 0 && lines[len(lines)-1].Grade >= event.Symptom && len(looping(lines)) == 0
}

// lastStep returns the end of the output, back to where the last step began.
func lastStep(lines []*nodeLine) []*nodeLine {
	lines = tail(lines, causeWindow)
	for i := len(lines) - 4; i >= 0; i-- {
		text := lines[i].Text[lines[i].Focus:]
		if strings.HasPrefix(text, "Finished running ") || strings.HasPrefix(text, "END: ") {
			return lines[i+1:]
		}
	}
	return lines
}

// candidates returns what a script's end shows of why it failed or waits.
func (s *scriptOutcome) candidates() []*candidate {
	window := lastStep(s.output)
	lines := window
	if s.state != scriptFailed {
		if loop := looping(s.output); len(loop) > 0 {
			lines = loop
		} else if s.state != scriptStarved {
			lines = tail(window, 3)
		}
	}
	var calls []event.Lead
	for _, l := range window {
		calls = append(calls, l.leads...)
	}
	// A failed script outranks one that waits, and a later line an earlier one.
	weight := weightNode
	if s.state == scriptFailed {
		weight += 100
	}
	var found []*candidate
	add := func(l *sighting, weight int, title string) *candidate {
		c := &candidate{sighting: withLeads(l, calls...), weight: weight, title: title, lane: cmp.Or(s.host, "node"), node: s.host}
		found = append(found, c)
		return c
	}
	for i, l := range lines {
		if l.Grade > event.Plain && !wentPast(l, lines[i+1:]) && !downloadedLater(l, lines[i+1:]) {
			add(l.sighting, weight+2+i, "").aside = checksLostDownload(l, lines[:i])
		}
	}
	if n := len(window); n > 0 && len(found) == 0 {
		title := "The script on " + cmp.Or(s.host, "the node") + " has not finished; its log ends at: "
		if s.state == scriptFailed {
			title = "The script on " + cmp.Or(s.host, "the node") + " died with no message at: "
		}
		last := window[n-1]
		c := add(last.sighting, weight+1, title+strings.TrimLeft(last.Text[last.Focus:], "+ "))
		c.advice = &scriptAdvice
		// The commands that fed the last line stand just above it, the longest telling most.
		if n > 1 {
			c.beside = []*sighting{slices.MaxFunc(tail(window[:n-1], 4), func(a, b *nodeLine) int { return cmp.Compare(len(a.Text), len(b.Text)) }).sighting}
		}
	}
	if m := s.marker; m != nil && m.kind == event.ScriptFailure {
		add(m.sighting, weight, "")
	} else if m != nil && m.kind == event.ScriptStart && len(found) == 0 {
		add(m.sighting, weight, "The script on "+cmp.Or(s.host, "the node")+" was started and has not finished").advice = &scriptAdvice
	}
	return found
}
