package kube

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/naming"
	"github.com/loglens/loglens/internal/parallel"
)

type unitKey struct{ kind, name string }

// unit is the objects that make up one subject. A machine has its Machine, KubeadmConfig, OpenStackMachine and
// OpenStackServer, and a cluster everything above those.
type unit struct {
	unitKey
	// objects has the owners first. A cluster that only its machines name has none.
	objects     []*object
	first, last int64

	// cluster is that of a machine, where it is known, and group the object that made the machine.
	cluster  *unit
	group    objectKey
	machines []*unit
	uses     []*unit
	users    []*unit
	// inLoop is set for a machine that is told of as a part of a remediation loop.
	inLoop bool

	state
}

type units struct {
	// byKey finds a unit by its name, with or without the namespace.
	byKey  map[unitKey]*unit
	sorted []*unit
}

// grouping finds each object's unit.
type grouping struct {
	objects map[objectKey]*object
	// magnum holds what Magnum's other lines tell of a cluster that one line names in its own way.
	magnum map[*object]string
	// namespaced finds the full name of a unit for the lines and clients that leave out the namespace.
	namespaced map[unitKey]string
}

// units groups the objects, and judges the state of each unit. now is zero unless the caller gave a time.
func (a *analyser) units(now int64) units {
	objects := slices.SortedFunc(maps.Values(a.objects), func(a, b *object) int { return a.compare(b.objectKey) })
	g := grouping{a.objects, magnumNames(objects), map[unitKey]string{}}
	names, clusters, dumped := make([]string, len(objects)), make([]string, len(objects)), map[string]bool{}
	parallel.For(len(objects), func(i int) {
		if names[i] = g.unitName(objects[i]); objects[i].kind.Subject == machineSubject {
			clusters[i] = g.clusterOf(objects[i])
		}
	})
	for i, o := range objects {
		g.learn(o.kind.Subject, names[i])
		g.learn(clusterSubject, clusters[i])
		dumped[o.kind.Subject] = dumped[o.kind.Subject] || o.dump != nil
	}
	all := units{byKey: make(map[unitKey]*unit, len(objects)/2)}
	for i, o := range objects {
		if names[i] != "" {
			u := all.get(&g, unitKey{o.kind.Subject, names[i]})
			u.objects, u.first, u.last = append(u.objects, o), evidence.Earliest(u.first, o.first), max(u.last, o.last)
		}
	}
	for _, u := range all.sorted {
		all.relate(&g, u)
	}
	slices.SortFunc(all.sorted, func(a, b *unit) int {
		return cmp.Or(strings.Compare(a.kind, b.kind), strings.Compare(a.name, b.name))
	})
	parallel.For(len(all.sorted), func(i int) {
		if u := all.sorted[i]; u.cluster == nil {
			u.assessAll(now, dumped)
		}
	})
	return all
}

// unitOf returns the unit of a subject as its own objects show it, or nil.
func (a *analyser) unitOf(subject, name string) *unit {
	own := &analyser{objects: map[objectKey]*object{}}
	for _, k := range kinds().byID {
		if o := a.objects[objectKey{k, name}]; o != nil && k.Subject == subject {
			own.objects[o.objectKey] = o
		}
	}
	for _, u := range own.units(0).sorted {
		if u.kind == subject && len(u.objects) > 0 {
			return u
		}
	}
	return nil
}

func (g *grouping) learn(subject, name string) {
	if bare := (unitKey{subject, naming.Bare(name)}); bare.name != name {
		g.namespaced[bare] = min(name, cmp.Or(g.namespaced[bare], name))
	}
}

func (all *units) get(g *grouping, key unitKey) *unit {
	u := all.byKey[key]
	if u != nil {
		return u
	}
	if full := g.namespaced[key]; full != "" {
		u = all.get(g, unitKey{key.kind, full})
	} else {
		u = &unit{unitKey: key}
		all.sorted = append(all.sorted, u)
	}
	all.byKey[key] = u
	return u
}

// unitName returns the name of an object's unit, or "" if it is of no concern here.
func (g *grouping) unitName(o *object) string {
	switch {
	case o.kind.isMagnum():
		return g.magnum[o]
	case o.kind.Subject == clusterSubject:
		return cmp.Or(g.clusterOf(o), o.name)
	}
	key := o.objectKey
	for owner := g.ownerOf(key); owner.kind != nil && owner.kind.Subject == key.kind.Subject; owner = g.ownerOf(key) {
		key = owner
	}
	return key.name
}

// ownerOf returns an object's owner: the one that it names, or else one of the same name.
// An owner's kind is always the less deep, so no chain of them is a loop.
func (g *grouping) ownerOf(key objectKey) objectKey {
	if o := g.objects[key]; o != nil && o.owner.kind != nil {
		return o.owner
	}
	for _, id := range key.kind.Owners {
		owner := objectKey{kindByID(id), key.name}
		if owner.kind.Subject != key.kind.Subject {
			// Of a machine that is gone a dump has only events, and they name no owner.
			owner.name = naming.WithoutSuffix(key.name)
		}
		if g.objects[owner] != nil {
			return owner
		}
	}
	return objectKey{}
}

// clusterOf returns the cluster that an object is, names or is owned by, or "".
func (g *grouping) clusterOf(o *object) string {
	for key := o.objectKey; key.kind != nil; key = g.ownerOf(key) {
		if key.kind.Stored == "Cluster" {
			return key.name
		}
		if known := g.objects[key]; known != nil && known.cluster != "" {
			return qualified(naming.Namespace(key.name), known.cluster)
		}
	}
	// Magnum's drivers begin every name with their cluster's.
	namespace := naming.Namespace(o.name)
	if _, magnum := naming.MagnumNamespace(namespace); magnum && naming.MagnumStackID(naming.Bare(o.name)) != "" {
		return qualified(namespace, naming.MagnumStackID(naming.Bare(o.name)))
	}
	return ""
}

// relate ties a unit to its cluster and to what it uses.
func (all *units) relate(g *grouping, u *unit) {
	for _, o := range u.objects {
		for _, key := range o.uses {
			if used := all.byKey[unitKey{key.kind.Subject, key.name}]; used != nil && !slices.Contains(u.uses, used) {
				u.uses, used.users = append(u.uses, used), append(used.users, u)
			}
		}
		if u.kind != machineSubject {
			continue
		}
		if owner := g.ownerOf(o.objectKey); owner.kind != nil && owner.kind.Subject == clusterSubject {
			u.group = owner
		}
		if name := g.clusterOf(o); name != "" && u.cluster == nil {
			u.cluster = all.get(g, unitKey{clusterSubject, name})
			u.cluster.machines, u.cluster.last = append(u.cluster.machines, u), max(u.cluster.last, u.last)
		}
	}
}

// isUsed reports whether a unit is told of through those that use it.
func (u *unit) isUsed() bool {
	return u.kind == podSubject || slices.ContainsFunc(u.users, (*unit).troubled)
}

func (u *unit) isControlPlane() bool { return u.group.kind != nil && u.group.kind.ControlPlane }

// find returns the unit's first object of a kind, or nil.
func (u *unit) find(id string) *object {
	if i := slices.IndexFunc(u.objects, func(o *object) bool { return o.kind.Stored == id }); i >= 0 {
		return u.objects[i]
	}
	return nil
}

// subjectName is the unit's name, except that a machine goes by its OpenStackMachine, as its server does.
func (u *unit) subjectName() string {
	if o := u.find("machine"); o != nil {
		return qualified(naming.Namespace(u.name), o.name)
	}
	if strings.HasPrefix(u.name, "req-") {
		return ""
	}
	return u.name
}
