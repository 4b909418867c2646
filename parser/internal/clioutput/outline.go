package clioutput

import (
	"strings"
	"unicode/utf8"

	"github.com/loglens/loglens/parser/internal/paste"
)

const (
	outlineMargin = "│├└─ "
	// clusterAPI stands for the API version in clusterctl's output, which prints none.
	clusterAPI = "cluster.x-k8s.io"
)

// outline is the state of reading the tree that "clusterctl describe" prints.
type outline struct {
	cluster string
	// path holds the objects from the root down to the one that the rows are about.
	path []branch
}

type branch struct {
	subject
	column int
}

// readOutline reads such a tree from line i, for as long as it lasts.
func (r *reader) readOutline(i int) int {
	if !paste.Contains(r.lines[i].Text, "─", "Cluster/") {
		return i
	}
	var tree outline
	for first := i; i < len(r.lines) && r.lines[i].Kind == paste.Output; i++ {
		l := r.lines[i]
		s := strings.TrimSpace(l.Text)
		row := strings.TrimLeft(s, outlineMargin)
		root := paste.HasPrefix(s, "Cluster/", "!! DELETED !! Cluster/")
		if root || strings.Contains(s[:len(s)-len(row)], "─") {
			o, ok := tree.readRow(l, row, r.asked.namespace)
			if i == first && (!ok || !root && o.Get("status") == "") {
				break
			}
			o.From, o.To = i, i+1
			r.add(o, l)
			continue
		}
		if i == first || s == "" || row == s && !paste.HasPrefix(s, "* ") && paste.Indent(l.Text) < 4 {
			break
		}
		r.objects[len(r.objects)-1].continueMessage(i, tail(l, row))
	}
	return i
}

// continueMessage adds line i to a message. clusterctl wraps long lines, and begins each new one with a star.
func (o *Object) continueMessage(i int, l paste.Line) {
	o.To = i + 1
	if last := &o.Message[len(o.Message)-1]; paste.HasPrefix(l.Text, "* ") || len(last.Text) > 4096 {
		o.Message = append(o.Message, l)
	} else if l.Text != "" {
		last.Text, last.Last = last.Text+" "+l.Text, l.Last
	}
}

// readRow reads an object, a condition of the object above, or a heading. It reports whether that object has a name.
func (t *outline) readRow(l paste.Line, row, namespace string) (Object, bool) {
	column := utf8.RuneCountInString(l.Text[:len(l.Text)-len(strings.TrimLeft(l.Text, outlineMargin))])
	row, deleting := strings.CutPrefix(row, "!! DELETED !! ")
	condition, state, rest, isObject := "Ready", "", row, false
	for n := 0; rest != "" && state == "" && n < 12; n++ {
		var word string
		word, rest = paste.Word(rest)
		kind, name, named := strings.Cut(word, "/")
		group := n == 0 && strings.HasPrefix(rest, "Machine") && paste.Shape(word, "#") > 0
		switch {
		case isTruth(word):
			state = word
		case group:
			// Like machines share a row, which names the first of them.
			_, names, _ := strings.Cut(rest, " See ")
			first, _ := paste.Word(names)
			name = strings.TrimSuffix(first, ",")
			t.enter(subject{kubeKind: "Machine", name: name, namespace: namespace, api: clusterAPI}, column)
			isObject = true
		case named && paste.IsCamel(kind):
			t.enter(subject{kubeKind: kind, name: name, namespace: namespace, api: clusterAPI}, column)
			condition, isObject = "Ready", true
		case n == 0 || strings.HasSuffix(word, ":"):
			condition = strings.TrimSuffix(word, ":")
		}
	}
	if len(t.path) == 0 || state == "" && !isObject {
		return Object{Kind: other}, false
	}
	about := t.path[len(t.path)-1]
	o := about.identity()
	if state != "" {
		o.set("status", condition+"="+state)
	}
	o.set("cluster", t.cluster)
	if n := len(t.path) - 2; n >= 0 && isObject {
		o.set("owner", t.path[n].kubeKind+"/"+t.path[n].name)
	}
	if deleting {
		o.set("deleting", "true")
	}
	if message := o.takeDetails(rest); message != "" && state != "" {
		o.Message = []paste.Line{tail(l, message)}
	}
	return o, about.name != ""
}

// enter makes s the object that the next rows are about.
func (t *outline) enter(s subject, column int) {
	if s.kubeKind == "Cluster" {
		t.cluster, t.path = s.name, nil
	}
	for len(t.path) > 0 && t.path[len(t.path)-1].column >= column {
		t.path = t.path[:len(t.path)-1]
	}
	// The heading "Workers" stands between the cluster and these, which indents them like the control plane's machines.
	if len(t.path) > 1 && (s.kubeKind == "MachineDeployment" || s.kubeKind == "MachinePool") {
		t.path = t.path[:1]
	}
	t.path = append(t.path, branch{s, column})
}

// takeDetails takes a condition's severity, reason and age from the start of s, and returns the message after them.
func (o *Object) takeDetails(s string) string {
	word, rest := paste.Word(s)
	if word == "Info" || word == "Warning" || word == "Error" {
		o.set("severity", word)
		word, rest = paste.Word(rest)
	}
	if paste.IsCamel(word) {
		o.set("reason", word)
	}
	// A reason may go on with " @ Machine/name".
	for n := 0; n < 4 && word != ""; n++ {
		if paste.IsAge(word) {
			o.set("age", word)
			return rest
		}
		word, rest = paste.Word(rest)
	}
	return s
}
