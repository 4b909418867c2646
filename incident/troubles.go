package incident

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
)

// addTroubles makes candidates of what went wrong in each stack of an operation.
func (a *analysis) addTroubles(q *inquiry, op *operation) {
	op.walk(0, func(r *run, depth int) {
		if r.excused() {
			return
		}
		for _, m := range foldTroubles(r.marks) {
			if m.trouble != nil {
				c := q.add(troubleCandidate(r, m, depth))
				for _, id := range m.trouble.targets {
					q.alias(id.String())
				}
				c.aside = c.aside || m.kind == event.Fault && r.gotPast(m)
			}
		}
	})
}

// maxAlike is how many like troubles of one run are weighed, each against all its marks.
const maxAlike = 256

// foldTroubles returns marks without the like troubles beyond maxAlike, which the last one kept counts.
func foldTroubles(marks []*mark) []*mark {
	if len(marks) <= maxAlike {
		return marks
	}
	type likeness struct {
		kind event.Kind
		sort uint64
	}
	var kept []*mark
	alike := map[likeness][]*mark{}
	for _, m := range marks {
		if m.trouble == nil {
			continue
		}
		key := likeness{m.kind, m.trouble.Sort}
		switch like := alike[key]; len(like) {
		case maxAlike:
			sum := like[maxAlike-1].trouble
			sum.count, sum.last = sum.count+m.trouble.count, max(sum.last, m.trouble.last)
			continue
		case maxAlike - 1: // a copy, since a report leaves the correlator as it is
			copied, seen := *m, *m.trouble.sighting
			copied.trouble = &trouble{sighting: &seen, targets: m.trouble.targets}
			m = &copied
		}
		kept, alike[key] = append(kept, m), append(alike[key], m)
	}
	return kept
}

func troubleCandidate(r *run, m *mark, depth int) *candidate {
	l, t := m.label, m.trouble
	c := &candidate{sighting: t.sighting, path: r.path(), lane: r.name, run: r, class: l.class, weight: weightEcho + depth}
	if l.resource != "" {
		c.path = append(c.path, strings.Split(l.resource, "/")...)
	}
	nested := holdsStack(r, l) || strings.Contains(t.Text, "ResourceFailure")
	if len(t.targets) > 0 && !nested {
		leads := make([]event.Lead, len(t.targets))
		for i, id := range t.targets {
			leads[i] = event.Lead{What: strings.ToLower(l.class), ID: id}
		}
		c.sighting, c.target = withLeads(t.sighting, leads...), t.targets[0]
	}
	switch {
	case m.kind == event.Aftermath || isCancellation(t.sighting):
		c.weight, c.aside = weightConsequence, true
	case m.kind == event.Timeout && waitsForSignal(l.class):
		c.weight = weightTimeout + 50 + depth
	case m.kind == event.Timeout:
		c.weight = weightTimeout + depth
	case m.kind == event.Fault && !nested:
		c.weight = weightFault
	case m.kind == event.Fault:
		c.weight += 20
	case l.resource == "" && strings.HasSuffix(strings.ToLower(t.Text), "timed out"):
		// The legacy engine never names the resource that it waited for, but it is most often the last one started.
		for _, step := range slices.Backward(r.marks) {
			if started := step.label; step.kind == event.Activity && step.at <= m.at {
				c.path, c.class, c.beside = append(c.path, started.resource), started.class, []*sighting{step.sighting(r.name)}
				break
			}
		}
	}
	return c
}

// holdsStack reports whether a resource of r is a nested stack.
func holdsStack(r *run, l label) bool {
	return strings.HasSuffix(l.class, "ResourceGroup") || l.class == "TemplateResource" ||
		slices.ContainsFunc(r.children, func(child *run) bool { return child.resource == l.resource })
}

func waitsForSignal(class string) bool {
	return strings.HasSuffix(class, "Deployment") || strings.HasSuffix(class, "WaitCondition")
}

func isCancellation(s *sighting) bool {
	text := strings.TrimRight(s.Text, " .")
	return s.Grade <= event.Symptom && (strings.HasSuffix(text, " cancelled") || strings.HasSuffix(text, " aborted"))
}

// gotPast reports whether Heat retried the resource of a fault, and then went on without blaming it.
func (r *run) gotPast(fault *mark) bool {
	resource := fault.label.resource
	retried := false
	for _, m := range r.marks {
		l := m.label
		first, _, _ := strings.Cut(l.resource, "/")
		switch {
		case m.kind == event.Timeout && first == resource && !waitsForSignal(l.class),
			m.kind == event.Failure && (first == resource || m.last() >= fault.last() && m.at-fault.last() < second):
			return false
		case m.kind == event.Activity && m.at > fault.last():
			retried = true
		}
	}
	return retried
}

// waitsOnNodes reports whether what happened on the servers can explain the operation.
// If it failed on something else, a node that is still waiting is a consequence.
func (op *operation) waitsOnNodes(q *inquiry) bool {
	if len(q.candidates) == 0 || op.firstFailure == nil {
		return q.retry != retryRefused
	}
	best := slices.MinFunc(q.candidates, compareCandidates)
	text := strings.ToLower(best.Text)
	return waitsForSignal(best.class) || best.level() <= event.Symptom &&
		(best.aside || strings.Contains(text, "timed out") || strings.Contains(text, "deployment") || strings.Contains(text, "waitcondition"))
}
