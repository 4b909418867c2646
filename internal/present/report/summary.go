package report

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/loglens/loglens/incident"
)

// coverage is what one host's logs hold.
type coverage struct {
	host        string
	services    []string
	first, last time.Time
}

func (c *coverage) add(in *incident.Input) {
	name := cmp.Or(in.Service, BaseName(in.File))
	if name == "-" {
		name = "standard input"
	}
	const enough = 1000
	if len(c.services) < enough && !slices.Contains(c.services, name) {
		c.services = append(c.services, name)
	}
	if in.First != nil && (c.first.IsZero() || in.First.Before(c.first)) {
		c.first = *in.First
	}
	if in.Last != nil && in.Last.After(c.last) {
		c.last = *in.Last
	}
}

// opensIncidents reports whether a service is one whose failures loglens diagnoses. Others only give evidence.
func opensIncidents(service string) bool {
	return slices.ContainsFunc([]string{"heat", "magnum", "capo", "capi", "cluster-api", "machine", "cloud-controller"},
		func(word string) bool { return strings.Contains(service, word) })
}

// read says, a sentence for each host, which logs were read and what period they cover.
func (o Options) read(inputs []incident.Input) []string {
	byHost := map[string]*coverage{}
	for i := range inputs {
		in := &inputs[i]
		if in.Records == 0 && in.Lines == 0 {
			continue
		}
		if byHost[in.Host] == nil {
			byHost[in.Host] = &coverage{host: in.Host}
		}
		byHost[in.Host].add(in)
	}
	runsHeat := func(c *coverage) bool { return slices.Contains(c.services, "heat-engine") }
	hosts := slices.SortedFunc(maps.Values(byHost), func(a, b *coverage) int {
		return cmp.Or(before(runsHeat(a), runsHeat(b)), cmp.Compare(a.host, b.host))
	})
	const hostLimit, serviceLimit = 4, 6
	var lines, rest []string
	for n, c := range hosts {
		if n >= hostLimit && len(hosts) > hostLimit+1 && !o.All {
			rest = append(rest, c.host)
			continue
		}
		slices.SortFunc(c.services, func(a, b string) int {
			return cmp.Or(before(opensIncidents(a), opensIncidents(b)), cmp.Compare(a, b))
		})
		period := "with no times"
		if !c.first.IsZero() && !c.last.IsZero() {
			period = o.period(c.first, c.last)
		}
		lines = append(lines, "Read "+join(": ", c.host, some(c.services, o.limit(serviceLimit)))+", "+period+".")
	}
	if len(rest) > 0 {
		lines = append(lines, "Read "+Count(len(rest), "more host")+": "+some(rest, 2)+".")
	}
	return lines
}

// before orders true ahead of false.
func before(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// limit returns n, or no limit at all where everything was asked for.
func (o Options) limit(n int) int {
	if o.All {
		return 1 << 30
	}
	return n
}

// kindsSeen returns the kinds of subject in a report: the known ones from the outside in, then others by name.
func kindsSeen(r *incident.Report) []string {
	kinds := []string{"stack", "cluster", "machine", "node", "pod"}
	for _, kind := range slices.Sorted(maps.Keys(r.Seen)) {
		if !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	return slices.DeleteFunc(kinds, func(kind string) bool { return r.Seen[kind] == 0 })
}

// outcome sums a report up in a sentence or two.
func (o Options) outcome(r *incident.Report) string {
	var kinds []string
	for _, kind := range kindsSeen(r) {
		kinds = append(kinds, Count(r.Seen[kind], kind))
	}
	seen := strings.Join(kinds, ", ")
	hidden := ""
	if o.Hidden > 0 {
		hidden = "The filters leave out " + Count(o.Hidden, "incident") + "."
	}
	if len(r.Incidents) > 0 {
		ends := tally(r.Incidents)
		// "14 stacks: 1 failed" is only clear where each incident is a failure of something counted.
		if strings.Contains(ends, ", ") || r.Seen[r.Incidents[0].Subject.Kind] < len(r.Incidents) {
			seen = join(" seen. ", seen, Count(len(r.Incidents), "incident"))
		}
		return join(" ", seen+": "+ends+".", hidden)
	}

	return join(" ", o.nothingFound(r, seen, hidden), doubt(r))
}

// Unreadable counts the inputs that could not be read to their end.
func Unreadable(inputs []incident.Input) (count int) {
	for n := range inputs {
		if inputs[n].Problem != "" {
			count++
		}
	}
	return count
}

// doubt warns that some logs could not be read, or is empty.
func doubt(r *incident.Report) string {
	if count := Unreadable(r.Inputs); count > 0 {
		return Count(count, "input") + " could not be read to the end, so failures may have been missed."
	}
	return ""
}

// nothingFound says why a report has no incident.
func (o Options) nothingFound(r *incident.Report, seen, hidden string) string {
	store := named(" in the store", o.Store)
	opener := slices.ContainsFunc(r.Inputs, func(in incident.Input) bool {
		return in.Records > 0 && opensIncidents(in.Service)
	})
	switch {
	case o.Store != "" && len(r.Inputs) == 0 && seen == "" && !o.Filtered:
		return "The store " + o.Store + " holds no logs."
	case o.Words != "":
		return join(" ", "No incident"+store+" matches \""+o.Words+"\".", hidden)
	case o.Filtered:
		return join(" ", "No incident"+store+" matches the filters.", hidden)
	case seen == "" && !opener && len(r.Open) == 0:
		return "No Heat, Magnum or CAPO log found" + store + ", so nothing can be said of stacks and clusters."
	case seen == "":
		return "No failures found" + store + ". These logs show no operation on a stack, cluster or machine."
	}
	return "No failures found" + store + ": " + seen + " seen."
}

// tally counts incidents by how they ended.
func tally(incidents []incident.Incident) string {
	counts := map[string]int{}
	for n := range incidents {
		if i := &incidents[n]; i.Subject.Deleted && i.Status != incident.Recovered {
			counts["failed and since deleted"]++
		} else {
			counts[string(i.Status)]++
		}
	}
	var parts []string
	for _, how := range []string{"failed", "stuck", "failed and since deleted", "recovered"} {
		if counts[how] > 0 {
			parts = append(parts, number(counts[how])+" "+how)
		}
	}
	return strings.Join(parts, ", ")
}

// Gap is one thing that the logs lack, with the command that gets it.
type Gap struct{ Text, Command string }

// gaps lists the files that could not be read, the missing logs, and what else there is to know of the inputs.
func (o Options) gaps(r *incident.Report) []Gap {
	var gaps []Gap
	for n, m := range r.Missing {
		if n > 0 && m.Command == r.Missing[n-1].Command {
			gaps[n-1].Command = "" // one command serves both
		}
		gaps = append(gaps, Gap{join(": ", m.Host, m.What), m.Command})
	}
	remark := func(in incident.Input) string { return cmp.Or(in.Problem, in.Note) }
	for _, alike := range groupBy(r.Inputs, remark) {
		if text := remark(alike[0]); text != "" {
			files := each(alike, func(in incident.Input) string { return cutPath(in.File, o.room(4)) })
			gaps = append(gaps, Gap{Text: some(files, o.limit(2)) + ": " + text})
		}
	}
	if limit := o.limit(12); len(gaps) > limit+1 {
		gaps = append(gaps[:limit], Gap{Text: "And " + number(len(gaps)-limit) + " more: --all lists them."})
	}
	return gaps
}
