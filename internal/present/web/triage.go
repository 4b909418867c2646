package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/run/triage"
)

// maxDecision bounds the body of a request that records one.
const maxDecision = 64 << 10

// decision is the body of such a request: JSON or a form. Which fields count depends on the route.
type decision struct{ By, Note, What, Signature, Project, Until string }

func readDecision(w http.ResponseWriter, r *http.Request) (d decision, err error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxDecision))
	// curl -d calls everything a form, so the body itself says which it is.
	if text := strings.TrimSpace(string(body)); err == nil && strings.HasPrefix(text, "{") {
		err = json.Unmarshal(body, &d)
	} else if err == nil {
		var form url.Values
		form, err = url.ParseQuery(text)
		get := func(name string) string { return strings.TrimSpace(form.Get(name)) }
		d = decision{get("by"), get("note"), get("what"), get("signature"), get("project"), get("until")}
	}
	if err != nil {
		return d, failf(http.StatusBadRequest, "the body is not a small JSON object or form: %w", err)
	}
	return d, nil
}

// decider records a decision. It returns the answer for a program, and the page to go on to for a person.
type decider func(*request, triage.Desk, decision) (answer any, page string, err error)

// deciding makes a route of a decider. The guard has refused other sites' forms before it runs.
func (s *Server) deciding(decide decider) route {
	return func(w http.ResponseWriter, q *request) error {
		d, err := readDecision(w, q.http)
		if err != nil {
			return err
		}
		return s.reading(func(w http.ResponseWriter, q *request) error {
			if q.Links.Upload != "" || q.noStore {
				return failf(http.StatusConflict, "triage needs the server's own store, which ingest or follow makes")
			}
			q.staleOK = false
			whole, err := q.report()
			if err != nil {
				return err
			}
			desk := triage.Desk{Store: q.store, Report: whole, By: cmp.Or(d.By, "web"), Note: d.Note, Now: time.Now()}
			answer, page, err := decide(q, desk, d)
			switch {
			case errors.Is(err, triage.ErrInvalid):
				return failure{err, http.StatusBadRequest}
			case err != nil:
				return err
			case !forProgram(q.http):
				return q.seeOther(w, page)
			case answer == nil:
				w.WriteHeader(http.StatusNoContent)
				return nil
			}
			return sendJSON(w, http.StatusOK, answer)
		})(w, q)
	}
}

// setting returns the decider that puts one incident into a state. With report.Untriaged it reopens it.
func setting(state string) decider {
	return func(q *request, desk triage.Desk, _ decision) (any, string, error) {
		i, err := find(desk.Report, q.id)
		switch {
		case err != nil:
		case state == report.Untriaged:
			err = desk.Reopen(q.ctx, i)
		default:
			err = desk.Set(q.ctx, state, i)
		}
		if err != nil {
			return nil, "", err
		}
		now, err := q.incident()
		return now, q.Links.Incident(i.ID), err
	}
}

func (s *Server) mute(q *request, desk triage.Desk, d decision) (any, string, error) {
	until, err := s.config.ParseUntil(d.Until)
	if err != nil {
		return nil, "", failf(http.StatusBadRequest, "until: %w", err)
	}
	if d.Signature != "" && s.config.Pipeline.DB.Get(d.Signature) == nil {
		return nil, "", failf(http.StatusBadRequest, "there is no signature %q", d.Signature)
	}
	mute, err := desk.Mute(q.ctx, triage.Scope{What: d.What, Signature: d.Signature, Project: d.Project}, until)
	if _, unknown := find(desk.Report, d.What); unknown == nil {
		return mute, q.Links.Incident(d.What), err
	}
	return mute, q.Links.To("/mutes"), err
}

func unmute(q *request, desk triage.Desk, _ decision) (any, string, error) {
	found, err := desk.Unmute(q.ctx, q.id)
	if err == nil && !found {
		err = failf(http.StatusNotFound, "there is no such mute")
	}
	return nil, q.Links.To("/mutes"), err
}

func (s *Server) getMutes(w http.ResponseWriter, q *request) error {
	decisions, err := triage.Load(q.ctx, q.store, time.Now())
	if err != nil {
		return err
	}
	return sendJSON(w, http.StatusOK, map[string]any{"mutes": decisions.Mutes})
}

// muteRow is a mute as its page shows it.
type muteRow struct {
	index.Decision
	Scope, Decided string
	Matches        int
}

func (s *Server) mutesPage(w http.ResponseWriter, q *request) error {
	r, err := q.report()
	if err != nil {
		return err
	}
	var rows []muteRow
	for _, mute := range q.decisions.Mutes {
		row := muteRow{Decision: mute, Scope: report.Scope(mute), Decided: q.style().Triage(&mute.Triage)}
		for _, i := range report.Pointers(r.Incidents) {
			if triage.Matches(mute, i) {
				row.Matches++
			}
		}
		rows = append(rows, row)
	}
	return q.show(w, "mutes", "mutes", "Mutes", rows)
}
