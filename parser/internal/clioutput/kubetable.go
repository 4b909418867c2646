package clioutput

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/parser/internal/paste"
)

// readKubeTable reads a table of "kubectl get", from its heading at line i.
func (r *reader) readKubeTable(i int) int {
	heading := r.lines[i].Text
	columns := strings.Fields(heading)
	r.addPlain(i)
	if slices.Contains(columns, "SINCE") && slices.Contains(columns, "REASON") {
		return i + 1
	}
	kind := r.asked.kubeKind
	if guess := kindOfColumns(columns); kind == "" || guess != "" && kindOf(guess) != kindOf(kind) {
		kind = guess
	}
	for i++; i < len(r.lines) && r.lines[i].Kind == paste.Output; i++ {
		s := r.lines[i].Text
		words := strings.Fields(s)
		if paste.IsSnip(s) {
			r.addPlain(i)
			continue
		}
		if len(words) == 0 || !paste.IsName(words[0]) || paste.StartsRecord(s) {
			break
		}
		rowLike := strings.ContainsAny(words[0], "-./0123456789") || strings.Contains(s, "  ") ||
			slices.ContainsFunc(words, isKubeStatus)
		wordy := paste.IsProse(s) || len(words) > len(columns) && !strings.Contains(s, "   ")
		if !rowLike || wordy && !slices.ContainsFunc(words, paste.IsAge) {
			break
		}
		o := r.kubeRow(i, words, kind, columns[0] == "NAMESPACE")
		if status := shortfall(heading, s); status != "" && !slices.ContainsFunc(words, isKubeStatus) {
			o.set("status", status)
		}
		// The text under MESSAGE is free, so only its position tells where it begins.
		if at := strings.Index(heading, "  MESSAGE") + 2; at > 1 && at < len(s) && s[at-1] == ' ' {
			o.Message = appendText(nil, r.lines[i].Slice(at, len(s)))
		}
		n := slices.Index(columns, "CLUSTER")
		if n > 0 && n < len(words) && paste.IsName(words[n]) && !paste.IsAge(words[n]) {
			o.set("cluster", words[n])
		}
		r.add(o, r.lines[i])
	}
	return i
}

// shortfall returns the condition that a row of operators or of replica counts shows to be amiss, or "".
// Counts have empty cells, so they are read only where the columns still line up with the heading.
func shortfall(heading, row string) string {
	cell := func(column string) (string, bool) {
		at := strings.Index(heading, "  "+column+" ") + 2
		if at < 2 || at >= len(row) || row[at-1] != ' ' {
			return "", false
		}
		value, _, _ := strings.Cut(row[at:], " ")
		return value, true
	}
	// An operator has three truth values: available, progressing and degraded.
	truths := slices.DeleteFunc(strings.Fields(row), func(word string) bool { return !isTruth(word) })
	operator := strings.Contains(heading, "DEGRADED") && len(truths) >= 3
	desired, _ := cell("DESIRED")
	ready, hasReady := cell("READY")
	switch {
	case operator && truths[0] == "False":
		return "Available=False"
	case operator && truths[2] == "True":
		return "Degraded=True"
	case hasReady && desired != "" && desired != "0" && (ready == "" || ready == "0"):
		return "Ready=False"
	}
	return ""
}

// kindOfColumns returns the Kind that has such a table, or "".
func kindOfColumns(columns []string) string {
	has := func(names ...string) bool {
		return slices.ContainsFunc(columns, func(c string) bool { return slices.Contains(names, c) })
	}
	switch {
	case has("RESTARTS"):
		return "Pod"
	case has("ROLES"):
		return "Node"
	case has("CLUSTER-IP"):
		return "Service"
	case has("INITIALIZED"):
		return "KubeadmControlPlane"
	case has("DEGRADED"):
		return "ClusterOperator"
	case has("REPLICAS", "DESIRED"):
		return ""
	case has("INSTANCESTATE"), has("MACHINE") && has("PROVIDERID"):
		return "OpenStackMachine"
	case has("NETWORK", "BASTION"):
		return "OpenStackCluster"
	case has("PHASE", "STATE") && has("PROVIDERID", "NODENAME", "REGION", "ZONE"):
		return "Machine"
	case has("PHASE") && !has("CLUSTER"):
		return "Cluster"
	}
	return ""
}

// kubeRow returns the object in a row. Cells may be empty and spaces squeezed, so it goes by the shapes of the words.
func (r *reader) kubeRow(i int, words []string, kind string, namespaced bool) Object {
	s := subject{kubeKind: kind, namespace: r.asked.namespace}
	if namespaced && len(words) > 1 {
		s.namespace, words = words[0], words[1:]
	}
	s.name = words[0]
	if resource, name, ok := strings.Cut(s.name, "/"); ok {
		s.kubeKind, s.name = kubeKind(resource), name
	}
	o := s.identity()
	o.From, o.To = i, i+1
	ready, age := "", ""
	for _, word := range words[1:] {
		switch {
		case isKubeStatus(word), o.Kind == pod && ready != "" && age == "" && word[0] >= 'A' && word[0] <= 'Z':
			o.set("status", word)
		case ready == "" && (word == "true" || word == "false" || paste.Shape(word, "#/#") == len(word)):
			ready = word
		case paste.IsAge(word):
			age = word
		case word == "<pending>" && s.kubeKind == "Service":
			o.set("status", "Pending")
		}
	}
	switch ready {
	case "true":
		o.set("status", "Ready=True")
	case "false":
		o.set("status", "Ready=False")
	}
	o.set("ready", ready)
	o.set("age", age)
	return o
}

// isKubeStatus reports whether word is a phase, a node's state or a server's.
func isKubeStatus(word string) bool {
	word, _, _ = strings.Cut(word, ",")
	switch word {
	case "Pending", "Provisioning", "Provisioned", "Running", "Deleting", "Deleted", "Failed", "Unknown",
		"Terminating", "ScalingUp", "ScalingDown", "Ready", "NotReady", "Bound", "Lost", "ACTIVE", "BUILD", "ERROR",
		"SHUTOFF", "DELETED", "provisioning", "provisioned", "running", "failed", "deleting":
		return true
	}
	return false
}

// readBareRow reads a row of "kubectl get" whose heading is missing.
func (r *reader) readBareRow(i int) int {
	s := r.lines[i].Text
	if first, _ := paste.Word(s); len(s) > 400 || !paste.IsName(first) {
		return i
	}
	words := strings.Fields(s)
	isState := func(w string) bool { return isKubeStatus(w) || w == "LoadBalancer" || paste.Shape(w, "#/#") == len(w) }
	noName := func(w string) bool { return !paste.IsName(w) && !strings.HasPrefix(w, "openstack://") }
	at := slices.IndexFunc(words, isState)
	if at < 1 || at > 5 || len(words) > 14 || !slices.ContainsFunc(words, paste.IsAge) ||
		slices.ContainsFunc(words[:at], noName) ||
		!strings.ContainsAny(strings.Join(words[:min(at, 2)], ""), "-.0123456789") && !strings.Contains(s, "  ") {
		return i
	}
	kind := r.asked.kubeKind
	switch word := words[at]; {
	case word == "LoadBalancer":
		kind = "Service"
	case strings.Contains(word, "/"):
		if at+1 == len(words) || !paste.IsCamel(words[at+1]) && !strings.HasPrefix(words[at+1], "Init:") {
			return i
		}
		kind = "Pod"
	case paste.HasPrefix(word, "Ready", "NotReady"):
		kind = "Node"
	case word[0] >= 'a':
		return i
	case kind == "":
		kind = "Machine"
	}
	// A machine's second column is its cluster, whose name begins the machine's.
	namespaced := at > 1 && (kind != "Machine" || !strings.HasPrefix(words[0], words[1]) && paste.IsName(words[1]))
	r.add(r.kubeRow(i, words, kind, namespaced), r.lines[i])
	return i + 1
}
