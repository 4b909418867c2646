package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/internal/advice"
	"github.com/loglens/loglens/internal/naming"
)

// Deployment returns the kind of deployment that the paths of the logs tell, or "". Of several, the usual one wins.
func Deployment(p *draft.Pass) string {
	told := map[string]bool{}
	for source := range p.Logs {
		told[advice.DeploymentOf(source.File)] = true
	}
	for _, name := range advice.Deployments() {
		if told[name] {
			return name
		}
	}
	return ""
}

// tools returns the general advice for the kind of subject.
func (a *Answer) tools() tools {
	name := cmp.Or(a.Tools, draft.Tools(a.Subject.Kind))
	switch kind := a.Subject.Kind; {
	case a.Retry == draft.RetryCluster:
		name = "magnum"
	case kind == "machine" && a.Values["namespace"] == naming.MachineAPINamespace:
		name = "openshift"
	case kind == "service" && a.Retry != draft.RetryService:
		name = "balancer"
	}
	if t, known := general().Tools[name]; known {
		return t
	}
	return general().Tools["unknown"]
}

// situation returns what the advice must fit.
func (a *Answer) situation(t tools) advice.Situation {
	operation := strings.ReplaceAll(cmp.Or(a.Operation, strings.ToLower(a.Action), "unknown operation"), " ", "-")
	facts := []string{a.driver(t), operation, string(a.Status)}
	if a.Subject.ID == "" && !a.InHeatLog && a.Finding.Role != draft.FailedState {
		facts = append(facts, "unconfirmed")
	}
	if a.Values["rolled_back"] != "" {
		facts = append(facts, "rolled-back")
	}
	s := advice.New(a.deployment, a.adviceValues(), facts...)
	switch {
	case a.Finding.Node != "" || s.Holds("capi|openshift"):
		s.Origin = advice.Node
	case a.Finding.Log.Service == "nova-compute":
		s.Origin = advice.Compute
	}
	return s
}

// driver returns the cluster's driver, or else as much of it as the subject and the finding tell.
func (a *Answer) driver(t tools) string {
	_, generated := naming.CutShortID(a.Subject.Name)
	switch {
	case a.Cluster.Driver != "":
		return a.Cluster.Driver
	case isInCluster(a.Finding):
		return draft.MagnumHeat
	case t.Driver == "heat" && generated:
		// Magnum or Heat made this stack, so it is not its owner's to update.
		return "stack"
	}
	return t.Driver
}

// adviceValues adds to the finding's values those that the rest of the evidence holds.
func (a *Answer) adviceValues() func(string) string {
	known := a.values(a.Finding)
	return func(name string) string {
		switch value := known(name); {
		case name == "resource_stack":
			return a.resourceStack()
		case name == "request":
			// The ID that a service returned is the one in its log.
			return cmp.Or(advice.Find(name, a.texts), value)
		case name == "whole":
			return cmp.Or(a.Cluster.ID, a.Subject.ID, a.Cluster.Name, a.Values["subject"])
		case value != "" && (name != "server" || value != a.Values["node"]):
			return value
		case slices.Contains(general().Classes[name], a.Finding.Class) && !a.Finding.Target.IsZero():
			return a.Finding.Target.String()
		default:
			// A server's name stands in for its UUID only where no line has that.
			return cmp.Or(advice.Find(name, a.texts), value)
		}
	}
}

// texts yields the proof. In an excerpt, where all lines are about one failure, the typed command and the rest follow.
func (a *Answer) texts(yield func(string) bool) {
	for _, l := range a.Proof {
		if !yield(l.Text) {
			return
		}
	}
	if !yield(a.Values["typed"]) {
		return
	}
	for _, s := range a.Symptoms {
		if a.Paste == "" || !yield(s.Text) {
			return
		}
	}
}

// resourceStack returns the stack that holds the finding's resource, which may be a nested one.
func (a *Answer) resourceStack() string {
	for _, s := range slices.Backward(a.Stacks) {
		if s.OnPath && s.Depth == len(a.Finding.Path)-1 {
			return cmp.Or(s.ID, s.Name)
		}
	}
	if len(a.Finding.Path) > 1 {
		return ""
	}
	return a.Values["stack_id"]
}
