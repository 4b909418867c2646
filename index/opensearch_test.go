package index

import (
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/read/osclient/ostest"
	"github.com/loglens/loglens/parser"
)

func TestOpenSearch(t *testing.T) {
	server := ostest.Server(t)
	conformance(t, subject{
		open:   func(t *testing.T) *Store { return openAt(t, server+"/"+ostest.Prefix(t), Options{Write: true}) },
		reopen: func(t *testing.T, s *Store, options Options) *Store { return openAt(t, s.Location(), options) },
	})
}

func TestOpenSearchLocation(t *testing.T) {
	location := ostest.Server(t) + "/" + ostest.Prefix(t)
	_, err := Open(t.Context(), strings.Replace(location, "//", "//bob:hunter2@", 1), Options{})
	if !errors.Is(err, ErrNoStore) || !strings.HasSuffix(err.Error(), location) {
		t.Errorf("a store that is not there: %v", err)
	}
	for _, prefix := range []string{"flog", "a-records", "a*", "a,b", "Upper", "_all"} {
		if _, err := Open(t.Context(), ostest.Server(t)+"/"+prefix, Options{Write: true}); err == nil || !strings.Contains(err.Error(), "prefix") {
			t.Errorf("prefix %s: %v", prefix, err)
		}
	}
}

func TestOpenSearchManyWriters(t *testing.T) {
	location := ostest.Server(t) + "/" + ostest.Prefix(t)
	var writers errgroup.Group
	var want, got []string
	for _, log := range []string{"a", "b", "c"} {
		for line := 1; line <= 5; line++ {
			want = append(want, fmt.Sprint(log, line))
		}
		writers.Go(func() error {
			s, err := Open(t.Context(), location, Options{Write: true})
			if err != nil {
				return err
			}
			for line := 1; line <= 5 && err == nil; line++ {
				err = errors.Join(stage(t, s, "g", fmt.Sprint(log, line), numbered(log, line, 1)), s.Commit(t.Context()))
			}
			return errors.Join(err, s.Close())
		})
	}
	done := make(chan error, 1)
	go func() { done <- writers.Wait() }()
	reader := openAt(t, location, Options{Write: true})
	var cursor Cursor
	for last := false; !last; {
		select {
		case err := <-done:
			check(t, err)
			last = true
		case <-time.After(30 * time.Millisecond):
		}
		var events []string
		events, cursor = eventsAfter(t, reader, cursor)
		got = append(got, events...)
	}
	slices.Sort(got)
	expect(t, "events", got, want...)
}

func TestOpenSearchTwoWritersOfOneLog(t *testing.T) {
	location := ostest.Server(t) + "/" + ostest.Prefix(t)
	first, second := openAt(t, location, Options{Write: true}), openAt(t, location, Options{Write: true})
	expect(t, "positions", offsets(t, second, "a"))
	put(t, first, numbered("a", 1, 2))
	check(t, stage(t, second, "g", "again", numbered("a", 1, 3)))
	if err := second.Commit(t.Context()); err == nil || !strings.Contains(err.Error(), "the same log") {
		t.Fatalf("the second commit: %v", err)
	}
	expect(t, "positions", offsets(t, second, "a"), "g@3")
	put(t, second, numbered("a", 3, 1))
	expect(t, "records", found(t, first, Search{}), "a 1", "a 2", "a 3")

	// Nor does the report of a writer that lags replace a later one.
	_, early := eventsAfter(t, first, "")
	put(t, second, numbered("b", 1, 1))
	_, late := eventsAfter(t, second, "")
	check(t, second.SaveReport(t.Context(), sampleReport(2), Stamp{Cursor: late}))
	check(t, first.SaveReport(t.Context(), sampleReport(1), Stamp{Cursor: early}))
	if _, stamp, err := first.Report(t.Context()); err != nil || stamp.Cursor != late {
		t.Errorf("the saved report is at %v, %v; want %v", stamp, err, late)
	}
}

// faulty returns a store behind a proxy. Each status sent to faults is the answer to one request to create a document:
// a negative one keeps the request from the server, and a positive one replaces the server's answer.
func faulty(t *testing.T) (s *Store, faults chan int) {
	faults = make(chan int, 1)
	proxy := ostest.Proxy(t, func(w http.ResponseWriter, r *http.Request, server http.Handler) {
		if !strings.Contains(r.URL.Path, "/_create/") || len(faults) == 0 {
			server.ServeHTTP(w, r)
			return
		}
		status := <-faults
		if status > 0 {
			server.ServeHTTP(httptest.NewRecorder(), r)
		}
		w.WriteHeader(max(status, -status))
	})
	return openAt(t, proxy+"/"+ostest.Prefix(t), Options{Write: true}), faults
}

func TestOpenSearchLostAnswers(t *testing.T) {
	s, faults := faulty(t)
	failing := func(status int, records []parser.Record) {
		t.Helper()
		faults <- status
		check(t, stage(t, s, "g", string(records[0].Text), records))
		if s.Commit(t.Context()) == nil {
			t.Fatal("the commit did not fail")
		}
	}
	failing(-500, numbered("a", 1, 3))
	expect(t, "records of a commit that was not made", found(t, s, Search{}))
	expect(t, "its position", offsets(t, s, "a"))
	faults <- http.StatusGatewayTimeout
	put(t, s, numbered("a", 1, 2), numbered("a", 3, 2)) // cut elsewhere, and its answer is lost and the request repeated
	failing(500, numbered("a", 5, 1))
	expect(t, "the position of a commit that was made after all", offsets(t, s, "a"), "g@6")
	expect(t, "records", found(t, s, Search{}), "a 1", "a 2", "a 3", "a 4", "a 5")
	expect(t, "context", textsOf(hits(t, s, Search{Query: AnyOf("a 4"), Context: 9})[0].Before), "a 1", "a 2", "a 3")

	// A reader that stops within a commit goes on from there.
	enough, calls := errors.New("enough"), 0
	cursor, err := s.Events(t.Context(), "", func(incident.Events) error { calls++; return map[int]error{2: enough}[calls] })
	events, _ := eventsAfter(t, s, cursor)
	expect(t, "the error", []error{err}, enough)
	expect(t, "events", events, "a 3", "a 5")

	claim := func(key string) string {
		won, err := s.Claim(t.Context(), key)
		return fmt.Sprint(won, err != nil)
	}
	faults <- http.StatusGatewayTimeout
	expect(t, "claims", []string{claim("x"), claim("x")}, "true false", "false false")
	faults <- 500
	expect(t, "claims after an error", []string{claim("y"), claim("y"), claim("y")}, "false true", "true false", "false false")
}

func TestOpenSearchBeyondTenThousand(t *testing.T) {
	const count = 10_100
	s := openAt(t, ostest.Server(t)+"/"+ostest.Prefix(t), Options{Write: true})
	var records []parser.Record
	var terms []string
	for i := range count { // a new file name begins a new block, and so a document
		records = append(records, lines(fmt.Sprint("log", i%2), i+1, fmt.Sprint("word", i))...)
		terms = append(terms, fmt.Sprint("word", i))
	}
	put(t, s, records)
	expect(t, "all", found(t, s, Search{}), terms...)
	expect(t, "a page", found(t, s, Search{Newest: true, Offset: 700, Limit: 2}), "word9399", "word9398")
	expect(t, "more terms than the server takes clauses", found(t, s, Search{Query: AnyOf(terms[:1100]...)}), terms[:1100]...)
	if n, err := s.Count(t.Context(), Search{}); n != count || err != nil {
		t.Errorf("Count = %d, %v", n, err)
	}
}
