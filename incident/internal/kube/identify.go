package kube

import (
	"cmp"
	_ "embed"
	"strings"

	"github.com/loglens/loglens/incident/internal/data"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/internal/naming"
)

//go:embed controllers.yaml
var controllersFile []byte

var known = data.Load[struct {
	Controllers map[string]struct {
		Kind, Controller string
		Keys             []string
	}
	Classic []struct {
		Kind, Controller, After string
		Cloud                   bool
	}
	Prefixed data.Phrases
	Says     struct {
		Failed, Terminal, Abandoned, Nodeless, Requeued, Deleted, Ready, Deleting, Waiting data.Phrases
	}
}](controllersFile)

// identify returns an event about the record's object, with no Name if it has none, and what the record says of it.
func (x reader) identify() (event.Event, string) {
	if e := x.structuredObject(); e.Name != "" {
		return e, x.Message
	}
	return x.classicObject()
}

// structuredObject finds the OpenStack object of a structured record, in the keys of any CAPO release.
func (x reader) structuredObject() event.Event {
	kind := x.Field("controllerKind", "reconciler kind", "controller")
	name := x.Field(kind)
	switch object := x.Field("object"); {
	case strings.Count(object, "/") == 2:
		kind, name, _ = strings.Cut(object, "/")
	case kind != "":
	case x.Field("openStackMachine") != "":
		kind = "OpenStackMachine"
	case x.Field("openStackCluster") != "":
		kind = "OpenStackCluster"
	default:
		kind = naming.Bare(extract.View(x.Record.Logger))
	}
	c, ok := known().Controllers[strings.ToLower(kind)]
	if name == "" {
		name = x.Field(c.Keys...)
	}
	if !ok || !naming.IsName(strings.Replace(name, "/", "", 1)) || strings.Trim(name, "./") == "" {
		return event.Event{}
	}
	if namespace := x.Field("namespace"); namespace != "" && !strings.Contains(name, "/") {
		name = namespace + "/" + name
	}
	return event.Event{Class: c.Kind, Resource: c.Controller, Name: name}
}

// classicObject finds the object of a free-text line, and returns what the line says about it.
func (x reader) classicObject() (event.Event, string) {
	caller, line := x.Field("caller"), extract.FirstLine(x.Message)
	name, text, _ := strings.Cut(x.Message, ": ")
	if strings.HasPrefix(caller, "controller.go") && strings.Contains(name, "-") && naming.IsName(name) &&
		known().Prefixed.Match(extract.FirstLine(text)) {
		return event.Event{Class: "machine", Resource: event.MachineAPI, Name: name}, text
	}
	// An excerpt has no file name to tell whose log it is.
	cloud := x.IsController() || x.Record.Origin.Paste != "" &&
		(strings.HasPrefix(caller, "node_controller.go") || strings.Contains(line, "load balancer"))
	for _, form := range known().Classic {
		if name := extract.WordAfter(line, form.After); name != "" && (cloud || !form.Cloud) {
			return event.Event{Class: form.Kind, Resource: form.Controller, Name: name}, x.Message
		}
	}
	if cloud && strings.Contains(extract.View(x.Record.Text), "EnsuredLoadBalancer") {
		name := extract.Between(line, `Namespace:"`, `"`) + "/" + extract.Between(line, ` Name:"`, `"`)
		e := event.Event{Class: "service", Resource: "service", Name: cmp.Or(x.Field("object"), name)}
		return e, "Ensured load balancer"
	}
	return event.Event{}, ""
}

// readAbout says which object a line of any controller, Cluster API's own among them, is about.
func readAbout(extractor *extract.Extractor) {
	x, about := reader{extractor}, &extractor.About
	kind := strings.ToLower(x.Field("controllerKind", "reconciler kind"))
	switch e, _ := x.identify(); {
	case e.Name != "":
		about.Kind, about.Name = e.Class, e.Name
	case x.Field("Machine") != "" && kind != "kubeadmcontrolplane":
		about.Kind, about.Name = "machine", x.Field("Machine")
	case x.Field("Cluster") != "":
		about.Kind, about.Name = "cluster", x.Field("Cluster")
	case (kind == "machine" || kind == "cluster") && x.Field("name") != "":
		about.Kind, about.Name = kind, strings.TrimPrefix(x.Field("namespace")+"/"+x.Field("name"), "/")
	}
}
