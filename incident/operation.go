package incident

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
)

// operation is a root run with what its whole tree shows.
type operation struct {
	*run
	later []*run
	// latest is the last thing said, and moved the time of the last progress.
	latest *mark
	moved  int64
	// firstFailure is the first FAILED line of any of its stacks.
	firstFailure *mark
	// partial is set where other engines, whose logs are missing, take part.
	partial bool
	scripts []*scriptOutcome
}

// maxLater is how many later runs of a name are searched for a recovery.
const maxLater = 256

// unsettledStacks returns the names of the stacks that need a closer look, with those of their families.
// The others, which are nearly all, it only counts.
func (a *analysis) unsettledStacks() []string {
	reported := map[event.ID]bool{}
	for _, n := range a.notes.all {
		if n.flags.Has(event.MagnumStack) {
			reported[n.id] = true
		}
	}
	type stack struct {
		name, family string
		unsettled    bool
	}
	stacks := make([]stack, 0, a.stacks.histories.count)
	for name, h := range a.stacks.all {
		stacks = append(stacks, stack{name: name, unsettled: !h.settled() || reported[h.stack]})
	}
	inParallel(len(stacks), func(i int) { stacks[i].family = a.stacks.family(stacks[i].name) })
	families := map[string]bool{}
	for _, s := range stacks {
		if s.unsettled {
			families[s.family] = true
		}
	}
	var names []string
	rootless := map[string]bool{}
	for _, s := range stacks {
		switch {
		case families[s.family]:
			names = append(names, s.name)
		case s.family == s.name:
			a.seen["stack"]++
		case !rootless[s.family] && !a.stacks.has(s.family):
			rootless[s.family] = true
			a.seen["stack"]++
		}
	}
	return names
}

// stackInquiries judges every operation of Heat, with the node logs that belong to it.
func (a *analysis) stackInquiries(f *forest) {
	views, scripts := f.partialViews(), a.assignScripts(f)
	var name string
	var id event.ID
	var ops []*operation
	for root, later := range f.roots {
		if root.name != name || root.action == "CREATE" && root.id != id {
			a.seen["stack"]++
		}
		name, id = root.name, root.id
		if root.complete() {
			if paste := root.end.log.Paste; paste != "" {
				a.succeeded[paste] = true
			}
			continue
		}
		ops = append(ops, &operation{run: root, later: later[:min(len(later), maxLater)], scripts: scripts[root]})
	}
	opened := make([]*inquiry, len(ops))
	inParallel(len(ops), func(i int) {
		a.survey(ops[i], views)
		if opened[i] = a.newStackInquiry(ops[i]); ops[i].firstFailure != nil {
			a.addTroubles(opened[i], ops[i])
		}
	})
	var partial []string
	for i, op := range ops {
		q := a.judgeOperation(opened[i], op)
		if q == nil {
			continue
		}
		a.file(q)
		if host := op.latest.log.Host; op.partial && !slices.Contains(partial, host) {
			partial = append(partial, host)
			a.missing = append(a.missing, Missing{
				Host: host, What: "Other Heat engines take part in these stacks, and their logs are missing: a stack may have ended on another controller.",
				Command: "loglens diagnose ctl1/heat ctl2/heat ctl3/heat",
			})
		}
	}
	a.loneScripts(scripts[nil])
}

// survey fills in what an operation's whole tree shows.
func (a *analysis) survey(op *operation, views map[*place]int64) {
	later := op.later
	op.walk(0, func(r *run, _ int) {
		for _, m := range r.marks {
			if op.latest == nil || m.last() >= op.latest.last() {
				op.latest = m
			}
			op.partial = op.partial || r.start < views[m.log.place]
		}
		if r.failed() && !r.excused() && (op.firstFailure == nil || r.end.at < op.firstFailure.at) {
			op.firstFailure = r.end
		}
		if calls := a.callsOf(r); calls != nil && (len(later) == 0 || calls.signal < later[0].start) {
			op.moved = max(op.moved, calls.signal)
		}
	})
	op.moved = max(op.moved, op.latest.last())
}

// excused reports whether r, or a stack above it, completed: Heat got past whatever went wrong in it.
func (r *run) excused() bool {
	return r.complete() || r.parent != nil && r.parent.excused()
}

// judgeOperation returns q, which has its troubles, as an incident, an open operation, or nil where there is nothing to tell.
func (a *analysis) judgeOperation(q *inquiry, op *operation) *inquiry {
	refused := a.refusalOf(op.run)
	switch {
	case op.firstFailure != nil:
		q.status, q.end = Failed, op.firstFailure.at
		if op.end == nil && len(op.later) > 0 && op.later[0].action == "DELETE" && op.later[0].start <= q.end {
			// Deleting a stack that is under way cancels it.
			return nil
		}
	case refused != nil:
		q.status, q.end, q.retry = Failed, refused.at, retryRefused
		a.addRefusal(q, op, refused)
	case !a.judgeUnfinished(q, op):
		return nil
	}
	if q.status == "" {
		return q
	}
	a.addRequestNotes(q)
	if op.waitsOnNodes(q) {
		a.addScripts(q, op.scripts)
		a.describeNodes(q, op)
		a.addHostNotes(q, op.name)
	}
	a.followLeads(q)
	a.addMagnumNotes(q, op)
	a.findSequel(q, op)
	return q
}

func (a *analysis) newStackInquiry(op *operation) *inquiry {
	q := &inquiry{
		subject: Subject{Kind: "stack", Name: op.name, ID: op.id.String()}, action: op.action,
		start: op.start, root: op.run, retry: retryStack, paste: op.latest.log.Paste,
	}
	op.walk(0, func(r *run, _ int) {
		q.start = earliest(q.start, r.start)
		for _, m := range r.marks {
			q.request(m.request)
			if q.action == "" && m.kind == event.Fault {
				q.action = m.label.action
			}
		}
		if q.subject.User == "" || q.subject.Project == "" {
			user, project := a.owner(r)
			q.subject.User, q.subject.Project = cmp.Or(q.subject.User, user), cmp.Or(q.subject.Project, project)
		}
		q.alias(r.name)
		q.alias(r.id.String())
	})
	// A Magnum root's name is random, so that its create is known by the name alone, even from a node's log.
	if cluster, random := cutShortID(op.name); random && len(op.later) == 0 || random && op.later[0].action != "CREATE" {
		q.set("cluster", cluster)
		if q.action == "CREATE" {
			return q
		}
	}
	q.operation = fmt.Sprint(q.start)
	if len(q.requests) > 0 {
		q.operation = q.requests[0].String()
	}
	return q
}

// owner returns who asked for a run. The project's ID is in heat-api's URL, while the engine logs at best its name.
func (a *analysis) owner(r *run) (user, project string) {
	var named string
	for _, m := range r.marks {
		l := m.label
		user, named = cmp.Or(user, l.user), cmp.Or(named, l.project)
		if request, ok := a.requests[m.request]; ok && project == "" {
			project = request.project.Value()
		}
	}
	return user, cmp.Or(project, named)
}

// refusalOf returns the error with which heat-api answered the request that began r, or nil.
func (a *analysis) refusalOf(r *run) *refusal {
	if r.begin == nil {
		return nil
	}
	return a.requests[r.begin.request].refusal
}

func (a *analysis) addRefusal(q *inquiry, op *operation, refused *refusal) {
	q.add(&candidate{
		sighting: refused.sighting, weight: weightEcho, lane: refused.log.Service, advice: &refusedAdvice,
		title:  fmt.Sprintf("Heat refused the request with HTTP %d, and told only the client why", refused.status),
		beside: []*sighting{op.begin.sighting(op.name)},
	})
}

// findSequel looks for a later operation on the same stack that mended or deleted it.
func (a *analysis) findSequel(q *inquiry, op *operation) {
	for _, r := range op.later {
		if !r.complete() {
			continue
		}
		user, project := a.owner(r)
		sameStack := !r.id.IsZero() && r.id == op.id
		otherStack := !r.id.IsZero() && !op.id.IsZero() && r.id != op.id
		otherOwner := differ(project, q.subject.Project) || (project == "" || q.subject.Project == "") && differ(user, q.subject.User)
		switch {
		case !sameStack && otherOwner:
		case r.action == "DELETE" && !otherStack:
			q.subject.Deleted = true
		case q.action == "DELETE":
		case r.action == "CREATE" || r.action == "UPDATE" && !otherStack:
			q.status = Recovered
			q.steps = append(q.steps, Moment{
				Time: timeOf(r.end.at), Lane: op.name, Role: "step", What: "A later " + strings.ToLower(r.action) + " succeeded",
				File: r.end.log.File, Line: int(r.end.line),
			})
			return
		}
	}
}

// differ reports whether two names are both known and not the same. A name cannot be compared with an ID.
func differ(a, b string) bool {
	return a != "" && b != "" && a != b && (len(a) == 32) == (len(b) == 32)
}
