package httpd

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func TestGuard(t *testing.T) {
	f := func(token, request string, want int, headers ...string) {
		t.Helper()
		method, target, _ := strings.Cut(request, " ")
		r := httptest.NewRequest(method, target, nil)
		for _, header := range headers {
			name, value, _ := strings.Cut(header, ": ")
			r.Header.Set(name, value)
		}
		w := httptest.NewRecorder()
		Guard{Token: token}.Wrap(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})).ServeHTTP(w, r)
		if w.Code != want || !strings.HasPrefix(w.Header().Get("Content-Security-Policy"), "default-src 'none'") {
			t.Errorf("%s %q: got %d %v, want %d", request, headers, w.Code, w.Header(), want)
		}
	}
	f("", "GET http://127.0.0.1:8427/", 200)
	f("", "GET http://[::1]:8427/", 200)
	f("", "GET http://localhost/", 200)
	f("", "GET http://other.example:8427/", 403)
	f("", "GET http://localhost.other.example/", 403)
	f("", "POST http://localhost:8427/", 200, "Origin: http://localhost:8427")
	f("", "POST http://localhost:8427/", 403, "Origin: http://localhost:3000")
	f("", "GET http://localhost:8427/", 403, "Origin: https://other.example")
	f("", "POST http://localhost:8427/", 403, "Origin: null")
	f("", "GET http://localhost/", 403, "Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: script")
	f("", "GET http://localhost/", 200, "Sec-Fetch-Site: cross-site", "Sec-Fetch-Dest: document")
	f("", "POST http://localhost/", 403, "Sec-Fetch-Site: same-site", "Sec-Fetch-Dest: document")

	f("right", "GET http://logs.example/healthz", 200)
	f("right", "GET http://logs.example/metrics", 401)
	f("right", "GET http://logs.example/", 200, "Authorization: Bearer right")
	f("right", "GET http://logs.example/", 401, "Authorization: Bearer righ")
	f("right", "GET http://logs.example/", 401, "Authorization: Basic right")
	f("right", "GET http://logs.example/", 403, "Authorization: Bearer right", "Origin: http://other.example")
	cookie := func(token string, life time.Duration) string {
		return "Cookie: " + sessionCookie + "=" + Guard{Token: token}.session(time.Now().Add(life).Unix())
	}
	f("right", "GET http://logs.example/", 200, cookie("right", time.Hour))
	f("right", "GET http://logs.example/", 401, cookie("right", -time.Hour))
	f("right", "GET http://logs.example/", 401, cookie("former", time.Hour))
}

func TestLogIn(t *testing.T) {
	g := Guard{Token: "right"}
	r, w := httptest.NewRequest(http.MethodPost, "https://logs.example/login", nil), httptest.NewRecorder()
	if g.LogIn(w, r, "wrong") || w.Header().Get("Set-Cookie") != "" {
		t.Fatal("a wrong token logged in")
	}
	if !g.LogIn(w, r, "right") {
		t.Fatal("the token did not log in")
	}
	cookie, err := http.ParseSetCookie(w.Header().Get("Set-Cookie"))
	if err != nil || !cookie.HttpOnly || !cookie.Secure || cookie.SameSite != http.SameSiteLaxMode || strings.Contains(cookie.Value, "right") {
		t.Fatalf("cookie %v, error %v", cookie, err)
	}
	if r.AddCookie(cookie); !g.hasSession(r) {
		t.Error("the cookie is no session")
	}
}
