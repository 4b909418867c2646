package web

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/present/web/view"
)

const (
	// maxAnswer bounds the log text that one search holds in memory.
	maxAnswer = 32 << 20
	// tallyBudget is how long a page waits for its count and histogram. Slower ones are fetched after it.
	tallyBudget = 60 * time.Millisecond
)

// search reads the parameters of a search.
func (q *request) search(usualLimit int) index.Search {
	f := q.filter()
	search := index.Search{
		Since: f.Since, Until: f.Until, Host: f.Host, Project: f.Project, Signatures: q.server.config.Pipeline.DB,
		Context: q.number("context", 0, 0, maxContext),
		Newest:  slices.Contains(q.choices("order", "oldest", "newest"), "newest"),
	}
	search.Offset, search.Limit = q.paging(usualLimit)
	var err error
	search.Query, err = index.ParseQuery(q.words())
	q.bad = cmp.Or(q.bad, err)
	return search
}

func (q *request) hits(ctx context.Context, search index.Search) ([]index.Hit, error) {
	hits, size := []index.Hit{}, 0
	err := q.store.Search(ctx, search, func(hit index.Hit) error {
		for _, r := range slices.Concat(hit.Before, hit.After, []index.Record{hit.Record}) {
			size += len(r.Text)
		}
		if size > maxAnswer {
			return failf(http.StatusBadRequest, "the answer would pass %d MiB; lower limit or context", maxAnswer>>20)
		}
		hits = append(hits, hit)
		return nil
	})
	return hits, q.tolerate(err)
}

func (s *Server) getSearch(w http.ResponseWriter, q *request) error {
	search := q.search(100)
	if q.bad != nil {
		return q.bad
	}
	hits, err := q.hits(q.ctx, search)
	if err != nil {
		return err
	}
	total := search.Offset + len(hits)
	if len(hits) == search.Limit || len(hits) == 0 && search.Offset > 0 {
		total, err = q.store.Count(q.ctx, search)
	}
	if err = q.tolerate(err); err != nil {
		return err
	}
	return sendJSON(w, http.StatusOK, struct {
		Total   int         `json:"total"`
		Offset  int         `json:"offset"`
		Limit   int         `json:"limit"`
		Warning string      `json:"warning,omitempty"`
		Records []index.Hit `json:"records"`
	}{total, search.Offset, search.Limit, q.Warning, hits})
}

// tally is how many records match, and when.
type tally struct {
	Total   int
	Chart   *view.Chart
	Problem string
}

func (q *request) tally(ctx context.Context, search index.Search) (*tally, error) {
	buckets, err := q.store.Histogram(ctx, search, view.Bars)
	t := &tally{Chart: view.NewChart(buckets, q.Here.On("/search"))}
	for _, b := range buckets { // a record with no time of its own has its neighbour's or its file's, so all are here
		t.Total += b.Count
	}
	return t, q.tolerate(err)
}

func (s *Server) tallyPart(w http.ResponseWriter, q *request) error {
	search := q.search(1)
	if q.bad != nil {
		return q.bad
	}
	t, err := q.tally(q.ctx, search)
	if errors.Is(err, context.DeadlineExceeded) {
		t, err = &tally{Problem: "There are too many records to count in time. A rarer term or a period helps."}, nil
	}
	if err != nil {
		return err
	}
	return s.show(w, http.StatusOK, "tally", t)
}

// searchResults is the body of the search page.
type searchResults struct {
	Hits  []view.Hit
	Tally *tally
	Pager view.Pager
	// Later is set in place of the rest where the search is slow. It is the address that waits for the results.
	Later string
}

func (s *Server) searchPage(w http.ResponseWriter, q *request) error {
	search := q.search(50)
	search.Newest = q.Here.Get("order") != "oldest"
	title := strings.TrimSpace("Search " + q.words())
	ctx := q.ctx
	if !q.flag("wait") {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, s.searchBudget)
		defer cancel()
	}
	q.Here.Query.Del("wait")
	var hits []index.Hit
	if q.bad == nil {
		oneMore := search
		oneMore.Limit++
		var err error
		switch hits, err = q.hits(ctx, oneMore); {
		case err == nil:
		case ctx.Err() != nil && q.ctx.Err() == nil:
			later := q.Here.With("wait", "true", "offset", q.Here.Get("offset"))
			w.Header().Set("Refresh", "0; url="+later)
			return q.show(w, "search", "search", title, searchResults{Later: later})
		case statusOf(err) != http.StatusBadRequest:
			return err
		default:
			q.bad = err
		}
	}
	if q.bad != nil {
		return q.show(w, "search", "search", title, nil)
	}
	var body searchResults
	for _, hit := range report.First(hits, search.Limit) {
		body.Hits = append(body.Hits, view.NewHit(hit, search.Query, q.Links))
	}
	body.Pager = view.NewPager(q.Here, search.Offset, search.Limit, len(body.Hits), len(hits) > search.Limit)
	if len(hits) > 0 {
		soon, cancel := context.WithTimeout(q.ctx, tallyBudget)
		defer cancel()
		if t, err := q.tally(soon, search); err == nil {
			body.Tally = t
		}
	}
	return q.show(w, "search", "search", title, body)
}
