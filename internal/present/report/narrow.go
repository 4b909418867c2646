package report

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/incident"
)

// Filters reports whether f leaves anything out.
func Filters(f incident.Filter) bool {
	period := !f.Since.IsZero() || !f.Until.IsZero()
	return period || len(f.Status)+len(f.Category) > 0 || f.Project != "" || f.Host != ""
}

// Narrow applies a filter. For one project it also drops what would tell of other tenants:
// the count of all subjects, and the names of logs that come from their nodes and pods.
func Narrow(r *incident.Report, f incident.Filter) *incident.Report {
	if !Filters(f) {
		return r
	}
	narrowed := *r.Filter(f)
	narrowed.Seen = nil
	if f.Project == "" {
		return &narrowed
	}
	hosts, files := map[string]bool{"": true}, map[string]bool{}
	for n := range narrowed.Incidents {
		i := &narrowed.Incidents[n]
		for _, host := range i.Hosts {
			hosts[host] = true
		}
		for _, e := range i.Finding.Evidence {
			files[e.File] = true
		}
	}
	narrowed.Inputs = slices.DeleteFunc(slices.Clone(narrowed.Inputs), func(in incident.Input) bool {
		return !files[in.File] && !controllerService(in.Service) && (in.Host == "" || !hosts[in.Host])
	})
	for _, in := range narrowed.Inputs {
		hosts[in.Host] = true
	}
	foreign := func(m incident.Missing) bool { return !hosts[m.Host] }
	narrowed.Missing = slices.DeleteFunc(slices.Clone(narrowed.Missing), foreign)
	return &narrowed
}

// controllerService reports whether a service is part of the cloud itself, and so belongs to no tenant.
func controllerService(service string) bool {
	own := strings.Fields("heat-engine heat-api magnum nova neutron cinder octavia keystone glance")
	return slices.ContainsFunc(own, func(prefix string) bool { return strings.HasPrefix(service, prefix) })
}
