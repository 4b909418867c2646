package incident

import (
	"slices"
	"strings"
)

// shortIDLength is the length of the random suffix of a nested stack's name, and of a Magnum root's.
const shortIDLength = 12

// cutShortID returns name without its "-<short ID>".
func cutShortID(name string) (string, bool) {
	n := len(name) - shortIDLength - 1
	if n < 1 || name[n] != '-' {
		return name, false
	}
	for _, c := range []byte(name[n+1:]) {
		if (c < 'a' || c > 'z') && (c < '0' || c > '9') {
			return name, false
		}
	}
	return name[:n], true
}

func isNumber(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// magnumChildren are the nested stacks of Magnum's templates whose names have no underscore.
var magnumChildren = []string{"network", "secgroups"}

// guessRoot strips from a name those suffixes that can only be a nested stack's, and returns the path that they spell.
func guessRoot(name string) (root string, path []string) {
	for {
		stem, ok := cutShortID(name)
		dash := strings.LastIndexByte(stem, '-')
		if !ok || dash < 1 {
			return name, path
		}
		parent, resource := stem[:dash], stem[dash+1:]
		// A group member's parent is a nested stack itself, which tells it from a cluster named "k8s-01".
		_, parentHasID := cutShortID(parent)
		if !strings.Contains(resource, "_") && (!parentHasID || !isNumber(resource) && !slices.Contains(magnumChildren, resource)) {
			return name, path
		}
		name, path = parent, slices.Insert(path, 0, resource)
	}
}

// rootOfHost returns the root stack that a Magnum node's host name begins with, or "".
func rootOfHost(host string) string {
	host, _, _ = strings.Cut(host, ".")
	dash := strings.LastIndexByte(host, '-')
	if dash < 0 || !isNumber(host[dash+1:]) {
		return ""
	}
	for _, role := range [...]string{"-master", "-node", "-minion"} {
		if root, ok := strings.CutSuffix(host[:dash], role); ok {
			if _, ok := cutShortID(root); ok {
				return root
			}
		}
	}
	return ""
}

// magnumNode returns the host name of the node at a path below a Magnum root, or "".
func magnumNode(root string, path []string) string {
	if len(path) == 0 {
		return ""
	}
	index := "0"
	if len(path) > 1 && isNumber(path[1]) {
		index = path[1]
	}
	switch path[0] {
	case "kube_masters", "kube_cluster_deploy":
		return root + "-master-" + index
	case "kube_minions":
		return root + "-node-" + index
	}
	return ""
}

// bareName returns a Kubernetes object's name without its kind and namespace.
func bareName(name string) string { return name[strings.LastIndexByte(name, '/')+1:] }

func namespaceOf(name string) string { return name[:max(0, strings.LastIndexByte(name, '/'))] }
