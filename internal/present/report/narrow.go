package report

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/incident"
)

// Narrow applies a filter to a report, or to a part of it that was chosen otherwise, and returns o with what that left
// out. For one project it also drops what would tell of the whole's other tenants, and says among what is missing how
// many incidents it cannot give to any project.
func (o Options) Narrow(part, whole *incident.Report, f incident.Filter) (*incident.Report, Options) {
	period := !f.Since.IsZero() || !f.Until.IsZero()
	if !period && len(f.Status)+len(f.Category)+len(f.Triage) == 0 && f.Project == "" && f.Host == "" {
		return part, o
	}
	r := part.Filter(f)
	r.Seen, o.Filtered = nil, true
	if f.Project == "" {
		o.Hidden += len(part.Incidents) - len(r.Incidents)
		return r, o
	}
	r = hideOthers(r, whole)
	if o.Hidden, o.Unowned = 0, unowned(part, f); o.Unowned != "" {
		r.Missing = slices.Insert(r.Missing, 0, incident.Missing{What: o.Unowned})
	}
	return r, o
}

// unowned returns a sentence that counts the incidents that f leaves out only because their project is unknown, or "".
func unowned(r *incident.Report, f incident.Filter) string {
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
	return hideOthers(only, r)
}

// hideOthers returns a part of a report without the logs of nodes and pods that have no part in its incidents,
// and without the advice on missing logs that concerns those or names another subject of the whole.
func hideOthers(of, whole *incident.Report) *incident.Report {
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
