package kube

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/loglens/loglens/internal/read/inspect/bundle"
)

const (
	clusterAPI  = "cluster.x-k8s.io"
	orc         = "openstack.k-orc.cloud"
	clusterName = clusterAPI + "/cluster-name"
)

// groups are those that a cluster's objects may be in.
var groups = []string{
	clusterAPI, "infrastructure." + clusterAPI, "controlplane." + clusterAPI, "bootstrap." + clusterAPI,
	"addons." + clusterAPI, "ipam." + clusterAPI, "addons.stackhpc.com",
}

// Target is one Cluster.
type Target struct {
	bundle.Subject
	cluster *object
}

// Connect learns which Clusters there are.
func (m *Manager) Connect(ctx context.Context) error {
	var served metav1.APIGroupList
	if err := m.get(ctx, "/apis", &served); err != nil {
		return fmt.Errorf("%s: %s", m.Description, status(err))
	}
	m.kinds = []resource{{Version: "v1", Resource: "events"}}
	for _, g := range served.Groups {
		if slices.Contains(groups, g.Name) {
			m.discover(ctx, g)
		} else if g.Name == orc { // of its many kinds, CAPO uses one
			m.kinds = append(m.kinds, resource{Group: orc, Version: g.PreferredVersion.Version, Resource: "images"})
		}
	}
	kind, ok := m.resource(clusterAPI, "clusters")
	if !ok {
		return errors.New(m.Description + ": it serves no Cluster API, so it is no management cluster")
	}
	var err error
	m.clusters, err = m.list(ctx, kind, m.namespace, "")
	if apierrors.IsForbidden(err) && m.namespace == "" {
		m.bundle.Missf("Only namespace %s was searched: these credentials may not list Clusters in all", m.fallback)
		m.clusters, err = m.list(ctx, kind, m.fallback, "")
	}
	if err != nil {
		return fmt.Errorf("%s: cannot list its Clusters: %s", m.Description, status(err))
	}
	return nil
}

func (m *Manager) resource(group, name string) (resource, bool) {
	i := slices.IndexFunc(m.kinds, func(kind resource) bool { return kind.Group == group && kind.Resource == name })
	if i < 0 {
		return resource{}, false
	}
	return m.kinds[i], true
}

// Find returns the Clusters that what names, or that have a Machine which it names. With no name it returns all: a
// Cluster's own status does not tell whether each of its machines is well.
func (m *Manager) Find(ctx context.Context, what string) []*Target {
	names := func(o *object) bool {
		return slices.Contains([]string{"", o.GetName(), fullName(o), string(o.GetUID())}, what)
	}
	found := m.targets(names)
	if len(found) > 0 || len(m.clusters) == 0 {
		return found
	}
	kind, _ := m.resource(clusterAPI, "machines")
	machines, err := m.list(ctx, kind, m.namespace, "")
	if apierrors.IsForbidden(err) && m.namespace == "" {
		machines, err = m.list(ctx, kind, m.fallback, "")
	}
	if err != nil {
		m.miss(ctx, "the Machines", err)
	}
	return m.targets(func(cluster *object) bool {
		return slices.ContainsFunc(machines, func(o object) bool {
			return names(&o) && o.GetNamespace()+"/"+text(&o, "spec", "clusterName") == fullName(cluster)
		})
	})
}

func (m *Manager) targets(wanted func(*object) bool) []*Target {
	var found []*Target
	for i := range m.clusters {
		if c := &m.clusters[i]; wanted(c) {
			phase := text(c, "status", "phase")
			found = append(found, &Target{cluster: c, Subject: bundle.Subject{
				Kind: "cluster", Name: fullName(c), ID: string(c.GetUID()),
				Owner: c.GetNamespace(), State: phase, Well: phase == "Provisioned",
			}})
		}
	}
	return found
}

// discover adds the kinds of a group that can tell how a cluster stands: those with a status, other than templates
// and classes. Each is taken in the first version that serves it, since not every version has every kind.
func (m *Manager) discover(ctx context.Context, group metav1.APIGroup) {
	for _, version := range group.Versions {
		var served metav1.APIResourceList
		if err := m.get(ctx, "/apis/"+group.Name+"/"+version.Version, &served); err != nil {
			m.miss(ctx, "the kinds of "+version.GroupVersion, err)
		}
		for _, r := range served.APIResources {
			name, hasStatus := strings.CutSuffix(r.Name, "/status")
			pattern := strings.HasSuffix(name, "templates") || strings.HasSuffix(name, "classes")
			if _, known := m.resource(group.Name, name); hasStatus && r.Namespaced && !pattern && !known {
				m.kinds = append(m.kinds, resource{Group: group.Name, Version: version.Version, Resource: name})
			}
		}
	}
}

// objectsIn returns the objects and events of a namespace, other than its Clusters.
func (m *Manager) objectsIn(ctx context.Context, namespace string) []object {
	m.mu.Lock()
	defer m.mu.Unlock()
	all, done := m.listed[namespace]
	if done {
		return all
	}
	for _, kind := range m.kinds {
		if kind.Resource == "clusters" {
			continue
		}
		objects, err := m.list(ctx, kind, namespace, "")
		if err != nil {
			m.miss(ctx, fmt.Sprintf("the %s in %s", kind.GroupResource(), namespace), err)
		}
		all = append(all, objects...)
	}
	m.listed[namespace] = all
	return all
}
