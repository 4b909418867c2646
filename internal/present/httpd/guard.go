package httpd

import (
	"crypto/sha256"
	"crypto/subtle"
	"net"
	"net/http"
	"net/url"
	"strings"
)

// Guard keeps out other sites' pages and, if it has a token, everyone who lacks it.
type Guard struct {
	Token string
	// Prefix is the path below which a reverse proxy shows the site. The session cookie is sent only there.
	Prefix string
	// Public, if set, chooses the requests beyond /healthz that need no token.
	Public func(*http.Request) bool
	// Refuse, if set, writes a refusal in place of the plain text one.
	Refuse func(w http.ResponseWriter, r *http.Request, status int, why string)
}

// Wrap returns next behind the guard. Every answer gets headers that forbid framing, sniffing and caching.
func (g Guard) Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "+
			"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cross-Origin-Resource-Policy", "same-origin")
		h.Set("Referrer-Policy", "same-origin")
		h.Set("Cache-Control", "no-store")
		status, why := g.judge(r)
		if status == http.StatusUnauthorized {
			h.Set("WWW-Authenticate", `Bearer realm="loglens"`)
		}
		switch {
		case status == http.StatusOK:
			next.ServeHTTP(w, r)
		case g.Refuse != nil:
			g.Refuse(w, r, status, why)
		default:
			http.Error(w, why, status)
		}
	})
}

func (g Guard) judge(r *http.Request) (status int, why string) {
	switch {
	case fromAnotherSite(r):
		return http.StatusForbidden, "requests from another site's pages are refused"
	case g.Token == "" && !isLoopbackName(r.Host):
		return http.StatusForbidden, "without " + TokenVariable +
			" this server answers only to localhost and loopback addresses"
	case g.Token == "", r.URL.Path == "/healthz", g.Public != nil && g.Public(r), g.hasBearer(r), g.hasSession(r):
		return http.StatusOK, ""
	}
	return http.StatusUnauthorized, "this server needs its token: send Authorization: Bearer TOKEN"
}

func (g Guard) hasBearer(r *http.Request) bool {
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.EqualFold(scheme, "Bearer") && same(strings.TrimSpace(token), g.Token)
}

// same compares in a time that depends on neither the content nor the length of the secret.
func same(given, secret string) bool {
	a, b := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(secret))
	return subtle.ConstantTimeCompare(a[:], b[:]) == 1
}

// fromAnotherSite reports whether another origin's page made the request. Following a link to here is allowed.
func fromAnotherSite(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		u, err := url.Parse(origin)
		return err != nil || u.Host == "" || !strings.EqualFold(u.Host, r.Host)
	}
	switch r.Header.Get("Sec-Fetch-Site") {
	case "", "none", "same-origin":
		return false
	}
	return r.Method != http.MethodGet || r.Header.Get("Sec-Fetch-Dest") != "document"
}

// isLoopbackName reports whether a Host header is one that no other site can point at this machine through DNS.
func isLoopbackName(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	return strings.EqualFold(host, "localhost") || net.ParseIP(strings.Trim(host, "[]")).IsLoopback()
}
