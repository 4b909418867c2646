package cloud

import (
	"context"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strings"

	"github.com/loglens/loglens/internal/read/inspect/bundle"
)

// cluster is a Magnum cluster or one of its node groups.
type cluster struct {
	place
	Summary string `json:"summary,omitempty"`
	Name    string `json:"name"`
	UUID    string `json:"uuid"`
	Project string `json:"project_id,omitempty"`
	// StackID is a root stack's UUID, or under a Cluster API driver the name of a Cluster.
	StackID      string         `json:"stack_id,omitempty"`
	Status       string         `json:"status"`
	Reason       string         `json:"status_reason,omitempty"`
	Health       string         `json:"health_status,omitempty"`
	HealthReason map[string]any `json:"health_status_reason,omitempty"`
	Nodes        int            `json:"node_count"`
	Created      string         `json:"created_at,omitempty"`
	Updated      string         `json:"updated_at,omitempty"`
}

// ailments puts the health checks that fail in a line, to be quoted.
func (c *cluster) ailments() string {
	var failing []string
	for _, check := range slices.Sorted(maps.Keys(c.HealthReason)) {
		if result := fmt.Sprint(c.HealthReason[check]); result != "ok" && !strings.EqualFold(result, "true") {
			failing = append(failing, check+": "+result)
		}
	}
	return strings.Join(failing, "; ")
}

// maxGroups bounds the node groups whose reason is asked for.
const maxGroups = 4

func (w *walk) cluster(ctx context.Context, t *Target) {
	cl := t.cluster
	at := place{Cluster: cl.Name, ClusterID: cl.UUID}
	dir := "magnum/" + bundle.Name(cl.Name) + "-" + bundle.Name(cl.UUID)
	cl.place = at.of("cluster")
	if isWell(cl.Status) && cl.Health == "UNHEALTHY" {
		cl.Summary = cl.ailments()
	}
	bundle.Add(w.bundle, dir+"/cluster.json", cl)

	path := []string{"clusters", cl.UUID, "nodegroups"}
	groups, _ := list[cluster](ctx, w.Cloud, magnum.get("the node groups of "+cl.Name, path...), "nodegroups", nil)
	ids, asked := []string{cl.StackID}, 0
	for i := range groups {
		g := &groups[i]
		// The default groups share the cluster's stack, and only repeat its reason. The list leaves reasons out.
		if !isWell(g.Status) && g.StackID != cl.StackID && asked < maxGroups {
			asked++
			w.ask(ctx, magnum.get("node group "+g.Name, append(path, g.UUID)...), g)
		}
		g.place, ids = at.of("nodegroup"), append(ids, g.StackID)
	}
	bundle.Add(w.bundle, dir+"/nodegroups.json", groups...)

	slices.Sort(ids)
	ids = slices.DeleteFunc(slices.Compact(ids), func(id string) bool { return !uuid.MatchString(id) })
	if len(ids) == 0 {
		return
	}
	stacks, whole := w.stacks(ctx, url.Values{"id": ids})
	for _, id := range ids {
		i := slices.IndexFunc(stacks, func(s *stack) bool { return s.ID == id })
		if i >= 0 {
			t.Aliases = append(t.Aliases, id)
			w.stack(ctx, stacks[i], at)
		} else if whole {
			w.bundle.Missf("Heat has no stack %s, which Magnum names for cluster %s", id, cl.Name)
		}
	}
	for i := range w.nodes {
		w.nodes[i].User = "core" // Magnum's Heat driver boots Fedora CoreOS
	}
}
