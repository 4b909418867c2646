package bundle

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

const (
	// MaxAnswer bounds the body of one answer, in bytes.
	MaxAnswer = 32 << 20
	// Parallel bounds how many subjects, or nodes, are asked about at once.
	Parallel = 4

	maxRetries   = 3
	maxRedirects = 3
	maxWait      = time.Minute
)

// Client returns an HTTP client that notes each request in the manifest, waits when a server asks it to, and bounds
// what it reads. It follows no redirect to another server, so credentials go only where the caller sends them.
func (b *Bundle) Client(next http.RoundTripper) *http.Client {
	return &http.Client{
		Transport: &transport{b, next},
		CheckRedirect: func(r *http.Request, via []*http.Request) error {
			if first := via[0].URL; r.URL.Scheme != first.Scheme || r.URL.Host != first.Host {
				return fmt.Errorf("it redirects to another server, %s://%s", r.URL.Scheme, r.URL.Host)
			}
			if len(via) > maxRedirects {
				return errors.New("it redirects without end")
			}
			return nil
		},
	}
}

type transport struct {
	bundle *Bundle
	next   http.RoundTripper
}

func (t *transport) RoundTrip(r *http.Request) (*http.Response, error) {
	request := r.Method + " " + r.URL.Redacted()
	for retries := 0; ; retries++ {
		response, err := t.next.RoundTrip(r)
		if err != nil {
			t.bundle.Asked(request, "none")
			return nil, err
		}
		t.bundle.Asked(request, strconv.Itoa(response.StatusCode))
		wait, asked := retryAfter(response, t.bundle.Now())
		if !asked || wait > maxWait || retries == maxRetries {
			response.Header.Del("Retry-After") // or client-go would begin the retries anew
			response.Body = http.MaxBytesReader(nil, response.Body, MaxAnswer)
			return response, nil
		}
		_ = response.Body.Close()
		select {
		case <-time.After(wait):
		case <-r.Context().Done():
			return nil, r.Context().Err()
		}
		if r.GetBody != nil {
			r = r.Clone(r.Context())
			if r.Body, err = r.GetBody(); err != nil {
				return nil, err
			}
		}
	}
}

// retryAfter returns how long a server that is busy asks to be left alone.
func retryAfter(response *http.Response, now time.Time) (time.Duration, bool) {
	if response.StatusCode != http.StatusTooManyRequests && response.StatusCode != http.StatusServiceUnavailable {
		return 0, false
	}
	value := response.Header.Get("Retry-After")
	if seconds, err := strconv.ParseUint(value, 10, 31); err == nil {
		return time.Duration(seconds) * time.Second, true
	}
	at, err := http.ParseTime(value)
	return at.Sub(now), err == nil
}

// Why says in a few words why a request got no usable answer.
func Why(err error) string {
	if timeout, ok := errors.AsType[interface {
		error
		Timeout() bool
	}](err); ok && timeout.Timeout() {
		return "no answer in time"
	}
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return fmt.Sprintf("the answer is larger than %d MiB", MaxAnswer>>20)
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return "the answer broke off"
	}
	return err.Error()
}
