package kube

import (
	"cmp"
	"slices"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/internal/naming"
)

// newDraft returns an open draft that has the unit's names.
func (w *drafter) newDraft(u *unit, action string) *draft.Draft {
	d := &draft.Draft{
		Subject: draft.Subject{Kind: u.kind, Name: u.subjectName(), Deleted: u.gone}, Action: action, Start: u.first,
		Retry: draft.RetryReconcile,
	}
	if action == deleteAction {
		d.Start = u.deleting
	}
	if len(u.objects) > 0 {
		d.Paste = slices.MaxFunc(u.objects, func(a, b *object) int { return cmp.Compare(a.last, b.last) }).log.Paste
	}
	d.Subject.Project, _ = naming.MagnumNamespace(naming.Namespace(u.name))
	if u.find(event.MachineAPI) != nil {
		d.Namespace = naming.MachineAPINamespace
		d.Set("namespace", cmp.Or(naming.Namespace(u.name), d.Namespace))
	}
	// Earlier releases knew a machine by its name alone, and a cluster by its OpenStackCluster.
	if o := u.find("cluster"); u.kind == machineSubject {
		d.FormerName = naming.Bare(d.Subject.Name)
	} else if o != nil {
		d.FormerName = o.name
	}
	u.setValues(d)
	u.setCluster(d)
	d.Impact = u.impact(d.Action)
	return d
}

// setValues gives a draft the names and IDs of the unit's objects.
func (u *unit) setValues(d *draft.Draft) {
	if u.kind == machineSubject {
		d.Set("machine", naming.Bare(u.name))
	}
	for _, o := range u.objects {
		if u.kind == machineSubject && o.name != u.subjectName() || o.kind.Stored == "cluster" && o.name != u.name {
			d.Alias(naming.Bare(o.name))
		}
		if o.dump != nil {
			d.Set("node", o.dump.node)
		}
		for _, ref := range o.owns {
			if d.Alias(ref.ID.String()); ref.What == event.ServerRef {
				d.Set("server", ref.ID.String())
			}
		}
	}
	if first := u.firstControlPlane(); first != nil && u.pending() == controlPlane {
		first.setValues(d)
	}
}

// setCluster says which cluster a draft's subject is or belongs to, and what made that.
func (u *unit) setCluster(d *draft.Draft) {
	c := cmp.Or(u.cluster, u)
	if u.find(event.MachineAPI) != nil {
		d.Cluster.Driver, d.Cluster.Namespace = "openshift", d.Values["namespace"]
	} else if u.kind == clusterSubject || u.kind == machineSubject {
		d.Cluster.Driver, d.Cluster.Namespace = naming.ClusterAPIDriver(c.name), naming.Namespace(c.name)
	}
	if c.kind == clusterSubject {
		d.Cluster.Name = naming.Bare(c.subjectName())
		d.Set("cluster", d.Cluster.Name)
		d.Alias(d.Cluster.Name)
		c.setMagnum(d, u == c)
	}
	if _, magnum := naming.MagnumNamespace(d.Cluster.Namespace); magnum {
		stackID := naming.MagnumStackID(naming.Bare(c.name))
		name, _ := naming.CutShortID(stackID)
		d.Alias(stackID)
		d.Alias(name)
	}
}

// file adds to a draft what other programs logged about the unit, and files it.
func (w *drafter) file(u *unit, d *draft.Draft) {
	if w.File(d); d.Status == draft.Open {
		return
	}
	if w.Join.ByName(d); len(d.Requests) > 0 {
		w.Join.ByRequest(d)
	}
	if machine := d.Values["machine"]; machine != "" {
		w.Join.ByHost(d, naming.Bare(cmp.Or(d.FormerName, machine)))
		w.Join.ByHost(d, machine)
	}
	w.Join.ByID(d)
	d.Describe = u.describe
}

// describe adds what depends on the finding: the milestones before it, and the tree with its object marked.
func (u *unit) describe(d *draft.Draft, finding *draft.Candidate) {
	for _, member := range []*unit{u.cluster, u} {
		if member != nil {
			for _, k := range member.milestones() {
				d.Timeline = append(d.Timeline, k.moment(member))
			}
		}
	}
	for finding.From != nil {
		finding = finding.From
	}
	atFault, _ := finding.Part.(*object)
	d.Objects = u.tree(atFault)
}

// showsBeginning reports whether the input shows Cluster API at work on the unit or its cluster, and not only errors.
func (u *unit) showsBeginning() bool {
	return slices.ContainsFunc(u.marks, func(k objectMark) bool { return !k.of.kind.Confirms && k.of.stream != nil }) ||
		u.cluster != nil && u.cluster.showsBeginning()
}

// noteSuccess tells the analyser of excerpts which of their lines are routine.
func (u *unit) noteSuccess(p *draft.Pass) {
	for _, o := range u.objects {
		switch {
		case o.log.Paste == "":
		case !o.kind.Confirms && o.stream != nil && (u.showsBeginning() || u.gone),
			o.kind.isMagnum() && o.magnum != nil:
			p.Succeeded[o.log.Paste] = p.Succeeded[o.log.Paste] || !slices.ContainsFunc(u.faults, standing)
		case u.kind != clusterSubject && !u.troubled():
			p.WellUntil[o.log] = max(p.WellUntil[o.log], u.lastSuccess(), u.deleted)
		}
	}
}
