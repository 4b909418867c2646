package index

import (
	"context"
	"errors"
	"time"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/query"
	"github.com/loglens/loglens/signatures"
)

// maxBuckets bounds a histogram.
const maxBuckets = 10_000

// Search says which records are wanted. The zero value selects all, oldest first.
type Search struct {
	Query *Query
	// Since and Until, unless zero, are the first and last time that count. A record with no time of its own has that
	// of its neighbours in the log, or else the time that its file was written.
	Since, Until time.Time
	// Host is as "host:" in a query. Project selects the records of that project, and those of none whose text
	// names it.
	Host, Project string
	// Signatures serves "signature:" and "category:". Nil means the built-in database.
	Signatures *signatures.DB
	// Context is the number of records on each side of a hit to give with it.
	// Offset hits are skipped, and at most Limit are given; a Limit of zero means all.
	Context, Offset, Limit int
	// Newest reverses the order.
	Newest bool
}

// Record is a stored log entry.
type Record struct {
	File string `json:"file"`
	// Line is the first physical line, counted from 1, and Lines is how many the record covers.
	Line  int `json:"line"`
	Lines int `json:"lines"`
	// Time is nil where the record has none.
	Time            *time.Time `json:"time"`
	Level           string     `json:"level"`
	Service         string     `json:"service"`
	Host            string     `json:"host"`
	Logger          string     `json:"logger,omitempty"`
	RequestID       string     `json:"request_id"`
	GlobalRequestID string     `json:"global_request_id,omitempty"`
	User            string     `json:"user,omitempty"`
	Project         string     `json:"project,omitempty"`
	// Text is the record as the log has it, redacted. Message is what the program said, without header and wrappers.
	Text    string `json:"text"`
	Message string `json:"message"`
}

// Hit is a record that matched. Before and After are its neighbours in its own log, hits or not, in the log's order.
type Hit struct {
	Record
	Before []Record `json:"before,omitempty"`
	After  []Record `json:"after,omitempty"`
}

// Bucket counts the hits from Start up to, but not including, End.
type Bucket struct {
	Start time.Time `json:"start"`
	End   time.Time `json:"end"`
	Count int       `json:"count"`
}

// Search calls fn with each hit, merged by time, and stops at its first error. fn may keep the hits.
func (s *Store) Search(ctx context.Context, search Search, fn func(Hit) error) error {
	if search.Offset < 0 || search.Limit < 0 || search.Context < 0 {
		return badQuery("a search's offset, limit and context cannot be negative")
	}
	f, err := search.filter()
	if err != nil {
		return err
	}
	page := backend.Page{Offset: search.Offset, Limit: search.Limit, Context: search.Context, Newest: search.Newest}
	return s.backend.Search(ctx, f, page, func(h *backend.Hit) error {
		return fn(Hit{Record: Record(h.Record), Before: records(h.Before), After: records(h.After)})
	})
}

func records(stored []backend.Record) (converted []Record) {
	for _, r := range stored {
		converted = append(converted, Record(r))
	}
	return converted
}

// Count returns the number of hits, whatever the search's Offset and Limit.
func (s *Store) Count(ctx context.Context, search Search) (int, error) {
	f, err := search.filter()
	if err != nil {
		return 0, err
	}
	counts, err := s.backend.Tally(ctx, f, backend.Buckets{Count: 1})
	if len(counts) == 0 {
		return 0, err
	}
	return counts[0], err
}

// Histogram counts the hits in equal buckets from Since, or else the first hit, to Until, or else the last.
// It returns none if an end has to be found and there is no hit with a time.
func (s *Store) Histogram(ctx context.Context, search Search, buckets int) ([]Bucket, error) {
	if buckets < 1 || buckets > maxBuckets {
		return nil, badQuery("a histogram has from 1 to %d buckets, not %d", maxBuckets, buckets)
	}
	f, err := search.filter()
	if err != nil {
		return nil, err
	}
	f.From = max(f.From, block.NoTime+1)
	if search.Since.IsZero() {
		if found, err := s.firstHit(ctx, f, false, &f.From); !found {
			return nil, err
		}
	}
	if search.Until.IsZero() {
		if found, err := s.firstHit(ctx, f, true, &f.To); !found {
			return nil, err
		}
	}
	if f.To < f.From {
		return nil, nil
	}
	division := backend.Buckets{Start: f.From, Width: (f.To-f.From)/int64(buckets) + 1, Count: buckets}
	counts, err := s.backend.Tally(ctx, f, division)
	if err != nil && !errors.Is(err, ErrDamaged) {
		return nil, err
	}
	histogram := make([]Bucket, len(counts))
	for i, count := range counts {
		start := division.Start + int64(i)*division.Width
		histogram[i] = Bucket{time.UnixMicro(start).UTC(), time.UnixMicro(start + division.Width).UTC(), count}
	}
	return histogram, err
}

// firstHit sets *moment to that of the oldest or newest hit, if there is one.
func (s *Store) firstHit(ctx context.Context, f *query.Filter, newest bool, moment *int64) (found bool, err error) {
	err = s.backend.Search(ctx, new(*f), backend.Page{Limit: 1, Newest: newest}, func(h *backend.Hit) error {
		*moment, found = h.Moment, true
		return nil
	})
	return found, err
}

// Around returns the record that covers a line of a file, with up to n records on each side, or none if the store
// lacks that line. Rotation gives one name to many files: at picks the one whose record is nearest; zero, the newest.
func (s *Store) Around(ctx context.Context, file string, line int, at time.Time, n int) ([]Record, error) {
	found, err := s.backend.Around(ctx, backend.Place{File: file, Line: line, Time: at}, max(n, 0))
	return records(found), err
}
