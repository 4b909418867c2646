package clioutput

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/parser/internal/paste"
)

// Asked returns what a line with a typed command is about, as the fields kind, name, namespace and action, or else the
// host of its prompt if it looks at that machine.
func Asked(line string) []Field {
	command := paste.Typed(line)
	if program, _ := paste.Word(strings.TrimPrefix(command, "sudo ")); slices.Contains(localTools, program) {
		_, place, _ := strings.Cut(strings.TrimSuffix(line, command), "@")
		if end := strings.IndexAny(place, ": ]"); end > 0 {
			return []Field{{"host", place[:end]}}
		}
	}
	s, o := parseCommand(command), Object{}
	words := strings.FieldsFunc(strings.Join(operands(command), " "), func(r rune) bool { return r == ' ' || r == '-' })
	verb := slices.IndexFunc(words, func(w string) bool { return actions[w] != "" || slices.Contains(looks, w) })
	action := ""
	if verb >= 0 {
		action = actions[words[verb]]
	}
	switch s.kind {
	case stack, stackResource, stackEvent:
		s.kind, s.name = stack, cmp.Or(s.stack, s.stackUUID)
	case other:
		s.kind = strings.ToLower(s.kubeKind)
		if words := operands(command); s.kubeKind == "" && len(words) > 3 && words[0] == "openstack" {
			// "openstack coe cluster template create NAME" is about a template.
			verb := slices.IndexFunc(words, func(w string) bool { return actions[w] != "" })
			if words[1] == "coe" && words[2] == "nodegroup" && len(words) > 4 {
				s.kind, s.name, action = coeCluster, words[4], ""
			} else if verb > 1 && verb+1 < len(words) {
				s.kind, s.name = words[verb-1], words[len(words)-1]
			}
		}
	case deployment, event:
		return nil
	}
	if s.name == "" || strings.ContainsAny(s.name, "$<>`{*") {
		return nil
	}
	o.set("kind", s.kind)
	o.set("name", s.name)
	o.set("namespace", s.namespace)
	o.set("action", action)
	return o.Fields
}

// localTools look at the machine that they run on.
var localTools = []string{"journalctl", "systemctl", "lsof", "ss", "netstat", "crictl", "kubeadm", "cloud-init"}

// looks are the verbs that begin no operation.
var looks = []string{"show", "list", "get", "describe", "edit", "deploy", "rotate"}

// actions gives the operation that a command's verb begins.
var actions = map[string]string{
	"create": "CREATE", "update": "UPDATE", "resize": "UPDATE", "upgrade": "UPDATE",
	"delete": "DELETE", "check": "CHECK",
}
