package osclient

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"time"
)

// MaxBulk is the size of a bulk request while the server keeps up.
const MaxBulk = 4 << 20

// Item is one action of a bulk request, encoded.
type Item []byte

// Put returns the action that writes a document over any with that ID, and so is safe to repeat.
func Put(index, id string, document any) (Item, error) {
	action, err := json.Marshal(Object{"index": Object{"_index": index, "_id": id}})
	if err != nil {
		return nil, err
	}
	source, err := json.Marshal(document)
	return slices.Concat(action, []byte{'\n'}, source, []byte{'\n'}), err
}

// Bulk returns nil once the server has acknowledged every item, and searches find them. It sends again only the items
// that were turned away, and makes requests smaller after a 413 or 429.
func (c *Client) Bulk(ctx context.Context, items []Item) error {
	for len(items) > 0 {
		err := c.Retry(ctx, func() (err error) {
			before := len(items)
			if items, err = c.bulkOnce(ctx, items); len(items) < before && errors.Is(err, ErrUnavailable) {
				// Patience starts anew with progress, but the server still gets a pause.
				return sleep(ctx, 200*time.Millisecond)
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// bulkOnce sends the first of items, and returns those that are still to be written.
func (c *Client) bulkOnce(ctx context.Context, items []Item) ([]Item, error) {
	limit, n := c.bulkSize.Load(), 0
	var body []byte
	for ; n < len(items) && (n == 0 || int64(len(body)+len(items[n])) <= limit); n++ {
		body = append(body, items[n]...)
	}
	var answer struct {
		Items []struct {
			Index struct {
				Status int
				Error  Cause
			}
		}
	}
	err := c.send(ctx, http.MethodPost, "/_bulk?refresh=true&timeout=15s", "application/x-ndjson", body, &answer)
	left := items
	if err == nil {
		if len(answer.Items) != n {
			return items, fmt.Errorf("%s acknowledged %d of %d documents", c.address, len(answer.Items), n)
		}
		left = nil
		for i, item := range answer.Items {
			if status := item.Index.Status; status != http.StatusOK && status != http.StatusCreated {
				if left = append(left, items[i]); err == nil || errors.Is(err, ErrUnavailable) {
					err = c.refusal(status, item.Index.Error)
				}
			}
		}
		left = append(left, items[n:]...)
	}
	switch tooLarge := HasStatus(err, http.StatusRequestEntityTooLarge); {
	case tooLarge && n == 1:
		return left, fmt.Errorf("%w: one document of %d bytes is over its limit, or a proxy's", err, len(body))
	case tooLarge:
		c.bulkSize.Store(int64(len(body) / 2))
		return left, nil
	case HasStatus(err, http.StatusTooManyRequests):
		c.bulkSize.Store(int64(len(body) / 2))
	case err == nil:
		c.bulkSize.Store(min(limit+limit/16+1024, MaxBulk))
	}
	return left, err
}
