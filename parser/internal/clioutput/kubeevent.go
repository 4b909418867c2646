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
	o.set("api", s.api)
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
		about.kubeKind, about.name, about.api, rest = kubeKind(resource), name, "", after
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
