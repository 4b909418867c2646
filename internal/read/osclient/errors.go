package osclient

import (
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"slices"
)

// ErrUnavailable is matched, with errors.Is, by the errors that waiting may cure.
var ErrUnavailable = errors.New("the server is unavailable")

// Cause is the server's account of an error.
type Cause struct{ Type, Reason string }

// UnmarshalJSON takes the innermost cause of an object, or a plain string.
func (c *Cause) UnmarshalJSON(data []byte) error {
	var nested struct {
		Type, Reason string
		Root         []Cause `json:"root_cause"`
	}
	if json.Unmarshal(data, &nested) != nil {
		return json.Unmarshal(data, &c.Reason)
	}
	if c.Type, c.Reason = nested.Type, nested.Reason; len(nested.Root) > 0 {
		*c = nested.Root[0]
	}
	return nil
}

// Refusal is the server's error for a request, or for one item of it.
type Refusal struct {
	Status int
	Cause
	address string
}

func (c *Client) refusal(status int, cause Cause) error { return &Refusal{status, cause, c.address} }

func (r *Refusal) Error() string {
	text := fmt.Sprintf("%s answered %d %s", r.address, r.Status, http.StatusText(r.Status))
	switch {
	case r.Status == http.StatusUnauthorized: // its body might repeat what was sent
		return text + ": it wants another user and password, or a client certificate"
	case r.Reason == "":
		return text
	}
	return fmt.Sprintf("%s: %.500s", text, r.Reason)
}

// Is reports whether target is ErrUnavailable and the server is busy or has shards that are not ready.
func (r *Refusal) Is(target error) bool {
	busy := []int{429, 502, 503, 504}
	notReady := []string{
		"no_shard_available_action_exception", "illegal_index_shard_state_exception", "node_closed_exception",
		"node_disconnected_exception", "node_not_connected_exception", "shard_not_found_exception",
	}
	return target == ErrUnavailable && (slices.Contains(busy, r.Status) || slices.Contains(notReady, r.Type))
}

// HasStatus reports whether err is a Refusal with that status.
func HasStatus(err error, status int) bool {
	r, ok := errors.AsType[*Refusal](err)
	return ok && r.Status == status
}

// connectionError tells a failure of TLS, which will stay, from an outage.
func (c *Client) connectionError(err error) error {
	if cause, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("%s is not trusted: %w; name its CA with --opensearch-ca", c.address, cause.Err)
	}
	if _, ok := errors.AsType[tls.RecordHeaderError](err); ok {
		return fmt.Errorf("%s does not speak TLS: try http://", c.address)
	}
	if cause, ok := errors.AsType[*net.OpError](err); ok {
		if err = cause; cause.Op == "remote error" {
			return fmt.Errorf("%s refused the connection: %w; it may want a client certificate", c.address, cause.Err)
		}
	}
	return fmt.Errorf("%s: %w: %w", c.address, ErrUnavailable, err)
}
