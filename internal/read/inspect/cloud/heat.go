package cloud

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"github.com/loglens/loglens/internal/read/inspect/bundle"
)

// anyDepth is more than Heat allows stacks to nest; Heat lowers it to its own limit.
const anyDepth = "50"

type stack struct {
	place
	Name    string `json:"stack_name"`
	ID      string `json:"id"`
	Project string `json:"project,omitempty"`
	Status  string `json:"stack_status"`
	Reason  string `json:"stack_status_reason,omitempty"`
	Created string `json:"creation_time,omitempty"`
	Updated string `json:"updated_time,omitempty"`
	// Moved is the time of its newest event, which may be among those that are not kept.
	Moved string `json:"event_time,omitempty"`
}

// resource is a resource of a stack, or an event of one.
type resource struct {
	place
	Name string `json:"resource_name"`
	// Owner is the name of the stack that it stands in. The openstack client, too, takes that from the links.
	Owner   string `json:"stack_name,omitempty"`
	Type    string `json:"resource_type,omitempty"`
	ID      string `json:"physical_resource_id,omitempty"`
	Status  string `json:"resource_status"`
	Reason  string `json:"resource_status_reason,omitempty"`
	Updated string `json:"updated_time,omitempty"`
	Time    string `json:"event_time,omitempty"`
	Links   []struct {
		Rel, Href string
	} `json:"links,omitempty"`

	// ownerID is the UUID of the stack that it stands in, and nested that of the stack that it is, if it is one.
	ownerID, nested string
}

// class returns the Server of OS::Nova::Server.
func (r *resource) class() string { return r.Type[strings.LastIndexByte(r.Type, ':')+1:] }

// readLinks takes what the links tell, and drops them.
func (r *resource) readLinks() {
	for _, link := range r.Links {
		_, identity, _ := strings.Cut(link.Href, "/stacks/")
		name, id, _ := strings.Cut(identity, "/")
		switch link.Rel {
		case "stack":
			r.Owner, r.ownerID = name, id
		case "nested":
			r.nested = id
		}
	}
	r.Links = nil
}

func (c *Cloud) stacks(ctx context.Context, query url.Values) ([]*stack, bool) {
	query.Set("show_hidden", "True")
	stacks, whole := list[*stack](ctx, c, heat.get("the stacks", "stacks").with(query), "stacks", nil)
	return slices.DeleteFunc(stacks, func(s *stack) bool { return s == nil }), whole
}

// resources lists the resources of a stack that match a query. Heat does not page them.
func (w *walk) resources(ctx context.Context, name, id string, query url.Values) []*resource {
	request := heat.get("the resources of "+name, "stacks", name, id, "resources").with(query)
	var answer struct{ Resources []resource }
	w.ask(ctx, request, &answer)
	var all []*resource
	for i := range answer.Resources {
		answer.Resources[i].readLinks()
		all = append(all, &answer.Resources[i])
	}
	return all
}

// stack gathers a root stack, and unless it is well, what failed or waits in it.
func (w *walk) stack(ctx context.Context, s *stack, at place) {
	at.Stack, at.StackID = s.Name, s.ID
	dir := "heat/" + bundle.Name(s.Name) + "-" + bundle.Name(s.ID)
	s.place, s.Project = at.of("stack"), cmp.Or(s.Project, w.project)
	defer bundle.Add(w.bundle, dir+"/stack.json", s)
	if isWell(s.Status) {
		return
	}

	query := url.Values{"nested_depth": {anyDepth}, "status": {"FAILED", "IN_PROGRESS"}}
	resources := w.resources(ctx, s.Name, s.ID, query)
	events := w.events(ctx, s)
	parents := map[string]*resource{}
	for _, r := range slices.Concat(events, resources) {
		// A nested stack's own events have its ID too, but stand in it.
		if id := cmp.Or(r.nested, r.ID); id != "" && id != r.ownerID {
			parents[id] = r
		}
	}
	changed := map[string]string{}
	for _, e := range events {
		e.place = at.of("event")
		e.Path = pathOf(e, parents)
		changed[e.Path+e.Status], s.Moved = e.Time, e.Time
	}
	for _, r := range resources {
		r.place = at.of("resource")
		r.Path = pathOf(r, parents)
		if r.Reason == "state changed" {
			r.Reason = "" // it says nothing, and would be quoted in place of the status
		}
		r.Time = changed[r.Path+r.Status] // its updated_time is when its action began
	}
	slices.SortStableFunc(resources, func(a, b *resource) int { return cmp.Compare(a.Path, b.Path) })
	events = unsettled(events)
	bundle.Add(w.bundle, dir+"/resources.json", resources...)
	bundle.Add(w.bundle, dir+"/events.json", events...)

	for _, r := range w.sample(s, resources) {
		w.follow(ctx, dir, r)
	}
	reasons := s.Reason
	for _, r := range slices.Concat(resources, events) {
		if overQuota.MatchString(r.Reason) {
			reasons += "\n" + r.Reason
		}
	}
	w.quotas(ctx, reasons, at)
}

// pathOf names the resources from the root stack down to r.
func pathOf(r *resource, parents map[string]*resource) string {
	var names []string
	if r.ID != r.ownerID {
		names = append(names, r.Name)
	}
	// A loop, which only a broken answer has, ends when every parent has been named.
	for p := parents[r.ownerID]; p != nil && len(names) <= len(parents); p = parents[p.ownerID] {
		names = append(names, p.Name)
	}
	slices.Reverse(names)
	return strings.Join(names, "/")
}

// events returns the events of a stack's last operation, with the one that it rolls back, oldest first.
func (w *walk) events(ctx context.Context, s *stack) []*resource {
	begins := func(e resource) bool {
		return e.ID == s.ID && strings.HasSuffix(e.Status, "_IN_PROGRESS") && !strings.HasPrefix(e.Status, "ROLLBACK")
	}
	query := url.Values{"nested_depth": {anyDepth}, "sort_dir": {"desc"}}
	if s.Project != w.Cloud.project {
		query.Del("nested_depth") // with it, Heat gives even an admin only the events of the token's project
	}
	request, pages := heat.get("the events of "+s.Name, "stacks", s.Name, s.ID, "events").with(query), 0
	newest, _ := list(ctx, w.Cloud, request, "events", func(page []resource) bool {
		pages++
		return pages == maxEventPages || slices.ContainsFunc(page, begins)
	})
	if i := slices.IndexFunc(newest, begins); i >= 0 {
		newest = newest[:i+1]
	}
	var events []*resource
	for i := range slices.Backward(newest) {
		newest[i].readLinks()
		events = append(events, &newest[i])
	}
	return events
}

// maxEventPages is enough for the end of a large cluster's operation, which is where it failed.
const maxEventPages = 4

// unsettled drops the events of the resources that simply began and completed.
func unsettled(events []*resource) []*resource {
	type identity struct{ stack, name string }
	last, failed := map[identity]*resource{}, map[identity]bool{}
	for _, e := range events {
		key := identity{e.ownerID, e.Name}
		last[key], failed[key] = e, failed[key] || strings.HasSuffix(e.Status, "_FAILED")
	}
	return slices.DeleteFunc(events, func(e *resource) bool {
		key := identity{e.ownerID, e.Name}
		// A resource that waits at a hook keeps the status that it had.
		paused := strings.Contains(last[key].Reason, "paused until Hook")
		return e.ID != e.StackID && !failed[key] && !paused && strings.HasSuffix(last[key].Status, "_COMPLETE")
	})
}
