package web

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/run/pipeline"
)

// maxOperations is how many of a subject's newest operations one answer may have.
const maxOperations = 50

// operations returns those that the parameters ask for, the oldest first, and the report of the same store.
func (q *request) operations() ([]incident.Operation, *incident.Report, error) {
	limit := q.number("limit", 10, 1, maxOperations)
	query := incident.OperationQuery{What: q.text("what"), Filter: q.filter(), Limit: limit}
	if query.What == "" || len(query.What) > maxQuery {
		q.mistake("a timeline needs the name or ID of a stack, cluster or machine")
	}
	r, err := q.report()
	if err = cmp.Or(q.bad, err); err != nil {
		return nil, nil, err
	}
	query.Incidents = r.Incidents
	operations, err := pipeline.Operations(q.ctx, q.store, q.server.config.Pipeline, query)
	return operations, r, q.tolerate(err)
}

func (s *Server) getTimeline(w http.ResponseWriter, q *request) error {
	operations, _, err := q.operations()
	if err != nil {
		return err
	}
	return sendJSON(w, http.StatusOK, map[string]any{"schema": incident.Schema, "operations": operations})
}

func (s *Server) timelinePage(w http.ResponseWriter, q *request) error {
	operations, r, err := q.operations()
	if err != nil {
		return err
	}
	body := struct {
		Name       string
		Operations []report.Gantt
	}{Name: q.text("what")}
	now := pipeline.Present(q.ctx, q.store, r)
	for _, op := range slices.Backward(operations) {
		if body.Operations = append(body.Operations, q.style().Gantt(op, now)); op.Incident == body.Name {
			body.Name = op.Subject.Name
		}
	}
	return q.show(w, "operations", "incidents", "Timeline of "+body.Name, body)
}
