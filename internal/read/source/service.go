package source

import (
	"path"
	"slices"
	"strings"

	"github.com/loglens/loglens/parser"
)

// programs are the services that a file's name may only begin with, as in heat-api-access.log. The longer come first.
var programs = strings.Fields(`heat-engine heat-api-cfn heat-api heat-container-agent heat-config-script
	magnum-api magnum-conductor os-collect-config cloud-init`)

// serviceDirs are the directories that Kolla, TripleO and the distributions give to a service's logs.
var serviceDirs = strings.Fields(`heat magnum nova neutron cinder glance keystone octavia placement barbican designate
	manila ironic swift horizon rabbitmq mariadb mysql haproxy proxysql openvswitch libvirt heat-config heat-launcher`)

// describe fills in the service and pod that the parts of a path name.
func describe(o *parser.Origin, parts []string) {
	dirs := parts[:len(parts)-1]
	stem, _ := splitRotation(parts[len(parts)-1])
	if o.Namespace, o.Pod, o.Container = podOf(dirs, stem); o.Pod != "" {
		o.Service = o.Container
		return
	}
	o.Service = serviceOf(dirs, stem)
}

// serviceOf returns "" for a name that somebody made up, such as paste.txt, so that the records speak for themselves.
func serviceOf(dirs []string, stem string) string {
	if slices.Contains(dirs, "heat-config-script") {
		return "heat-config-script"
	}
	name, isLog := strings.CutSuffix(strings.TrimSuffix(stem, ".txt"), ".log")
	if tool, container, ok := strings.Cut(name, "_logs_-t_"); ok && (tool == "podman" || tool == "docker") {
		name, isLog = container, true
	} else if _, unit, ok := strings.Cut(name, "_--unit_"); ok {
		name, isLog = unit, false
	}
	name = strings.ReplaceAll(strings.TrimSuffix(name, "_service"), "_", "-")
	for _, program := range programs {
		if strings.HasPrefix(name, program) {
			return program
		}
	}
	parent := path.Base(strings.Join(dirs, "/"))
	project, _, _ := strings.Cut(name, "-")
	switch {
	case !isLog, project == "heat", project == "magnum":
		return ""
	case strings.HasPrefix(name, "rabbit@"):
		return "rabbitmq"
	case slices.Contains(serviceDirs, project), oneOf(parent, "masters", "workers"),
		hasPrefix(name, "kube", "capo", "capi-", "occm", "cluster-api", "clusterapi", "machine-"),
		hasPrefix(name, "openstack-cloud-controller"):
		return name
	case slices.Contains(serviceDirs, parent):
		return parent + "-" + name
	}
	return ""
}

// podOf knows the layouts of must-gather, the kubelet, kubectl cluster-info dump and sos.
func podOf(dirs []string, stem string) (namespace, pod, container string) {
	for i, dir := range dirs {
		rest := dirs[i+1:]
		if dir == "namespaces" && len(rest) >= 4 && rest[1] == "pods" {
			return rest[0], rest[2], rest[3]
		}
		if dir == "pods" && len(rest) == 2 {
			if f := strings.Split(rest[0], "_"); len(f) == 3 {
				return f[0], f[1], rest[1]
			}
		}
	}
	n := len(dirs)
	if n >= 2 && stem == "logs.txt" && !genericDir(dirs[n-1]) {
		return dirs[n-2], dirs[n-1], ""
	}
	if n == 0 || !strings.Contains(stem, "_") {
		return "", "", ""
	}
	f := strings.Split(strings.TrimSuffix(stem, ".log"), "_")
	if dirs[n-1] == "containers" && len(f) == 3 {
		if i := strings.LastIndexByte(f[2], '-'); i > 0 && len(f[2])-i == 65 {
			return f[1], f[0], f[2][:i]
		}
	}
	after := func(word string) string {
		if i := slices.Index(f, word); i >= 0 && i+1 < len(f) {
			return f[i+1]
		}
		return ""
	}
	if namespace = after("--namespace"); namespace != "" && after("logs") != "" {
		return namespace, after("logs"), after("-c")
	}
	return "", "", ""
}
