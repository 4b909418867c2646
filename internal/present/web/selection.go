package web

import (
	"errors"
	"slices"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/report"
)

func (q *request) style() report.Options { return report.Options{Zone: q.server.config.Zone} }

// selection returns the part of the store's report that the parameters choose, and the options that word it.
func (q *request) selection() (*incident.Report, report.Options, error) {
	whole, err := q.report()
	if err != nil {
		return nil, report.Options{}, err
	}
	style, filter, tests := q.style(), q.filter(), q.incidentTests()
	part := *whole
	if style.Words = q.words(); style.Words != "" && q.bad == nil {
		if part.Incidents, err = q.findIncidents(whole, style.Words); errors.Is(err, index.ErrBadQuery) {
			q.bad = err
		} else if err != nil {
			return nil, style, err
		}
	}
	if q.bad != nil {
		return whole, style, nil
	}
	for _, passes := range tests {
		fails := func(i incident.Incident) bool { return !passes(&i) }
		part.Incidents = slices.DeleteFunc(slices.Clone(part.Incidents), fails)
	}
	if style.Filtered = style.Words != "" || len(tests) > 0; style.Filtered {
		part.Open, part.OtherErrors, part.Seen = nil, nil, nil
	}
	style.Hidden = len(whole.Incidents) - len(part.Incidents)
	narrowed, style := style.Narrow(&part, whole, filter)
	return narrowed, style, nil
}

// incidentTests returns a test for each parameter in force that an incident.Filter has no field for.
func (q *request) incidentTests() (tests []func(*incident.Incident) bool) {
	if cause := q.Here.Get("cause"); cause != "" {
		tests = append(tests, func(i *incident.Incident) bool { return report.Cause(i) == cause })
	}
	if day := q.text("day"); day != "" {
		if _, err := time.Parse(time.DateOnly, day); err != nil {
			q.mistake("day must be a date such as 2026-03-02")
		}
		tests = append(tests, func(i *incident.Incident) bool { return q.style().Day(i) == day })
	}
	return tests
}

// findIncidents returns the incidents that words name or begin the name of, and then those whose text has them.
func (q *request) findIncidents(whole *incident.Report, words string) (found []incident.Incident, err error) {
	named := map[string]bool{}
	for _, i := range whole.Find(words) {
		found, named[i.ID] = append(found, *i), true
	}
	hits, err := q.store.FindIncidents(q.ctx, whole, words)
	for _, i := range hits {
		if !named[i.ID] {
			found = append(found, i)
		}
	}
	return found, err
}
