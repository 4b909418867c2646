package osclient

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"
)

// Access is what a server may ask of a client, and how the server is verified.
type Access struct {
	// User and Password are for basic authentication. Those in the URL come first.
	User, Password string
	// CAFile holds the PEM certificates to trust in place of the system's.
	CAFile string
	// CertFile and KeyFile hold the client's PEM certificate and key. With no KeyFile, CertFile has both.
	CertFile, KeyFile string
	// Insecure accepts any certificate.
	Insecure bool
}

// parseLocation splits a URL into the server's and a last segment, and moves its credentials to access.
// Its errors quote nothing of the URL: in one that does not parse, any part may be the password.
func parseLocation(location string, access *Access) (base *url.URL, name string, err error) {
	u, err := url.Parse(location)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" ||
		strings.ContainsAny(location, "?#") || strings.Contains(u.Path, "@") {
		return nil, "", errors.New("an OpenSearch URL has the form https://HOST:PORT/PREFIX, or the same with http")
	}
	password, _ := u.User.Password()
	access.User, access.Password = cmp.Or(u.User.Username(), access.User), cmp.Or(password, access.Password)
	path := strings.TrimRight(u.Path, "/")
	cut := strings.LastIndexByte(path, '/')
	base = &url.URL{Scheme: u.Scheme, Host: u.Host, Path: path[:max(cut, 0)]}
	if access.User != "" && access.Password == "" {
		return nil, "", fmt.Errorf("%s: a user is given, and no password", base)
	}
	return base, path[cut+1:], nil
}

func (a *Access) transport() (*http.Transport, error) {
	config := &tls.Config{MinVersion: tls.VersionTLS12, InsecureSkipVerify: a.Insecure}
	if a.CAFile != "" {
		pem, err := os.ReadFile(a.CAFile)
		if err != nil {
			return nil, fmt.Errorf("the CA file: %w", err)
		}
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("the CA file %s holds no PEM certificate", a.CAFile)
		}
	}
	if a.CertFile != "" {
		pair, err := tls.LoadX509KeyPair(a.CertFile, cmp.Or(a.KeyFile, a.CertFile))
		if err != nil {
			return nil, fmt.Errorf("the client certificate %s: %w", a.CertFile, err)
		}
		config.Certificates = []tls.Certificate{pair}
	} else if a.KeyFile != "" {
		return nil, fmt.Errorf("the key %s is given, and no client certificate", a.KeyFile)
	}
	return &http.Transport{
		Proxy: http.ProxyFromEnvironment, DialContext: (&net.Dialer{Timeout: 10 * time.Second}).DialContext,
		TLSClientConfig: config, TLSHandshakeTimeout: 10 * time.Second,
		MaxIdleConnsPerHost: 8, IdleConnTimeout: 30 * time.Second,
		// Compressing its answers costs the server more than the network saves.
		DisableCompression: true,
	}, nil
}
