package clioutput

import (
	"strings"

	"github.com/loglens/loglens/parser/internal/paste"
)

// event returns an event of s.
func (s subject) event(kind, reason string) Object {
	o := Object{Kind: event}
	o.set("status", kind)
	o.set("reason", reason)
	o.set("name", s.name)
	o.set("namespace", s.namespace)
	o.set("type", s.kubeKind)
	if s.name != "" {
		o.set("object", s.kubeKind+"/"+s.namespace+"/"+s.name)
	}
	return o
}

// readKubeEvent reads one row of "describe" (type, reason, age, source, message), of "get events" (namespace, age,
// type, reason, object, message), or of their old forms, which begin with two ages and a count.
func (r *reader) readKubeEvent(i int) int {
	s := strings.TrimSpace(r.lines[i].Text)
	if !paste.Contains(s[:min(len(s), 300)], "Warning", "Normal") {
		return i
	}
	about, ages := r.asked, 0
	if about.kubeKind == "Event" {
		about.kubeKind = ""
	}
	word, rest := paste.Word(s)
	for n := 0; word != "Warning" && word != "Normal"; n++ {
		switch {
		case n == 9 || word == "" || n == 1 && ages == 0 && !paste.IsAge(word):
			return i
		case paste.IsAge(word):
			ages++
		case n == 0 && paste.IsName(word):
			about.namespace = word
		case n == 0:
			return i
		}
		word, rest = paste.Word(rest)
	}
	kind := word
	reason, rest := paste.Word(rest)
	word, after := paste.Word(rest)
	switch {
	case !paste.IsCamel(reason) && reason != "ERROR":
		return i
	case ages == 0 && !paste.IsAge(word):
		return i
	case ages == 0:
		if rest = after; strings.HasPrefix(rest, "(x") {
			_, rest, _ = strings.Cut(rest, ")")
		}
		rest = afterSource(rest)
	case ages == 1 && strings.Contains(word, "/"):
		resource, name, _ := strings.Cut(word, "/")
		about.kubeKind, about.name, rest = kubeKind(resource), name, after
	}
	o := about.event(kind, reason)
	o.From, o.To = i, i+1
	if rest != "" {
		o.Message = []paste.Line{tail(r.lines[i], rest)}
	}
	// An HTTP error's body follows on a line of its own.
	isBody := func(s string) bool { return paste.HasPrefix(strings.TrimSpace(s), `{"`) && !paste.StartsRecord(s) }
	for ; o.To < len(r.lines) && isBody(r.lines[o.To].Text); o.To++ {
		o.Message = append(o.Message, r.lines[o.To])
	}
	r.add(o, r.lines[i])
	return o.To
}

// afterSource returns the message that follows an event's source, which is "name", "name, host" or missing.
func afterSource(s string) string {
	source, rest := paste.Word(s)
	switch {
	case strings.HasSuffix(source, ","):
		_, rest = paste.Word(rest)
	case paste.IsCamel(source) && !strings.HasSuffix(source, "ontroller"), strings.ContainsAny(source, ":/"):
		return strings.TrimSpace(s)
	}
	return rest
}

// readOutline reads the tree that "clusterctl describe" prints, from line i for as long as it lasts.
func (r *reader) readOutline(i int) int {
	var about subject
	owner := ""
	for first := i; i < len(r.lines) && r.lines[i].Kind == paste.Output; i++ {
		s := strings.TrimSpace(r.lines[i].Text)
		row := strings.TrimLeft(s, "│├└─ ")
		if i == first && !paste.HasPrefix(s, "Cluster/") && !paste.Contains(s[:len(s)-len(row)], "├─", "└─") {
			break
		}
		outside := row == s && !paste.HasPrefix(s, "Cluster/", "* ") && paste.Indent(r.lines[i].Text) < 4
		if s == "" || outside && i > first {
			break
		}
		if i > first && row == "" || !strings.Contains(s, "─") && !strings.HasPrefix(s, "Cluster/") {
			// The rest of a message.
			last := &r.objects[len(r.objects)-1]
			last.To, last.Message = i+1, appendText(last.Message, tail(r.lines[i], row))
			continue
		}
		condition, state, rest := "Ready", "", row
		for n := 0; rest != "" && state == "" && n < 12; n++ {
			var word string
			word, rest = paste.Word(rest)
			kind, name, named := strings.Cut(word, "/")
			switch {
			case isTruth(word):
				state = word
			case named && paste.IsCamel(kind):
				condition, about = "Ready", subject{kubeKind: kind, name: name, namespace: r.asked.namespace}
			case n == 0 && strings.HasPrefix(rest, "Machine") && paste.Shape(word, "#") > 0:
				about = subject{kubeKind: "Machine", namespace: r.asked.namespace}
			case n == 0:
				condition = word
			}
		}
		if i == first && (state == "" || about.name == "") {
			break
		}
		if about.kubeKind == "Cluster" {
			owner = about.name
		}
		o := about.identity()
		if state == "" {
			o, rest = Object{Kind: other}, ""
		} else {
			o.set("status", condition+"="+state)
			o.set("cluster", owner)
		}
		o.From, o.To = i, i+1
		if message := o.takeDetails(rest); message != "" {
			o.Message = []paste.Line{tail(r.lines[i], message)}
		}
		r.add(o, r.lines[i])
	}
	return i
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
