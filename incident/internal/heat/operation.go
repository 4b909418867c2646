package heat

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/naming"
	"github.com/loglens/loglens/internal/parallel"
)

// operation is a root run with what its whole tree shows.
type operation struct {
	*run
	later []*run
	// latest is the last thing said, and moved the time of the last progress.
	latest *step
	moved  int64
	// firstFailure is the first FAILED line of any of its stacks.
	firstFailure *step
	// partial is set where other engines, whose logs are missing, take part.
	partial bool
	scripts []*draft.Script
}

// maxLater is how many later runs of a name are searched for a recovery.
const maxLater = 256

// unsettledStacks returns the names of the stacks that need a closer look, with those of their families.
// The others, which are nearly all, it only counts.
func (w *drafter) unsettledStacks() []string {
	reported := map[event.ID]bool{}
	for _, e := range w.Errors.All {
		if e.Flags.Has(event.MagnumStack) {
			reported[e.ID] = true
		}
	}
	all := slices.AppendSeq(make([]*history, 0, w.stacks.histories.count), w.stacks.histories.all)
	families, unsettled := make([]string, len(all)), map[string]bool{}
	parallel.For(len(all), func(i int) { families[i] = w.stacks.family(w.stacks.name(all[i])) })
	for i, h := range all {
		if !h.settled() || reported[h.stack] {
			unsettled[families[i]] = true
		}
	}
	var names []string
	rootless := map[string]bool{}
	for i, family := range families {
		switch name := w.stacks.name(all[i]); {
		case unsettled[family]:
			names = append(names, name)
		case family == name:
			w.Seen["stack"]++
		case !rootless[family] && !w.stacks.has(family):
			rootless[family] = true
			w.Seen["stack"]++
		}
	}
	return names
}

// draftOperations judges every operation that did not complete, with the scripts that belong to it.
func (w *drafter) draftOperations() {
	views, scripts := w.forest.partialViews(), w.assignScripts()
	var ops []*operation
	previous := &run{}
	for root, later := range w.forest.roots {
		if root.name != previous.name || root.action == "CREATE" && root.id != previous.id {
			w.Seen["stack"]++
		}
		if previous = root; !root.complete() {
			ops = append(ops, &operation{run: root, later: later[:min(len(later), maxLater)], scripts: scripts[root]})
		} else if paste := root.end.log.Paste; paste != "" {
			w.Succeeded[paste] = true
		}
	}
	drafts := make([]*draft.Draft, len(ops))
	parallel.For(len(ops), func(i int) {
		w.survey(ops[i], views)
		if drafts[i] = w.newDraft(ops[i]); ops[i].firstFailure != nil {
			addFailures(drafts[i], ops[i])
		}
	})
	for i, op := range ops {
		if !w.judge(drafts[i], op) {
			continue
		}
		w.File(drafts[i])
		if missing := otherEngines(op.latest.log.Host); op.partial && !slices.Contains(w.Missing, missing) {
			w.Missing = append(w.Missing, missing)
		}
	}
	w.draftLoneScripts(scripts[nil])
}

func otherEngines(host string) draft.Missing {
	return draft.Missing{
		Host: host, Command: "loglens diagnose ctl1/heat ctl2/heat ctl3/heat",
		What: "Other Heat engines take part in these stacks, and their logs are missing: " +
			"a stack may have ended on another controller.",
	}
}

// survey fills in what an operation's whole tree shows.
func (w *drafter) survey(op *operation, views map[*evidence.Stream]int64) {
	for r := range op.tree {
		for _, s := range r.steps {
			if op.latest == nil || s.last() >= op.latest.last() && s.kind != identified {
				op.latest = s
			}
			op.partial = op.partial || r.start < views[s.log.Stream]
		}
		if r.failed() && !r.excused() && (op.firstFailure == nil || r.end.at < op.firstFailure.at) {
			op.firstFailure = r.end
		}
		if signal := w.api.callsOf(r).signal; len(op.later) == 0 || signal < op.later[0].start {
			op.moved = max(op.moved, signal)
		}
	}
	op.moved = max(op.moved, op.latest.last())
}

func (w *drafter) newDraft(op *operation) *draft.Draft {
	d := &draft.Draft{
		Subject: draft.Subject{Kind: "stack", Name: op.name, ID: op.id.String()}, Action: op.action, Start: op.start,
		Retry: draft.RetryStack, Paste: op.latest.log.Paste, InHeatLog: true, Describe: op.describe,
	}
	for r := range op.tree {
		d.Start = evidence.Earliest(d.Start, r.start)
		for _, s := range r.steps {
			d.Request(s.request)
			if d.Action == "" && s.kind == event.Fault {
				d.Action = s.action
			}
		}
		if s := &d.Subject; s.User == "" || s.Project == "" {
			o := w.api.owner(r)
			s.User, s.Project = cmp.Or(s.User, o.User), cmp.Or(s.Project, o.Project)
			s.ProjectName = cmp.Or(s.ProjectName, o.ProjectName)
		}
		d.Alias(r.name)
		d.Alias(r.id.String())
	}
	if op.action == scaling {
		d.Operation = "scaling"
	}
	if op.action == scaling && len(op.children) > 0 {
		d.Action = "UPDATE"
	}
	_, random := naming.CutShortID(op.name)
	switch madeAgain := len(op.later) > 0 && op.later[0].action == "CREATE"; {
	case random && !madeAgain && d.Action == "CREATE":
		// A Magnum root's name is random, so that its create is known by the name alone, even from a node's log.
	case len(d.Requests) > 0:
		d.Key = d.Requests[0].String()
	default:
		d.Key = fmt.Sprint(d.Start)
	}
	return d
}

// judge decides how an operation stands and gathers its evidence. It returns false where there is nothing to tell.
func (w *drafter) judge(d *draft.Draft, op *operation) bool {
	refused, rollback := w.api.refusalOf(op.run), op.failedRollback()
	switch calledOff := op.calledOff(); {
	case calledOff && rollback == nil:
		w.excuse(d, op)
		return false
	case calledOff:
		d.Status, d.End, d.Operation = draft.Failed, rollback.at, "rollback"
	case op.firstFailure != nil:
		if d.Status, d.End = draft.Failed, op.firstFailure.at; rollback != nil && op.firstFailure != rollback {
			w.setRollbackApart(d, op, rollback)
		}
	case refused != nil:
		d.Status, d.End, d.Retry = draft.Failed, refused.At, draft.RetryRequest
		d.Add(refused.candidate()).Beside = []*evidence.Line{op.begin.line(op.name)}
	case !w.judgeUnfinished(d, op):
		return false
	}
	if d.Status == draft.Open {
		return true
	}
	if op.has(func(s *step) bool { return s.kind == rolledBack }) {
		d.Set("rolled_back", "yes")
	}
	w.addCluster(d, op)
	w.Join.ByRequest(d)
	if w.waitsOnNodes(d, op) {
		w.addScripts(d, op.scripts)
		w.addNodes(d, op)
		w.Join.ByHost(d, op.name)
	}
	w.Join.ByID(d)
	w.addMagnumReports(d, op)
	w.findSequel(d, op.later)
	return true
}
