// Package finder searches incidents with bleve. Its index is built when first needed, and cached on disk if it can be.
package finder

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/index/scorch"

	"github.com/loglens/loglens/incident"
)

const (
	// few is the number of incidents that are indexed in memory in no time. More than that are worth a cache.
	few      = 200
	maxWords = 64
	// batchSize bounds the documents that bleve analyses at once, and so its memory.
	batchSize = 1000
)

// ErrTooManyWords is the one error of Find that its text causes.
var ErrTooManyWords = fmt.Errorf("incidents are found by at most %d words, counting each part of an ID or a path",
	maxWords)

// Finder searches incidents. It is safe for concurrent use.
type Finder struct {
	dir string
	mu  sync.Mutex
	// main holds most incidents, and recent those that have appeared or changed since it was built. Either may be nil.
	main, recent *catalogue
}

// catalogue is a bleve index with the keys of its documents.
type catalogue struct {
	index bleve.Index
	keys  map[string]bool
}

// New returns a Finder that keeps its cache inside dir, or nowhere if that is empty.
func New(dir string) *Finder { return &Finder{dir: dir} }

// Find returns the incidents that match all the words, the best first. It tries typos only if nothing matches without.
func (f *Finder) Find(ctx context.Context, incidents []incident.Incident, text string) ([]incident.Incident, error) {
	if strings.TrimSpace(text) == "" {
		return slices.Clone(incidents), nil
	}
	found := []incident.Incident{}
	words := tokens(text)
	if len(words) > maxWords {
		return nil, ErrTooManyWords
	}
	if len(words) == 0 || len(incidents) == 0 {
		return found, nil
	}
	keys := make([]string, len(incidents))
	wanted := make(map[string]*incident.Incident, len(incidents))
	for i := range incidents {
		keys[i] = keyOf(&incidents[i])
		wanted[keys[i]] = &incidents[i]
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	scores, err := f.score(ctx, wanted, words)
	if err != nil && ctx.Err() == nil {
		// The cache may be damaged. It is derived, so do without it.
		_ = f.forget()
		scores, err = f.score(ctx, wanted, words)
	}
	if err != nil {
		return nil, fmt.Errorf("searching the incidents: %w", err)
	}
	var order []int
	for i, key := range keys {
		if _, ok := scores[key]; ok {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(scores[keys[b]], scores[keys[a]]) })
	for _, i := range order {
		found = append(found, incidents[i])
	}
	return found, nil
}

// scores are by the key of a document.
type scores = map[string]float64

// score returns the scores of the wanted documents that match.
func (f *Finder) score(ctx context.Context, wanted map[string]*incident.Incident, words []string) (scores, error) {
	if err := f.refresh(ctx, wanted); err != nil {
		return nil, err
	}
	found := scores{}
	for _, typos := range []bool{false, true} {
		for _, c := range []*catalogue{f.recent, f.main} {
			if c == nil {
				continue
			}
			request := bleve.NewSearchRequestOptions(newQuery(words, typos), len(c.keys), 0, false)
			result, err := c.index.SearchInContext(ctx, request)
			if err != nil {
				return nil, err
			}
			for _, hit := range result.Hits {
				if wanted[hit.ID] != nil {
					found[hit.ID] = hit.Score
				}
			}
		}
		if len(found) > 0 {
			break
		}
	}
	return found, nil
}

// refresh sees to it that each wanted document is in one of the two indexes.
func (f *Finder) refresh(ctx context.Context, wanted map[string]*incident.Incident) (err error) {
	if f.main == nil && len(wanted) > few {
		f.main = f.openCache()
	}
	missing := f.main.lacks(wanted)
	if len(f.recent.lacks(missing)) == 0 {
		return nil
	}
	if f.recent, err = nil, f.recent.close(); err != nil {
		return err
	}
	if len(missing) <= few {
		f.recent, err = build(ctx, "", missing)
		return err
	}
	if f.main, err = nil, f.main.close(); err != nil {
		return err
	}
	if f.main = f.writeCache(ctx, wanted); f.main == nil {
		f.main, err = build(ctx, "", wanted)
	}
	return err
}

// build indexes incidents in a new directory, or in memory if that is empty.
func build(ctx context.Context, dir string, incidents map[string]*incident.Incident) (*catalogue, error) {
	mapping, err := newMapping()
	if err != nil {
		return nil, err
	}
	index, err := bleve.NewUsing(dir, mapping, scorch.Name, scorch.Name, nil)
	if err != nil {
		return nil, err
	}
	c := &catalogue{index: index, keys: map[string]bool{}}
	for keys := range slices.Chunk(slices.Sorted(maps.Keys(incidents)), batchSize) {
		batch := index.NewBatch()
		for _, key := range keys {
			c.keys[key] = true
			err = cmp.Or(err, batch.Index(key, documentOf(incidents[key])))
		}
		if err = cmp.Or(err, ctx.Err()); err == nil {
			err = index.Batch(batch)
		}
		if err != nil {
			return nil, errors.Join(err, index.Close())
		}
	}
	return c, nil
}

func (c *catalogue) lacks(wanted map[string]*incident.Incident) map[string]*incident.Incident {
	missing := maps.Clone(wanted)
	if c != nil {
		maps.DeleteFunc(missing, func(key string, _ *incident.Incident) bool { return c.keys[key] })
	}
	return missing
}

func (c *catalogue) close() error {
	if c == nil {
		return nil
	}
	return c.index.Close()
}

// Close releases the indexes. The cache stays.
func (f *Finder) Close() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.close()
}

func (f *Finder) close() error {
	err := errors.Join(f.main.close(), f.recent.close())
	f.main, f.recent = nil, nil
	return err
}

// Forget drops the indexes and their cache.
func (f *Finder) Forget() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.forget()
}

func (f *Finder) forget() error { return errors.Join(f.close(), f.removeCaches("")) }
