// Package httpd is the listener and the access guard shared by the commands that speak HTTP.
package httpd

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"strconv"
	"time"
)

// TokenVariable is the environment variable that holds the access token.
const TokenVariable = "LOGLENS_TOKEN"

// A handler that takes a large body extends readTimeout and writeTimeout with an http.ResponseController.
const (
	headerTimeout = 10 * time.Second
	readTimeout   = 30 * time.Second
	writeTimeout  = 2 * time.Minute
	idleTimeout   = time.Minute
	shutdownGrace = 5 * time.Second
	maxHeader     = 64 << 10
)

// Config says where and how to listen.
type Config struct {
	// Addr is host:port. Port 0 takes a free one.
	Addr string
	// Token is what the Guard will ask for. Without one, Addr must be a loopback address.
	Token string
	// CertFile and KeyFile are PEM files. Both give HTTPS, neither gives HTTP.
	CertFile, KeyFile string
}

// Server is a bound port. Either Serve or Close releases it.
type Server struct {
	listener net.Listener
	http     *http.Server
	exposed  bool
}

// Listen checks c and binds its address.
func Listen(c Config) (*Server, error) {
	addr, err := net.ResolveTCPAddr("tcp", c.Addr)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %q (the form is HOST:PORT): %w", c.Addr, err)
	}
	s := &Server{exposed: !addr.IP.IsLoopback(), http: &http.Server{
		ReadHeaderTimeout: headerTimeout, ReadTimeout: readTimeout, WriteTimeout: writeTimeout,
		IdleTimeout: idleTimeout, MaxHeaderBytes: maxHeader,
	}}
	if s.exposed && c.Token == "" {
		return nil, fmt.Errorf("%s can be reached from other machines: set %s to a long random value, "+
			"or listen on 127.0.0.1", c.Addr, TokenVariable)
	}
	if (c.CertFile == "") != (c.KeyFile == "") {
		return nil, errors.New("HTTPS needs both --tls-cert and --tls-key")
	}
	if c.CertFile != "" {
		pair, err := tls.LoadX509KeyPair(c.CertFile, c.KeyFile)
		if err != nil {
			return nil, fmt.Errorf("cannot use the certificate %s with the key %s: %w", c.CertFile, c.KeyFile, err)
		}
		s.http.TLSConfig = &tls.Config{Certificates: []tls.Certificate{pair}, MinVersion: tls.VersionTLS12}
	}
	if s.listener, err = net.ListenTCP("tcp", addr); err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w", c.Addr, err)
	}
	return s, nil
}

// URL returns where a client on this machine finds the server, with no trailing slash.
func (s *Server) URL() string {
	scheme, host := "http://", s.listener.Addr().String()
	if s.http.TLSConfig != nil {
		scheme = "https://"
	}
	if addr, ok := s.listener.Addr().(*net.TCPAddr); ok && addr.IP.IsUnspecified() {
		host = net.JoinHostPort("localhost", strconv.Itoa(addr.Port))
	}
	return scheme + host
}

// InClear reports whether traffic from other machines, the token included, would be unencrypted.
func (s *Server) InClear() bool { return s.exposed && s.http.TLSConfig == nil }

// Close releases the port of a Server that will not be served.
func (s *Server) Close() error { return s.listener.Close() }

// Serve answers with handler until ctx ends. It then stops accepting, gives the requests under way
// five seconds to finish, cuts off the rest, and returns nil.
func (s *Server) Serve(ctx context.Context, handler http.Handler) error {
	s.http.Handler = handler
	stopped := make(chan error, 1)
	secure := s.http.TLSConfig != nil
	go func() {
		if secure {
			stopped <- s.http.ServeTLS(s.listener, "", "")
		} else {
			stopped <- s.http.Serve(s.listener)
		}
	}()
	select {
	case err := <-stopped:
		return fmt.Errorf("serving on %s: %w", s.listener.Addr(), err)
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownGrace)
	defer cancel()
	if s.http.Shutdown(grace) != nil {
		_ = s.http.Close() // It can only fail to close the listener, which Shutdown has closed.
	}
	<-stopped
	return nil
}
