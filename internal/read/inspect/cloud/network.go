package cloud

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/loglens/loglens/internal/read/inspect/bundle"
)

type port struct {
	place
	// Summary puts the rest in a line, to be quoted.
	Summary string   `json:"summary"`
	ID      string   `json:"id"`
	Name    string   `json:"name,omitempty"`
	Owner   string   `json:"device_owner,omitempty"`
	Device  string   `json:"device_id,omitempty"`
	Network string   `json:"network_id"`
	Groups  []string `json:"security_groups,omitempty"`
	IPs     []struct {
		Subnet  string `json:"subnet_id"`
		Address string `json:"ip_address"`
	} `json:"fixed_ips,omitempty"`
}

// holds reports whether the port keeps the network, subnet, security group or router with that ID from being deleted.
func (p *port) holds(id string) bool {
	if p.Owner == "network:dhcp" || p.Owner == "network:distributed" || p.Owner == "network:router_gateway" {
		return false // Neutron removes these itself
	}
	for _, ip := range p.IPs {
		if ip.Subnet == id {
			return true
		}
	}
	return p.Network == id || p.Device == id || slices.Contains(p.Groups, id)
}

func (p *port) summary(held string) string {
	text := "port " + p.ID
	if p.Name != "" {
		text += " (" + p.Name + ")"
	}
	if len(p.IPs) > 0 {
		text += " at " + p.IPs[0].Address
	}
	owner := cmp.Or(strings.TrimSpace(p.Owner+" "+p.Device), "no device")
	return fmt.Sprintf("%s, of %s, holds %s", text, owner, held)
}

// ports gathers the ports that hold what a delete waits for or failed on.
func (w *walk) ports(ctx context.Context, _ string, r *resource) {
	kind, query := "network", url.Values{"network_id": {r.ID}}
	switch r.class() {
	case "SecurityGroup":
		kind, query = "security group", url.Values{"project_id": {w.project}}
	case "Router":
		kind, query = "router", url.Values{"device_id": {r.ID}}
	case "Subnet":
		subnet := one[port](ctx, w.Cloud, neutron.get("subnet "+r.ID, "subnets", r.ID), "subnet")
		if subnet == nil {
			return
		}
		kind, query = "subnet", url.Values{"network_id": {subnet.Network}}
	}
	held := kind + " " + r.ID
	ports, _ := list[port](ctx, w.Cloud, neutron.get("the ports of "+held, "ports").with(query), "ports", nil)
	ports = slices.DeleteFunc(ports, func(p port) bool { return !p.holds(r.ID) })
	for i := range ports {
		ports[i].place, ports[i].Summary = r.of("port"), ports[i].summary(held)
	}
	bundle.Add(w.bundle, "neutron/ports-of-"+bundle.Name(r.ID)+".json", ports...)
}

// balancerPart is a load balancer or anything in its status tree.
type balancerPart struct {
	place
	Summary      string `json:"summary"`
	ID           string `json:"id"`
	Name         string `json:"name,omitempty"`
	Provisioning string `json:"provisioning_status"`
	Operating    string `json:"operating_status"`
}

type balancerTree struct {
	balancerPart
	Listeners, Pools, Members []balancerTree
	Monitor                   *balancerTree `json:"health_monitor"`
}

// flatten lists the tree's parts, each before those in it.
func (t *balancerTree) flatten(kind string, at place) []balancerPart {
	t.place = at.of("loadbalancer")
	t.Summary = fmt.Sprintf("%s %s is %s and %s", kind, cmp.Or(t.Name, t.ID), t.Provisioning, t.Operating)
	parts := []balancerPart{t.balancerPart}
	add := func(kind string, trees ...balancerTree) {
		for _, inner := range trees {
			parts = append(parts, inner.flatten(kind, at)...)
		}
	}
	add("listener", t.Listeners...)
	add("pool", t.Pools...)
	add("member", t.Members...)
	if t.Monitor != nil && t.Monitor.ID != "" {
		add("health monitor", *t.Monitor)
	}
	return parts
}

func (w *walk) loadBalancer(ctx context.Context, _ string, r *resource) {
	request := octavia.get("the status of load balancer "+r.ID, "lbaas", "loadbalancers", r.ID, "status")
	if tree := one[struct{ LoadBalancer balancerTree }](ctx, w.Cloud, request, "statuses"); tree != nil {
		parts := tree.LoadBalancer.flatten("load balancer", r.place)
		bundle.Add(w.bundle, "octavia/status-of-"+bundle.Name(r.ID)+".json", parts...)
	}
}
