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
	longest := len(slices.MaxFunc(names, func(a, b string) int { return len(a) - len(b) }))
	begins := func(name string) bool {
		if len(name) >= longest { // as most nested stacks are
			return false
		}
		i, same := slices.BinarySearch(names, name)
		return !same && i < len(names) && strings.HasPrefix(names[i], name)
	}
	var found []string
	for name := range a.stacks.all {
		if cluster, random := cutShortID(name); random && begins(cluster) {
			if _, failed := slices.BinarySearch(names, name); !failed {
				found = append(found, strings.Clone(cluster))
			}
		}
		if begins(name) {
			found = append(found, name)
		}
	}
	for key := range a.objects {
		if name := bareName(key.name); begins(name) {
			found = append(found, strings.Clone(name))
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// hasSubject reports whether what is the whole name of something that has no incident.
func (r *Report) hasSubject(what string) bool {
	return slices.Contains(r.shadows, what) || slices.ContainsFunc(r.Open, func(o Open) bool { return o.Subject.Name == what || bareName(o.Subject.Name) == what })
}
