package httpd

import (
	"context"
	"crypto/x509"
	"encoding/pem"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestListenRefuses(t *testing.T) {
	f := func(c Config, want string) {
		t.Helper()
		if _, err := Listen(c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", c, err, want)
		}
	}
	f(Config{Addr: ":0"}, TokenVariable)
	f(Config{Addr: "0.0.0.0:0"}, TokenVariable)
	f(Config{Addr: "8427"}, "HOST:PORT")
	f(Config{Addr: "127.0.0.1:0", CertFile: "cert.pem"}, "--tls-key")
	f(Config{Addr: "127.0.0.1:0", CertFile: "absent.pem", KeyFile: "absent.key"}, "absent.pem")
}

func TestHTTPSRequestOutlivesShutdown(t *testing.T) {
	donor := httptest.NewTLSServer(nil)
	defer donor.Close()
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	file := filepath.Join(t.TempDir(), "pair.pem")
	pair := append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})...)
	if err := os.WriteFile(file, pair, 0o600); err != nil {
		t.Fatal(err)
	}
	s, err := Listen(Config{Addr: "127.0.0.1:0", CertFile: file, KeyFile: file})
	if err != nil {
		t.Fatal(err)
	}
	url := s.URL()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	closing, done := make(chan struct{}), make(chan error)
	s.http.RegisterOnShutdown(func() { close(closing) })
	go func() {
		done <- s.Serve(ctx, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			stop()
			<-closing
			_, _ = io.WriteString(w, "finished")
		}))
	}()
	answer, err := donor.Client().Get(url)
	if err != nil {
		t.Fatal(err)
	}
	defer answer.Body.Close()
	if body, err := io.ReadAll(answer.Body); err != nil || string(body) != "finished" || answer.TLS == nil {
		t.Errorf("got %q, %v", body, err)
	}
	if err := <-done; err != nil {
		t.Error(err)
	}
}
