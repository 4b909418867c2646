package incident

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
)

// row is the state of something as a client printed it.
type row struct {
	*sighting
	class, name, status string
	id                  event.ID
	// parent is the stack that it belongs to, or for a Magnum cluster the stack that it owns.
	parent, project, resource string
}

func (c *Correlator) addRow(l *log, e *event.Event) {
	c.rows = append(c.rows, &row{
		sighting: newSighting(l, e), id: e.ID, class: strings.Clone(e.Class), name: strings.Clone(e.Name), status: strings.Clone(e.Action),
		parent: strings.Clone(e.Parent), project: strings.Clone(e.Project), resource: strings.Clone(e.Resource),
	})
}

func (r *row) failed() bool { return r.flags.Has(event.Terminal) }

// troubledRows returns the rows that show a failure or a wait which no later row of the same output takes back.
func (c *Correlator) troubledRows() []*row {
	type thing struct{ file, name, parent string }
	slices.SortFunc(c.rows, func(a, b *row) int {
		return cmp.Or(strings.Compare(a.log.File, b.log.File), cmp.Compare(a.at, b.at), cmp.Compare(a.line, b.line), strings.Compare(a.name, b.name), strings.Compare(a.status, b.status))
	})
	latest := map[thing]*row{}
	for _, r := range c.rows {
		if r.class == "stack-event" {
			latest[thing{r.log.File, r.name, r.parent}] = r
		}
	}
	return slices.DeleteFunc(slices.Clone(c.rows), func(r *row) bool {
		if last := latest[thing{r.log.File, r.name, r.parent}]; r.class == "stack-event" && last != r {
			return !r.failed() || last.status == "CREATE_COMPLETE" || last.status == "UPDATE_COMPLETE"
		}
		return !r.flags.Has(event.Terminal|event.Repeats) || r.class == "cluster" && r.status == "Provisioned"
	})
}

// subject returns what a row is about. Its kind is "" where the row does not tell.
func (r *row) subject() Subject {
	s := Subject{Kind: r.class, Name: r.name, ID: r.id.String(), Project: r.project}
	switch r.class {
	case "stack":
		if s.Name, _ = guessRoot(r.name); s.Name != r.name {
			s.ID = ""
		}
	case "stack-resource", "stack-event", "deployment":
		s.Kind, s.ID = "stack", ""
		s.Name, _ = guessRoot(r.parent)
	case "coe-cluster":
		s.Kind = "cluster"
	case "event":
		kind, name, _ := strings.Cut(r.name, "/")
		s.Kind, s.Name = strings.TrimPrefix(strings.ToLower(kind), "openstack"), strings.TrimPrefix(name, "/")
		s.Kind = strings.Replace(s.Kind, "server", "machine", 1)
	}
	if !slices.Contains(subjectKinds, s.Kind) {
		return Subject{}
	}
	return s
}

// subjectKinds lists the kinds that rows can be about, each before those that may be a part of it.
var subjectKinds = []string{"cluster", "stack", "machine", "node", "service", "pod"}

func (r *row) candidate() *candidate {
	c := &candidate{sighting: r.sighting, weight: weightWitness, lane: cmp.Or(r.name, r.class), path: splitPath(r.resource)}
	part := r.class == "stack-resource" || r.class == "deployment" || r.class == "stack-event" && r.name != r.parent
	if part {
		_, c.path = guessRoot(r.parent)
		if inner := splitPath(r.resource); len(inner) > 0 && len(c.path) == 0 {
			c.path = inner
		} else if r.name != "" {
			c.path = append(c.path, r.name)
		}
	}
	if part && r.class != "stack-event" {
		c.target = r.id
	}
	c.weight += len(c.path)
	switch {
	case isCancellation(r.sighting):
		c.weight, c.aside = weightConsequence, true
	case r.failed():
		c.weight += weightEcho
		if r.Signature == "" && r.Grade < event.Reason && r.status == "Failed" && r.name != "" {
			c.title = bareName(r.name) + " is in phase Failed"
		} else if r.Signature == "" && r.Grade < event.Reason && (strings.HasPrefix(r.Text, "|") || r.class == "machine" && r.status != "") && strings.Contains(r.Text, r.status) {
			c.title = cmp.Or(bareName(r.name), "It") + " is " + r.status
		}
	case r.Signature == "" && r.Grade < event.Reason:
		c.title = cmp.Or(bareName(r.name), "It") + " is still " + r.status
		if strings.Contains(r.status, "=") {
			c.title = cmp.Or(bareName(r.name), "The object") + " has the condition " + r.status
		}
	}
	return c
}

func (r *row) inquiry() *inquiry {
	q := &inquiry{subject: r.subject(), status: Stuck, end: r.at, paste: r.log.Paste}
	if action, _, ok := strings.Cut(r.status, "_"); ok {
		q.action = action
	}
	if r.failed() {
		q.status = Failed
	}
	if r.class == "coe-cluster" {
		q.set("stack_id", r.parent)
		q.retry = retryMagnum
	}
	return q
}

// rowInquiries ties saved client output to the incidents that the logs show, and makes incidents of the failures that they do not.
func (a *analysis) rowInquiries(f *forest) {
	if len(a.rows) == 0 {
		return
	}
	known := map[string]*inquiry{}
	register := func(q *inquiry) {
		for _, name := range append([]string{q.subject.Name, bareName(q.subject.Name), q.subject.ID, q.values["stack_id"]}, q.aliases...) {
			known[name] = q
		}
		delete(known, "")
	}
	for _, q := range slices.Concat(a.waiting, a.inquiries) {
		register(q)
	}
	for _, r := range a.troubledRows() {
		s := r.subject()
		if a.pastes[r.log.Paste] || s.Name == "" {
			continue
		}
		q := cmp.Or(known[s.ID], known[r.parent], known[s.Name], known[bareName(s.Name)])
		if runs := f.named(s.Name); q == nil && len(runs) > 0 && runs[len(runs)-1].complete() || s.Kind == "pod" && r.log.Paste == "" {
			continue
		}
		switch {
		case q == nil:
			q = r.inquiry()
			if q.status == Stuck && r.log.Paste == "" && !a.isUninitialised(r) {
				// A report is taken at any moment, while somebody pastes what has lasted too long.
				q.status, q.waitingOn = "", r.status
			}
			a.file(q)
			register(q)
		case q.status == "" && r.failed():
			a.waiting = slices.DeleteFunc(a.waiting, func(other *inquiry) bool { return other == q })
			q.status = Failed
			a.file(q)
		}
		c := q.add(r.candidate())
		c.weight = min(c.weight, weightEcho-1)
		if a.isUninitialised(r) {
			a.addCloudController(q, c)
		}
	}
	// A Magnum cluster's stack_id is its root stack's UUID, or with a Cluster API driver the name of its CAPO cluster.
	for _, r := range a.rows {
		if q := known[r.parent]; q != nil && r.class == "coe-cluster" {
			q.alias(r.name)
			q.alias(r.id.String())
		}
	}
}

// showsAnother reports whether a small input holds client output about an incident of another, which rowInquiries then ties to it.
func (a *analysis) showsAnother(paste string) bool {
	return slices.ContainsFunc(a.troubledRows(), func(r *row) bool {
		s := r.subject()
		return r.log.Paste == paste && s.Name != "" && slices.ContainsFunc(a.inquiries, func(q *inquiry) bool {
			if q.paste == paste || q.root == nil && q.retry != retryController && q.retry != retryTerminal && q.retry != retryService {
				return false
			}
			return q.subject.Kind == s.Kind && bareName(q.subject.Name) == bareName(s.Name) || a.isUninitialised(r) && isCloudController(q) ||
				r.class == "coe-cluster" && r.parent != "" && (r.parent == q.subject.ID || r.parent == bareName(q.subject.Name) || slices.Contains(q.aliases, r.parent))
		})
	})
}

// isCloudController reports whether q is about a cloud controller manager that is down.
func isCloudController(q *inquiry) bool {
	return q.subject.Kind == "service" && q.status == Failed && (strings.Contains(q.subject.Name, "cloud-controller") ||
		slices.ContainsFunc(q.candidates, func(c *candidate) bool { return strings.Contains(c.Text, "loud provider") }))
}

func (a *analysis) isUninitialised(r *row) bool {
	return r.class == "node" && (r.Signature == "node-uninitialized-taint" || strings.Contains(r.Text, "uninitialized"))
}

// addCloudController adds the failure of the one program that can take the uninitialized taint off a node.
func (a *analysis) addCloudController(q *inquiry, taint *candidate) {
	for _, service := range a.inquiries {
		if !isCloudController(service) {
			continue
		}
		for _, c := range service.candidates {
			if strings.Contains(service.subject.Name, "cloud-controller") || strings.Contains(c.Text, "loud provider") {
				q.add(&candidate{sighting: c.sighting, weight: weightWitness, aside: c.aside, lane: c.lane, from: taint, by: "the uninitialized taint"})
			}
		}
	}
}
