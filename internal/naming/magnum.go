package naming

import "strings"

// magnumChildren are the nested stacks of Magnum's templates whose names have no underscore.
var magnumChildren = []string{"network", "secgroups"}

// cutNode returns the stack in a node's host name: "<stack>-master-0", "<stack>-node-1.example.org".
func cutNode(host string) (stack string, ok bool) {
	host, _, _ = strings.Cut(host, ".")
	dash := strings.LastIndexByte(host, '-')
	if dash < 0 || !isNumber(host[dash+1:]) {
		return "", false
	}
	for _, role := range [...]string{"-master", "-node", "-minion"} {
		if stack, ok := strings.CutSuffix(host[:dash], role); ok {
			return stack, true
		}
	}
	return "", false
}

// IsMagnumNode reports whether a host has the kind of name that Magnum gives a node.
func IsMagnumNode(host string) bool {
	_, ok := cutNode(host)
	return ok
}

// RootOfHost returns the root stack that a Magnum node's host name begins with, or "".
func RootOfHost(host string) string {
	stack, _ := cutNode(host)
	if _, random := CutShortID(stack); !random {
		return ""
	}
	return stack
}

// MagnumNode returns the host name of the node at a path below a Magnum root, or "".
func MagnumNode(root string, path []string) string {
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
