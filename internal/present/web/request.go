package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"sync"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/web/uploads"
	"github.com/loglens/loglens/internal/present/web/view"
	"github.com/loglens/loglens/internal/run/triage"
)

// request is one request, with the page that may answer it. Its methods that read a parameter keep the first
// mistake in bad.
type request struct {
	*page
	server *Server
	http   *http.Request
	ctx    context.Context
	id     string
	bad    error

	// The rest is set for a route that is reading.
	store *index.Store
	logs  *logs
	// staleOK allows a report that is a little old, where loading the newest takes long.
	staleOK bool
	// noStore is set if the server's store is not there yet, and an empty one stands in.
	noStore bool
	// decisions are those that the last report was given.
	decisions triage.Decisions
}

func (s *Server) newRequest(r *http.Request) *request {
	q := &request{server: s, http: r, ctx: r.Context(), id: r.PathValue("id"), page: &page{
		Guarded: s.config.Token != "", Links: &view.Links{Prefix: s.config.Prefix},
		Here: view.Address{Path: r.URL.EscapedPath(), Query: r.URL.Query(), Prefix: s.config.Prefix},
	}}
	if u, err := s.uploads.Get(q.Here.Get("upload")); err == nil {
		q.Scope, q.Links.Upload = u.Name, u.ID
	}
	return q
}

// reading gives a route the store that the request names.
func (s *Server) reading(read route) route {
	return func(w http.ResponseWriter, q *request) error {
		key := q.Here.Get("upload")
		// An upload is looked up after it is borrowed, so that deleting it waits for this request.
		q.logs = s.openStores.borrow(key)
		defer s.openStores.giveBack(q.logs)
		open := func() (*index.Store, error) { return s.config.OpenStore(q.ctx) }
		if key != "" {
			u, err := s.uploads.Get(key)
			switch {
			case err != nil:
				return err
			case u.State != uploads.Done && !forProgram(q.http):
				return q.seeOther(w, s.config.Prefix+"/uploads/"+u.ID)
			case u.State != uploads.Done:
				return failf(http.StatusConflict, "the upload has no results: its state is %s", u.State)
			}
			open = func() (*index.Store, error) { return index.Open(q.ctx, s.uploads.Store(u), index.Options{}) }
		}
		q.Scope, q.staleOK = cmp.Or(q.Scope, "The server's store"), key == "" && !forProgram(q.http)
		var err error
		if q.store, err = q.logs.opened(open); key == "" && errors.Is(err, index.ErrNoStore) {
			q.store, q.noStore = index.OpenMemory(), true
			q.logs = &logs{store: q.store}
			defer q.store.Close()
		} else if err != nil {
			return err
		}
		return read(w, q)
	}
}

// costly runs a route that scans records in its turn, and for no longer than QueryTimeout.
func (s *Server) costly(read route) route {
	return func(w http.ResponseWriter, q *request) error {
		select {
		case s.queries <- struct{}{}:
		case <-time.After(s.config.QueryTimeout):
			return failf(http.StatusTooManyRequests, "too many searches are running; try again soon")
		case <-q.ctx.Done():
			return q.ctx.Err()
		}
		endTurn := sync.OnceFunc(func() { <-s.queries })
		defer endTurn()
		ctx, cancel := context.WithTimeout(q.ctx, s.config.QueryTimeout)
		defer cancel()
		q.ctx = ctx
		err := read(beforeAnswer{w, endTurn}, q)
		if errors.Is(err, context.DeadlineExceeded) {
			return failf(http.StatusBadRequest, "the query takes longer than %s; "+
				"add a rarer term or a period, or raise --query-timeout", s.config.QueryTimeout)
		}
		return err
	}
}

// beforeAnswer calls a function when the answer is ready, so that a client that reads slowly holds no one up.
type beforeAnswer struct {
	http.ResponseWriter
	call func()
}

func (b beforeAnswer) WriteHeader(status int) {
	b.call()
	b.ResponseWriter.WriteHeader(status)
}

// tolerate turns damage to a part of the store into a warning, since the rest has answered.
func (q *request) tolerate(err error) error {
	if errors.Is(err, index.ErrDamaged) {
		q.Warning = sentence(err)
		return nil
	}
	return err
}

// report returns the store's report, with its triage as it is now.
func (q *request) report() (*incident.Report, error) {
	r, err := q.derived()
	if err != nil {
		return nil, err
	}
	q.decisions, err = triage.Load(q.ctx, q.store, time.Now())
	return q.decisions.Apply(r), q.tolerate(err)
}

func (q *request) derived() (*incident.Report, error) {
	if q.staleOK {
		if last := q.server.recent(q.logs); last != nil {
			return last.report, q.tolerate(last.damage)
		}
	}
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

func (q *request) seeOther(w http.ResponseWriter, address string) error {
	http.Redirect(w, q.http, address, http.StatusSeeOther)
	return nil
}
