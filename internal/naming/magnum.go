package naming

import (
	"iter"
	"strings"
)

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

// Part is a set of the parts of a Magnum cluster.
type Part uint8

// The parts. A node group's own stack has no control plane.
const (
	ControlPlane Part = 1 << iota
	Workers
	Shared
)

// MagnumPart returns the part that a path such as "kube_minions/0" leads to below a cluster's stack,
// or none if Magnum's templates have no such resource.
func MagnumPart(path string) Part {
	switch resource, _, _ := strings.Cut(path, "/"); resource {
	case "kube_masters", "kube_cluster_deploy", "kube_cluster_config", "api_lb", "etcd_lb", "secgroup_kube_master":
		return ControlPlane
	case "kube_minions":
		return Workers
	case "secgroup_kube_minion", "worker_nodes_server_group", "master_nodes_server_group":
		return Shared
	}
	return 0
}

// UpgradeDeployment is the resource of a Magnum node that runs only in an upgrade.
const UpgradeDeployment = "upgrade_kubernetes_deployment"

// RootOfMasters returns the root in the name of the stack that holds a cluster's masters.
func RootOfMasters(name string) (root string, ok bool) {
	root, resource, _ := cutResource(name)
	return root, resource == "kube_masters"
}

// NodeGroupStem returns what the stacks of a cluster's node groups begin with, given the cluster's own stack.
func NodeGroupStem(root string) string {
	cluster, _ := CutShortID(root)
	return cluster[:min(len(cluster), 20)]
}

// NodeGroups yields each way to read a stack's name as "<stem>-<node group>-<short ID>", the shortest stem first.
// Magnum keeps nine characters of the group's name.
func NodeGroups(root string) iter.Seq2[string, string] {
	return func(yield func(stem, group string) bool) {
		name, _ := CutShortID(root)
		for stem := range Parents(root) {
			if group := name[len(stem)+1:]; len(stem) <= 20 && len(group) <= 9 && !yield(stem, group) {
				return
			}
		}
	}
}
