package clioutput

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/parser/internal/paste"
)

// subject is what a command asked about.
type subject struct {
	// kind is one of the kinds of Object, and kubeKind the Kubernetes Kind if there is one.
	kind, kubeKind   string
	name, namespace  string
	stack, stackUUID string
	// api is the API version of a Kubernetes object that was printed whole.
	api string
}

// operands returns the words of a command that are neither flags nor their values.
func operands(command string) []string {
	words, _ := splitCommand(command)
	return words
}

// splitCommand returns the operands of a line's first command, and the values of its flags.
func splitCommand(command string) (words []string, flags map[string]string) {
	if end := strings.IndexAny(command, "|;&"); end >= 0 {
		command = command[:end]
	}
	flag, flags := "", map[string]string{}
	for word := range strings.FieldsSeq(command) {
		word = strings.Trim(word, `"'`)
		switch {
		case strings.HasPrefix(word, "-"):
			name, value, _ := strings.Cut(word, "=")
			if flag, flags[name] = word, value; isSwitch(word) {
				flag = ""
			}
		case flag != "":
			flags[flag], flag = word, ""
		case word != "sudo" && word != "watch" && !strings.Contains(word, "="):
			words = append(words, word)
		}
	}
	return words, flags
}

// parseCommand returns what a typed command asks about, as far as it can tell.
func parseCommand(command string) subject {
	words, flags := splitCommand(command)
	s := subject{namespace: cmp.Or(flags["-n"], flags["--namespace"])}
	if len(words) < 2 {
		return subject{}
	}
	switch words[0][strings.LastIndexByte(words[0], '/')+1:] {
	case "openstack":
		if name := cmp.Or(flags["--stack"], "overcloud"); slices.Equal(words[1:min(3, len(words))], tripleO) {
			return subject{kind: stack, name: name, stack: name}
		}
		return openstackSubject(words[1:])
	case "heat", "magnum":
		verb := strings.Split(words[1], "-")
		switch verb[0] {
		case "resource", "event":
			verb = append([]string{"stack"}, verb...)
		case "cluster", "bay":
			verb = append([]string{"coe", "cluster"}, verb[1:]...)
		case "deployment":
			verb = append([]string{"software"}, verb...)
		}
		if name := flags["--name"]; name != "" {
			words = append(words[:2], name)
		}
		return openstackSubject(append(verb, words[2:]...))
	}
	namesObject := slices.Contains([]string{"get", "describe", "delete", "edit"}, words[1])
	if len(words) < 3 || !namesObject || strings.Contains(words[2], ",") {
		return subject{namespace: s.namespace}
	}
	resource, name, _ := strings.Cut(words[2], "/")
	if name == "" && len(words) == 4 {
		name = words[3]
	}
	if s.kubeKind = kubeKind(resource); paste.IsName(name) {
		s.name = name
	}
	s.kind = kindOf(s.kubeKind)
	return s
}

var tripleO = []string{"overcloud", "deploy"}

// isSwitch reports whether a flag takes no value from the next word.
func isSwitch(flag string) bool {
	switch flag {
	case "--wait", "--long", "--all", "--debug", "--insecure", "--yes", "-y", "--nested", "--fit-width", "--follow",
		"--noindent", "--existing", "--no-resolve-outputs", "--enable-rollback", "--dry-run", "-A", "--all-namespaces",
		"-w", "--watch", "--show-labels", "--no-headers", "--echo":
		return true
	}
	return strings.Contains(flag, "=") || len(flag) > 2 && flag[1] != '-'
}

func openstackSubject(words []string) subject {
	for i, word := range words {
		switch word {
		case "show", "list", "create", "update", "delete", "check", "resize", "upgrade", "rotate":
		default:
			continue
		}
		var s subject
		var first, second string
		if args := words[i+1:]; len(args) > 0 && !strings.ContainsAny(args[0], "$<>`") {
			if first = args[0]; len(args) > 1 {
				second = args[1]
			}
		}
		switch strings.Join(words[:i], " ") {
		case "stack":
			s = subject{kind: stack, name: first, stack: first}
		case "stack resource", "stack failures":
			s = subject{kind: stackResource, name: second, stack: first}
		case "stack event":
			s = subject{kind: stackEvent, stack: first}
		case "software deployment", "software deployment output":
			s = subject{kind: deployment, name: first}
		case "coe cluster", "coe ca":
			s = subject{kind: coeCluster, name: first}
		default:
			s = subject{kind: other}
		}
		if paste.IsUUID(s.stack) {
			s.stack, s.stackUUID = "", s.stack
		}
		return s
	}
	if words[0] == "overcloud" || words[0] == "undercloud" {
		return subject{kind: stack}
	}
	return subject{}
}

// kubeKind returns the Kind that kubectl means by a resource's name, or the name as it is.
func kubeKind(resource string) string {
	resource, _, _ = strings.Cut(resource, ".")
	for _, k := range [...][2]string{
		{"Machine", "ma"}, {"OpenStackMachine", "osm"}, {"OpenStackServer", "oss"}, {"Cluster",
			"cl"}, {"OpenStackCluster", "osc"}, {"Node", "no"}, {"Pod", "po"}, {"Event", "ev"}, {"Service",
			"svc"}, {"MachineSet", "ms"}, {"MachineDeployment", "md"}, {"KubeadmControlPlane",
			"kcp"}, {"ClusterOperator", "co"}, {"Deployment", "deploy"}, {"DaemonSet", "ds"}, {"PersistentVolumeClaim",
			"pvc"},
	} {
		if resource == k[1] || strings.EqualFold(strings.TrimSuffix(resource, "s"), k[0]) {
			return k[0]
		}
	}
	return resource
}

// kindOf returns the kind of Object for a Kubernetes Kind.
func kindOf(kubeKind string) string {
	switch kubeKind {
	case "Machine", "OpenStackMachine", "OpenStackServer":
		return machine
	case "Cluster", "OpenStackCluster":
		return cluster
	case "Node":
		return node
	case "Pod":
		return pod
	case "Event":
		return event
	}
	return other
}
