package heat

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/internal/naming"
	"github.com/loglens/loglens/internal/text/stringsutil"
)

// assignScripts returns the unfinished and failed scripts of each root run. Those of no known stack are under nil.
func (w *drafter) assignScripts() map[*run][]*draft.Script {
	assigned := map[*run][]*draft.Script{}
	wentWrong := func(r *run) bool { return !r.excused() && r.action != "DELETE" }
	for _, s := range w.Scripts {
		runs := w.forest.named(s.Stack)
		if len(runs) == 0 {
			runs = w.forest.named(s.Root())
		}
		// Clocks and zones differ between nodes and controllers, so time only chooses among the runs that went wrong.
		if r := nearest(runs, cmp.Or(s.Since, math.MaxInt64), wentWrong); r != nil {
			assigned[r.root()] = append(assigned[r.root()], s)
		} else if len(runs) == 0 {
			assigned[nil] = append(assigned[nil], s)
		}
	}
	return assigned
}

// holds reports whether s is reliably in one of states. moved is the last progress that other logs show.
func (w *drafter) holds(s *draft.Script, moved int64, states ...draft.ScriptState) bool {
	return slices.Contains(states, s.State) && (!s.Inferred || w.Settled(max(s.Since, moved), draft.LoopSettles))
}

func (w *drafter) scriptsIn(op *operation, states ...draft.ScriptState) bool {
	return slices.ContainsFunc(op.scripts, func(s *draft.Script) bool { return w.holds(s, op.moved, states...) })
}

// waitsOnNodes reports whether what happened on the servers can explain the operation.
// If it failed on something else, a node that is still waiting is a consequence.
func (w *drafter) waitsOnNodes(d *draft.Draft, op *operation) bool {
	if len(d.Candidates) == 0 || op.firstFailure == nil {
		return d.Retry != draft.RetryRequest
	}
	best := slices.MinFunc(d.Candidates, w.Compare)
	waited := stringsutil.ContainsAny(strings.ToLower(best.Text), "timed out", "deployment", "waitcondition")
	return waitsForSignal(best.Class) || best.Level() <= event.Symptom && (best.Secondary || waited)
}

// addScripts adds what the nodes' logs show, below the resource that waited for them.
func (w *drafter) addScripts(d *draft.Draft, scripts []*draft.Script) {
	if len(scripts) == 0 {
		return
	}
	own := slices.SortedStableFunc(slices.Values(d.Candidates), w.Compare)
	for _, s := range scripts {
		waiter := slices.IndexFunc(own, func(c *draft.Candidate) bool {
			r, inStack := c.Part.(*run)
			if s.Stack == "" {
				return inStack && naming.MagnumNode(d.Subject.Name, c.Path) == s.Host
			}
			return inStack && r.name == s.Stack && waitsForSignal(c.Class)
		})
		if s.State == draft.ScriptUnknown && waiter < 0 {
			// Nothing says that this script did not finish.
			continue
		}
		d.Alias(s.Host)
		by := "node " + s.Host
		if s.Stack != "" {
			by = "the script of stack " + s.Stack
		}
		for _, c := range s.Candidates() {
			_, c.Path = naming.Root(s.Stack)
			if len(own) > 0 {
				c.From, c.By = own[max(waiter, 0)], by
			}
			if waiter >= 0 {
				c.Path, c.Part = c.From.Path, c.From.Part
			}
			d.Add(c)
		}
	}
}

// draftLoneScripts makes incidents from the logs of nodes whose stack Heat's logs do not show.
func (w *drafter) draftLoneScripts(scripts []*draft.Script) {
	var subjects []draft.Subject
	bySubject := map[draft.Subject][]*draft.Script{}
	for _, s := range scripts {
		subject := draft.Subject{Kind: "stack", Name: s.Root()}
		if subject.Name == "" {
			subject = draft.Subject{Kind: "node", Name: s.Host}
		}
		if bySubject[subject] = append(bySubject[subject], s); len(bySubject[subject]) == 1 {
			subjects = append(subjects, subject)
		}
	}
	for _, subject := range subjects {
		d := &draft.Draft{Subject: subject, Action: "CREATE", Retry: draft.RetryStack, Untied: subject.Kind == "node"}
		for _, s := range bySubject[subject] {
			w.judgeLoneScript(d, s)
		}
		if d.Status != draft.Open {
			w.addScripts(d, bySubject[subject])
			w.Join.ByHost(d, subject.Name)
			w.Join.ByID(d)
		}
		if len(d.Candidates) > 0 || d.Status == draft.Open && d.WaitingOn != "" {
			w.File(d)
		}
	}
}

func (w *drafter) judgeLoneScript(d *draft.Draft, s *draft.Script) {
	d.Paste, d.End = s.Log.Paste, max(d.End, s.Since)
	overdue := s.State == draft.ScriptRunning && s.Since != 0 && w.EndOf(s.Log.Stream)-s.Since >= w.StuckAfter
	switch {
	case d.Status == draft.Failed, w.holds(s, 0, draft.ScriptFailed):
		d.Status = draft.Failed
	case overdue, w.holds(s, 0, draft.ScriptLooping, draft.ScriptStarved):
		d.Status = draft.Stuck
	case s.State != draft.ScriptUnknown:
		d.WaitingOn = "the script on " + cmp.Or(s.Host, "its node")
	}
}
