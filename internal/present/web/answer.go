package web

import (
	"bytes"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"unicode"

	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/present/web/uploads"
	"github.com/loglens/loglens/internal/present/web/view"
)

// failure is an error with the status that it calls for.
type failure struct {
	error
	status int
}

func failf(status int, format string, args ...any) error {
	return failure{fmt.Errorf(format, args...), status}
}

func statusOf(err error) int {
	if f, ok := errors.AsType[failure](err); ok {
		return f.status
	}
	switch {
	case errors.Is(err, uploads.ErrUnknown):
		return http.StatusNotFound
	case errors.Is(err, index.ErrUnavailable):
		return http.StatusServiceUnavailable
	case errors.Is(err, uploads.ErrTooLarge):
		return http.StatusRequestEntityTooLarge
	case errors.Is(err, uploads.ErrBusy):
		return http.StatusTooManyRequests
	case errors.Is(err, uploads.ErrMalformed), errors.Is(err, index.ErrBadQuery):
		return http.StatusBadRequest
	}
	return http.StatusInternalServerError
}

// forProgram reports whether a request is answered in JSON rather than with a page.
func forProgram(r *http.Request) bool {
	return strings.HasPrefix(r.URL.Path, "/api/") || r.URL.Path == "/metrics" || r.URL.Path == "/healthz"
}

// fail answers with an error.
func (s *Server) fail(w http.ResponseWriter, r *http.Request, err error) {
	status := statusOf(err)
	switch status {
	case http.StatusInternalServerError:
		s.config.Warn("%s %s: %v", r.Method, r.URL.Path, err)
	case http.StatusTooManyRequests:
		w.Header().Set("Retry-After", "10")
	}
	if forProgram(r) {
		err = sendJSON(w, status, map[string]string{"error": err.Error()})
	} else {
		p := s.newRequest(r).page
		p.Title, p.Body = http.StatusText(status), sentence(err)
		err = s.show(w, status, "error", p)
	}
	if err != nil {
		http.Error(w, http.StatusText(status), status)
	}
}

// sentence gives an error a capital and a full stop.
func sentence(err error) string {
	text := []rune(strings.TrimSuffix(err.Error(), ".") + ".")
	text[0] = unicode.ToUpper(text[0])
	return string(text)
}

// send writes a whole answer. It returns nil, since a client that has gone can be told nothing more.
func send(w http.ResponseWriter, status int, contentType string, body []byte) error {
	w.Header().Set("Content-Type", contentType)
	w.WriteHeader(status)
	_, _ = w.Write(body)
	return nil
}

func sendJSON(w http.ResponseWriter, status int, value any) error {
	var body bytes.Buffer
	if err := report.JSONValue(&body, value, false); err != nil {
		return err
	}
	return send(w, status, "application/json", body.Bytes())
}

// page is what the layout needs round the Body of one template.
type page struct {
	// Tab is the part of the site, and Scope names the logs that are being read.
	Title, Tab, Scope, Warning string
	Guarded                    bool
	Here                       view.Address
	Links                      *view.Links
	Body                       any
}

func (s *Server) show(w http.ResponseWriter, status int, template string, data any) error {
	body, err := s.view.Render(template, data)
	if err != nil {
		return err
	}
	return send(w, status, "text/html; charset=utf-8", body)
}
