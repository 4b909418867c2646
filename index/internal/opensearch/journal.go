package opensearch

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"net/http"
	"strconv"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/internal/read/osclient"
)

// mark is a place in the journal.
type mark struct {
	Format int `json:"format"`
	// Store tells this store from an earlier one with the same prefix.
	Store  string `json:"store"`
	Number int64  `json:"number"`
	// Floor is the last number that Trim may have removed. Above it, a missing entry has yet to reach a replica.
	Floor int64 `json:"floor"`
}

// entry is one commit.
type entry struct {
	mark
	// Nonce lets a writer that got no answer recognise its own entry.
	Nonce   string   `json:"nonce"`
	Batches []string `json:"batches,omitempty"`
	// LastDay is the latest day of the batches.
	LastDay string `json:"last_day"`
	// Logs has the digests of the logs whose positions changed, and Positions all the positions of those logs.
	Logs      []string `json:"logs,omitempty"`
	Positions []byte   `json:"positions,omitempty"`
}

func nonce() string { return rand.Text()[:16] }

// entries searches the journal, and gives the fields named.
func (s *Store) entries(ctx context.Context, query object, order string, size int, fields ...string) ([]entry, error) {
	result, err := osclient.Search[entry](ctx, s.client, s.journalIndex(), object{
		"query": query, "sort": object{"number": object{"order": order, "unmapped_type": "long"}}, "size": size,
		"_source": append(fields, "number"), "track_total_hits": false,
	})
	if osclient.HasStatus(err, http.StatusNotFound) {
		return nil, s.missing()
	} else if err != nil {
		return nil, err
	}
	var found []entry
	for _, hit := range result.Hits.Hits {
		found = append(found, hit.Source)
	}
	return found, nil
}

func (s *Store) missing() error { return fmt.Errorf("%w at %s", backend.ErrNoStore, s.Location()) }

// numbers is the query for the entries after one number, up to another.
func numbers(after, last int64) object {
	return osclient.Range("number", object{"gt": after, "lte": last})
}

// head returns the journal's end.
func (s *Store) head(ctx context.Context) (mark, error) {
	last, err := s.entries(ctx, object{"match_all": object{}}, "desc", 1, "format", "store", "floor")
	if len(last) == 0 {
		return mark{}, cmp.Or(err, s.missing())
	}
	if last[0].Format != formatVersion {
		return mark{}, fmt.Errorf("the store %s has format %d, and this loglens reads format %d: "+
			"use another version or another prefix", s.Location(), last[0].Format, formatVersion)
	}
	return last[0].mark, nil
}

// walk calls fn with each entry after a number, up to head, in order and with none left out.
func (s *Store) walk(ctx context.Context, after int64, head mark, field string, fn func([]entry) error) error {
	for after < head.Number {
		var page []entry
		err := s.client.Retry(ctx, func() error {
			hits, err := s.entries(ctx, numbers(after, head.Number), "asc", s.pageSize, field)
			if err != nil {
				return err
			}
			for _, hit := range hits {
				if hit.Number > max(after, head.Floor)+1 {
					break
				}
				page, after = append(page, hit), hit.Number
			}
			if len(page) > 0 {
				return nil
			}
			now, err := s.head(ctx)
			if err != nil {
				return err
			}
			if head.Floor = now.Floor; head.Floor >= head.Number {
				after = head.Number
				return nil
			}
			next := max(after, head.Floor) + 1
			return fmt.Errorf("%s: %w: its journal lacks commit %d", s.Location(), osclient.ErrUnavailable, next)
		})
		if err == nil {
			err = fn(page)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// committed returns which of the batches the journal lists, up to head.
func (s *Store) committed(ctx context.Context, batches []string, head mark) (map[string]bool, error) {
	listed := map[string]bool{}
	for after := int64(0); len(batches) > 0; {
		query := osclient.All(osclient.Terms("batches", batches), numbers(after, head.Number))
		hits, err := s.entries(ctx, query, "asc", s.pageSize, "batches")
		if err != nil {
			return nil, err
		}
		for _, hit := range hits {
			after = hit.Number
			for _, batch := range hit.Batches {
				listed[batch] = true
			}
		}
		if len(hits) < s.pageSize {
			break
		}
	}
	return listed, nil
}

// refreshJournal lets searches find an entry whose writer has not had its answer yet.
func (s *Store) refreshJournal(ctx context.Context) error {
	return s.client.Do(ctx, http.MethodPost, "/"+s.journalIndex()+"/_refresh", nil, nil)
}

// appendEntry reports whether e got its number.
func (s *Store) appendEntry(ctx context.Context, e *entry) (bool, error) {
	e.Nonce = nonce()
	owner, err := s.createOnce(ctx, s.journalIndex(), strconv.FormatInt(e.Number, 10), e)
	return owner == "" || owner == e.Nonce, err
}

// createOnce creates a document and returns "", or else the nonce of the one that has its ID. That may be the same
// document, if an answer was lost and the request repeated.
func (s *Store) createOnce(ctx context.Context, index, id string, document any) (owner string, err error) {
	err = s.client.Do(ctx, http.MethodPut, "/"+index+"/_create/"+id+"?refresh=true&timeout=15s", document, nil)
	if !osclient.HasStatus(err, http.StatusConflict) {
		return "", err
	}
	err = s.client.Retry(ctx, func() error {
		ref := osclient.Ref{Index: index, ID: id, Fields: []string{"nonce"}}
		found, err := osclient.Get[struct{ Nonce string }](ctx, s.client, []osclient.Ref{ref})
		if err != nil {
			return err
		}
		if found[0] == nil {
			return fmt.Errorf("%s: %w: a replica of %s lags", s.Location(), osclient.ErrUnavailable, index)
		}
		owner = found[0].Nonce
		return nil
	})
	return owner, err
}
