package clioutput

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/parser/internal/paste"
)

// isWhole reports whether e is a Kubernetes object with its head, and not a part that somebody cut out of one.
func isWhole(e *entry) bool {
	return e.get("apiversion") != "" && e.get("kind") != "" && metadata(e, "name") != nil
}

// isList reports whether e is a run of Kubernetes objects.
func isList(e *entry) bool {
	return slices.ContainsFunc(e.kids, func(item *entry) bool { return item.key == "" && item.kid("metadata") != nil })
}

// metadata returns a key of an object's metadata. describe prints some of them above the rest.
func metadata(e *entry, key string) *entry { return cmp.Or(e.kid("metadata").kid(key), e.kid(key)) }

// mark returns the value of a label or an annotation, and whether the object has it.
// describe prints each label as a line "key=value".
func mark(e *entry, list, key string) (string, bool) {
	marks := metadata(e, list)
	if marks == nil {
		return "", false
	}
	if marks.kid(key) != nil {
		return marks.get(key), true
	}
	for _, l := range marks.value {
		for word := range strings.FieldsSeq(l.Text) {
			if rest, ok := strings.CutPrefix(word, key); ok && (strings.HasPrefix(rest, "=") || rest == ":") {
				return rest[1:], true
			}
		}
	}
	return "", false
}

func clusterOf(e *entry) string {
	capi, _ := mark(e, "labels", "cluster.x-k8s.io/cluster-name")
	openshift, _ := mark(e, "labels", "machine.openshift.io/cluster-api-cluster")
	return cmp.Or(capi, e.kid("spec").get("clustername"), openshift)
}

// items returns the items of a list. describe runs them together, so it gives the list itself.
func items(list *entry) []*entry {
	switch {
	case list == nil:
		return nil
	case list.kid("") == nil:
		return []*entry{list}
	}
	return list.kids
}

// ownerOf returns "Kind/name" of the object's controller, or else of its first owner.
func ownerOf(e *entry) string {
	owners := items(e.kid("metadata").kid("ownerreferences"))
	if len(owners) == 0 {
		return ""
	}
	owner := owners[max(0, slices.IndexFunc(owners, func(o *entry) bool { return o.get("controller") == "true" }))]
	return owner.get("kind") + "/" + owner.get("name")
}

// setRelations adds what ties a whole object to others and to the cloud, and how far its life has gone.
func (o *Object) setRelations(e *entry) {
	meta, spec, status := e.kid("metadata"), e.kid("spec"), e.kid("status")
	o.set("owner", ownerOf(e))
	o.set("created", meta.get("creationtimestamp"))
	o.set("deleting", meta.get("deletiontimestamp"))
	o.set("ready", status.get("ready"))
	o.set("node", status.kid("noderef").get("name"))
	o.set("image", spec.kid("image").kid("imageref").get("name"))
	o.set("pool", spec.kid("floatingippoolref").get("name"))
	provider := spec.get("providerid")
	o.set("server", cmp.Or(status.get("instanceid"), provider[strings.LastIndexByte(provider, '/')+1:]))
	if magnum, ok := mark(e, "labels", "cluster-uuid"); ok {
		o.set("magnum", magnum)
	}
	// An OpenStackServer has no condition for an image or flavor that CAPO cannot find. It only lacks the ID.
	if resolved := status.kid("resolved"); status.get("ready") == "false" && spec.kid("identityref") != nil {
		for _, part := range [...]string{"image", "flavor"} {
			if spec.kid(part, part+"id") != nil && resolved.get(part+"id") == "" {
				o.set("unresolved", part)
			}
		}
	}
}

// conditionsOf returns the conditions of a whole object. While Cluster API moves from v1beta1 to v1beta2 an object
// has both sets. The older one is marked, and kept only where it is not True: it may quote an error that the
// newer hides.
func (r *reader) conditionsOf(status *entry) (found []Object) {
	if status == nil {
		return nil
	}
	newer, older := status.kid("v1beta2"), status.kid("deprecated")
	isSet := func(k *entry) bool { return k == newer || k == older }
	rest := &entry{kids: slices.DeleteFunc(slices.Clone(status.kids), isSet)}
	if newer.kid("conditions") == nil {
		newer = rest
	} else {
		older = rest
	}
	if older != nil {
		r.findConditions(older, &found)
		found = slices.DeleteFunc(found, func(c Object) bool { return strings.HasSuffix(c.Get("status"), "=True") })
		for i := range found {
			found[i].set("deprecated", "true")
		}
	}
	r.findConditions(newer, &found)
	return found
}

// withPause adds the condition Paused to an object whose spec is paused. Before Cluster API 1.9 nothing else shows it.
func (r *reader) withPause(e *entry, conditions []Object) []Object {
	spec := e.kid("spec")
	if spec.get("paused") != "true" || slices.ContainsFunc(conditions, func(c Object) bool {
		return strings.HasPrefix(c.Get("status"), "Paused=")
	}) {
		return conditions
	}
	at := spec.kid("paused").from
	l := r.lines[at]
	l.Text = "paused: true"
	paused := Object{From: at, To: at + 1, Message: []paste.Line{l}}
	paused.set("status", "Paused=True")
	return append(conditions, paused)
}
