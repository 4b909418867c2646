package extract

import (
	"strings"

	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/internal/text/stringsutil"
	"github.com/loglens/loglens/parser"
)

// object handles a klog record of CAPO, machine-api or the cloud controller that is about one object,
// and reports whether this was one.
func (x *Extractor) object() bool {
	e, text := x.capoObject(), x.message
	if e.Name == "" {
		e, text = x.classicObject()
	}
	if e.Name == "" {
		return false
	}
	if e.Class == "machine" {
		e.Parent = x.field("cluster", "Cluster")
	}
	line := firstLine(text)
	x.owned(e, line)
	failed := x.record.Level >= parser.Error || x.field("type") == "Warning" || x.field("msg") == "Warning" ||
		stringsutil.ContainsAny(line, "state is ERROR", "state is DELETED", `phase "Failed"`, `gone "Failed"`, "failed to create machine", "unable to create machine", "unhealthy: ")
	switch {
	case stringsutil.ContainsAny(line, "has no node yet", "addresses has not been given"):
		// machine-api has its server by now, so earlier errors are over.
		x.emitAs(e, event.ObjectReady, nil)
		e.Flags = event.Repeats
		v := x.judgeLine(firstLine(x.message), unsure, true)
		x.emitAs(e, event.ObjectWait, &v)
	case strings.Contains(line, "requeue in: "):
		// machine-api asks for another pass by returning an error.
	case failed && isOwnAbsence(line, e.Name):
		x.emitAs(e, event.ObjectDeleted, nil)
	case failed:
		if stringsutil.ContainsAny(line, "state is ", `"Failed"`, "terminal error", "cannot continue") {
			e.Flags = event.Terminal
		}
		if v := x.judge(0, erroneous); !v.noise {
			e.Leads = x.leads(&v)
			x.emitAs(e, event.ObjectFault, &v)
		}
	case stringsutil.ContainsAny(line, "in error state", "Error state detected", "in failed state"):
		e.Flags = event.Terminal
		x.emitAs(e, event.ObjectFault, &verdict{line: line, grade: event.Vague})
	default:
		x.progress(e, line)
	}
	return true
}

// isOwnAbsence reports whether a controller only failed to write the status of an object that it has just let go.
func isOwnAbsence(line, name string) bool {
	name = name[strings.IndexByte(name, '/')+1:]
	return strings.HasSuffix(line, `s.infrastructure.cluster.x-k8s.io "`+name+`" not found`)
}

func (x *Extractor) emitAs(e event.Event, kind event.Kind, v *verdict) {
	e.Kind = kind
	x.emit(&e, v)
}

// progress handles a line that reports no failure.
func (x *Extractor) progress(e event.Event, line string) {
	reconciled := strings.HasPrefix(line, "Reconciled ") && strings.HasSuffix(line, " successfully") && !strings.Contains(line, "Bastion")
	switch {
	case reconciled && strings.Contains(line, " delete") || strings.Contains(line, "deletion successful"):
		x.emitAs(e, event.ObjectDeleted, nil)
	case reconciled || stringsutil.ContainsAny(line, `phase "Provisioned"`, `phase "Running"`, "created instance, requeuing", "Successfully initialized", "Ensured load balancer") ||
		strings.HasPrefix(line, "reconciling machine triggers idempotent update"):
		x.emitAs(e, event.ObjectReady, nil)
	case strings.HasPrefix(line, "Reconciling ") && strings.HasSuffix(line, " delete") || strings.Contains(line, "triggers delete"):
		x.emitAs(e, event.ObjectDeleting, nil)
	case strings.HasPrefix(line, "Waiting for") || stringsutil.ContainsAny(line, "not ready yet", "not yet available", "lifecycle blocked"):
		v := x.judgeLine(firstLine(x.message), unsure, true)
		if v.noise {
			v = verdict{line: v.line}
		}
		x.emitAs(e, event.ObjectWait, &v)
	}
}

// owned records the server, port, volume or load balancer that a line ties to its object.
func (x *Extractor) owned(e event.Event, line string) {
	e.Kind = event.ObjectOwns
	if id := event.ParseID(x.field("instance-id", "id")); !id.IsZero() && stringsutil.ContainsAny(line, "instance", "load balancer") {
		e.Target, e.Action = id, "server"
		if strings.Contains(line, "load balancer") {
			e.Action = "load balancer"
		}
	} else if strings.HasPrefix(line, "Created ") {
		event.EachID(line, func(id event.ID, at int) { e.Target, e.Action = id, ownWord(strings.ToLower(line[:at])) })
	}
	if e.Action != "" {
		x.emit(&e, nil)
	}
}

// capoObject finds the OpenStack object of a structured record, in the keys of any CAPO release.
// Only the key named after the controller's kind can be trusted: "name" is often an OpenStack resource.
func (x *Extractor) capoObject() event.Event {
	kind := x.field("controllerKind", "reconciler kind", "controller")
	name := x.field(kind)
	if object := x.field("object"); strings.Count(object, "/") == 2 {
		kind, name, _ = strings.Cut(object, "/")
	} else if kind == "" {
		logger := view(x.record.Logger)
		kind = logger[strings.LastIndexByte(logger, '/')+1:]
		if x.field("openStackMachine") != "" {
			kind = "OpenStackMachine"
		} else if x.field("openStackCluster") != "" {
			kind = "OpenStackCluster"
		}
	}
	var e event.Event
	switch strings.ToLower(kind) {
	case "machine-controller", "machine_controller":
		e.Class, e.Resource = "machine", event.MachineAPI
		name = firstOf(name, x.field("request", "name"))
	case "openstackmachine":
		e.Class, e.Resource = "machine", "machine"
		name = firstOf(name, x.field("openStackMachine", "request", "name"))
	case "openstackserver":
		e.Class, e.Resource = "machine", "server"
		name = firstOf(name, x.field("name"))
	case "openstackcluster":
		e.Class, e.Resource = "cluster", "cluster"
		name = firstOf(name, x.field("openStackCluster", "request", "name"))
	}
	if e.Class == "" || !isStackName(strings.Replace(name, "/", "", 1)) || strings.Trim(name, "./") == "" {
		return event.Event{}
	}
	if namespace := x.field("namespace"); namespace != "" && !strings.Contains(name, "/") {
		name = namespace + "/" + name
	}
	e.Name = name
	return e
}

// anyObject returns the object that a line of any controller, Cluster API's own among them, is about, if it names one.
func (x *Extractor) anyObject() (class, name string) {
	if e := x.capoObject(); e.Name != "" {
		return e.Class, e.Name
	}
	if e, _ := x.classicObject(); e.Name != "" {
		return e.Class, e.Name
	}
	kind := strings.ToLower(x.field("controllerKind", "reconciler kind"))
	switch {
	case x.field("Machine") != "" && kind != "kubeadmcontrolplane":
		return "machine", x.field("Machine")
	case x.field("Cluster") != "":
		return "cluster", x.field("Cluster")
	case (kind == "machine" || kind == "cluster") && x.field("name") != "":
		return kind, strings.TrimPrefix(x.field("namespace")+"/"+x.field("name"), "/")
	}
	return "", ""
}

func firstOf(a, b string) string {
	if a != "" {
		return a
	}
	return b
}

// classicLeads are the phrases after which a classic klog line names its object.
var classicLeads = [...]struct{ class, controller, lead string }{
	{"machine", event.MachineAPI, "Machine error "},
	{"machine", "machine", "unable to create machine "},
	{"service", "service", "error processing service "},
	{"service", "service", "load balancer exists for service "},
	{"service", "service", "load balancer hosts for service "},
	{"node", "node", "error syncing '"},
	{"node", "node", "Successfully initialized node "},
}

// classicObject finds the object of a free-text line, and returns what the line says about it.
func (x *Extractor) classicObject() (event.Event, string) {
	m, caller := x.message, x.field("caller")
	if name, text, ok := strings.Cut(m, ": "); ok && strings.HasPrefix(caller, "controller.go") && strings.Contains(name, "-") && isStackName(name) &&
		stringsutil.ContainsAny(firstLine(text), "achine", "into phase", "instance", "no node yet") {
		return event.Event{Class: "machine", Resource: event.MachineAPI, Name: name}, text
	}
	line := firstLine(m)
	// A paste has no file name to tell whose log it is.
	cloud := x.isController() || x.record.Origin.Paste != "" && (strings.HasPrefix(caller, "node_controller.go") || strings.Contains(line, "load balancer"))
	for _, form := range classicLeads {
		if name := wordAfter(line, form.lead); name != "" && (form.class == "machine" || cloud) {
			return event.Event{Class: form.class, Resource: form.controller, Name: name}, m
		}
	}
	if cloud && strings.Contains(view(x.record.Text), "EnsuredLoadBalancer") {
		name := firstOf(x.field("object"), between(line, `Namespace:"`, `"`)+"/"+between(line, ` Name:"`, `"`))
		return event.Event{Class: "service", Resource: "service", Name: name}, "Ensured load balancer"
	}
	return event.Event{}, ""
}
