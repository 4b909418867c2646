package osclient

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"
)

// Hit is a document that a search or a read by ID gave. S is the type of its source.
type Hit[S any] struct {
	Index  string `json:"_index"`
	ID     string `json:"_id"`
	Source S      `json:"_source"`
	// Sort is kept as it came, since a float cannot hold every long.
	Sort   []json.RawMessage
	Fields map[string][]string
}

// Result is the answer to a search.
type Result[S any] struct {
	TimedOut bool `json:"timed_out"`
	Shards   *struct {
		Total, Successful int
	} `json:"_shards"`
	Hits struct {
		Total struct{ Value int64 }
		Hits  []Hit[S]
	}
	Aggregations json.RawMessage
}

// Search runs a search on all the shards of target, which is an index or a pattern, and may end in "?" and parameters.
func Search[S any](ctx context.Context, c *Client, target string, request Object) (*Result[S], error) {
	body, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	index, parameters, _ := strings.Cut(target, "?")
	path := strings.TrimSuffix("/"+index+"/_search?allow_partial_search_results=false&"+parameters, "&")
	var result *Result[S]
	err = c.Retry(ctx, func() error {
		result = new(Result[S])
		switch err := c.send(ctx, http.MethodPost, path, "application/json", body, result); {
		case err != nil:
			return err
		case result.Shards == nil:
			return fmt.Errorf("%s does not answer as OpenSearch does", c.address)
		case result.TimedOut || result.Shards.Successful < result.Shards.Total:
			return fmt.Errorf("%s: %w: only a part of %s answered", c.address, ErrUnavailable, index)
		}
		return nil
	})
	return result, err
}

// Ref names a document.
type Ref struct {
	Index string `json:"_index"`
	ID    string `json:"_id"`
	// Fields, if set, are the only ones wanted.
	Fields []string `json:"_source,omitempty"`
}

// Get returns the source of each document, or nil where it or its index is not there. It needs no refresh.
func Get[S any](ctx context.Context, c *Client, refs []Ref) ([]*S, error) {
	body, err := json.Marshal(Object{"docs": refs})
	if err != nil || len(refs) == 0 {
		return nil, err
	}
	sources := make([]*S, len(refs))
	err = c.Retry(ctx, func() error {
		var answer struct {
			Docs []struct {
				Source *S `json:"_source"`
				Error  *Cause
			}
		}
		if err := c.send(ctx, http.MethodPost, "/_mget", "application/json", body, &answer); err != nil {
			return err
		}
		if len(answer.Docs) != len(refs) {
			return errors.New(c.address + " does not answer as OpenSearch does")
		}
		for i, doc := range answer.Docs {
			switch sources[i] = doc.Source; {
			case doc.Error == nil || doc.Error.Type == "index_not_found_exception":
			case doc.Error.Type == "security_exception":
				return c.refusal(http.StatusForbidden, *doc.Error)
			default:
				return c.refusal(http.StatusServiceUnavailable, *doc.Error)
			}
		}
		return nil
	})
	return sources, err
}

// All returns the query that holds where every one of queries does.
func All(queries ...Object) Object {
	return Object{"bool": Object{"filter": append([]Object{}, queries...)}}
}

// Not returns the query that holds where none of queries does.
func Not(queries ...Object) Object {
	return Object{"bool": Object{"must_not": append([]Object{}, queries...)}}
}

// Term returns the query for a field that has exactly that value.
func Term(field string, value any) Object { return Object{"term": Object{field: value}} }

// Terms returns the query for a field that has any of the values.
func Terms[T any](field string, values []T) Object {
	return Object{"terms": Object{field: append([]T{}, values...)}}
}

// Range returns the query for a field that lies within bounds, such as {"gte": 1}.
func Range(field string, bounds Object) Object { return Object{"range": Object{field: bounds}} }
