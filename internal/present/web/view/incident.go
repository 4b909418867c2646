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
}

// Proof is one line of evidence, cut where the part worth reading begins.
type Proof struct {
	incident.Evidence
	Lead, Gist, Href string
}

func newProof(e incident.Evidence, links *Links) Proof {
	lead, gist := report.Split(&e)
	return Proof{e, lead, gist, links.Line(e.File, e.Line, e.Time)}
}

// Proof prepares a line of evidence.
func (i Incident) Proof(e incident.Evidence) Proof { return newProof(e, i.Links) }

// Where returns the way from the subject down to the resource that failed.
func (i Incident) Where() []string {
	if len(i.Finding.Path) == 0 && i.Finding.Resource != "" {
		return []string{i.Finding.Resource}
	}
	return i.Finding.Path
}

// Branch is a stack with those nested in it.
type Branch struct {
	incident.Stack
	Label, Href string
	Children    []Branch
}

// Tree returns the nested stacks below their root.
func (i Incident) Tree() []Branch {
	rest := i.Stacks
	var grow func(depth int) []Branch
	grow = func(depth int) (level []Branch) {
		for len(rest) > 0 && rest[0].Depth >= depth {
			s := rest[0]
			rest = rest[1:]
			level = append(level, Branch{s, cmp.Or(s.Resource, s.Name), i.Links.Trace(s.Name), grow(s.Depth + 1)})
		}
		return level
	}
	return grow(0)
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
		shown := otherError{OtherError: e}
		if len(e.Evidence) > 0 {
			shown.Proof = new(newProof(e.Evidence[0], links))
		}
		v.Errors = append(v.Errors, shown)
	}
	return v
}
