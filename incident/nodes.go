package incident

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
)

// assignScripts returns the unfinished and failed scripts of each root run. Those of no known stack are under nil.
func (a *analysis) assignScripts(f *forest) map[*run][]*scriptOutcome {
	assigned := map[*run][]*scriptOutcome{}
	var hosts []string
	for _, s := range a.scriptOutcomes() {
		if !slices.Contains(hosts, s.host) {
			hosts = append(hosts, s.host)
			a.seen["node"]++
		}
		if s.state == scriptDone {
			continue
		}
		runs := f.named(s.stack)
		if len(runs) == 0 {
			runs = f.named(s.rootName())
		}
		// Clocks and zones differ between nodes and controllers, so time only chooses among the runs that went wrong.
		r := nearest(runs, cmp.Or(s.since, 1<<62), func(r *run) bool { return !r.excused() && r.action != "DELETE" })
		switch {
		case r != nil:
			assigned[r.root()] = append(assigned[r.root()], s)
		case len(runs) == 0:
			assigned[nil] = append(assigned[nil], s)
		}
	}
	return assigned
}

func (s *scriptOutcome) rootName() string {
	root, _ := guessRoot(s.stack)
	return cmp.Or(rootOfHost(s.host), root)
}

// holds reports whether s is reliably in one of states. moved is the last progress that other logs show.
func (a *analysis) holds(s *scriptOutcome, moved int64, states ...scriptState) bool {
	return slices.Contains(states, s.state) && (!s.inferred || a.settled(max(s.since, moved), loopSettles))
}

func (a *analysis) scriptsIn(op *operation, states ...scriptState) bool {
	return slices.ContainsFunc(op.scripts, func(s *scriptOutcome) bool { return a.holds(s, op.moved, states...) })
}

// addScripts adds what the nodes' logs show, below the resource that waited for them.
func (a *analysis) addScripts(q *inquiry, scripts []*scriptOutcome) {
	own := slices.Clone(q.candidates)
	slices.SortStableFunc(own, compareCandidates)
	for _, s := range scripts {
		i := slices.IndexFunc(own, func(c *candidate) bool {
			return c.run != nil && (c.run.name == s.stack && waitsForSignal(c.class) || s.stack == "" && magnumNode(q.subject.Name, c.path) == s.host)
		})
		if s.state == scriptUnknown && i < 0 {
			// Nothing says that this script did not finish.
			continue
		}
		q.alias(s.host)
		_, path := guessRoot(s.stack)
		for _, c := range s.candidates() {
			c.path = path
			if len(own) > 0 {
				c.from, c.by = own[max(i, 0)], "node "+s.host
				if s.stack != "" {
					c.by = "the script of stack " + s.stack
				}
			}
			if i >= 0 {
				c.path, c.run = own[i].path, own[i].run
			}
			q.add(c)
		}
	}
}

// loneScripts makes incidents from the logs of nodes whose stack Heat's logs do not show.
func (a *analysis) loneScripts(scripts []*scriptOutcome) {
	subjectOf := func(s *scriptOutcome) Subject {
		if root := s.rootName(); root != "" {
			return Subject{Kind: "stack", Name: root}
		}
		return Subject{Kind: "node", Name: s.host}
	}
	for len(scripts) > 0 {
		q := &inquiry{subject: subjectOf(scripts[0]), action: "CREATE", retry: retryStack}
		var own []*scriptOutcome
		scripts = slices.DeleteFunc(scripts, func(s *scriptOutcome) bool {
			if subjectOf(s) == q.subject {
				own = append(own, s)
			}
			return subjectOf(s) == q.subject
		})
		for _, s := range own {
			line := s.marker
			if line == nil {
				line = s.output[0]
			}
			q.paste, q.end = line.log.Paste, max(q.end, s.since)
			switch {
			case a.holds(s, 0, scriptFailed):
				q.status = Failed
			case q.status == Failed:
			case a.holds(s, 0, scriptLooping, scriptStarved), s.state == scriptRunning && s.since != 0 && a.endOf(line.log.place)-s.since >= a.stuckAfter:
				q.status = Stuck
			case s.state != scriptUnknown:
				q.waitingOn = "the script on " + cmp.Or(s.host, "its node")
			}
		}
		if q.status != "" {
			a.addScripts(q, own)
			a.addHostNotes(q, q.subject.Name)
			a.followLeads(q)
		}
		if len(q.candidates) > 0 || q.status == "" && q.waitingOn != "" {
			a.file(q)
		}
	}
}

// The notes on a node that point to a cause.
const (
	stoppedPolling = "It fetched its work, then stopped polling and sent no signal: its script is probably hanging."
	neverCalled    = "It never reached Heat: the API logs cover the whole wait, and have no call from it."
)

// maxNodes bounds the servers that one incident describes.
const maxNodes = 32

// describeNodes says of each server that Heat waited for when it was created, polled and signalled.
// What a node did not do counts too, but only where an API log covers the time in which it would have.
func (a *analysis) describeNodes(q *inquiry, op *operation) {
	op.walk(0, func(r *run, _ int) {
		calls := a.callsOf(r)
		i := slices.IndexFunc(r.marks, func(m *mark) bool { return m.kind == event.Activity && event.IsServer(m.label.class) })
		waited := slices.ContainsFunc(r.marks, func(m *mark) bool { return waitsForSignal(m.label.class) })
		if !waited || i < 0 && (calls == nil || calls.firstPoll == 0) || len(q.nodes) == maxNodes {
			return
		}
		n, created := Node{Name: magnumNode(op.name, r.path())}, int64(0)
		if i >= 0 {
			created = r.marks[i].at
			n.Name = cmp.Or(n.Name, strings.Join(append(r.path(), r.marks[i].label.resource), "/"))
		}
		n.Name, n.Created = cmp.Or(n.Name, r.name), timeOf(created)
		if calls == nil {
			calls = &nodeCalls{}
		}
		n.FirstPoll, n.LastPoll, n.Signalled = timeOf(calls.firstPoll), timeOf(calls.lastPoll), timeOf(calls.signal)
		covered := !op.partial && a.apiCovers(created, q.end)
		switch {
		case calls.refusal != nil && calls.refusal.last >= max(calls.lastPoll, calls.signal):
			n.Note = "heat-api refused its last call."
			if !r.excused() && (calls.refusal.last < q.end || q.status == Stuck) {
				q.add(&candidate{sighting: calls.refusal, weight: weightWitness, path: r.path(), run: r, lane: n.Name, node: n.Name})
			}
		case calls.signal != 0:
			n.Note = "It signalled Heat."
		case r.complete():
			n.Note = "Its stack completed."
		case calls.firstPoll != 0 && covered && q.end-calls.lastPoll > 90*second:
			n.Note = stoppedPolling
		case calls.firstPoll != 0 && covered:
			n.Note = "It polled Heat, but sent no signal."
		case calls.firstPoll != 0:
			n.Note = "It polled Heat. These API logs have no signal from it, but do not cover the whole wait."
		case covered:
			n.Note = neverCalled
		default:
			n.Note = "No API log here covers the wait, so whether it reached Heat is not known."
		}
		q.nodes = append(q.nodes, n)
		q.alias(magnumNode(op.name, r.path()))
	})
}

// apiCovers reports whether a log of heat-api's requests runs from one time to another.
func (a *analysis) apiCovers(from, to int64) bool {
	for _, p := range a.places {
		if p.logsCalls && from != 0 && p.first <= from && p.last >= to-30*second {
			return true
		}
	}
	return false
}
