package incident

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/loglens/loglens/internal/naming"
)

// Sort puts incidents in a report's order: unresolved first, then the newest day (UTC), then by verdict, time and ID.
func Sort(incidents []Incident) {
	type key struct {
		resolved, verdict, index int
		day, at                  int64
	}
	keys := make([]key, len(incidents))
	for i := range incidents {
		inc := &incidents[i]
		k := key{index: i, verdict: slices.Index([]Verdict{RootCause, Unrecognised, SymptomsOnly}, inc.Verdict)}
		if !inc.Unresolved() {
			k.resolved = 1
		}
		if t := inc.Time(); !t.IsZero() {
			k.at = t.UnixNano()
			k.day = k.at / int64(24*time.Hour)
		}
		keys[i] = k
	}
	slices.SortFunc(keys, func(a, b key) int {
		return cmp.Or(cmp.Compare(a.resolved, b.resolved), cmp.Compare(b.day, a.day), cmp.Compare(a.verdict, b.verdict),
			cmp.Compare(a.at, b.at), strings.Compare(incidents[a.index].ID, incidents[b.index].ID))
	})
	// Incidents are large, so each moves once, along the cycles of the permutation.
	for first := range keys {
		held, i := incidents[first], first
		for keys[i].index != first {
			from := keys[i].index
			incidents[i], keys[i].index, i = incidents[from], i, from
		}
		incidents[i], keys[i].index = held, i
	}
}

// Filter chooses part of a report. Its zero value chooses all.
type Filter struct {
	// Since and Until keep what was under way at some time between them, and what has no time.
	Since, Until time.Time
	// Status and Category each keep the incidents that have one of their values.
	Status, Category []string
	// Triage keeps those in one of its states: acknowledged, muted, closed, or none.
	Triage []string
	// Project is an ID or a name, as the logs have it.
	Project string
	Host    string
}

// Filter returns the part of r that f chooses. It shares memory with r.
// With a project, everything that may be another tenant's is left out.
func (r *Report) Filter(f Filter) *Report {
	part := *r
	part.Incidents = keep(r.Incidents, func(i *Incident) bool {
		return f.covers(i.Started, i.Ended) && f.owns(i.Subject) &&
			(f.Host == "" || slices.Contains(i.Hosts, f.Host)) &&
			(len(f.Status) == 0 || slices.Contains(f.Status, string(i.Status))) &&
			(len(f.Triage) == 0 || slices.Contains(f.Triage, i.triageState())) &&
			(len(f.Category) == 0 || slices.Contains(f.Category, i.Finding.Category))
	})
	narrow := len(f.Status)+len(f.Category)+len(f.Triage) > 0
	part.Open = keep(r.Open, func(o *Open) bool {
		begun := o.Since == nil || f.Until.IsZero() || !o.Since.After(f.Until)
		return !narrow && f.Host == "" && f.owns(o.Subject) && begun
	})
	part.OtherErrors = keep(r.OtherErrors, func(e *OtherError) bool {
		return !narrow && f.Project == "" && slices.ContainsFunc(e.Evidence, func(line Evidence) bool {
			return (f.Host == "" || line.Host == f.Host) && f.covers(line.Time, cmp.Or(e.Last, line.Time))
		})
	})
	if f.Project != "" {
		part.Seen = nil
	}
	return &part
}

func (f *Filter) covers(start, end *time.Time) bool {
	start, end = cmp.Or(start, end), cmp.Or(end, start)
	return start == nil || !end.Before(f.Since) && (f.Until.IsZero() || !start.After(f.Until))
}

func (f *Filter) owns(s Subject) bool {
	return f.Project == "" || s.Project == f.Project || s.ProjectName == f.Project
}

// keep returns the items for which wanted holds: items itself if that is all of them, and never nil.
func keep[T any](items []T, wanted func(*T) bool) []T {
	kept, all := []T{}, len(items) > 0
	for i := range items {
		switch ok := wanted(&items[i]); {
		case all && !ok:
			kept, all = append(kept, items[:i]...), false
		case !all && ok:
			kept = append(kept, items[i])
		}
	}
	if all {
		return items
	}
	return kept
}

// Find returns the incidents that what names: by ID, by the name or UUID of the subject or of anything that belongs
// to it, or by request ID. If it names none exactly, and no healthy or open subject either, it may be a prefix.
func (r *Report) Find(what string) []*Incident {
	what = strings.TrimSpace(what)
	if what == "" {
		return nil
	}
	same := func(name string) bool { return strings.EqualFold(name, what) }
	begins := func(name string) bool { return len(name) >= len(what) && same(name[:len(what)]) }
	for n, pass := range [...]struct {
		fits    func(string) bool
		aliases bool
	}{{same, false}, {same, true}, {begins, false}, {begins, true}} {
		if n == 2 && r.hasSubject(what) {
			break
		}
		var found []*Incident
		for i := range r.Incidents {
			if inc := &r.Incidents[i]; inc.named(pass.fits, pass.aliases) {
				found = append(found, inc)
			}
		}
		if found != nil {
			return found
		}
	}
	return nil
}

func (i *Incident) named(fits func(string) bool, aliases bool) bool {
	if !aliases {
		return fits(i.ID) || fits(i.Subject.Name) || fits(naming.Bare(i.Subject.Name)) || fits(i.Subject.ID)
	}
	cluster, _ := naming.CutShortID(i.Subject.Name)
	fitsRequest := func(id string) bool { return fits(id) || fits(strings.TrimPrefix(id, "req-")) }
	return fits(cluster) || slices.ContainsFunc(i.Aliases, fits) || slices.ContainsFunc(i.FormerIDs, fits) ||
		slices.ContainsFunc(i.RequestIDs, fitsRequest)
}

// hasSubject reports whether what is the whole name of something that has no incident.
func (r *Report) hasSubject(what string) bool {
	named := func(o Open) bool { return o.Subject.Name == what || naming.Bare(o.Subject.Name) == what }
	return slices.Contains(r.prefixes, what) || slices.ContainsFunc(r.Open, named)
}
