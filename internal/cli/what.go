package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
)

const whatHelp = `WHAT is whatever the ticket holds: an incident's ID; the name of a stack,
cluster, machine or node; the UUID of a stack, cluster, server, port or volume;
a request ID; or the beginning of any of those.`

// pick returns the incidents of the one subject that what names, the most pressing first.
// It returns none for an unknown name, and an error that lists the candidates for an ambiguous one.
func (a *App) pick(r *incident.Report, what string) ([]*incident.Incident, error) {
	found := r.Find(what)
	// A cluster's name is also an alias of each of its machines, but means the cluster.
	byAlias := func(i *incident.Incident) bool { return !isNamed(i.Subject, what) }
	if own := slices.DeleteFunc(slices.Clone(found), byAlias); len(own) > 0 {
		found = own
	}
	another := func(i *incident.Incident) bool { return !sameSubject(i.Subject, found[0].Subject) }
	if slices.ContainsFunc(found, another) {
		count := report.Count(len(found), "incident")
		return nil, fmt.Errorf("%q could mean %s; name one by its ID:%s", what, count, a.candidates(found))
	}
	slices.SortStableFunc(found, report.MostPressing)
	return found, nil
}

func isNamed(s incident.Subject, what string) bool {
	return s.Name == what || s.ID == what || strings.HasSuffix(s.Name, "/"+what)
}

// sameSubject also holds for a stack that its owner deleted and made again under the same name.
func sameSubject(x, y incident.Subject) bool {
	agree := func(a, b string) bool { return a == b || a == "" || b == "" }
	sameOwner := agree(x.Project, y.Project) && agree(x.User, y.User)
	return x.Kind == y.Kind && x.Name == y.Name && (x.ID != "" && x.ID == y.ID || sameOwner)
}

// focus cuts an answer down to the one incident that what names, to be told in full.
// An operation that is only open is an answer too. With no name it changes nothing.
func (a *App) focus(ans *answer, what string) error {
	if what == "" {
		return nil
	}
	r, where := *ans.report, ans.where
	found, err := a.pick(&r, what)
	told := report.First(found, 1)
	switch all := r.Find(what); {
	case ans.healthy:
		told, found = nil, nil
	case err != nil && report.OneCluster(all) && report.Called(all[0], what):
		told, found = all, all[:1] // several of one cluster's machines are one answer
	case err != nil:
		return err
	}
	r.Open = slices.DeleteFunc(slices.Clone(r.Open), func(op incident.Open) bool {
		return len(found) > 0 || !isNamed(op.Subject, what)
	})
	if len(found) == 0 && len(r.Open) == 0 {
		if ans.style.Filtered {
			where += " that matches the filters"
		}
		return fmt.Errorf("no incident for %q %s\n"+
			"If it did not fail, 'loglens timeline' still shows its steps, and 'loglens trace' its records.%s",
			what, where, a.nearest(&r, what))
	}
	ans.report, ans.full, ans.style.More = report.Only(ans.report, told, r.Open...), true, ""
	if len(found) > 0 && !report.Called(found[0], what) {
		a.warn("no incident is called %q; this is the one that begins so", what)
	}
	if len(found) > 1 {
		a.warn("%s of the same name can be asked for by ID:", report.Count(len(found)-1, "other incident"))
		fmt.Fprintln(a.Err, strings.TrimPrefix(a.candidates(found[1:]), "\n"))
	}
	return nil
}

// nearest lists, to end an error, the incidents whose names are most like what.
func (a *App) nearest(r *incident.Report, what string) string {
	if len(r.Incidents) == 0 {
		return ""
	}
	name := func(i *incident.Incident) string { return i.Subject.Name }
	return "\nThe nearest incidents:" + a.candidates(mostLike(what, report.Pointers(r.Incidents), name))
}

// mostLike sorts a list by how like what each name is, and returns the first few.
func mostLike[T any](what string, list []T, name func(T) string) []T {
	slices.SortStableFunc(list, func(x, y T) int { return likeness(what, name(y)) - likeness(what, name(x)) })
	return report.First(list, 5)
}

// likeness counts the pairs of adjacent letters in what that name has too. Of equals, the nearer in length wins.
func likeness(what, name string) int {
	what, name = strings.ToLower(what), strings.ToLower(name)
	shared := 0
	for i := 1; i < len(what); i++ {
		if strings.Contains(name, what[i-1:i+1]) {
			shared++
		}
	}
	return shared*1000 - max(len(name)-len(what), len(what)-len(name))
}

// candidates lists incidents for a choice among them, each after a newline.
func (a *App) candidates(incidents []*incident.Incident) string {
	const limit = 10
	var b strings.Builder
	for _, i := range report.First(incidents, limit) {
		line := fmt.Sprintf("  %s  %s  %s", i.ID, i.Status, report.Who(i))
		if at := i.Time(); !at.IsZero() {
			line += "  " + at.In(a.common.shownZone()).Format(time.DateTime)
		}
		if owner := cmp.Or(i.Subject.Project, i.Subject.User); owner != "" {
			line += "  of " + owner
		}
		b.WriteString("\n" + report.Safe(line))
	}
	if len(incidents) > limit {
		fmt.Fprintf(&b, "\n  and %d more", len(incidents)-limit)
	}
	return b.String()
}
