// Package ostest gives tests the OpenSearch server that LOGLENS_TEST_OPENSEARCH names, and proxies that misbehave.
package ostest

import (
	"context"
	"crypto/rand"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/loglens/loglens/internal/dev/testkit"
	"github.com/loglens/loglens/internal/read/osclient"
)

// Server returns the server's URL. Without one it skips the test, or fails it in CI.
func Server(t testing.TB) string {
	t.Helper()
	server := os.Getenv("LOGLENS_TEST_OPENSEARCH")
	if server == "" {
		testkit.Lacks(t, "OpenSearch: export LOGLENS_TEST_OPENSEARCH=$(scripts/opensearch start)")
	}
	return strings.TrimSuffix(server, "/")
}

// Client returns a client of the server, which is closed when the test ends.
func Client(t testing.TB) *osclient.Client {
	t.Helper()
	client, _, err := osclient.New(Server(t), osclient.Access{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = client.Close() })
	return client
}

// Prefix returns a prefix that no index has. Its indices and templates are deleted when the test ends.
func Prefix(t testing.TB) string {
	t.Helper()
	client, prefix := Client(t), "test"+strings.ToLower(rand.Text()[:10])
	t.Cleanup(func() {
		for _, path := range []string{"/" + prefix + "-*", "/_index_template/" + prefix + "-*"} {
			err := client.Do(context.Background(), http.MethodDelete, path, nil, nil)
			if err != nil && !osclient.HasStatus(err, http.StatusNotFound) {
				t.Error(err)
			}
		}
	})
	return prefix
}

// Proxy returns the URL of a proxy that gives each request to handle, which may pass it on to the server.
func Proxy(t testing.TB, handle func(w http.ResponseWriter, r *http.Request, server http.Handler)) string {
	t.Helper()
	target, err := url.Parse(Server(t))
	if err != nil {
		t.Fatal(err)
	}
	server := httputil.NewSingleHostReverseProxy(target)
	server.ErrorLog = log.New(io.Discard, "", 0)
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { handle(w, r, server) }))
	t.Cleanup(proxy.Close)
	return proxy.URL
}
