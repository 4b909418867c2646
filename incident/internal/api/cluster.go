package api

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/evidence"
)

// addServersOfMachines adds what Nova and the nodes said to the drafts of Cluster API's machines.
func (b *bundle) addServersOfMachines() {
	for _, o := range b.of(server, quota).where(func(o *object) bool { return o.parent != "" }) {
		// A cluster that waits for its first machine has that machine's values.
		d := b.Find(func(d *draft.Draft) bool {
			return d.Unresolved() && d.Cluster.Namespace+"/"+d.Values["machine"] == o.parent
		})
		switch {
		case d == nil:
		case o.kind == quota:
			addBeside(d, objects{o})
		case d.Status != draft.Open || o.status == "ERROR":
			d.Status = cmp.Or(d.Status, draft.Failed)
			parts := b.of(server, action).where(func(part *object) bool { return part.id == o.id })
			b.addParts(d, parts)
			b.addNodes(d, parts, nil)
			b.Join.ByID(d)
		}
	}
}

// draftCluster gives a Magnum cluster's name to the drafts of its stacks and machines. Where it has none and is not
// well, Magnum's own word is all there is.
func (b *bundle) draftCluster(c *object) {
	b.Seen["cluster"]++
	stacks := b.of(stack).where(func(s *object) bool { return s.cluster == c.id })
	told := false
	for _, d := range b.Drafts {
		own := cmp.Or(stacks.where(func(s *object) bool { return isAbout(d, s) })...)
		if own != nil {
			d.Cluster.Driver = draft.MagnumHeat
			b.nameNodeGroup(d, own, c)
		}
		if own != nil || c.parent != "" && d.Values["cluster"] == c.parent {
			told = told || d.Unresolved() && (d.Status != draft.Open || !c.failed())
			d.Cluster.Name, d.Cluster.ID = c.name, c.id.String()
			d.Alias(c.name)
			d.Alias(c.id.String())
			d.Set("cluster", c.name)
		}
	}
	if told || isWell(c.status) {
		return
	}
	d := b.Find(func(d *draft.Draft) bool { return d.Subject.ID == c.id.String() && d.Unresolved() })
	if d == nil {
		d = &draft.Draft{Action: c.action(), Key: c.id.String(), End: c.At, Retry: draft.RetryCluster}
		b.File(d)
	}
	d.Subject.Kind, d.Subject.Name, d.Subject.ID, d.Subject.Project = "cluster", c.name, c.id.String(), c.project
	if d.Cluster.Name, d.Cluster.ID = c.name, c.id.String(); !c.stack.IsZero() {
		d.Cluster.Driver = draft.MagnumHeat
	}
	own := &draft.Candidate{Line: c.Line, Role: draft.Outcome, Lane: "magnum"}
	switch idle := b.taken - c.At; {
	case c.status == unhealthy:
		d.Status, d.Action, d.Retry, own.Title = draft.Failed, "", "", "Magnum finds the cluster unhealthy"
	case !c.waits() || d.Status == draft.Failed:
		d.Status = draft.Failed
	case idle >= b.StuckAfter:
		d.Status, own.Title = draft.Stuck, fmt.Sprintf("It has been %s for %s", c.status, evidence.Roughly(idle))
	default:
		d.WaitingOn = "Magnum"
		return
	}
	d.Add(own)
	for _, g := range b.of(nodeGroup).where(func(g *object) bool { return g.cluster == c.id && g.failed() }) {
		d.Add(&draft.Candidate{Line: g.Line, Role: draft.Confirmation, Lane: g.name})
	}
}

// nameNodeGroup tells the draft of a stack that is not the cluster's own which node group that is.
func (b *bundle) nameNodeGroup(d *draft.Draft, s, c *object) {
	group := cmp.Or(b.of(nodeGroup).where(func(g *object) bool { return g.stack == s.id })...)
	if group == nil || s.id == c.stack {
		return
	}
	if d.Set("nodegroup", group.name); d.Action == "CREATE" || d.Action == "DELETE" {
		d.Operation = "node group " + strings.ToLower(d.Action)
	}
}
