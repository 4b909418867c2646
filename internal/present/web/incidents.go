package web

import (
	"bytes"
	"cmp"
	"fmt"
	"mime"
	"net/http"
	"slices"
	"strings"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/present/web/view"
	"github.com/loglens/loglens/signatures"
)

func (q *request) style() report.Options { return report.Options{Zone: q.server.config.Zone} }

// selection returns the part of the store's report that the parameters choose, and the options that word it.
func (q *request) selection() (*incident.Report, report.Options, error) {
	whole, err := q.report()
	if err != nil {
		return nil, report.Options{}, err
	}
	style, filter, cause := q.style(), q.filter(), q.Here.Get("cause")
	if style.Words = q.words(); len(strings.Fields(style.Words)) > maxWords {
		q.mistake("incidents are found by at most %d words", maxWords)
	}
	if q.bad != nil {
		return whole, style, nil
	}
	part := *whole
	if style.Words != "" {
		part.Incidents = nil
		for _, named := range whole.Find(style.Words) {
			part.Incidents = append(part.Incidents, *named)
		}
		if part.Incidents == nil {
			if part.Incidents, err = q.store.FindIncidents(q.ctx, whole, style.Words); err != nil {
				return nil, style, err
			}
		}
	}
	if cause != "" {
		other := func(i incident.Incident) bool { return report.Cause(&i) != cause }
		part.Incidents = slices.DeleteFunc(slices.Clone(part.Incidents), other)
	}
	if style.Words != "" || cause != "" {
		part.Open, part.OtherErrors, part.Seen = nil, nil, nil
	}
	style.Filtered = style.Words != "" || cause != "" || report.Filters(filter)
	narrowed := report.Narrow(&part, filter)
	if filter.Project == "" {
		style.Hidden = len(whole.Incidents) - len(narrowed.Incidents)
	}
	return narrowed, style, nil
}

func find(r *incident.Report, id string) (*incident.Incident, error) {
	for n := range r.Incidents {
		if r.Incidents[n].ID == id {
			return &r.Incidents[n], nil
		}
	}
	for n := range r.Incidents { // a link in an alert outlives an upgrade
		if slices.Contains(r.Incidents[n].FormerIDs, id) {
			return &r.Incidents[n], nil
		}
	}
	return nil, failf(http.StatusNotFound, "there is no such incident in these logs")
}

func (q *request) incident() (*incident.Incident, error) {
	r, err := q.report()
	if err != nil {
		return nil, err
	}
	found, err := find(r, q.id)
	if err != nil && q.staleOK { // an alert may have told of one that is newer than the last report
		q.staleOK = false
		return q.incident()
	}
	return found, err
}

func (s *Server) getIncidents(w http.ResponseWriter, q *request) error {
	offset, limit := q.paging(100)
	r, _, err := q.selection()
	if err = cmp.Or(q.bad, err); err != nil {
		return err
	}
	part := *r
	part.Incidents = window(r.Incidents, offset, limit)
	var body bytes.Buffer
	if err := report.JSON(&body, &part, false); err != nil {
		return err
	}
	head := fmt.Appendf(nil, `{"total": %d, "offset": %d, "limit": %d,`, len(r.Incidents), offset, limit)
	return send(w, http.StatusOK, "application/json", append(head, body.Bytes()[1:]...))
}

func (s *Server) getIncident(w http.ResponseWriter, q *request) error {
	found, err := q.incident()
	if err != nil {
		return err
	}
	return sendJSON(w, http.StatusOK, found)
}

func (s *Server) incidentsPage(w http.ResponseWriter, q *request) error {
	offset, limit := q.paging(50)
	r, style, err := q.selection()
	if err != nil {
		return err
	}
	body := struct {
		view.Overview
		Total                int
		Incidents            []view.Incident
		Pager                view.Pager
		Chart                *view.Chart
		Causes               []view.Cause
		Statuses, Categories []string
		Live, Filtered       bool
	}{
		Overview: view.NewOverview(r, style, q.Links), Total: len(r.Incidents),
		Live: q.Links.Upload == "", Filtered: style.Filtered,
		Chart: view.NewChart(view.OverTime(r.Incidents), q.Here), Causes: view.FrequentCauses(r.Incidents, q.Here),
		Statuses: report.Statuses(), Categories: signatures.Categories(),
	}
	shown := window(r.Incidents, offset, limit)
	for n := range shown {
		body.Incidents = append(body.Incidents, view.Incident{Telling: style.Tell(&shown[n]), Links: q.Links})
	}
	body.Pager = view.NewPager(q.Here, offset, limit, len(shown), offset+limit < len(r.Incidents))
	return q.show(w, "incidents", "incidents", "Incidents", body)
}

func (s *Server) incidentPage(w http.ResponseWriter, q *request) error {
	found, err := q.incident()
	if err != nil {
		return err
	}
	q.Here.Query.Set("id", found.ID) // for the download
	body := view.Incident{Telling: q.style().Tell(found), Links: q.Links}
	if rule := s.config.Pipeline.DB.Get(found.Finding.Signature); rule != nil {
		body.Rule = q.Links.To("/signatures/" + rule.ID)
	}
	return q.show(w, "incident", "incidents", body.Who, body)
}

// getReport gives the chosen incidents, or with id one of them, as a file to send on.
func (s *Server) getReport(w http.ResponseWriter, q *request) error {
	q.staleOK = false
	anonymize, id := q.flag("anonymize"), q.Here.Get("id")
	r, style, err := q.selection()
	if err = cmp.Or(q.bad, err); err != nil {
		return err
	}
	if id != "" {
		found, err := find(r, id)
		if err != nil {
			return err
		}
		r = &incident.Report{Schema: r.Schema, Incidents: []incident.Incident{*found},
			Inputs: r.Inputs, Missing: r.Missing}
	}
	if anonymize {
		r, style.Words = report.Anonymize(r), ""
	}
	var body bytes.Buffer
	var contentType, extension string
	switch cmp.Or(q.Here.Get("format"), "html") {
	case "html":
		contentType, extension, err = "text/html; charset=utf-8", ".html", view.HTML(&body, r, style)
	case "markdown":
		contentType, extension, err = "text/markdown; charset=utf-8", ".md", report.Markdown(&body, r, style, id != "")
	case "json":
		contentType, extension, err = "application/json", ".json", report.JSON(&body, r, false)
	default:
		err = failf(http.StatusBadRequest, "format must be html, markdown or json")
	}
	if err != nil {
		return err
	}
	name := "loglens-" + cmp.Or(id, "report") + extension
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return send(w, http.StatusOK, contentType, body.Bytes())
}
