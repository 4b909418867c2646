package explain

import (
	"cmp"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/internal/naming"
)

// learnValues takes from the subject and the finding the values that advice needs. The first for a name stands.
func (a *Answer) learnValues() {
	s, best := a.Subject, a.Finding
	a.Set("subject", naming.Bare(s.Name))
	a.Set("project", cmp.Or(s.Project, s.ProjectName))
	a.Set("user", s.User)
	a.Set("namespace", naming.Namespace(s.Name))
	a.Set("node", best.Node)
	a.Set("host", best.Log.Host)
	if len(a.Requests) > 0 {
		a.Set("request", a.Requests[0].Request())
	}
	a.Set("cluster", a.Cluster.Name)
	a.Set("cluster_id", a.Cluster.ID)
	a.Set(s.Kind, naming.Bare(s.Name))
	if s.Kind == "cluster" {
		a.Set("cluster_id", s.ID)
	}
	a.Set("cluster_id", a.Values["cluster"])
	if s.Kind == "stack" {
		a.Set("stack_id", s.ID)
	}
	a.Set("stack", a.Values["stack_id"])
	a.Set("stack_id", a.Values["stack"])
	if stack := a.Values["stack"]; stack != "" && event.ParseID(stack).IsZero() {
		a.Set("node", naming.MagnumNode(stack, best.Path))
	}
	if event.IsServer(best.Class) {
		a.Set("server", best.Target.String())
	}
	for _, ref := range best.Refs {
		if ref.What == event.ServerRef {
			a.Set("server", ref.ID.String())
		}
	}
	a.Set("node", a.Values["machine"])
	a.Set("server", a.Values["node"])
}

// values returns the values for a candidate's templates: its own groups first.
func (a *Answer) values(c *draft.Candidate) func(string) string {
	return func(name string) string {
		switch value := c.Value(name); {
		case value != "":
			return value
		case name == "resource" && len(c.Path) > 0:
			return c.Path[len(c.Path)-1]
		case name == "resource_id":
			return c.Target.String()
		}
		return a.Values[name]
	}
}

// failingHost returns the host that the finding blames, or "".
func (a *Answer) failingHost() string {
	host := a.Finding.Value("host")
	if log := a.Finding.Log; host == "" && strings.HasPrefix(log.Service, "nova-compute") {
		return log.Host
	}
	return host
}
