package web

import (
	"net/http"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
)

// triageSite returns a site whose store a writer holds, and the ID of banyan's incident.
func triageSite(t *testing.T) (*site, string) {
	s := start(t)
	s.expect("POST /api/v1/incidents/none/ack", http.StatusConflict, "own store")
	s.ingest(sosreport)
	return s, decode[incident.Report](s, s.expect("GET /api/v1/incidents?q=banyan", http.StatusOK)).Incidents[0].ID
}

func TestTriageAPI(t *testing.T) {
	s, id := triageSite(t)
	spec := readSpecification(t)
	post := func(path, body string, status int, parts ...string) answer {
		t.Helper()
		return s.check(path, s.ask("POST /api/v1/"+path, strings.NewReader(body)), status, parts...)
	}
	fits := func(schema string, got answer) {
		t.Helper()
		for _, fault := range spec.faults(schema, spec.Components.Schemas[schema], decode[any](s, got)) {
			t.Error(fault)
		}
	}
	for _, path := range []string{"/incidents/" + id + "/close", "/api/v1/incidents/" + id + "/close", "/mutes"} {
		s.check(path, s.ask("POST "+path, nil, "Origin: https://elsewhere.example"), http.StatusForbidden)
	}
	s.expect("GET /api/v1/incidents?triage=closed", http.StatusOK, `"total": 0`)

	fits("Incident", post("incidents/"+id+"/ack", `{"by": "ann", "note": "mine"}`, http.StatusOK, "acknowledged", "ann"))
	post("incidents/"+id+"/close", "", http.StatusOK, "closed")
	s.expect("GET /api/v1/incidents?triage=closed", http.StatusOK, `"total": 1`, id)
	post("incidents/"+id+"/reopen", "", http.StatusOK, "!triage")
	post("incidents/none/ack", "", http.StatusNotFound)
	post("incidents/"+id+"/ack", `{"note": 1}`, http.StatusBadRequest)
	post("incidents/"+id+"/ack", "note="+strings.Repeat("x", 3000), http.StatusBadRequest, "at most")

	post("mutes", `{"until": "2h"}`, http.StatusBadRequest, "needs a name")
	post("mutes", `{"what": "banyan"}`, http.StatusBadRequest, "until")
	post("mutes", `{"signature": "none", "until": "2h"}`, http.StatusBadRequest, "no signature")
	made := post("mutes", `{"what": "banyan", "until": "2h"}`, http.StatusOK)
	fits("Mute", made)
	mute := decode[index.Decision](s, made).ID
	s.expect("GET /api/v1/mutes", http.StatusOK, mute)
	s.expect("GET /api/v1/incidents/"+id, http.StatusOK, "muted")
	s.expect("DELETE /api/v1/mutes/"+mute, http.StatusNoContent)
	s.expect("DELETE /api/v1/mutes/"+mute, http.StatusNotFound)
}

func TestBrowserTriage(t *testing.T) {
	b := openBrowser(t)
	s, id := triageSite(t)
	decide := func(button string) {
		b.do(chromedp.Navigate(s.url+"/incidents/"+id), chromedp.Click(css("#triage summary")),
			chromedp.SendKeys(css("#triage [name=note]"), markup), chromedp.Click(css("#triage "+button)))
	}
	decide("[formaction$=close]")
	b.sees("#decided", markup)
	b.sees("h1 .state", "closed")
	b.do(chromedp.Click(css("#decided button")))
	b.sees("h1 .state", "failed")

	decide("[formaction$=mutes]")
	b.sees("#decided", "until")
	b.do(chromedp.Navigate(s.url + "/incidents?triage=muted"))
	b.sees(".incidents .triaged", "muted")
	b.do(chromedp.Navigate(s.url+"/mutes"), chromedp.Click(css(".rows button")))
	b.sees("main", "Nothing is muted")
}
