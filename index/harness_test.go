package index

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/loglens/loglens/parser"
)

func openAt(t testing.TB, location string, options Options) *Store {
	t.Helper()
	s, err := Open(t.Context(), location, options)
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect[T comparable](t testing.TB, what string, got []T, want ...T) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Fatalf("%s:\n got %v\nwant %v", what, got, want)
	}
}

// second returns a time that many seconds into the tests' day.
func second(n int) time.Time { return time.Date(2026, 3, 2, 9, 0, n, 0, time.UTC) }

// lines returns a record for each text, a second apart, from a line number that is also its second.
func lines(file string, first int, texts ...string) []parser.Record {
	origin := &parser.Origin{File: file}
	records := make([]parser.Record, len(texts))
	for i, text := range texts {
		records[i] = parser.Record{Origin: origin, Line: first + i, Lines: 1, Time: second(first + i), Level: parser.Info, Text: []byte(text)}
		records[i].Message = records[i].Text
	}
	return records
}

// numbered returns the records "<file> <line>" for count lines.
func numbered(file string, first, count int) []parser.Record {
	texts := make([]string, count)
	for i := range texts {
		texts[i] = fmt.Sprint(file, " ", first+i)
	}
	return lines(file, first, texts...)
}

// stage appends records as one batch of a generation, with line numbers for offsets.
func stage(t testing.TB, s *Store, generation, events string, records []parser.Record) error {
	batch := s.NewBatch()
	for i := range records {
		batch.Add(&records[i])
	}
	first, last := records[0], records[len(records)-1]
	batch.Seal([]byte(events), Position{Log: first.Origin.File, Generation: generation, Start: int64(first.Line), Offset: int64(last.Line + 1)})
	return s.Append(t.Context(), batch)
}

// put commits each list of records as a batch, with its first text for events.
func put(t testing.TB, s *Store, batches ...[]parser.Record) {
	t.Helper()
	for _, records := range batches {
		check(t, stage(t, s, "g", string(records[0].Text), records))
	}
	check(t, s.Commit(t.Context()))
}

func parsed(t testing.TB, text string) *Query {
	t.Helper()
	q, err := ParseQuery(text)
	check(t, err)
	return q
}

func hits(t testing.TB, s *Store, search Search) (found []Hit) {
	t.Helper()
	check(t, s.Search(t.Context(), search, func(h Hit) error {
		found = append(found, h)
		return nil
	}))
	return found
}

// found returns the texts of the hits.
func found(t testing.TB, s *Store, search Search) (texts []string) {
	t.Helper()
	for _, h := range hits(t, s, search) {
		texts = append(texts, h.Text)
	}
	return texts
}

func textsOf(records []Record) (texts []string) {
	for _, r := range records {
		texts = append(texts, r.Text)
	}
	return texts
}
