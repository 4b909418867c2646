// Package web is the site and the HTTP API of `loglens serve`.
//
// Every route that reads logs asks the server's own store, or with ?upload=ID the store of one upload.
package web

import (
	"context"
	"errors"
	"mime"
	"net/http"
	"net/url"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/httpd"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/present/web/uploads"
	"github.com/loglens/loglens/internal/present/web/view"
	"github.com/loglens/loglens/internal/run/pipeline"
)

// Config is all that a Server needs. Only Token and Prefix may be left out.
type Config struct {
	// OpenStore opens the server's own store for reading. It is called again for as long as it fails.
	OpenStore func(context.Context) (*index.Store, error)
	// StoreName names that store on the pages, and Uploads is the directory for uploads.
	StoreName, Uploads string
	Limits             uploads.Limits
	// QueryTimeout is the longest that one search, count or trace may take.
	QueryTimeout time.Duration
	// Pipeline says how uploads are read, and Zone how times are shown.
	Pipeline pipeline.Options
	Zone     *time.Location
	Token    string
	// Prefix is the path below which a reverse proxy shows the site. Requests may come with it or without.
	Prefix string
	// ParseTime reads the start or the end of a period, as the command line does.
	ParseTime func(text string, end bool) (time.Time, error)
	// ParseUntil reads the end of a mute, likewise.
	ParseUntil func(text string) (time.Time, error)
	// Warn is told of the failures that are the server's own.
	Warn func(format string, args ...any)
}

// Server is an http.Handler for the whole site.
type Server struct {
	http.Handler
	config     Config
	guard      httpd.Guard
	view       *view.View
	uploads    *uploads.Directory
	openStores *openStores
	metrics    *metrics
	// queries has a place for each search that may run at once.
	queries chan struct{}
	// uploadTimeout is how long a client may take over each part of an upload.
	uploadTimeout time.Duration
	// searchBudget is how long the search page waits for its records before it says that it is searching.
	searchBudget time.Duration
	// background is the work that belongs to no request. It lasts no longer than life.
	background sync.WaitGroup
	life       context.Context
	end        context.CancelFunc
}

// New returns a Server, which the caller closes.
func New(c Config) (*Server, error) {
	s := &Server{config: c, view: view.New(c.Zone, c.Prefix), queries: make(chan struct{}, maxQueries)}
	s.uploadTimeout, s.searchBudget = 30*time.Second, 200*time.Millisecond
	var err error
	if s.uploads, err = uploads.Open(c.Uploads, c.Limits, c.Pipeline); err != nil {
		return nil, err
	}
	s.openStores, s.metrics = &openStores{open: map[string]*logs{}}, newMetrics(s.uploads)
	s.guard = httpd.Guard{Token: c.Token, Prefix: c.Prefix, Refuse: s.refuse, Public: func(r *http.Request) bool {
		return r.URL.Path == "/login" || path.Dir(r.URL.Path) == "/static"
	}}
	mux := http.NewServeMux()
	for pattern, handle := range s.routes() {
		mux.Handle(pattern, s.handler(handle))
	}
	mux.Handle("/", s.handler(func(w http.ResponseWriter, q *request) error { return unrouted(mux, w, q.http) }))
	s.Handler = s.metrics.count(withoutPrefix(c.Prefix, s.guard.Wrap(mux)))
	s.life, s.end = context.WithCancel(context.Background())
	s.background.Go(s.warm)
	return s, nil
}

// Close fails the uploads that are pending and closes the stores.
func (s *Server) Close() error {
	s.end()
	s.background.Wait()
	s.openStores.dropAll()
	return s.uploads.Close()
}

// route answers a request, or returns the error to answer it with.
type route func(http.ResponseWriter, *request) error

func (s *Server) routes() map[string]route {
	return map[string]route{
		"GET /healthz":                health,
		"GET /metrics":                s.metrics.serve,
		"POST /api/v1/uploads":        s.postUpload,
		"GET /api/v1/uploads":         s.getUploads,
		"GET /api/v1/uploads/{id}":    s.getUpload,
		"DELETE /api/v1/uploads/{id}": s.deleteUpload,
		"GET /api/v1/incidents":       s.reading(s.getIncidents),
		"GET /api/v1/incidents/{id}":  s.reading(s.getIncident),
		"GET /api/v1/search":          s.reading(s.costly(s.getSearch)),
		"GET /api/v1/timeline":        s.reading(s.costly(s.getTimeline)),
		"GET /api/v1/report":          s.reading(s.getReport),

		"POST /api/v1/incidents/{id}/ack":    s.deciding(setting(report.Acknowledged)),
		"POST /api/v1/incidents/{id}/close":  s.deciding(setting(report.Closed)),
		"POST /api/v1/incidents/{id}/reopen": s.deciding(setting(report.Untriaged)),
		"GET /api/v1/mutes":                  s.reading(s.getMutes),
		"POST /api/v1/mutes":                 s.deciding(s.mute),
		"DELETE /api/v1/mutes/{id}":          s.deciding(unmute),

		"POST /incidents/{id}/ack":    s.deciding(setting(report.Acknowledged)),
		"POST /incidents/{id}/close":  s.deciding(setting(report.Closed)),
		"POST /incidents/{id}/reopen": s.deciding(setting(report.Untriaged)),
		"GET /mutes":                  s.reading(s.mutesPage),
		"POST /mutes":                 s.deciding(s.mute),
		"POST /mutes/{id}/delete":     s.deciding(unmute),

		"GET /{$}":                  s.uploadsPage,
		"POST /uploads":             s.postUpload,
		"GET /uploads/{id}":         s.uploadPage,
		"POST /uploads/{id}/delete": s.deleteUpload,
		"GET /incidents":            s.reading(s.incidentsPage),
		"GET /incidents/{id}":       s.reading(s.incidentPage),
		"GET /report":               s.reading(s.getReport),
		"GET /search":               s.reading(s.costly(s.searchPage)),
		"GET /search/tally":         s.reading(s.costly(s.tallyPart)),
		"GET /trace":                s.reading(s.costly(s.tracePage)),
		"GET /timeline":             s.reading(s.costly(s.timelinePage)),
		"GET /log":                  s.reading(s.costly(s.logPage)),
		"GET /signatures":           s.signaturesPage,
		"GET /signatures/{id}":      s.signaturePage,
		"GET /login":                s.loginPage,
		"POST /login":               s.logIn,
		"POST /logout":              s.logOut,
		"GET /static/{name}":        static,
	}
}

func (s *Server) handler(handle route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		if err := handle(w, s.newRequest(r)); err != nil && !errors.Is(r.Context().Err(), context.Canceled) {
			s.fail(w, r, err)
		}
	}
}

// withoutPrefix takes a prefix off the path of each request that has it.
func withoutPrefix(prefix string, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if rest, ok := strings.CutPrefix(r.URL.EscapedPath(), prefix+"/"); ok && prefix != "" {
			r = r.Clone(r.Context())
			r.URL.RawPath = "/" + rest
			r.URL.Path, _ = url.PathUnescape(r.URL.RawPath) // EscapedPath gives only valid escapes
		}
		next.ServeHTTP(w, r)
	})
}

// unrouted tells a wrong method from an unknown path.
func unrouted(mux *http.ServeMux, w http.ResponseWriter, r *http.Request) error {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodDelete} {
		if _, pattern := mux.Handler(&http.Request{Method: method, URL: r.URL}); pattern != "/" {
			allowed = append(allowed, method)
		}
	}
	if len(allowed) == 0 {
		return failf(http.StatusNotFound, "there is nothing at this address")
	}
	w.Header().Set("Allow", strings.Join(allowed, ", "))
	return failf(http.StatusMethodNotAllowed, "this address takes %s", strings.Join(allowed, " or "))
}

func health(w http.ResponseWriter, _ *request) error {
	return send(w, http.StatusOK, "text/plain; charset=utf-8", []byte("ok\n"))
}

func static(w http.ResponseWriter, q *request) error {
	content, err := view.Static(q.http.PathValue("name"))
	if err != nil {
		return failf(http.StatusNotFound, "there is no such file")
	}
	w.Header().Set("Cache-Control", "max-age=300")
	return send(w, http.StatusOK, mime.TypeByExtension(path.Ext(q.http.URL.Path)), content)
}
