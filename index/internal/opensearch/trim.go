package opensearch

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/loglens/loglens/internal/read/osclient"
)

// Size implements backend.Backend. Replicas do not count.
func (s *Store) Size(ctx context.Context) (int64, error) {
	_, total, err := s.sizes(ctx)
	return total, err
}

// sizes returns the bytes of each day's index, and of the whole store.
func (s *Store) sizes(ctx context.Context) (days map[string]int64, total int64, err error) {
	var stats struct {
		Indices map[string]struct {
			Primaries struct {
				Store struct {
					Bytes int64 `json:"size_in_bytes"`
				}
			}
		}
	}
	path := fmt.Sprintf("/%s,%s,%s/_stats/store", s.dayIndex("*"), s.journalIndex(), s.stateIndex())
	if err := s.client.Do(ctx, http.MethodGet, path, nil, &stats); err != nil {
		return nil, 0, err
	}
	days = map[string]int64{}
	for name, index := range stats.Indices {
		total += index.Primaries.Store.Bytes
		day := strings.TrimPrefix(name, s.dayIndex(""))
		if _, err := time.Parse(dayLayout, day); err == nil {
			days[day] = index.Primaries.Store.Bytes
		}
	}
	return days, total, nil
}

// Trim implements backend.Backend. It deletes whole days, and never the newest day for its size.
func (s *Store) Trim(ctx context.Context, before time.Time, maxBytes int64) error {
	if err := s.Commit(ctx); err != nil || before.IsZero() && maxBytes == 0 {
		return err
	}
	// Taken first, so that the day of every entry up to it is listed below.
	head, err := s.head(ctx)
	if err != nil {
		return err
	}
	sizes, total, err := s.sizes(ctx)
	if err != nil {
		return err
	}
	days := slices.Sorted(maps.Keys(sizes))
	for ; len(days) > 0; days = days[1:] {
		tooLarge := maxBytes > 0 && total > maxBytes && len(days) > 1
		if days[0] >= before.UTC().Format(dayLayout) && !tooLarge {
			break
		}
		err := s.client.Do(ctx, http.MethodDelete, "/"+s.dayIndex(days[0])+"?ignore_unavailable=true", nil, nil)
		if err != nil && !osclient.HasStatus(err, http.StatusNotFound) {
			return err
		}
		total -= sizes[days[0]]
	}
	if !before.IsZero() {
		expired := osclient.Range("claimed", object{"lt": before.UnixMilli()})
		if err := s.deleteAll(ctx, s.stateIndex(), expired); err != nil {
			return err
		}
	}
	if len(days) == len(sizes) {
		return nil
	}
	return s.trimJournal(ctx, head, days)
}

func (s *Store) deleteAll(ctx context.Context, index string, query object) error {
	var answer struct{ Failures []json.RawMessage }
	path := "/" + index + "/_delete_by_query?conflicts=proceed&refresh=true"
	err := s.client.Do(ctx, http.MethodPost, path, object{"query": query}, &answer)
	if err == nil && len(answer.Failures) > 0 {
		return fmt.Errorf("%s: deleting from %s: %.500s", s.Location(), index, answer.Failures[0])
	}
	return err
}

// trimJournal removes the entries whose batches are all older than the days left, but for the last of each log.
func (s *Store) trimJournal(ctx context.Context, head mark, days []string) error {
	floor := head.Number - s.keptEntries
	if floor < 1 {
		return nil
	}
	last, err := s.lastEntries(ctx)
	if err != nil {
		return err
	}
	spent := []object{numbers(0, floor)}
	for some := range slices.Chunk(last, maxTerms) {
		spent = append(spent, osclient.Not(osclient.Terms("number", some)))
	}
	if len(days) > 0 {
		spent = append(spent, osclient.Range("last_day", object{"lt": days[0]}))
	}
	hits, err := s.entries(ctx, osclient.All(spent...), "desc", 1)
	if err != nil || len(hits) == 0 {
		return err
	}
	// Readers must know that there will be gaps before they meet one.
	if err := s.write(func(tx *transaction) error { tx.floor = floor; return s.commit(ctx, tx) }); err != nil {
		return err
	}
	return s.deleteAll(ctx, s.journalIndex(), osclient.All(spent...))
}

// lastEntries returns the number of the entry that has the positions of each log.
func (s *Store) lastEntries(ctx context.Context) (last []int64, err error) {
	composite := object{"size": s.pageSize, "sources": []object{{"log": object{"terms": object{"field": "logs"}}}}}
	for {
		result, err := osclient.Search[struct{}](ctx, s.client, s.journalIndex(), object{"size": 0, "aggs": object{
			"logs": object{"composite": composite, "aggs": object{"last": object{"max": object{"field": "number"}}}},
		}})
		if err != nil {
			return nil, err
		}
		var found struct {
			Logs struct {
				After   object `json:"after_key"`
				Buckets []struct{ Last struct{ Value float64 } }
			}
		}
		if err := json.Unmarshal(result.Aggregations, &found); err != nil {
			return nil, fmt.Errorf("%s: %w", s.Location(), err)
		}
		for _, bucket := range found.Logs.Buckets {
			last = append(last, int64(bucket.Last.Value))
		}
		if composite["after"] = found.Logs.After; len(found.Logs.Buckets) < s.pageSize {
			return last, nil
		}
	}
}
