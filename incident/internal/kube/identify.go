package kube

import (
	"cmp"
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/internal/naming"
)

// identify returns the object that a klog record is about, with no kind if there is none, and what it says of it.
func (x reader) identify() (objectKey, string) {
	if key := x.structuredObject(); key.kind != nil {
		return key, x.Message
	}
	return x.classicObject()
}

// structuredObject finds the object of a structured record, in the keys of any release.
// The key named after the controller's kind comes first: "name" is often an OpenStack resource.
func (x reader) structuredObject() objectKey {
	word := x.Field("controllerKind", "reconciler kind", "controller")
	name := x.Field(word)
	switch object := x.Field("object"); {
	case strings.Count(object, "/") == 2:
		word, name, _ = strings.Cut(object, "/")
	case word != "":
	case x.Field("openStackMachine") != "":
		word = "OpenStackMachine"
	case x.Field("openStackCluster") != "":
		word = "OpenStackCluster"
	default:
		word = naming.Bare(extract.View(x.Record.Logger))
	}
	k := kindNamed(word, "")
	if k == nil {
		return objectKey{}
	}
	if k.Group != "" {
		if k = kindNamed(word, x.group(name)); k == nil {
			return objectKey{}
		}
	}
	if name == "" {
		name = x.Field(k.Keys...)
	}
	namespace := naming.Namespace(name)
	wellFormed := naming.IsName(naming.Bare(name)) && (namespace == "" || naming.IsName(namespace))
	if !wellFormed || strings.Trim(name, "./") == "" {
		return objectKey{}
	}
	if !strings.Contains(name, "/") {
		name = qualified(x.Field("namespace"), name)
	}
	return objectKey{k, strings.TrimPrefix(name, "/")}
}

// group returns the API group of the record's object, or "". Many operators have a kind called Cluster or Machine.
func (x reader) group(name string) string {
	if group := x.Field("controllerGroup", "reconciler group"); group != "" {
		return group
	}
	if naming.Namespace(name) == naming.MachineAPINamespace {
		return kindByID(event.MachineAPI).Group
	}
	return extract.Between(extract.View(x.Record.Text), `"apiVersion":"`, `"`)
}

// qualified puts a name in a namespace, unless it has one.
func qualified(namespace, name string) string {
	if namespace == "" || strings.Contains(name, "/") {
		return name
	}
	return namespace + "/" + name
}

// ensured is the reason of the cloud controller's event for a service that works.
const ensured = "EnsuredLoadBalancer"

// classicObject finds the object of a free-text line, and returns what the line says about it.
func (x reader) classicObject() (objectKey, string) {
	caller, line := x.Field("caller"), extract.FirstLine(x.Message)
	name, text, _ := strings.Cut(x.Message, ": ")
	if strings.HasPrefix(strings.TrimPrefix(caller, "drain_"), "controller.go") && strings.Contains(name, "-") &&
		naming.IsName(name) && wording().Prefixed.Match(extract.FirstLine(text)) {
		return objectKey{kindByID(event.MachineAPI), name}, text
	}
	// An excerpt has no file name to tell whose log it is.
	own := x.IsController() || x.InExcerpt() &&
		(strings.HasPrefix(caller, "node_controller.go") || strings.Contains(line, "load balancer"))
	for _, form := range wording().Classic {
		if name := extract.WordAfter(line, form.After); name != "" && (own || !form.Own) {
			return objectKey{kindByID(form.Kind), name}, x.Message
		}
	}
	if own && strings.Contains(extract.View(x.Record.Text), ensured) {
		name := extract.Between(line, `Namespace:"`, `"`) + "/" + extract.Between(line, ` Name:"`, `"`)
		return objectKey{kindByID("service"), cmp.Or(x.Field("object"), name)}, "Ensured load balancer"
	}
	return objectKey{}, ""
}

// readExcerpt reads a dump's objects, and says which machine or cluster a line of an excerpt is about.
func readExcerpt(extractor *extract.Extractor) {
	x, about := reader{extractor}, &extractor.About
	if x.dumped() {
		return
	}
	key, _ := x.identify()
	switch k := key.kind; {
	case k != nil && (k.Confirms || k.Subject == machineSubject || k.Stored == "Cluster"):
		about.Kind, about.Name = k.Subject, key.name
	case x.Field("Machine") != "" && (k == nil || !k.ControlPlane):
		about.Kind, about.Name = machineSubject, x.Field("Machine")
	case x.Field("Cluster", "cluster-name") != "":
		about.Kind, about.Name = clusterSubject, qualified(x.Field("namespace"), x.Field("Cluster", "cluster-name"))
	}
}
