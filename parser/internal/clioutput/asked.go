package clioutput

import (
	"cmp"
	"slices"
	"strings"
)

// Asked returns what a typed command is about, as the fields kind, name, namespace and action, or nothing.
func Asked(command string) []Field {
	command = strings.TrimRight(command, "; ")
	s, o := parseCommand(command), Object{}
	words := strings.FieldsFunc(command, func(r rune) bool { return r == ' ' || r == '-' })
	switch s.kind {
	case stack, stackResource, stackEvent:
		s.kind, s.name = stack, cmp.Or(s.stack, s.stackUUID)
	case deployment, event:
		return nil
	}
	if s.name == "" {
		return nil
	}
	o.set("kind", s.kind)
	o.set("name", s.name)
	o.set("namespace", s.namespace)
	if i := slices.IndexFunc(words, func(w string) bool { return actions[w] != "" }); i >= 0 {
		o.set("action", actions[words[i]])
	}
	return o.Fields
}

// actions gives the operation that a command's verb begins.
var actions = map[string]string{
	"create": "CREATE", "update": "UPDATE", "resize": "UPDATE", "upgrade": "UPDATE", "delete": "DELETE", "check": "CHECK",
}
