package snapshot

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/internal/naming"
)

// tieRows ties saved client output to the incidents that the logs show, and drafts the failures that they do not.
func (w *drafter) tieRows() {
	if len(w.rows) == 0 {
		return
	}
	known := map[string]*draft.Draft{}
	register := func(d *draft.Draft) {
		s := d.Subject
		for _, name := range append([]string{s.Name, naming.Bare(s.Name), s.ID, d.Values["stack_id"]}, d.Aliases...) {
			if name != "" && (d.Status != draft.Open || known[name] == nil || known[name].Status == draft.Open) {
				known[name] = d
			}
		}
	}
	for _, d := range w.Drafts {
		register(d)
	}
	for _, r := range w.unwell {
		s, saved := r.subject(), r.Log.Paste == "" || r.Log.Long
		d := cmp.Or(known[s.ID], known[r.parent], known[s.Name], known[naming.Bare(s.Name)])
		switch {
		case w.weighed[r], s.Name == "", s.Kind == "pod" && saved, d == nil && w.StackIsWell(s.Name):
			continue
		case d == nil:
			if d = r.newDraft(); d.Status == draft.Stuck && saved && !r.isUninitialised() {
				// A report is taken at any moment, while somebody pastes what has lasted too long.
				d.Status, d.WaitingOn = draft.Open, r.status
			}
			w.File(d)
			register(d)
		case d.Status == draft.Open && r.failed():
			d.Status = draft.Failed
		}
		c := d.Add(r.candidate())
		if c.Role == draft.FailedState {
			c.Role, c.Depth = draft.Confirmation, 0
		}
		if r.isUninitialised() {
			w.addCloudController(d, c)
		}
	}
	// A Magnum cluster's stack_id is its root stack's UUID, or with a Cluster API driver the name of its CAPO cluster.
	for _, r := range w.rows {
		if d := known[r.parent]; d != nil && r.class == "coe-cluster" {
			d.Alias(r.name)
			d.Alias(r.id.String())
		}
	}
}

// joinResources gives output that names no subject, such as a deployment's, to the incident that has the same resource.
func (w *drafter) joinResources() {
	owners := map[event.ID]*draft.Draft{}
	var unnamed []*draft.Draft
	for d := range w.Incidents {
		if d.Subject.Name == "" && d.Paste != "" {
			unnamed = append(unnamed, d)
		}
	}
	if len(unnamed) == 0 {
		return
	}
	for d := range w.Incidents {
		for _, c := range d.Candidates {
			if d.Subject.Name != "" && !c.Target.IsZero() {
				owners[c.Target] = d
			}
		}
	}
	isOwned := func(c *draft.Candidate) bool { return owners[c.Target] != nil }
	for _, d := range unnamed {
		if i := slices.IndexFunc(d.Candidates, isOwned); i >= 0 {
			owner := owners[d.Candidates[i].Target]
			owner.Candidates = append(owner.Candidates, d.Candidates...)
			w.Withdraw(d)
		}
	}
}

// joinClusters makes one incident of a Magnum cluster and its stack, where only client output shows the stack.
func (w *drafter) joinClusters() {
	if !slices.ContainsFunc(w.unwell, func(r *row) bool { return r.class == "coe-cluster" }) {
		return
	}
	for _, stack := range slices.Clone(w.Drafts) {
		if stack.Subject.Kind != "stack" || stack.InHeatLog || stack.Paste == "" || stack.Status == draft.Open {
			continue
		}
		stem, random := naming.CutShortID(stack.Subject.Name)
		cluster := w.Find(func(d *draft.Draft) bool {
			if d.Retry != draft.RetryCluster || d.Paste == "" || d.Status == draft.Open || d.Subject.Kind != "cluster" {
				return false
			}
			if id := d.Values["stack_id"]; id != "" && stack.Subject.ID != "" {
				return id == stack.Subject.ID
			}
			return random && stem == d.Subject.Name
		})
		if cluster != nil {
			w.Withdraw(stack)
			cluster.Candidates = append(cluster.Candidates, stack.Candidates...)
			cluster.Set("stack", stack.Subject.Name)
			cluster.Alias(stack.Subject.Name)
		}
	}
}

// isAbout reports whether a row is about an incident that a program's own log shows, so that tieRows will tie them.
func (r *row) isAbout(d *draft.Draft) bool {
	byController := d.Retry == draft.RetryReconcile || d.Retry == draft.RetryMachine || d.Retry == draft.RetryService
	s, name := r.subject(), naming.Bare(d.Subject.Name)
	ownsIt := r.class == "coe-cluster" && r.parent != "" &&
		(r.parent == d.Subject.ID || r.parent == name || slices.Contains(d.Aliases, r.parent))
	same := s.Kind == d.Subject.Kind && naming.Bare(s.Name) == name
	return s.Name != "" && (d.InHeatLog || byController) &&
		(same || ownsIt || r.isUninitialised() && len(cloudControllerErrors(d)) > 0)
}

// cloudControllerErrors returns the lines of d by which a cloud controller manager is down.
func cloudControllerErrors(d *draft.Draft) []*draft.Candidate {
	if d.Subject.Kind != "service" || d.Status != draft.Failed {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(d.Candidates), func(c *draft.Candidate) bool {
		return !strings.Contains(d.Subject.Name, "cloud-controller") && !strings.Contains(c.Text, "loud provider")
	})
}

// addCloudController adds the failure of the one program that can take the uninitialized taint off a node.
func (w *drafter) addCloudController(d *draft.Draft, taint *draft.Candidate) {
	for _, service := range w.Drafts {
		for _, c := range cloudControllerErrors(service) {
			d.Add(&draft.Candidate{
				Line: c.Line, Role: draft.Related, Secondary: c.Secondary, Lane: c.Lane,
				From: taint, By: "the uninitialized taint",
			})
		}
	}
}
