package web

import (
	"net/http"
	"net/url"
	"strings"
)

// refuse answers for the guard: a browser without the token gets the login form, and a stranger no page at all.
func (s *Server) refuse(w http.ResponseWriter, r *http.Request, status int, why string) {
	switch {
	case forProgram(r):
		s.fail(w, r, failf(status, "%s", why))
	case status != http.StatusUnauthorized:
		http.Error(w, why, status)
	default:
		next := "/"
		if r.Method == http.MethodGet {
			next = r.URL.RequestURI()
		}
		if s.showLogin(w, status, next, "") != nil {
			http.Error(w, why, status)
		}
	}
}

func (s *Server) showLogin(w http.ResponseWriter, status int, next, warning string) error {
	return s.show(w, status, "login", &page{Title: "Log in", Tab: "login", Warning: warning, Body: next})
}

func (s *Server) loginPage(w http.ResponseWriter, q *request) error {
	if s.config.Token == "" {
		return q.seeOther(w, s.config.Prefix+"/")
	}
	return s.showLogin(w, http.StatusOK, "/", "")
}

func (s *Server) logIn(w http.ResponseWriter, q *request) error {
	r := q.http
	r.Body = http.MaxBytesReader(w, r.Body, 16<<10)
	next := r.PostFormValue("next")
	_, err := url.ParseRequestURI(next)
	if err != nil || next[0] != '/' || strings.HasPrefix(next, "//") || strings.Contains(next, `\`) {
		next = "/"
	}
	if !s.guard.LogIn(w, r, r.PostFormValue("token")) {
		return s.showLogin(w, http.StatusUnauthorized, next, "That is not this server's token.")
	}
	return q.seeOther(w, s.config.Prefix+next)
}

func (s *Server) logOut(w http.ResponseWriter, q *request) error {
	s.guard.LogOut(w, q.http)
	return q.seeOther(w, s.config.Prefix+"/login")
}
