package httpd

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const (
	sessionCookie = "loglens_session"
	sessionLife   = 12 * time.Hour
)

// LogIn reports whether token is the guard's, and if so gives the browser a session cookie.
// The cookie holds a signed expiry time, not the token: it outlasts a restart, and ends when the token changes.
func (g Guard) LogIn(w http.ResponseWriter, r *http.Request, token string) bool {
	if g.Token == "" || !same(token, g.Token) {
		return false
	}
	g.setSession(w, r, g.session(time.Now().Add(sessionLife).Unix()), int(sessionLife.Seconds()))
	return true
}

// LogOut makes the browser drop its session cookie.
func (g Guard) LogOut(w http.ResponseWriter, r *http.Request) { g.setSession(w, r, "", -1) }

// setSession uses SameSite=Lax so that a link in a ticket opens logged in. No GET changes anything.
func (g Guard) setSession(w http.ResponseWriter, r *http.Request, value string, seconds int) {
	http.SetCookie(w, &http.Cookie{
		Name: sessionCookie, Value: value, Path: g.Prefix + "/", MaxAge: seconds, HttpOnly: true,
		SameSite: http.SameSiteLaxMode,
		Secure:   r.TLS != nil || strings.HasPrefix(r.Header.Get("Origin"), "https://"),
	})
}

func (g Guard) session(expires int64) string {
	stamp := strconv.FormatInt(expires, 10)
	mac := hmac.New(sha256.New, []byte(g.Token))
	mac.Write([]byte(sessionCookie + stamp))
	return stamp + "." + hex.EncodeToString(mac.Sum(nil))
}

func (g Guard) hasSession(r *http.Request) bool {
	cookie, err := r.Cookie(sessionCookie)
	if err != nil {
		return false
	}
	stamp, _, _ := strings.Cut(cookie.Value, ".")
	expires, err := strconv.ParseInt(stamp, 10, 64)
	return err == nil && time.Now().Unix() < expires && same(cookie.Value, g.session(expires))
}
