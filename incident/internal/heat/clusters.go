package heat

import (
	"cmp"
	"slices"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/naming"
)

// clusterRequest is something that Magnum was asked to do to a cluster.
type clusterRequest struct {
	*evidence.Line
	magnumRequest
	request, cluster, stack event.ID
	// status is that of magnum-api's answer, and zero for a line of the conductor's.
	status int
}

func newClusterRequest(log *evidence.Log, e *event.Event) *clusterRequest {
	r := &clusterRequest{Line: evidence.NewLine(log, e), request: e.Request, cluster: e.ID, stack: e.Target}
	r.Operation, r.Action, r.status = e.Resource, e.Action, e.Status
	evidence.Own(&r.Operation, &r.Action)
	return r
}

// clusters is what Magnum's requests and the names of stacks tell of clusters, within one pass.
type clusters struct {
	// byID finds the conductor's requests by their own ID, their cluster's and their stack's, in time order.
	byID map[event.ID][]*clusterRequest
	// calls holds those that magnum-api answered, and told those that a draft is about.
	calls []*clusterRequest
	told  map[*clusterRequest]bool
	// byStem finds the root stacks that may be a cluster's, by what its node groups' names begin with.
	byStem map[string][]string
}

func (a *analyser) indexClusters() *clusters {
	c := &clusters{byID: map[event.ID][]*clusterRequest{}, told: map[*clusterRequest]bool{}}
	slices.SortFunc(a.clusterRequests, func(a, b *clusterRequest) int { return evidence.Compare(a.Line, b.Line) })
	for _, r := range a.clusterRequests {
		if r.status != 0 {
			c.calls = append(c.calls, r)
			continue
		}
		for _, id := range [...]event.ID{r.request, r.cluster, r.stack} {
			c.byID[id] = append(c.byID[id], r)
		}
	}
	delete(c.byID, event.ID{})
	return c
}

// handOver is how far apart Magnum's line about a request and Heat's first line of it can be, with clocks that differ.
const handOver = 2 * evidence.Minute

// behind returns the request of Magnum's that began a run, or nil.
func (c *clusters) behind(r *run) (nearest *clusterRequest) {
	gap := handOver
	for _, request := range c.byID[r.id] {
		if distance := max(request.At-r.start, r.start-request.At); request.Action == r.action && distance < gap {
			nearest, gap = request, distance
		}
	}
	return nearest
}

// lastBefore returns the last request about a stack before a time, or nil.
func (c *clusters) lastBefore(stack event.ID, at int64) *clusterRequest {
	for _, request := range slices.Backward(c.byID[stack]) {
		if request.At <= at {
			return request
		}
	}
	return nil
}

// tell gives a draft what a request of Magnum's says of it.
func (r *clusterRequest) tell(d *draft.Draft) {
	d.Cluster.ID, d.Operation, d.Action = r.cluster.String(), r.Operation, cmp.Or(d.Action, r.Action)
	d.Alias(d.Cluster.ID)
	d.Mark(r.Line, r.Log.Service, "step", "Magnum was asked for the "+cmp.Or(r.Operation, "delete"))
}

// addCluster says which cluster an operation's stack belongs to, and what Magnum was doing to it.
func (w *drafter) addCluster(d *draft.Draft, op *operation) {
	name, random := naming.CutShortID(op.name)
	if !random {
		return
	}
	if request := w.clusters.behind(op.run); request != nil {
		request.tell(d)
	} else if earlier := w.clusters.byID[op.id]; len(earlier) > 0 {
		d.Cluster.ID = earlier[0].cluster.String()
	}
	parts := op.magnumParts()
	if parts == 0 && d.Cluster.ID == "" && !slices.ContainsFunc(w.Errors.ByID[op.id], isMagnumReport) {
		return
	}
	d.Cluster.Name, d.Cluster.Driver = name, draft.MagnumHeat
	if parts&naming.ControlPlane == 0 {
		// A node group's stack has workers alone, but only a whole log of its create shows that there is no more.
		whole := parts&naming.Workers != 0 && op.begin != nil && op.action == "CREATE" && !op.partial && d.Paste == ""
		w.placeNodeGroup(d, op, whole)
	}
	d.Set("cluster", d.Cluster.Name)
	d.Alias(d.Cluster.Name)
}

// magnumParts returns the parts of a Magnum cluster that an operation touches.
func (op *operation) magnumParts() (parts naming.Part) {
	for _, s := range op.steps {
		parts |= naming.MagnumPart(s.resource)
	}
	for _, child := range op.children {
		parts |= naming.MagnumPart(child.resource)
	}
	return parts
}

// placeNodeGroup gives the stack of a node group to the cluster of the same owner that its name begins with.
// If these logs have none, and it surely is a node group, the group's name is taken to be one word.
func (w *drafter) placeNodeGroup(d *draft.Draft, op *operation, surely bool) {
	cluster, group := "", ""
	for stem, rest := range naming.NodeGroups(op.name) {
		for _, name := range w.clusterStacks()[stem] {
			if first := w.forest.named(name)[0]; w.sameOwner(first, d.Subject) {
				cluster, _ = naming.CutShortID(name)
				group, surely = rest, false
				if requests := w.clusters.byID[first.id]; len(requests) > 0 {
					d.Cluster.ID = cmp.Or(d.Cluster.ID, requests[0].cluster.String())
				}
			}
		}
		if surely {
			cluster, group = stem, rest
		}
	}
	if cluster == "" {
		return
	}
	d.Cluster.Name = cluster
	d.Set("nodegroup", group)
	if op.action != "UPDATE" {
		d.Operation = map[string]string{"CREATE": "node group create", "DELETE": "node group delete"}[op.action]
	}
}

// clusterStacks indexes the stacks that have masters, when that is first needed.
func (w *drafter) clusterStacks() map[string][]string {
	if w.clusters.byStem == nil {
		w.clusters.byStem = map[string][]string{}
		for name := range w.stacks.allNames {
			if root, isMasters := naming.RootOfMasters(name); isMasters && w.stacks.has(root) {
				stem := naming.NodeGroupStem(root)
				w.clusters.byStem[stem] = append(w.clusters.byStem[stem], root)
			}
		}
		for _, roots := range w.clusters.byStem {
			slices.Sort(roots)
		}
	}
	return w.clusters.byStem
}
