package osclient

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func connect(t *testing.T, location string, access Access) *Client {
	t.Helper()
	c, _, err := New(location, access)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = c.Close() })
	return c
}

func mock(t *testing.T, handle http.HandlerFunc) *Client {
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	return connect(t, server.URL, Access{})
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if (err == nil) != (part == "") || err != nil && (!strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "hunter")) {
		t.Errorf("got error %v, want %q", err, part)
	}
}

func TestLocation(t *testing.T) {
	f := func(location, want string) {
		t.Helper()
		var access Access
		base, name, err := parseLocation(location, &access)
		if err != nil {
			wantError(t, err, want)
		} else if got := fmt.Sprint(base, " ", name, " ", access.User, " ", access.Password); got != want {
			t.Errorf("%s gives %q, want %q", location, got, want)
		}
	}
	f("https://h:9200/logs", "https://h:9200 logs  ")
	f("http://h", "http://h   ")
	f("https://u:p%40ss@[::1]:1/behind/proxy/logs/", "https://[::1]:1/behind/proxy logs u p@ss")
	f("https://u@h/logs", "no password")
	for _, location := range []string{
		"u:hunter2@h:9200", "ftp://u:hunter2@h", "https://u:hunter2%@h", "https://u:12/hunter2@h/logs", "https://u:12#hunter2@h",
		"https://h/logs?password=hunter2", "https:///logs",
	} {
		f(location, "has the form")
	}
}

func FuzzLocation(f *testing.F) {
	f.Add("p/a?s#s")
	f.Fuzz(func(t *testing.T, rest string) {
		base, name, err := parseLocation("https://u:hunter2"+rest+"@h/logs", &Access{})
		if shown := fmt.Sprint(base, name, err); !strings.Contains(rest, "hunter") && strings.Contains(shown, "hunter") {
			t.Fatalf("the password shows in %s", shown)
		}
	})
}

func TestBasicAuth(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user != "bob" || password != "hunter2" {
			http.Error(w, `{"error":"wrong password `+password+`"}`, http.StatusUnauthorized)
		} else if r.URL.Path != "/base/x" {
			http.NotFound(w, r)
		}
	}))
	defer server.Close()
	f := func(credentials string, access Access, want string) {
		t.Helper()
		c := connect(t, strings.Replace(server.URL, "//", "//"+credentials, 1)+"/base/logs", access)
		wantError(t, c.Do(t.Context(), http.MethodGet, "/x", nil, nil), want)
		if c.Address() != server.URL+"/base" {
			t.Errorf("the address is %s", c.Address())
		}
	}
	f("bob:hunter2@", Access{}, "")
	f("bob@", Access{Password: "hunter2"}, "")
	f("", Access{User: "bob", Password: "hunter2"}, "")
	f("bob:hunter2@", Access{User: "eve", Password: "hunter3"}, "")
	f("bob:hunter3@", Access{}, "401")
	f("", Access{}, "401")
}

func TestCertificates(t *testing.T) {
	start := func(auth tls.ClientAuthType) *httptest.Server {
		server := httptest.NewUnstartedServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}))
		server.TLS, server.Config.ErrorLog = &tls.Config{ClientAuth: auth}, log.New(io.Discard, "", 0)
		server.StartTLS()
		t.Cleanup(server.Close)
		return server
	}
	open, mutual := start(tls.NoClientCert), start(tls.RequireAnyClientCert)
	write := func(kind string, data []byte) string {
		file := filepath.Join(t.TempDir(), "file.pem")
		wantError(t, os.WriteFile(file, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: data}), 0o600), "")
		return file
	}
	secret, err := x509.MarshalPKCS8PrivateKey(open.TLS.Certificates[0].PrivateKey)
	wantError(t, err, "")
	cert, key := write("CERTIFICATE", open.Certificate().Raw), write("PRIVATE KEY", secret)
	f := func(server *httptest.Server, access Access, want string) {
		t.Helper()
		c, _, err := New(server.URL, access)
		if err == nil {
			err = errors.Join(c.Do(t.Context(), http.MethodGet, "/", nil, nil), c.Close())
		}
		wantError(t, err, want)
	}
	f(open, Access{}, "is not trusted")
	f(open, Access{CAFile: cert}, "")
	f(open, Access{Insecure: true}, "")
	f(open, Access{CAFile: key}, "holds no PEM certificate")
	f(mutual, Access{CAFile: cert}, mutual.URL)
	f(mutual, Access{CAFile: cert, CertFile: cert, KeyFile: key}, "")
	f(mutual, Access{CAFile: cert, CertFile: cert}, "the client certificate")
	f(mutual, Access{CAFile: cert, KeyFile: key}, "no client certificate")
}

func TestSearchTakesNoPartialAnswer(t *testing.T) {
	answers := []string{
		`{"_shards":{"total":2,"successful":1},"hits":{"hits":[]}}`,
		`{"timed_out":true,"_shards":{"total":2,"successful":2},"hits":{"hits":[]}}`,
		`{"_shards":{"total":2,"successful":2},"hits":{"hits":[{"_id":"a"}]}}`,
		`<html>`,
	}
	var calls atomic.Int32
	c := mock(t, func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, answers[calls.Add(1)-1]) })
	if result, err := Search[struct{}](t.Context(), c, "x", nil); err != nil || len(result.Hits.Hits) != 1 {
		t.Fatalf("Search = %v, %v", result, err)
	}
	_, err := Search[struct{}](t.Context(), c, "x", nil)
	wantError(t, err, "does not answer as OpenSearch does")
}

func TestPatienceEnds(t *testing.T) {
	c := mock(t, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) })
	c.Patience = 100 * time.Millisecond
	if err := c.Do(t.Context(), http.MethodGet, "/", nil, nil); !errors.Is(err, ErrUnavailable) {
		t.Errorf("Do = %v", err)
	}
}

func TestRedirectIsNotFollowed(t *testing.T) {
	c := mock(t, func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/" {
			http.Redirect(w, r, "/elsewhere", http.StatusFound)
		}
	})
	wantError(t, c.Do(t.Context(), http.MethodGet, "/", nil, nil), "302")
}
