package scan

import (
	"context"
	"sync"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/query"
)

// Tally implements backend.Searcher. It reads no block whose counts and times tell the answer.
func (e *Engine) Tally(ctx context.Context, f *query.Filter, buckets backend.Buckets) ([]int, error) {
	counts := make([]int, buckets.Count)
	return counts, e.run(ctx, f, func(j *job) error {
		all, err := j.candidates(ctx)
		if err != nil {
			return err
		}
		unsure := all[:0]
		for _, c := range all {
			if c.sure && c.Oldest >= f.From && c.Newest <= f.To && buckets.Of(c.Oldest) == buckets.Of(c.Newest) {
				counts[buckets.Of(c.Oldest)] += c.count
			} else {
				unsure = append(unsure, c)
			}
		}
		var mu sync.Mutex
		return j.each(ctx, len(unsure), func(w *worker, i int) error {
			matched, err := w.match(unsure[i].ref)
			if err != nil {
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			for _, row := range matched {
				counts[buckets.Of(w.reader.Rows[row].Moment)]++
			}
			return nil
		})
	})
}
