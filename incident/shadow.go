package incident

import (
	"slices"
	"strings"
)

// shadows returns the names of stacks, Magnum clusters and objects that are the beginning of an incident's name.
// Whoever asks for one of those means it, and not the incident.
func (a *analysis) shadows() []string {
	names := make([]string, len(a.inquiries))
	for i, q := range a.inquiries {
		names[i] = bareName(q.subject.Name)
	}
	if len(names) == 0 {
		return nil
	}
	slices.Sort(names)
	var found []string
	consider := func(name string) {
		i, same := slices.BinarySearch(names, name)
		if !same && i < len(names) && strings.HasPrefix(names[i], name) {
			found = append(found, strings.Clone(name))
		}
	}
	for name := range a.stacks.byName {
		cluster, random := cutShortID(name)
		if _, failed := slices.BinarySearch(names, name); !failed && random {
			consider(cluster)
		}
		consider(name)
	}
	for key := range a.objects {
		consider(bareName(key.name))
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// hasSubject reports whether what is the whole name of something that has no incident.
func (r *Report) hasSubject(what string) bool {
	return slices.Contains(r.shadows, what) || slices.ContainsFunc(r.Open, func(o Open) bool { return o.Subject.Name == what || bareName(o.Subject.Name) == what })
}
