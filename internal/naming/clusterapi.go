package naming

import "strings"

// MachineAPINamespace holds OpenShift's machines.
const MachineAPINamespace = "openshift-machine-api"

// Bare returns a Kubernetes object's name without its kind and namespace.
func Bare(name string) string { return name[strings.LastIndexByte(name, '/')+1:] }

// Namespace returns what stands before a Kubernetes object's bare name, or "".
func Namespace(name string) string { return name[:max(0, strings.LastIndexByte(name, '/'))] }

// MagnumNamespace reports whether a namespace is one of Magnum's Cluster API drivers: magnum-system, or one for each
// project. It returns that project's ID, if the namespace has it.
func MagnumNamespace(namespace string) (project string, ok bool) {
	rest, ok := strings.CutPrefix(namespace, "magnum-")
	if ok && len(rest) == 32 && strings.Trim(rest, "0123456789abcdef") == "" {
		project = rest
	}
	return project, ok
}

// MagnumStackID returns the stack_id of the Magnum cluster that a Cluster API object's name begins with, or "".
// One driver makes it of "kube-" and five random characters, the other of the cluster's name and a short ID.
func MagnumStackID(name string) string {
	parts := strings.Split(name, "-")
	for i := len(parts) - 1; i > 0; i-- {
		endsUUID := i >= 4 && len(parts[i-1]) == 4 && len(parts[i-2]) == 4 && len(parts[i-3]) == 4
		if isShortID(parts[i]) && parts[i] != "controlplane" && !endsUUID {
			return strings.Join(parts[:i+1], "-")
		}
	}
	if len(parts) > 1 && parts[0] == "kube" && len(parts[1]) == 5 {
		return "kube-" + parts[1]
	}
	return ""
}

// WithoutSuffix returns the name of what made a machine: its own, less the last dash and what follows.
func WithoutSuffix(name string) string { return name[:max(0, strings.LastIndexByte(name, '-'))] }

// ClusterAPIDriver returns what made the Cluster API cluster "namespace/name", as far as that name tells.
func ClusterAPIDriver(name string) string {
	project, magnum := MagnumNamespace(Namespace(name))
	switch {
	case project != "":
		return "magnum-capi-helm"
	case magnum && strings.HasPrefix(Bare(name), "kube-"):
		return "magnum-cluster-api"
	}
	return "cluster-api"
}

// NamespaceOfDriver returns where one of Magnum's drivers puts a project's clusters by default, or "".
func NamespaceOfDriver(driver, project string) string {
	switch {
	case driver == "magnum-cluster-api":
		return "magnum-system"
	case driver == "magnum-capi-helm" && len(project) == 32:
		return "magnum-" + project
	}
	return ""
}
