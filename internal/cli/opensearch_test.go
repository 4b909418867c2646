package cli

import (
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestOpenSearchLogin(t *testing.T) {
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, password, _ := r.BasicAuth(); user != "bob" || password != "hunter2" {
			w.WriteHeader(http.StatusUnauthorized)
		} else {
			w.WriteHeader(http.StatusNotFound)
		}
	}))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	write := func(text []byte) string {
		file := filepath.Join(t.TempDir(), "file")
		if err := os.WriteFile(file, text, 0o600); err != nil {
			t.Fatal(err)
		}
		return file
	}
	ca, secret := write(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})), write([]byte("\ufeffhunter2\r\n"))
	f := func(password, want string, args ...string) {
		t.Helper()
		var said strings.Builder
		environment := map[string]string{passwordVariable: password}
		app := &App{In: strings.NewReader(""), Out: &said, Err: &said, Getenv: func(name string) string { return environment[name] }, Now: time.Now}
		if code := app.Run(t.Context(), args, func() {}); code != exitFailed || !strings.Contains(said.String(), want) || strings.Contains(said.String(), "hunter") {
			t.Errorf("%q: exit code %d, and %s; want %q", args, code, &said, want)
		}
	}
	withPassword := strings.Replace(server.URL, "//", "//bob:hunter2@", 1)
	f("", "is not trusted", "incidents", "--store", withPassword)
	f("", "no store at "+server.URL+"/loglens", "incidents", "--store", withPassword, "--opensearch-insecure")
	f("hunter2", "no store", "search", "--store", server.URL, "--opensearch-ca", ca, "--opensearch-user", "bob")
	f("hunter3", "401", "diagnose", "--opensearch", server.URL, "--opensearch-ca", ca, "--opensearch-user", "bob")
	f("hunter3", "no such index", "diagnose", "--opensearch", server.URL, "--opensearch-ca", ca, "--opensearch-user", "bob", "--opensearch-password-file", secret)
	f("", "the client certificate", "diagnose", "--opensearch", withPassword, "--opensearch-cert", ca, "--opensearch-key", secret)
}
