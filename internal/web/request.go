package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/web/uploads"
	"github.com/loglens/loglens/internal/web/view"
	"github.com/loglens/loglens/signatures"
)

// The bounds on what one request may ask for.
const (
	maxQueries = 4
	maxQuery   = 4096
	maxLimit   = 1000
	maxOffset  = 100_000
	maxContext = 20
)

// request is a request that reads one store. Its methods that read a parameter keep the first mistake in bad.
type request struct {
	*page
	server *Server
	ctx    context.Context
	id     string
	store  *index.Store
	logs   *logs
	bad    error
}

type reader func(http.ResponseWriter, *request) error

// reading gives a route the store that the request names.
func (s *Server) reading(read reader) route {
	return func(w http.ResponseWriter, r *http.Request) error {
		q := &request{page: s.newPage(r, "", "", nil), server: s, ctx: r.Context(), id: r.PathValue("id")}
		key := q.Here.Get("upload")
		// An upload is looked up after it is borrowed, so that deleting it waits for this request.
		q.logs = s.library.borrow(key)
		defer s.library.giveBack(q.logs)
		open := func() (*index.Store, error) { return s.config.OpenStore(q.ctx) }
		if key != "" {
			u, err := s.shelf.Get(key)
			switch {
			case err != nil:
				return err
			case u.State != uploads.Done && !forProgram(r):
				return seeOther(w, r, "/uploads/"+u.ID)
			case u.State != uploads.Done:
				return failf(http.StatusConflict, "the upload has no results: its state is %s", u.State)
			}
			open = func() (*index.Store, error) { return index.Open(q.ctx, s.shelf.Store(u), index.Options{}) }
		}
		q.Scope = cmp.Or(q.Scope, "The server's store")
		var err error
		if q.store, err = q.logs.opened(open); key == "" && errors.Is(err, index.ErrNoStore) {
			q.store = index.OpenMemory()
			q.logs = &logs{store: q.store}
			defer q.store.Close()
		} else if err != nil {
			return err
		}
		return read(w, q)
	}
}

// costly runs a route that scans records in its turn, and for no longer than QueryTimeout.
func (s *Server) costly(read reader) reader {
	return func(w http.ResponseWriter, q *request) error {
		select {
		case s.queries <- struct{}{}:
			defer func() { <-s.queries }()
		case <-time.After(s.config.QueryTimeout):
			return failf(http.StatusTooManyRequests, "too many searches are running; try again soon")
		case <-q.ctx.Done():
			return q.ctx.Err()
		}
		ctx, cancel := context.WithTimeout(q.ctx, s.config.QueryTimeout)
		defer cancel()
		q.ctx = ctx
		err := read(w, q)
		if errors.Is(err, context.DeadlineExceeded) {
			return failf(http.StatusBadRequest, "the query takes longer than %s; add a rarer term or a period, or raise --query-timeout", s.config.QueryTimeout)
		}
		return err
	}
}

// tolerate turns damage to a part of the store into a warning, since the rest has answered.
func (q *request) tolerate(err error) error {
	if errors.Is(err, index.ErrDamaged) {
		q.Warning = sentence(err)
		return nil
	}
	return err
}

func (q *request) report() (*incident.Report, error) {
	r, err := q.logs.load(q.ctx, q.server.config.Pipeline)
	if r == nil {
		return nil, err
	}
	return r, q.tolerate(err)
}

// show answers with a page. A mistake in the parameters is shown on it, so that the form can be put right.
func (q *request) show(w http.ResponseWriter, template, tab, title string, body any) error {
	q.Tab, q.Title, q.Body = tab, title, body
	status := http.StatusOK
	if q.bad != nil {
		status, q.Warning = http.StatusBadRequest, sentence(q.bad)
	}
	return q.server.show(w, status, template, q.page)
}

func (q *request) mistake(format string, args ...any) {
	q.bad = cmp.Or(q.bad, failf(http.StatusBadRequest, format, args...))
}

func (q *request) number(name string, usual, least, most int) int {
	n, err := number(q.Here, name, usual, least, most)
	q.bad = cmp.Or(q.bad, err)
	return n
}

// number reads a whole number. With an error it returns the usual one.
func number(here view.Address, name string, usual, least, most int) (int, error) {
	text := here.Get(name)
	if text == "" {
		return usual, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return usual, failf(http.StatusBadRequest, "%s must be a whole number from %d to %d", name, least, most)
	}
	return n, nil
}

func (q *request) paging(usual int) (offset, limit int) {
	return q.number("offset", 0, 0, maxOffset), q.number("limit", usual, 1, maxLimit)
}

func (q *request) flag(name string) bool {
	value, err := strconv.ParseBool(cmp.Or(q.Here.Get(name), "false"))
	if err != nil {
		q.mistake("%s must be true or false", name)
	}
	return value
}

func (q *request) words() string {
	words := strings.TrimSpace(q.Here.Get("q"))
	if len(words) > maxQuery {
		q.mistake("the query is longer than %d bytes", maxQuery)
		return ""
	}
	return words
}

// choices reads a parameter that may be repeated, or hold several values between commas.
func (q *request) choices(name string, allowed ...string) []string {
	values := strings.FieldsFunc(strings.Join(q.Here.Query[name], ","), func(r rune) bool { return r == ',' })
	for _, value := range values {
		if !slices.Contains(allowed, value) {
			q.mistake("%s must be one of %s", name, strings.Join(allowed, ", "))
		}
	}
	return values
}

func (q *request) moment(name string) time.Time {
	text := strings.TrimSpace(q.Here.Get(name))
	if text == "" {
		return time.Time{}
	}
	t, err := q.server.config.ParseTime(text, name == "until")
	if err != nil {
		q.mistake("%s: %w", name, err)
	}
	return t
}

func statuses() []string {
	return []string{string(incident.Failed), string(incident.Stuck), string(incident.Recovered)}
}

func (q *request) filter() incident.Filter {
	f := incident.Filter{
		Since: q.moment("since"), Until: q.moment("until"), Project: strings.TrimSpace(q.Here.Get("project")), Host: strings.TrimSpace(q.Here.Get("host")),
		Status: q.choices("status", statuses()...), Category: q.choices("category", signatures.Categories()...),
	}
	if !f.Until.IsZero() && f.Until.Before(f.Since) {
		q.mistake("the period ends before it begins")
	}
	return f
}
