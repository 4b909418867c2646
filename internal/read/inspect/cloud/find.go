package cloud

import (
	"cmp"
	"context"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/loglens/loglens/internal/read/inspect/bundle"
)

var uuid = regexp.MustCompile(`^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)

// Target is a Magnum cluster, or a root stack that belongs to none.
type Target struct {
	bundle.Subject
	cluster *cluster
	stack   *stack
}

// ClusterAPIName returns the name of the Cluster behind a Magnum cluster, or "" if Heat built it.
func (t *Target) ClusterAPIName() string {
	if t.cluster == nil || uuid.MatchString(t.cluster.StackID) {
		return ""
	}
	return t.cluster.StackID
}

// Find returns the clusters and stacks that what names, or with none, all that have failed or are under way.
// answered is false if neither Magnum nor Heat would say.
func (c *Cloud) Find(ctx context.Context, what string, allProjects bool) (found []*Target, answered bool) {
	// Both services show an admin every project's, unasked. An ID is taken wherever it is.
	wanted := func(s bundle.Subject) bool {
		if !allProjects && s.Owner != "" && s.Owner != c.project {
			return s.ID == what
		}
		return what == "" && !s.Well || what != "" && (what == s.Name || what == s.ID)
	}
	clusters, answered := list[*cluster](ctx, c, magnum.get("the clusters", "clusters", "detail"), "clusters", nil)
	for _, cl := range slices.DeleteFunc(clusters, func(cl *cluster) bool { return cl == nil }) {
		s := bundle.Subject{Kind: "cluster", Name: cl.Name, ID: cl.UUID, Owner: cl.Project, State: cl.Status}
		s.Well = isWell(cl.Status) && cl.Health != "UNHEALTHY"
		if wanted(s) || what != "" && what == cl.StackID {
			found = append(found, &Target{Subject: s, cluster: cl})
		}
	}

	query := url.Values{}
	switch {
	case uuid.MatchString(what):
		query.Set("id", what)
	case what != "":
		query.Set("name", what)
	}
	if query.Has("id") && len(found) > 0 {
		return found, true
	}
	stacks, listed := c.stacks(ctx, query)
	for _, st := range stacks {
		s := bundle.Subject{Kind: "stack", Name: st.Name, ID: st.ID, Owner: st.Project, State: st.Status}
		if s.Well = isWell(st.Status); wanted(s) {
			found = append(found, &Target{Subject: s, stack: st})
		}
	}
	if allProjects && listed && !c.admin {
		c.bundle.Missf("Other projects were not seen: Heat and Magnum list them only for the admin role")
	}
	return found, answered || listed
}

// isWell reports whether a status is that of an operation that did what it was asked.
func isWell(status string) bool {
	return strings.HasSuffix(status, "_COMPLETE") && !strings.HasPrefix(status, "ROLLBACK")
}

// Gather fetches what tells of a target, and returns the nodes that it waits on.
func (c *Cloud) Gather(ctx context.Context, t *Target) []bundle.Node {
	w := c.newWalk(t.Owner)
	if t.cluster != nil {
		w.cluster(ctx, t)
	} else {
		w.stack(ctx, t.stack, place{})
	}
	return w.nodes
}

// walk is the state of gathering one target.
type walk struct {
	*Cloud
	project string
	// budget is how many more resources may be followed to other services.
	budget int
	// servers has those that are fetched already.
	servers map[string]*server
	nodes   []bundle.Node
}

func (c *Cloud) newWalk(project string) *walk {
	return &walk{Cloud: c, project: cmp.Or(project, c.project), servers: map[string]*server{}, budget: maxResources}
}
