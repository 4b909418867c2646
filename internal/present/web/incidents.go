package web

import (
	"bytes"
	"cmp"
	"fmt"
	"mime"
	"net/http"
	"slices"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/present/web/view"
	"github.com/loglens/loglens/signatures"
)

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
	part.Incidents = report.Window(r.Incidents, offset, limit)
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

// incidentList is the body of the page of incidents.
type incidentList struct {
	view.Overview
	Total     int
	Incidents []view.Incident
	Pager     view.Pager
	// Days or else Chart counts them over time.
	Days                          *view.Days
	Chart                         *view.Chart
	Causes                        []view.Cause
	Statuses, Categories, Triages []string
	// Live says that they are the server's own, which may change.
	Live, Filtered bool
	Pulse          *pulse
	Unowned        string
}

func (s *Server) incidentsPage(w http.ResponseWriter, q *request) error {
	offset, limit := q.paging(50)
	r, style, err := q.selection()
	if err != nil {
		return err
	}
	told, rows := style.TellEach(r.Incidents, offset, limit)
	body := incidentList{
		Overview: view.NewOverview(r, style, q.Links), Total: len(r.Incidents), Live: q.Links.Upload == "",
		Filtered: style.Filtered, Unowned: style.Unowned, Causes: view.FrequentCauses(r.Incidents, q.Here),
		Statuses: report.Statuses(), Categories: signatures.Categories(), Triages: report.TriageStates(),
	}
	if body.Pulse, err = q.pulse(); err != nil {
		return err
	}
	if body.Live && q.text("day")+q.text("since") == "" || view.ManyDays(r.Incidents) {
		body.Days = view.NewDays(r.Incidents, body.Causes, q.Here, s.config.Zone)
	} else {
		body.Chart = view.NewChart(view.OverTime(r.Incidents), q.Here)
	}
	for _, t := range told {
		body.Incidents = append(body.Incidents, view.Incident{Telling: t, Links: q.Links})
	}
	body.Pager = view.NewPager(q.Here, offset, limit, len(body.Incidents), offset+limit < rows)
	return q.show(w, "incidents", "incidents", "Incidents", body)
}

func (s *Server) incidentPage(w http.ResponseWriter, q *request) error {
	found, err := q.incident()
	if err != nil {
		return err
	}
	q.Here.Query.Set("id", found.ID) // for the download
	body := view.Incident{Telling: q.style().Tell(found), Links: q.Links, Triageable: q.Links.Upload == ""}
	whole, err := q.report()
	if err != nil {
		return err
	}
	for _, other := range report.Pointers(whole.Incidents) {
		if other.ID != found.ID && report.OneCluster([]*incident.Incident{found, other}) {
			body.Siblings = append(body.Siblings, view.Incident{Telling: q.style().Tell(other), Links: q.Links})
		}
	}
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
		whole, err := q.report()
		if err != nil {
			return err
		}
		r = report.Only(whole, []*incident.Incident{found})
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
