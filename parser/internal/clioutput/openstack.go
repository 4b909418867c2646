package clioutput

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/internal/naming"
	"github.com/loglens/loglens/parser/internal/paste"
)

// openStackKind returns the kind of OpenStack object that e is, or "".
func (r *reader) openStackKind(e *entry) string {
	status := e.get("status")
	ofHeat, has := paste.IsStackStatus(status), func(keys ...string) bool { return e.kid(keys...) != nil }
	switch {
	case has("eventtime"):
		return stackEvent
	case has("resourcestatus", "resourcestatusreason"), ofHeat && has("resourcetype"):
		return stackResource
	case has("stackstatus", "stackstatusreason"):
		return stack
	case has("faults"), ofHeat && has("mastercount", "nodecount", "clustertemplateid", "healthstatus", "stackid"):
		return coeCluster
	case has("outputvalues", "deploystdout", "deploystderr"), has("configid") && status != "":
		return deployment
	case has("fault", "provisioningstatus"), status == "ERROR" && has("networks"):
		return other
	case !has("statusreason") && !ofHeat:
		return ""
	case r.asked.kind != "" && r.asked.kubeKind == "":
		return r.asked.kind
	case paste.HasPrefix(e.get("statusreason"), "deploy_status_code") || status != "" && !ofHeat:
		return deployment
	case e.label != "":
		return stackResource
	}
	return coeCluster
}

// readOpenStack adds e if it is an object of OpenStack's. With anyKind, it also adds one of no known kind that gives a
// reason.
func (r *reader) readOpenStack(e *entry, anyKind bool) bool {
	if r.readAPI(e) {
		return true
	}
	o := Object{Kind: r.openStackKind(e), From: e.from, To: e.to}
	if o.Kind == "" && !anyKind {
		return false
	}
	if o.Message = appendReasons(nil, e); o.Kind == "" {
		if o.Kind = other; len(o.Message) == 0 {
			return false
		}
	}
	status := e.get("stackstatus", "resourcestatus", "status", "provisioningstatus")
	if status == "" && e.get("deploystatuscode") == "0" {
		status = "COMPLETE"
	}
	if action := e.get("action"); action != "" && paste.IsStackStatus(action+"_"+status) {
		status = action + "_" + status
	}
	o.Time = e.get("eventtime", "updatedtime", "updatedat", "creationtime", "createdat")
	if status == "" && len(o.Message) > 0 {
		status = impliedStatus(o.Message[0].Text)
	}
	switch o.Kind {
	case stack:
		o.set("name", e.get("stackname"))
		o.set("id", e.get("id"))
		o.set("parent", e.get("parent"))
		o.set("project", e.get("project"))
		if o.set("project", e.kid("parameters").get("os::projectid")); e.kid("parameters") != nil {
			for _, l := range e.kid("parameters").value {
				if id, ok := strings.CutPrefix(l.Text, "OS::project_id: "); ok {
					id, _ = paste.Word(id)
					o.set("project", id)
				}
			}
		}
	case stackResource, stackEvent:
		o.set("name", e.get("resourcename", "logicalresourceid"))
		o.set("stack", e.get("stackname"))
		if first := e.kids[0]; len(first.value) == 0 && isPath(first.label, "") {
			// Without its indentation, the path stands beside the fields.
			o.setPath(first.label)
		}
		o.setPath(e.label)
		o.set("id", e.get("physicalresourceid"))
		o.set("type", e.get("resourcetype"))
	default:
		o.set("name", e.get("name"))
		o.set("id", e.get("uuid", "id"))
		o.set("stack_id", e.get("stackid"))
		o.set("project", e.get("projectid", "tenantid"))
		if e.kid("fault") != nil {
			o.set("type", "Server")
		}
	}
	o.set("status", status)
	row := e.from
	if k := e.kid("stackstatus", "resourcestatus", "status", "provisioningstatus"); k != nil {
		row = k.from
	}
	r.addOpenStack(o, r.lines[row])
	return true
}

// impliedStatus returns the status that goes with a reason such as "Resource CREATE failed: ...", or "".
func impliedStatus(reason string) string {
	if _, rest, ok := strings.Cut(reason, "Resource "); ok {
		action, rest := paste.Word(rest)
		if strings.HasPrefix(rest, "failed") && paste.IsStackStatus(action+"_FAILED") {
			return action + "_FAILED"
		}
	}
	if strings.Contains(reason, "non-zero status code") {
		return "FAILED"
	}
	return ""
}

// setPath takes the names in "stack.group.0.resource".
func (o *Object) setPath(path string) {
	o.set("name", path[strings.LastIndexByte(path, '.')+1:])
	if root, _, nested := strings.Cut(path, "."); nested {
		o.set("stack", root)
		o.set("path", path)
	}
}

// addOpenStack adds o, with the names that the command above it or its neighbours give.
func (r *reader) addOpenStack(o Object, row paste.Line) {
	reason := ""
	if len(o.Message) == 1 {
		reason = o.Message[0].Text
	}
	if asked := r.asked; asked.kind == o.Kind && paste.IsUUID(asked.name) {
		o.set("id", asked.name)
	} else if asked.kind == o.Kind {
		o.set("name", asked.name)
	}
	switch name := o.Get("name"); o.Kind {
	case stack:
		o.set("stack", name)
		o.set("stack_id", o.Get("id"))
	case stackEvent:
		// Only a stack logs these, and the outermost one has no path.
		ofStack := paste.HasPrefix(reason, "Stack ", "Resource ") && !strings.HasSuffix(reason, "cancelled")
		if o.Get("stack") == "" && ofStack && r.isNested(name) {
			o.set("stack", name)
		} else if o.Get("stack") == "" && r.asked.stack == "" && ofStack && paste.Shape(name, "#") != len(name) {
			r.nameStack(name)
		}
		fallthrough
	case stackResource:
		if o.Get("stack") == "" {
			o.set("stack", r.asked.stack)
			o.set("stack_id", r.asked.stackUUID)
		}
	}
	progress := strings.HasPrefix(reason, "Stack ") && paste.HasSuffix(reason, " started", " successfully")
	if progress || reason == "state changed" {
		o.Message = nil
	}
	r.add(o, row)
}

// isNested reports whether a stack's name is that of the resource in a recent event, as a nested stack's is.
func (r *reader) isNested(name string) bool {
	stem, ok := naming.CutShortID(name)
	if root, _ := naming.Root(name); !ok || root != name {
		return ok
	}
	isItsResource := func(o Object) bool { return o.Kind == stackEvent && strings.HasSuffix(stem, "-"+o.Get("name")) }
	_, below, _ := strings.Cut(stem, "-")
	return strings.ToLower(below) != below || slices.ContainsFunc(r.objects[max(0, len(r.objects)-200):], isItsResource)
}

// nameStack gives a stack's name to the events since the last command that have none, and to those that follow.
func (r *reader) nameStack(name string) {
	for i := r.unnamed; i < len(r.objects); i++ {
		if r.objects[i].Kind == stackEvent {
			r.objects[i].set("stack", name)
		}
	}
	r.asked.stack, r.unnamed = name, len(r.objects)
}

// readStackEvent reads "2026-03-02 09:14:02Z [name]: STATUS reason", or the "Stack name STATUS" that ends such a list.
func (r *reader) readStackEvent(i int, s string) bool {
	o := Object{Kind: stackEvent, From: i, To: i + 1}
	if rest, ok := strings.CutPrefix(s, "Stack "); ok {
		name, status := paste.Word(rest)
		if !paste.IsStackStatus(status) {
			return false
		}
		name, id, _ := strings.Cut(name, "/")
		r.nameStack(name)
		o.Kind = stack
		o.set("name", name)
		o.set("id", id)
		o.set("status", status)
		r.addOpenStack(o, r.lines[i])
		return true
	}
	if !paste.Contains(s, "]: ") {
		return false
	}
	before, after, _ := strings.Cut(s[:min(len(s), 400)], "]: ")
	open := strings.LastIndexByte(before, '[')
	status, _ := paste.Word(after)
	if open < 0 || !paste.IsStackStatus(status) || !isStamp(before[:open]) {
		return false
	}
	if stamp := strings.Fields(before[:open]); len(stamp) > 1 {
		o.Time = stamp[len(stamp)-2] + " " + stamp[len(stamp)-1]
	} else if len(stamp) == 1 {
		o.Time = stamp[0]
	}
	o.setPath(before[open+1:])
	o.set("status", status)
	if _, reason := paste.Word(s[len(before)+2:]); reason != "" {
		o.Message = appendText(nil, tail(r.lines[i], reason))
	}
	r.addOpenStack(o, r.lines[i])
	return true
}

// isStamp reports whether s is what is left of an event's time, or ends in a whole one.
func isStamp(s string) bool {
	if strings.Trim(s, "0123456789-:.TZ+ ") == "" {
		return true
	}
	s = strings.TrimSuffix(strings.TrimSpace(s), "Z")
	return len(s) >= 19 && paste.Shape(s[len(s)-19:], "9999-99-99 99:99:99") > 0
}
