package kube

import (
	"cmp"
	"context"
	_ "embed"
	"maps"
	"path"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/loglens/loglens/internal/data"
	"github.com/loglens/loglens/internal/naming"
	"github.com/loglens/loglens/internal/read/inspect/bundle"
)

// maxMachines bounds the machines of one cluster whose servers are looked into.
const maxMachines = 3

// Gather fetches a Cluster, all that it owns, their events and the controllers' lines about them. It returns the
// machines that have no working node.
func (m *Manager) Gather(ctx context.Context, t *Target) []bundle.Node {
	objects := owned(t.cluster, m.objectsIn(ctx, t.Owner))
	names := map[string]bool{}
	for _, o := range objects {
		if o.GetKind() != "Event" && !names[o.GetName()] {
			names[o.GetName()] = true
			t.Aliases = append(t.Aliases, fullName(o))
		}
	}
	m.add("kubernetes/"+bundle.Name(t.Owner)+"/"+bundle.Name(t.cluster.GetName())+"/objects.yaml", objects)
	m.watch(t.Owner, names)

	nodes := waiting(objects)
	if len(nodes) > maxMachines {
		m.bundle.Missf("Of the %d machines of %s that have no working node, %d were looked into",
			len(nodes), t.Name, maxMachines)
	}
	return nodes[:min(len(nodes), maxMachines)]
}

// owned returns a Cluster, the objects that it owns at any depth or that bear its label, the images that those name,
// and last their events.
func owned(cluster *object, all []object) []*object {
	identity := func(kind, name string) string { return kind + "/" + name }
	refersTo := func(o *object, ref ...string) string {
		return identity(text(o, append(ref, "kind")...), text(o, append(ref, "name")...))
	}
	objects := []*object{cluster}
	own := map[string]bool{identity("Cluster", cluster.GetName()): true}
	belongs := func(o *object) bool {
		if label := cmp.Or(o.GetLabels()[clusterName], text(o, "spec", "clusterName")); label != "" {
			return label == cluster.GetName()
		}
		for _, owner := range o.GetOwnerReferences() {
			if own[identity(owner.Kind, owner.Name)] {
				return true
			}
		}
		return own[identity(o.GetKind(), o.GetName())]
	}
	// Until the Cluster's controller has run, or while it is paused, only its own references tell what belongs to it.
	for _, ref := range []string{"infrastructureRef", "controlPlaneRef"} {
		own[refersTo(cluster, "spec", ref)] = true
	}
	taken := make([]bool, len(all))
	for grew := true; grew; {
		grew = false
		for i := range all {
			if o := &all[i]; !taken[i] && o.GetKind() != "Event" && belongs(o) {
				taken[i], grew, own[identity(o.GetKind(), o.GetName())] = true, true, true
				own[identity("Image", text(o, "spec", "image", "imageRef", "name"))] = true
				objects = append(objects, o)
			}
		}
	}
	for i := range all {
		// Events outlive a machine that was replaced, whose name is that of what made it and one more word.
		e := &all[i]
		maker := naming.WithoutSuffix(text(e, "involvedObject", "name"))
		made := own[identity("MachineSet", maker)] || own[identity("KubeadmControlPlane", maker)]
		if e.GetKind() == "Event" && (own[refersTo(e, "involvedObject")] || made) {
			objects = append(objects, e)
		}
	}
	return objects
}

// waiting returns the Machines that have no node, or one that is not healthy. Those of the control plane come first.
func waiting(objects []*object) []bundle.Node {
	var first, rest []bundle.Node
	for _, machine := range objects {
		if machine.GetKind() != "Machine" {
			continue
		}
		healthy := cmp.Or(condition(machine, "NodeHealthy"), "True") == "True"
		if healthy && text(machine, "status", "nodeRef", "name") != "" && machine.GetDeletionTimestamp() == nil {
			continue
		}
		node := bundle.Node{Name: machine.GetName(), Machine: fullName(machine)}
		if id := text(machine, "spec", "providerID"); strings.HasPrefix(id, "openstack:") {
			node.Server = path.Base(id)
		}
		for _, kind := range []string{"ExternalIP", "InternalIP"} {
			for _, a := range items(machine, "status", "addresses") {
				if text(&a, "type") == kind {
					node.Addresses = append(node.Addresses, text(&a, "address"))
				}
			}
		}
		// The OpenStackMachine and its OpenStackServer have the same name, and know the server before the Machine does.
		infrastructure := text(machine, "spec", "infrastructureRef", "name")
		for _, o := range objects {
			if o.GetName() == infrastructure && strings.HasPrefix(o.GetKind(), "OpenStack") {
				node.Server = cmp.Or(node.Server, text(o, "status", "instanceID"))
				for _, c := range items(o, "status", "conditions") {
					node.Reason += text(&c, "message") + "\n"
				}
			}
		}
		if _, controls := machine.GetLabels()[clusterAPI+"/control-plane"]; controls {
			first = append(first, node)
		} else {
			rest = append(rest, node)
		}
	}
	return append(first, rest...)
}

//go:embed fields.yaml
var fieldsYAML []byte

var keptFields = data.Load[[][]string](fieldsYAML)

// add writes objects as kubectl lists them, with only the fields that fields.yaml names.
func (m *Manager) add(file string, objects []*object) {
	var list []any
	for _, o := range objects {
		kept := map[string]any{}
		for _, field := range *keptFields() {
			if value, found, _ := unstructured.NestedFieldNoCopy(o.Object, field...); found && value != nil {
				_ = unstructured.SetNestedField(kept, value, field...) // no field in the list lies inside another
			}
		}
		annotations := o.GetAnnotations()
		maps.DeleteFunc(annotations, func(name, value string) bool {
			domain, _, _ := strings.Cut(name, "/")
			return !strings.HasSuffix(domain, clusterAPI) || strings.HasPrefix(value, "{") // JSON is a copy of a spec
		})
		if len(annotations) > 0 {
			(&object{Object: kept}).SetAnnotations(annotations)
		}
		list = append(list, kept)
	}
	if len(list) > 0 {
		text, _ := yaml.Marshal(map[string]any{"apiVersion": "v1", "kind": "List", "items": list}) // it came as JSON
		m.bundle.Text(file, string(text))
	}
}
