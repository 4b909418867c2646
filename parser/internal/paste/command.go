package paste

import "strings"

// isProgram reports whether word is a program that operators run while they look for a fault.
func isProgram(word string) bool {
	switch word[strings.LastIndexByte(word, '/')+1:] {
	case "openstack", "heat", "magnum", "nova", "neutron", "cinder", "glance", "kubectl", "oc", "k", "clusterctl",
		"kubeadm", "openshift-install", "journalctl", "systemctl", "docker", "podman", "crictl", "helm", "sudo", "cat",
		"tail", "head", "less", "grep", "egrep", "curl", "ssh", "ls", "ps", "source", "export", "kolla-ansible",
		"ansible-playbook", "ping":
		return true
	}
	return false
}

// promptEnd returns the length of the shell prompt that s begins with, or 0.
func promptEnd(s string) int {
	if HasPrefix(s, "$ ") {
		return 2
	}
	if s == "" || s[0] == '+' || s[0] == '|' || s[0] == '{' || familyAt(s) != none {
		return 0
	}
	t := head(s, 100)
	for i, words := 0, 0; i < len(t) && words < 4; i++ {
		n := 1
		switch c := t[i]; {
		case c == ' ':
			words++
			continue
		case c == 0xe2 && HasPrefix(t[i:], "❯", "➜"):
			n = len("❯")
		case c != '$' && c != '#' && c != '>' && c != '%':
			continue
		}
		before, after := trimRight(t[:i]), s[i+n:]
		program, _ := Word(head(after, 100))
		spaced := c0(after) == ' ' && (t[i] != '>' || !strings.Contains(before, "<")) || after == "" && t[i] != '>'
		short := before == "" || words <= 1 && (n > 1 || t[i] == '$' || t[i] == '#')
		if isPlace(before) && (spaced || isProgram(program)) || short && isProgram(program) {
			return len(s) - len(trimLeft(after))
		}
	}
	return 0
}

// c0 returns the first byte of s, or 0.
func c0(s string) byte {
	if s == "" {
		return 0
	}
	return s[0]
}

// isPlace reports whether s is the "user@host:dir" of a prompt, perhaps in brackets or after an environment's name.
func isPlace(s string) bool {
	if HasPrefix(s, "(") {
		_, s, _ = strings.Cut(s, ")")
		s = trimLeft(s)
	}
	word, rest := Word(s)
	if HasPrefix(word, "bash-", "sh-") && rest == "" {
		return true
	}
	return strings.IndexByte(word, '@') > 0 && !strings.ContainsAny(word, `<"=`) &&
		(rest == "" || HasSuffix(rest, "]", ")") || HasPrefix(rest, "~", "/"))
}

// Typed returns the command of a line without its prompt.
func Typed(s string) string {
	s = trimLeft(s)
	return strings.TrimSuffix(s[promptEnd(s):], ":")
}

// isBareCommand reports whether s is a client's command with no prompt.
func isBareCommand(s string) bool {
	if !callsClient(Word(strings.TrimPrefix(s, "sudo "))) {
		return false
	}
	// A sentence may begin with the program's name.
	stopped := HasSuffix(s, "?", "!", ",") || HasSuffix(s, ".") && len(lastWord(s)) > 1
	return !stopped && (!HasSuffix(s, ":") || Contains(s, " -")) && plainRun(s) <= 7
}

// callsClient reports whether program is a client, and the arguments begin as its own do.
func callsClient(program, arguments string) bool {
	switch verb, rest := Word(arguments); program {
	case "kubectl", "oc", "clusterctl":
		return HasPrefix(verb+" ", "get ", "describe ", "logs ", "delete ", "apply ", "edit ", "-")
	case "openstack":
		acts := Contains(" "+head(rest, 60)+" ", " show ", " list ", " create ", " delete ", " update ", " deploy ",
			" resize ", " upgrade ")
		return acts && HasPrefix(verb+" ", "stack ", "coe ", "software ", "server ", "overcloud ", "--")
	case "heat", "magnum", "nova":
		return HasSuffix(verb, "-show", "-list", "-create", "-delete", "-update")
	case "journalctl":
		return HasPrefix(verb, "-")
	}
	return false
}

// markCommands finds the typed commands, and joins those that go on after a backslash.
func (d *document) markCommands() {
	out := d.lines[:0]
	for i := 0; i < len(d.lines); i++ {
		l := d.lines[i]
		if l.has(prompt) && promptEnd(trimLeft(l.Text)) > 0 || isLower(l.lead) && isBareCommand(trimLeft(l.Text)) {
			l.Kind, d.damaged = Command, true
			for n := 0; n < 40 && HasSuffix(l.Text, `\`) && i+1 < len(d.lines); n++ {
				i++
				l.Text, l.Last = l.Text[:len(l.Text)-1]+trimLeft(d.lines[i].Text), d.lines[i].Last
			}
			l.set(l.Text)
		}
		out = append(out, l)
	}
	d.lines = out
}
