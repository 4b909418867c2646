package cloud

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"github.com/loglens/loglens/internal/read/inspect/bundle"
)

// consoleLines is enough for a boot from the kernel's first line to the end of cloud-init.
const consoleLines = 2000

type server struct {
	place
	Name string `json:"name"`
	ID   string `json:"id"`
	// Host is the directory of its logs in the bundle.
	Host string `json:"host_name"`
	// Address is the first by which ssh may reach it.
	Address string `json:"address,omitempty"`
	Status  string `json:"status"`
	Task    string `json:"OS-EXT-STS:task_state,omitempty"`
	// Compute is shown only to an admin.
	Compute string `json:"OS-EXT-SRV-ATTR:host,omitempty"`
	Fault   *struct {
		Message string `json:"message"`
		Details string `json:"details,omitempty"`
		Created string `json:"created,omitempty"`
	} `json:"fault,omitempty"`
	Addresses map[string][]struct {
		Address string `json:"addr"`
		Type    string `json:"OS-EXT-IPS:type,omitempty"`
	} `json:"addresses,omitempty"`
}

type action struct {
	place
	Server  string `json:"instance_uuid"`
	Action  string `json:"action"`
	Request string `json:"request_id"`
	Message string `json:"message,omitempty"`
	Started string `json:"start_time"`
}

// addresses lists the floating addresses first.
func (s *server) addresses() []string {
	var floating, fixed []string
	for _, network := range slices.Sorted(maps.Keys(s.Addresses)) {
		for _, a := range s.Addresses[network] {
			if a.Type == "floating" {
				floating = append(floating, a.Address)
			} else {
				fixed = append(fixed, a.Address)
			}
		}
	}
	return append(floating, fixed...)
}

// server gathers a server, and returns the name under which its logs lie. One that is awaited gives its console log
// too, and is listed among the nodes.
func (w *walk) server(ctx context.Context, id string, at place, awaited bool) (host string) {
	if id == "" {
		return ""
	}
	s, known := w.servers[id]
	if !known {
		s = w.describe(ctx, id, at)
		w.servers[id] = s
	}
	listed := slices.ContainsFunc(w.nodes, func(n bundle.Node) bool { return n.Server == id })
	if !awaited || listed || s.Status == "" || s.Status == "ERROR" || s.Status == "BUILD" {
		return s.Host
	}
	w.nodes = append(w.nodes, bundle.Node{Name: s.Host, Server: id, Machine: at.Machine, Addresses: s.addresses()})
	request := nova.get("the console log of "+s.Name, "servers", id, "action")
	request.body = map[string]any{"os-getConsoleOutput": map[string]int{"length": consoleLines}}
	var console struct{ Output string }
	w.ask(ctx, request, &console)
	w.bundle.Text(bundle.NodeFile(s.Host, "console.log"), console.Output)
	return s.Host
}

// describe adds a server to the bundle. Where Nova does not give it, its ID still ties its logs to their place.
func (w *walk) describe(ctx context.Context, id string, at place) *server {
	s := cmp.Or(one[server](ctx, w.Cloud, nova.get("server "+id, "servers", id), "server"), &server{ID: id})
	s.place, s.Host = at.of("server"), w.bundle.Host(cmp.Or(s.Name, id), id)
	s.Address = cmp.Or(s.addresses()...)
	if s.Status == "ACTIVE" {
		s.Fault = nil // of an earlier failure
	}
	bundle.Add(w.bundle, "nova/server-"+s.Host+".json", s)
	if s.Status == "" || s.Status == "ACTIVE" && s.Task == "" {
		return s
	}
	var answer struct {
		Actions []action `json:"instanceActions"`
	}
	w.ask(ctx, nova.get("the actions of "+s.Name, "servers", id, "os-instance-actions"), &answer)
	const newest = 10
	actions := answer.Actions[:min(len(answer.Actions), newest)]
	for i := range actions {
		actions[i].place = at.of("action")
	}
	bundle.Add(w.bundle, "nova/actions-of-"+s.Host+".json", actions...)
	return s
}

// Machines gathers the servers of Cluster API's machines, and returns them with the names and addresses that Nova has.
func (c *Cloud) Machines(ctx context.Context, project string, machines []bundle.Node) []bundle.Node {
	w := c.newWalk(project)
	for _, m := range machines {
		w.server(ctx, m.Server, place{Machine: m.Machine}, true)
	}
	if i := slices.IndexFunc(machines, func(m bundle.Node) bool { return overQuota.MatchString(m.Reason) }); i >= 0 {
		w.quotas(ctx, machines[i].Reason, place{Machine: machines[i].Machine})
	}
	return w.nodes
}
