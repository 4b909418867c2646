package view

import (
	"cmp"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
)

// Incident is an incident ready to be drawn.
type Incident struct {
	report.Telling
	Links *Links
	// Rule is the address of the finding's signature, if the catalogue has it.
	Rule string
	// Triageable is set on the page of an incident in the server's own store.
	Triageable bool
	// Siblings are the other incidents of its cluster.
	Siblings []Incident
}

// Proof is one line of evidence, cut where the part worth reading begins.
type Proof struct {
	incident.Evidence
	Lead, Gist, Href string
}

func newProof(e incident.Evidence, links *Links) Proof {
	lead, gist := report.Split(&e)
	return Proof{e, lead, gist, links.proof(e.File, e.Line, e.Time, strings.Trim(gist, "…"))}
}

// Proof prepares a line of evidence.
func (i Incident) Proof(e incident.Evidence) Proof { return newProof(e, i.Links) }

// Branch is a stack with those nested in it, or a Kubernetes object with those that it owns.
type Branch struct {
	// Note is how long a stack took, and Reason what an object's condition says.
	Label, Name, Href, State, Note, Reason string
	OnPath, AtFault                        bool
	Children                               []Branch
	depth                                  int
}

// Tree returns the nested stacks below their root.
func (i Incident) Tree() []Branch {
	var all []Branch
	for _, s := range i.Stacks {
		href := i.Links.Trace(s.Name)
		if s.Depth == 0 {
			href = i.Links.Trace(i.ID) // another stack may have had its name
		}
		all = append(all, Branch{
			Label: cmp.Or(s.Resource, s.Name), Name: s.Name, Href: href, State: s.State,
			Note: report.Lasted(s.Started, s.Ended), OnPath: s.OnPath, depth: s.Depth,
		})
	}
	return nest(all)
}

// ObjectTree returns the Kubernetes objects below their owners.
func (i Incident) ObjectTree() []Branch {
	var all []Branch
	for _, x := range i.Objects {
		all = append(all, Branch{
			Label: x.Kind + "/" + x.Name, State: x.State, Reason: x.Reason, AtFault: x.AtFault, depth: x.Depth,
		})
	}
	return nest(all)
}

// nest makes a tree of branches that are listed depth first.
func nest(list []Branch) (level []Branch) {
	for len(list) > 0 {
		b, end := list[0], 1
		for end < len(list) && list[end].depth > b.depth {
			end++
		}
		b.Children, list = nest(list[1:end]), list[end:]
		level = append(level, b)
	}
	return level
}

// stackLabels gives each stack, by name, as its path of resources from the root.
func stackLabels(stacks []incident.Stack) map[string]string {
	labels := map[string]string{}
	var path []string
	for _, s := range stacks {
		if labels[s.Name] = s.Name; s.Depth > 0 {
			path = append(path[:min(len(path), s.Depth-1)], cmp.Or(s.Resource, s.Name))
			labels[s.Name] = strings.Join(path, " › ")
		}
	}
	return labels
}

// Overview is what a page or a report says beyond its incidents.
type Overview struct {
	report.Overview
	Errors     []otherError
	MoreErrors int
	Inputs     []incident.Input
	MoreInputs int
}

type otherError struct {
	incident.OtherError
	Proof *Proof
	Steps report.Plan
}

// NewOverview prepares all of a report but its incidents. Long lists are cut unless o.All is set.
func NewOverview(r *incident.Report, o report.Options, links *Links) Overview {
	v := Overview{Overview: o.Overview(r), Inputs: slices.Clone(r.Inputs)}
	slices.SortStableFunc(v.Inputs, func(a, b incident.Input) int { return len(b.Problem) - len(a.Problem) })
	errors := r.OtherErrors
	if !o.All {
		errors, v.Inputs = report.First(errors, 20), report.First(v.Inputs, 200)
	}
	v.MoreErrors, v.MoreInputs = len(r.OtherErrors)-len(errors), len(r.Inputs)-len(v.Inputs)
	for _, e := range errors {
		shown := otherError{OtherError: e, Steps: report.ErrorPlan(e)}
		if len(e.Evidence) > 0 {
			shown.Proof = new(newProof(e.Evidence[0], links))
		}
		v.Errors = append(v.Errors, shown)
	}
	return v
}
