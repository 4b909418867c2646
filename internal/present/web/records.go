package web

import (
	"cmp"
	"errors"
	"net/http"
	"slices"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/trace"
	"github.com/loglens/loglens/internal/present/web/view"
)

// logReach is how many lines the log shows on each side of the one asked for.
const logReach = 80

// logPage shows a line in its surrounding log.
func (s *Server) logPage(w http.ResponseWriter, q *request) error {
	file, line, at := q.Here.Get("file"), q.number("line", 1, 1, 1<<31-1), q.moment("at")
	if q.bad != nil {
		return q.bad
	}
	records, err := q.store.Around(q.ctx, file, line, at, logReach+1)
	if err = q.tolerate(err); err != nil {
		return err
	}
	lines := view.Lines(records, line, logReach, q.Here.Get("proof"), q.Links)
	if len(lines) == 0 {
		return failf(http.StatusNotFound, "line %d of %s is not in the store; retention may have dropped it",
			line, file)
	}
	body := map[string]any{"File": file, "Line": line, "Lines": lines, "Earlier": "", "Later": ""}
	if first := lines[0].Number; records[0].Line < first {
		body["Earlier"] = q.Links.Line(file, first, &at)
	}
	if last, end := lines[len(lines)-1].Number, records[len(records)-1]; end.Line+end.Lines-1 > last {
		body["Later"] = q.Links.Line(file, last, &at)
	}
	return q.show(w, "log", "search", file, body)
}

// traced finds what a trace is of, and its incident if it has one. An exact name beats a prefix.
// hint chooses among stacks of one name.
func (q *request) traced(r *incident.Report, what, hint string) (*trace.Subject, *incident.Incident, error) {
	var subject *trace.Subject
	var own *incident.Incident
	var err error
	if hint != "" {
		if subject, err = trace.Among(q.ctx, q.store, what, hint); err != nil {
			return nil, nil, err
		}
	}
	for _, i := range r.Find(what) {
		names := slices.Concat([]string{i.ID, i.Subject.ID, i.Subject.Name}, i.FormerIDs, i.RequestIDs)
		switch {
		case subject != nil && !subject.Covers(i):
		case slices.Contains(names, what):
			subject, err := trace.OfIncident(q.ctx, q.store, i)
			return subject, i, err
		case own == nil && slices.Contains(i.Aliases, what):
			own = i
		}
	}
	if subject == nil {
		subject, err = trace.Exactly(q.ctx, q.store, what)
	}
	if subject == nil && err == nil {
		subject, err = trace.Beginning(q.ctx, q.store, what)
	}
	if _, ambiguous := errors.AsType[*trace.AmbiguousError](err); ambiguous {
		err = failure{err, http.StatusBadRequest}
	} else if subject == nil && err == nil {
		err = failf(http.StatusNotFound, "nothing in these logs is called %q", what)
	}
	return subject, own, err
}

// tracePage shows every record of a stack, cluster, machine or request.
func (s *Server) tracePage(w http.ResponseWriter, q *request) error {
	var body struct {
		Name        string
		All, Newest bool
		// Stack is the name that Namesakes share.
		Stack     string
		Namesakes []*trace.Namesake
		Incident  *incident.Incident
		Records   []view.Record
		Pager     view.Pager
	}
	body.Name, body.All = q.text("what"), q.flag("all")
	body.Newest = slices.Contains(q.choices("order", "oldest", "newest"), "newest")
	offset, limit := q.paging(200)
	if body.Name == "" || len(body.Name) > maxQuery {
		q.mistake("a trace needs the name or ID of a stack, cluster, machine or request")
	}
	r, err := q.report()
	if err = cmp.Or(q.bad, err); err != nil {
		return err
	}
	subject, own, err := q.traced(r, body.Name, q.text("within"))
	if err != nil {
		return err
	}
	if len(subject.Namesakes) > 1 {
		body.Stack, body.Namesakes = subject.Name(), subject.Namesakes
	}
	var evidence []incident.Evidence
	if body.Incident = own; own != nil {
		if evidence = own.Finding.Evidence; own.ID == body.Name {
			body.Name = cmp.Or(own.Subject.Name, q.style().Tell(own).Who)
		}
	}
	errFull, passed := errors.New("the page is full"), 0
	order := index.Search{Newest: body.Newest}
	err = subject.Records(q.ctx, q.store, r.Inputs, order, func(record *index.Record) error {
		proves := slices.ContainsFunc(evidence, func(e incident.Evidence) bool {
			return e.File == record.File && record.Line <= e.Line && e.Line < record.Line+record.Lines
		})
		if record.Level == "debug" && !body.All && !proves {
			return nil
		}
		if passed++; passed > offset+limit {
			return errFull
		}
		if passed > offset {
			shown := view.NewRecord(*record, cmp.Or(record.Message, record.Text), nil, q.Links)
			shown.Evidence = proves
			body.Records = append(body.Records, shown)
		}
		return nil
	})
	if err = q.tolerate(err); err != nil && !errors.Is(err, errFull) {
		return err
	}
	body.Pager = view.NewPager(q.Here, offset, limit, len(body.Records), err != nil)
	return q.show(w, "trace", "search", "Trace of "+body.Name, body)
}
