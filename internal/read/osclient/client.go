// Package osclient is the connection to an OpenSearch cluster that the store and the reader of central logs share.
// It talks to one address, waits out a busy or restarting server, and never takes a partial answer.
package osclient

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"sync/atomic"
	"time"

	"github.com/opensearch-project/opensearch-go/v4/opensearchtransport"
)

const (
	requestTimeout = 2 * time.Minute
	// maxResponse bounds what one answer can make the client hold.
	maxResponse = 512 << 20
)

// Object is a JSON object. Requests are built of these, so that no value can become syntax.
type Object = map[string]any

// Client is safe for concurrent use.
type Client struct {
	// Patience is how long a request is tried again. It may be set before the first.
	Patience time.Duration

	address   string
	transport *opensearchtransport.Client
	// reached is set once the server has answered. Until then a failed connection is likelier a wrong address.
	reached atomic.Bool
	// bulkSize is the size at which a bulk request is cut.
	bulkSize atomic.Int64
}

// New returns a client for a location, and the last segment of the location's path, which may be empty.
// It sends nothing. The caller closes the client.
func New(location string, access Access) (c *Client, name string, err error) {
	base, name, err := parseLocation(location, &access)
	if err != nil {
		return nil, "", err
	}
	transport, err := access.transport()
	if err != nil {
		return nil, "", err
	}
	c = &Client{Patience: 30 * time.Second, address: base.String()}
	c.bulkSize.Store(MaxBulk)
	c.transport, err = opensearchtransport.New(opensearchtransport.Config{
		URLs: []*url.URL{base}, Username: access.User, Password: access.Password, Transport: transport,
		// No request of the library's own: a role that may only read logs is refused them.
		DisableRetry: true, NodeStatsInterval: -1, MaxRetryClusterHealth: -1,
		HealthCheck: opensearchtransport.NoOpHealthCheck,
	})
	return c, name, err
}

// Address is the server's URL, without credentials.
func (c *Client) Address() string { return c.address }

// Close releases the connections.
func (c *Client) Close() error { return c.transport.Close() }

// Do sends body as JSON unless it is nil, and decodes the answer into out unless that is nil.
// The request must be safe to repeat.
func (c *Client) Do(ctx context.Context, method, path string, body, out any) error {
	var data []byte
	if body != nil {
		var err error
		if data, err = json.Marshal(body); err != nil {
			return err
		}
	}
	return c.Retry(ctx, func() error { return c.send(ctx, method, path, "application/json", data, out) })
}

// Retry calls attempt, at growing intervals, until its error is no ErrUnavailable or the client's patience ends.
func (c *Client) Retry(ctx context.Context, attempt func() error) error {
	deadline := time.Now().Add(c.Patience)
	for pause := 50 * time.Millisecond; ; pause = min(2*pause, 2*time.Second) {
		err := attempt()
		if !errors.Is(err, ErrUnavailable) || !c.reached.Load() || time.Now().After(deadline) {
			return err
		}
		if err := sleep(ctx, pause); err != nil {
			return err
		}
	}
}

// sleep waits for between half of d and d, so that writers that were refused together do not return together.
func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
	case <-time.After(d/2 + rand.N(d/2)):
	}
	return ctx.Err()
}

func (c *Client) send(ctx context.Context, method, path, contentType string, body []byte, out any) error {
	limited, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(limited, method, path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", contentType)
	var data []byte
	response, err := c.transport.Stream(request)
	if err == nil {
		defer response.Body.Close()
		c.reached.Store(true)
		data, err = io.ReadAll(io.LimitReader(response.Body, maxResponse))
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case err != nil:
		return c.connectionError(err)
	case response.StatusCode >= 300:
		var answer struct{ Error Cause }
		_ = json.Unmarshal(data, &answer) // a proxy's page leaves just the status
		return c.refusal(response.StatusCode, answer.Error)
	case out == nil:
		return nil
	}
	if err := json.Unmarshal(data, out); err != nil {
		return fmt.Errorf("%s does not answer as OpenSearch does: %w", c.address, err)
	}
	return nil
}
