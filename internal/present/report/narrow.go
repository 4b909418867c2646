package report

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/incident"
)

// Filters reports whether f leaves anything out.
func Filters(f incident.Filter) bool {
	period := !f.Since.IsZero() || !f.Until.IsZero()
	return period || len(f.Status)+len(f.Category)+len(f.Triage) > 0 || f.Project != "" || f.Host != ""
}

// Narrow applies a filter. For one project it also drops what would tell of other tenants, and says among what is
// missing how many incidents it cannot give to any project.
func Narrow(r *incident.Report, f incident.Filter) *incident.Report {
	if !Filters(f) {
		return r
	}
	narrowed := *r.Filter(f)
	narrowed.Seen = nil
	if f.Project != "" {
		narrowed = *HideOthers(&narrowed, r)
	}
	if unowned := Unowned(r, f); unowned != "" {
		narrowed.Missing = slices.Insert(narrowed.Missing, 0, incident.Missing{What: unowned})
	}
	return &narrowed
}

// Unowned returns a sentence that counts the incidents that f leaves out only because their project is unknown, or "".
func Unowned(r *incident.Report, f incident.Filter) string {
	if f.Project == "" {
		return ""
	}
	f.Project = ""
	count := 0
	for _, i := range r.Filter(f).Incidents {
		if i.Subject.Project == "" {
			count++
		}
	}
	if count == 0 {
		return ""
	}
	return "This leaves out " + Count(count, "incident") + " whose project the logs do not name, " +
		"and which may be this project's."
}

// Only returns a report of these incidents and open operations alone, in which nothing tells of other tenants.
func Only(r *incident.Report, incidents []*incident.Incident, open ...incident.Open) *incident.Report {
	only := &incident.Report{Schema: r.Schema, Open: open, Inputs: r.Inputs, Missing: r.Missing}
	for _, i := range incidents {
		only.Incidents = append(only.Incidents, *i)
	}
	return HideOthers(only, r)
}

// HideOthers returns a part of a report without the logs of nodes and pods that have no part in its incidents,
// and without the advice on missing logs that concerns those or names another subject of the whole.
func HideOthers(of, whole *incident.Report) *incident.Report {
	part := *of
	hosts, files, own := map[string]bool{}, map[string]bool{}, map[string]bool{"": true}
	for _, i := range Pointers(part.Incidents) {
		own[i.Subject.Name] = true
		nodes := each(i.Nodes, func(node incident.Node) string { return node.Name })
		for _, host := range slices.Concat(i.Hosts, nodes) {
			hosts[host] = host != ""
		}
		for _, e := range Evidence(i) {
			files[e.File] = true
		}
	}
	for _, op := range part.Open {
		own[op.Subject.Name] = true
	}
	part.Inputs = slices.DeleteFunc(slices.Clone(part.Inputs), func(in incident.Input) bool {
		return !files[in.File] && !hosts[in.Host] && !controllerService(in.Service)
	})
	hosts[""] = true
	for _, in := range part.Inputs {
		hosts[in.Host] = true
	}
	punctuation := func(r rune) bool { return strings.ContainsRune(` ,:;'"()`, r) }
	part.Missing = slices.DeleteFunc(slices.Clone(part.Missing), func(m incident.Missing) bool {
		words := strings.FieldsFunc(m.What+" "+m.Command, punctuation)
		named := func(s incident.Subject) bool {
			return !own[s.Name] && (slices.Contains(words, s.Name) || slices.Contains(words, s.Name+"."))
		}
		return !hosts[m.Host] ||
			slices.ContainsFunc(whole.Incidents, func(i incident.Incident) bool { return named(i.Subject) }) ||
			slices.ContainsFunc(whole.Open, func(op incident.Open) bool { return named(op.Subject) })
	})
	return &part
}

// Evidence returns every line that an incident cites.
func Evidence(i *incident.Incident) []incident.Evidence {
	all := slices.Concat(i.Finding.Evidence, i.Unusual)
	for _, link := range i.Chain {
		all = append(all, link.Evidence)
	}
	for _, s := range i.Symptoms {
		all = append(all, s.Evidence...)
	}
	return all
}

// controllerService reports whether a service is part of the cloud itself, and so belongs to no tenant.
func controllerService(service string) bool {
	own := strings.Fields("heat-engine heat-api magnum nova neutron cinder octavia keystone glance capo capi")
	return slices.ContainsFunc(own, func(prefix string) bool { return strings.HasPrefix(service, prefix) })
}
