package clioutput

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/parser/internal/paste"
)

// identity returns an object with the kind and names of s.
func (s subject) identity() Object {
	o := Object{Kind: kindOf(s.kubeKind)}
	o.set("name", s.name)
	o.set("namespace", s.namespace)
	o.set("type", s.kubeKind)
	o.set("api", s.api)
	return o
}

// kubeSubject returns which object e is, from what it says of itself, or else from the command.
func (r *reader) kubeSubject(e, status *entry) subject {
	meta := e.kid("metadata")
	s := subject{kubeKind: e.get("kind"), name: e.get("name"), namespace: e.get("namespace")}
	if s.name == "" {
		s.name, s.namespace = meta.get("name"), meta.get("namespace")
	}
	switch {
	case isWhole(e):
		s.api = e.get("apiversion")
	case s.kubeKind != "":
	case r.asked.kubeKind != "":
		s.kubeKind = r.asked.kubeKind
	case e.kid("taints", "roles", "unschedulable") != nil, status.kid("nodeinfo") != nil,
		e.kid("spec").kid("taints") != nil:
		s.kubeKind = "Node"
	case e.kid("containers", "qosclass", "initcontainers") != nil, status.kid("containerstatuses", "qosclass") != nil:
		s.kubeKind = "Pod"
	case status.kid("instancestate") != nil:
		s.kubeKind = "OpenStackMachine"
	case status.kid("externalnetwork", "network", "failuredomains", "apiserverloadbalancer") != nil:
		s.kubeKind = "OpenStackCluster"
	case status.kid("controlplaneready") != nil:
		s.kubeKind = "Cluster"
	case status.kid("errormessage", "failuremessage", "noderef", "providerstatus", "bootstrapready") != nil:
		s.kubeKind = "Machine"
	}
	if s.name == "" && (r.asked.kubeKind == "" || r.asked.kubeKind == s.kubeKind) {
		s.name = r.asked.name
	}
	if s.namespace == "" {
		s.namespace = r.asked.namespace
	}
	return s
}

// readKubeObject adds e and its conditions, if it is a Kubernetes object or a part of one that tells its state.
func (r *reader) readKubeObject(e *entry) bool {
	if involved := e.kid("involvedobject", "regarding"); involved != nil {
		about := subject{kubeKind: involved.get("kind"), name: involved.get("name")}
		about.namespace, about.api = involved.get("namespace"), involved.get("apiversion")
		o := about.event(e.get("type"), e.get("reason"))
		o.From, o.To, o.Time, o.Message = e.from, e.to, e.get("lasttimestamp", "eventtime"), appendReasons(nil, e)
		o.Time = cmp.Or(e.kid("series").get("lastobservedtime"), o.Time)
		if note := e.kid("note"); note != nil {
			o.Message = appendValues(nil, note)
		}
		r.add(o, r.lines[e.from])
		return true
	}
	status := e.kid("status")
	if status == nil || len(status.kids) == 0 {
		status = e
	}
	var conditions []Object
	whole, told := isWhole(e), e
	if whole {
		// A spec has conditions and messages of its own, such as those that a health check looks for.
		told = cmp.Or(e.kid("status"), &entry{})
		conditions = r.withPause(e, r.conditionsOf(told))
	} else {
		r.findConditions(e, &conditions)
	}
	taints, waiting := taintsOf(e), findWaiting(e)
	name := e.kid("name")
	described := name != nil && name.label == "Name" && e.kid("labels", "namespace", "annotations") != nil
	stateless := len(conditions) == 0 && taints == nil && waiting == nil &&
		status.kid("phase", "failuremessage", "errormessage", "instancestate") == nil
	if stateless && !whole && !described && (status == e || e.kid("kind") == nil) {
		return false
	}
	s := r.kubeSubject(e, status)
	o := s.identity()
	o.From, o.To, o.Message = e.from, e.to, appendReasons(nil, told)
	o.set("reason", status.get("failurereason", "errorreason"))
	o.set("cluster", clusterOf(e))
	row := r.lines[e.from]
	if whole {
		o.setRelations(e)
		row = r.lines[cmp.Or(told.kid("ready"), metadata(e, "name")).from]
	}
	if waiting != nil {
		o.set("status", waiting.get("reason"))
		row = r.lines[waiting.kid("reason").from]
	} else if k := status.kid("phase", "instancestate"); k != nil {
		o.set("status", status.get(k.key))
		row = r.lines[k.from]
	} else if k := e.kid("status"); k != nil && s.kubeKind == "Pod" {
		o.set("status", e.get("status"))
		row = r.lines[k.from]
	}
	failure := cmp.Or(status.kid("deprecated").kid("v1beta1"), status)
	if failure.kid("failuremessage", "errormessage") != nil {
		o.set("status", "Failed")
		if whole {
			o.set("failure", "true")
		}
	}
	o.set("taints", strings.ReplaceAll(paste.Join(taints), "\n", ","))
	o.Message = append(withoutConditions(o.Message, conditions), taints...)
	loneCondition := len(conditions) == 1 && conditions[0].From <= e.from && conditions[0].To >= e.to
	if len(o.Fields) > 0 || len(o.Message) > 0 || !loneCondition {
		r.add(o, row)
	}
	for _, c := range conditions {
		who := s.identity()
		c.Kind, c.Fields = who.Kind, append(who.Fields, c.Fields...)
		r.objects = append(r.objects, c)
	}
	if described || e.kid("conditions") != nil || status.label == "Status" {
		r.asked = s
	}
	return true
}

// withoutConditions drops the lines that a condition has too, as when a fragment has lost the key above its conditions.
func withoutConditions(lines []paste.Line, conditions []Object) []paste.Line {
	taken := map[paste.Line]bool{}
	key := func(l paste.Line) paste.Line { return paste.Line{Text: l.Text, First: l.First, Last: l.Last} }
	for i := 0; i < len(conditions) && len(lines) > 0; i++ {
		for _, l := range conditions[i].Message {
			taken[key(l)] = true
		}
	}
	return slices.DeleteFunc(lines, func(l paste.Line) bool { return taken[key(l)] })
}

// taintsOf returns a node's taints, each as key=value:effect.
func taintsOf(e *entry) (taints []paste.Line) {
	list := e.kid("taints")
	if list == nil {
		if list = e.kid("spec").kid("taints"); list == nil {
			return nil
		}
	}
	for _, l := range list.value {
		if !isEmpty(l.Text) {
			taints = append(taints, l)
		}
	}
	for _, item := range list.kids {
		if item.get("key") != "" {
			l := item.kid("key").value[0]
			if value := item.get("value"); value != "" {
				l.Text += "=" + value
			}
			l.Text += ":" + item.get("effect")
			taints = append(taints, l)
		}
	}
	return taints
}

// findWaiting returns the state of the first container under e that waits for a reason other than its turn, or nil.
func findWaiting(e *entry) *entry {
	for _, k := range e.kids {
		waits := k.key == "waiting" || k.key == "state" && len(k.value) > 0 && k.value[0].Text == "Waiting"
		if reason := k.get("reason"); waits && reason != "" && reason != "PodInitializing" {
			return k
		}
		if found := findWaiting(k); found != nil {
			return found
		}
	}
	return nil
}
