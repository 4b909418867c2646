package incident

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/reason"
)

// pastedLine is a line of a small input that could be evidence if the input is a paste.
type pastedLine struct {
	*sighting
	name, resource string
	// about is the machine or cluster that the line names, if any.
	about Subject
}

func (c *Correlator) addPasted(l *log, e *event.Event) {
	if e.Flags.Has(event.Trace) {
		l.lastCommand = max(l.lastCommand, e.Line)
		return
	}
	about := Subject{Kind: strings.Clone(e.Class), Name: strings.Clone(e.Parent)}
	c.pasted = append(c.pasted, &pastedLine{newSighting(l, e), strings.Clone(e.Name), strings.Clone(e.Resource), about})
}

// pasteInquiries judges each small input that shows at most one failed subject and no success.
// Somebody chose its lines, so each may be evidence, whichever program logged it.
func (a *analysis) pasteInquiries() {
	forced := map[string]bool{}
	for _, l := range a.logs {
		if l.Paste != "" {
			forced[l.Paste] = forced[l.Paste] || l.ForcePaste
		}
	}
	slices.SortFunc(a.pasted, func(a, b *pastedLine) int {
		return cmp.Or(strings.Compare(a.log.File, b.log.File), cmp.Compare(a.line, b.line), strings.Compare(a.Text, b.Text))
	})
	for _, paste := range slices.Sorted(maps.Keys(forced)) {
		var own, vague []*inquiry
		for _, q := range a.inquiries {
			switch {
			case q.paste != paste:
			case q.status == Recovered && q.retry == retryController:
				// Its own lines are routine, and the others may be about its node.
			case q.status == Recovered:
				a.succeeded[paste] = true
			case q.subject.Kind == "node" && q.retry == retryStack || q.subject.Name == "" || q.subject.Kind == "service" && q.retry == retryService:
				// Nothing ties these to a subject, but in a paste they need no tie.
				vague = append(vague, q)
			default:
				own = append(own, q)
			}
		}
		several := slices.ContainsFunc(own, func(q *inquiry) bool { return q.subject.Name != own[0].subject.Name })
		if !forced[paste] && (several || a.succeeded[paste] || len(own) == 0 && (a.testifiesElsewhere(paste) || a.showsAnother(paste))) {
			continue
		}
		a.pastes[paste] = true
		a.judgePaste(paste, own, vague)
	}
}

// testifiesElsewhere reports whether a small input is already evidence for an incident of another, and so is one of its logs.
func (a *analysis) testifiesElsewhere(paste string) bool {
	return slices.ContainsFunc(a.inquiries, func(q *inquiry) bool {
		return q.paste != paste && slices.ContainsFunc(q.candidates, func(c *candidate) bool { return c.log.Paste == paste })
	})
}

func (a *analysis) judgePaste(paste string, own, vague []*inquiry) {
	rows := slices.DeleteFunc(a.troubledRows(), func(r *row) bool {
		return r.log.Paste != paste || r.class == "event" && a.isOvercome(r.sighting, r.name)
	})
	if len(own) == 0 && len(vague) > 0 {
		own, vague = vague[:1], vague[1:]
	}
	q := &inquiry{subject: Subject{Kind: "unknown"}, paste: paste}
	if len(own) > 0 {
		q = own[len(own)-1]
	}
	for _, other := range vague {
		q.candidates = append(q.candidates, other.candidates...)
		a.inquiries = slices.DeleteFunc(a.inquiries, func(x *inquiry) bool { return x == other })
	}
	a.addPastedLines(q, paste)
	of := map[*candidate]*row{}
	for _, r := range rows {
		of[q.add(r.candidate())] = r
	}
	if len(own) > 0 || q.level() == event.Plain && !slices.ContainsFunc(q.candidates, func(c *candidate) bool { return isCancellation(c.sighting) }) {
		return
	}
	best := a.choose(q)
	a.namePaste(q, best, of[best], rows)
	a.file(q)

	// Other rows of the subject's kind are other subjects. Rows of other kinds are its parts, or its consequences.
	siblings := map[string]*inquiry{}
	q.candidates = slices.DeleteFunc(q.candidates, func(c *candidate) bool {
		r := of[c]
		if r == nil || c == best {
			return false
		}
		s := r.subject()
		if s.Kind != q.subject.Kind || r.class != s.Kind && r.class != "coe-cluster" || s.Name == "" || bareName(s.Name) == bareName(q.subject.Name) {
			return false
		}
		if siblings[s.Name] == nil {
			siblings[s.Name] = r.inquiry()
			a.file(siblings[s.Name])
		}
		siblings[s.Name].add(c)
		return true
	})
}

// namePaste gives a paste's incident the subject that its rows or its open operation name, if any does.
func (a *analysis) namePaste(q *inquiry, best *candidate, source *row, rows []*row) {
	q.status, q.end = Failed, best.at
	if s := a.signature(best); source != nil && !source.failed() || source == nil && (s != nil && s.Persistent || best.flags.Has(event.Repeats)) {
		q.status = Stuck
	}
	var named *row
	for _, r := range rows {
		s := r.subject()
		if s.Name != "" && (named == nil || slices.Index(subjectKinds, s.Kind) < slices.Index(subjectKinds, named.subject().Kind) ||
			s.Kind == named.subject().Kind && (r == source || r.failed() && !named.failed())) {
			named = r
		}
	}
	open := slices.IndexFunc(a.waiting, func(w *inquiry) bool { return w.paste == q.paste })
	var about Subject
	if i := slices.IndexFunc(a.pasted, func(l *pastedLine) bool { return l.sighting == best.sighting }); i >= 0 {
		about = a.pasted[i].about
	}
	switch {
	case named != nil:
		from := named.inquiry()
		q.subject, q.action, q.values, q.retry = from.subject, from.action, from.values, from.retry
		for _, r := range rows {
			if s := r.subject(); s.Kind != q.subject.Kind && s.Name != "" {
				q.set(s.Kind, s.Name)
				q.alias(s.Name)
			}
		}
	case open >= 0:
		w := a.waiting[open]
		a.waiting = slices.Delete(a.waiting, open, open+1)
		q.subject, q.action, q.operation, q.start = w.subject, w.action, w.operation, w.start
		q.values, q.requests, q.aliases, q.retry, q.root = w.values, w.requests, w.aliases, w.retry, w.root
	case about.Name != "":
		q.subject, q.retry = about, retryController
		if strings.HasPrefix(best.Signature, "mapi-") && namespaceOf(about.Name) == "" {
			q.set("namespace", machineAPINamespace)
		}
	default:
		q.operation = best.Text
		if root := rootOfHost(best.log.Host); root != "" {
			q.subject, q.action, q.operation, q.retry = Subject{Kind: "stack", Name: root}, "CREATE", "", retryStack
		}
		best.node = cmp.Or(best.node, best.log.Host)
	}
}

// addPastedLines adds the paste's lines that are not yet among q's candidates.
func (a *analysis) addPastedLines(q *inquiry, paste string) {
	type spot struct {
		file string
		sort uint64
	}
	judged := map[spot]bool{}
	for _, c := range q.candidates {
		judged[spot{c.log.File, c.Sort}] = true
	}
	lines := slices.DeleteFunc(slices.Clone(a.pasted), func(l *pastedLine) bool { return l.log.Paste != paste })
	var waits []*candidate
	for _, l := range lines {
		if judged[spot{l.log.File, l.Sort}] || a.isEarlyOutput(l) || l.flags.Has(event.Success|event.Passed) || a.isOvercome(l.sighting, l.name) || a.isRoutine(l) {
			continue
		}
		c := q.add(&candidate{sighting: l.sighting, weight: weightWitness, lane: cmp.Or(l.log.Service, "paste"), path: splitPath(l.resource)})
		s := a.signature(c)
		switch {
		case isCancellation(l.sighting), l.line < l.log.lastCommand && reason.Leftover(l.Text):
			c.weight, c.aside = weightConsequence, true
		case l.flags.Has(event.Prose):
			// A person's words count only where they quote a known error.
			c.weight, c.aside = weightConsequence+1, s == nil || l.Grade < event.Generic && s.Persistent
		case s != nil && s.Persistent || l.flags.Has(event.Repeats):
			routine := l.flags.Has(event.Chatter) && l.Grade <= event.Symptom && isPassingWait(l, lines)
			c.weight, c.aside = weightWitness-10, s == nil || routine
			if l.flags.Has(event.Erroneous) {
				// Above an unknown error that gives no reason, and below a known one that is no wait.
				c.weight = weightWitness + 18
			}
			if c.aside && !routine && l.log.lastLine <= chosenLines && !a.showsSuccess(paste) {
				waits = append(waits, c)
			}
		case l.flags.Has(event.Erroneous):
			c.weight += 20
		case l.Grade == event.Vague && l.log.Service == "":
			// A bare line that only sounds bad says less than a row's status.
			c.weight--
		}
		if s != nil || l.Category != "" {
			c.weight += 5
		}
	}
	if q.level() == event.Plain {
		for _, c := range waits {
			c.aside = false
		}
	}
}

// isEarlyOutput reports whether a line stands far from the end of a node's log that is too long to have been chosen line by line.
func (a *analysis) isEarlyOutput(l *pastedLine) bool {
	return a.nodeLogs[nodeLogKey{l.log.File, l.log.Host}] != nil && l.log.lastLine > 150 && l.log.lastLine-l.line > loopTurn
}
