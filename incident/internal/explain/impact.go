package explain

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/internal/naming"
)

// place fills in the cluster, the operation and the impact, where the analyser could not.
func (a *Answer) place() {
	s, c := a.Subject, &a.Cluster
	name, random := naming.CutShortID(s.Name)
	switch {
	case s.Kind == "cluster" && a.Retry == draft.RetryCluster:
		c.Name, c.ID = cmp.Or(c.Name, s.Name), cmp.Or(c.ID, s.ID)
		if !event.ParseID(a.Values["stack_id"]).IsZero() || slices.ContainsFunc(a.Candidates, isInCluster) {
			c.Driver = cmp.Or(c.Driver, draft.MagnumHeat)
		}
	case s.Kind == "stack" && random && c.Name == "" && slices.ContainsFunc(a.Candidates, isInCluster):
		c.Name, c.Driver = name, draft.MagnumHeat
		a.Set("cluster", name)
	}
	if c.Driver == draft.MagnumHeat && a.Action == "UPDATE" && a.Operation == "" {
		a.Operation = a.updateAt()
	}
	a.Impact = cmp.Or(a.Impact, a.impact())
}

// isInCluster reports whether a line is about a part of a Magnum cluster, or from one of its nodes.
func isInCluster(c *draft.Candidate) bool {
	return len(c.Path) > 0 && naming.MagnumPart(c.Path[0]) != 0 || naming.RootOfHost(cmp.Or(c.Node, c.Log.Host)) != ""
}

// updateAt tells a cluster's upgrade from its resize by where the update failed: only a resize creates workers.
func (a *Answer) updateAt() string {
	for _, c := range a.Candidates {
		switch {
		case slices.Contains(c.Path, naming.UpgradeDeployment):
			return "upgrade"
		case len(c.Path) > 0 && naming.MagnumPart(c.Path[0]) == naming.Workers && strings.Contains(c.Text, "CREATE"):
			return "resize"
		}
	}
	return ""
}

func (a *Answer) impact() draft.Impact {
	switch {
	case a.Action == "DELETE":
		return draft.Leftover
	case a.Operation == "" && (a.Action == "CREATE" || a.Action == "ADOPT"), a.Retry == draft.RetryService:
		return draft.Unusable
	case a.Action != "":
		return draft.ChangeFailed
	}
	return ""
}
