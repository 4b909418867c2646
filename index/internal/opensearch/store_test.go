package opensearch

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/query"
	"github.com/loglens/loglens/internal/read/osclient"
	"github.com/loglens/loglens/internal/read/osclient/ostest"
	"github.com/loglens/loglens/parser"
)

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, what string, got any, want string) {
	t.Helper()
	if fmt.Sprint(got) != want {
		t.Fatalf("%s: got %v, want %s", what, got, want)
	}
}

// open returns a writable store that asks for two documents at a time, so that everything is paged.
func open(t *testing.T, prefix string) *Store {
	s, err := Open(t.Context(), ostest.Server(t)+"/"+prefix, true, osclient.Access{})
	check(t, err)
	t.Cleanup(func() { _ = s.Close() })
	s.pageSize, s.keptEntries = 2, 1
	return s
}

func day(n int) time.Time { return time.Date(2026, 3, n, 0, 0, 0, 0, time.UTC) }

// batch has a record for each text, and the first text for events.
func batch(log string, line int, at time.Time, texts ...string) *backend.Batch {
	b := &backend.Batch{Events: []byte(texts[0]), Position: backend.Position{Log: log, Start: int64(line), Offset: int64(line + len(texts))}}
	builder, origin := block.NewBuilder(), &parser.Origin{File: log}
	for i, text := range texts {
		builder.Add(&parser.Record{Origin: origin, Line: line + i, Lines: 1, Time: at, Text: []byte(text), Host: log, Service: log})
	}
	b.Blocks = builder.Finish(b.Position.Stream())
	return b
}

func put(t *testing.T, s *Store, b *backend.Batch) {
	t.Helper()
	check(t, errors.Join(s.Append(t.Context(), b), s.Commit(t.Context())))
}

func events(t *testing.T, s *Store) (all []string, err error) {
	_, err = s.Events(t.Context(), "", func(events []byte) error { all = append(all, string(events)); return nil })
	return all, err
}

func texts(t *testing.T, s *Store) (all []string, err error) {
	err = s.Search(t.Context(), query.NewFilter(nil), backend.Page{}, func(h *backend.Hit) error { all = append(all, h.Text); return nil })
	return all, err
}

func TestTrimKeepsPositionsAndNumbers(t *testing.T) {
	prefix := ostest.Prefix(t)
	s, stale := open(t, prefix), open(t, prefix)
	put(t, stale, batch("a", 1, day(1), "a1"))
	for line := 1; line <= 3; line++ {
		put(t, s, batch("b", line, day(1), fmt.Sprint("b", line)))
	}
	put(t, s, batch("c", 1, day(2), "c1"))
	put(t, s, batch("c", 2, day(2), "c2"))
	check(t, s.Trim(t.Context(), day(2), 0))
	s.pageSize = 100
	hits, err := s.entries(t.Context(), osclient.All(), "asc", 100, "number")
	check(t, err)
	var numbers []string
	for _, hit := range hits {
		numbers = append(numbers, fmt.Sprint(hit.Number))
	}
	expect(t, "the journal", numbers, "[2 5 6 7 8]")

	put(t, stale, batch("a", 2, day(2), "a2")) // its next number had been 3
	fresh := open(t, prefix)
	expect(t, "events", fmt.Sprint(events(t, fresh)), "[c1 c2 a2] <nil>")
	expect(t, "records", fmt.Sprint(texts(t, fresh)), "[a2 c1 c2] <nil>")
	expect(t, "positions", fmt.Sprint(fresh.Positions(t.Context(), "b")), "[{b  3 4 []}] <nil>")
}

func TestGapInJournalIsNotPassed(t *testing.T) {
	s := open(t, ostest.Prefix(t))
	for line := 1; line <= 3; line++ {
		put(t, s, batch("a", line, day(1), fmt.Sprint("a", line)))
	}
	check(t, s.deleteAll(t.Context(), s.journalIndex(), osclient.Term("number", 3)))
	s.client.Patience = 0
	got, err := events(t, s)
	expect(t, "events", fmt.Sprint(got, errors.Is(err, osclient.ErrUnavailable)), "[a1] true")
}

func TestDamage(t *testing.T) {
	s := open(t, ostest.Prefix(t))
	bad := batch("a", 1, day(1), "bad")
	put(t, s, bad)
	put(t, s, batch("a", 2, day(1), "good"))
	id := batchID(bad, time.Now())
	for id, field := range map[string]string{id: "events", id + ":00000": "body"} {
		check(t, s.client.Do(t.Context(), http.MethodPost, "/"+s.batchIndex(id)+"/_update/"+id+"?refresh=true", object{"doc": object{field: []byte("garbage")}}, nil))
	}
	for _, read := range []func(*testing.T, *Store) ([]string, error){events, texts} {
		got, err := read(t, s)
		expect(t, "the sound part", fmt.Sprint(got, errors.Is(err, backend.ErrDamaged)), "[good] true")
	}
	problems, err := s.Check(t.Context())
	check(t, err)
	losses, err := s.Rebuild(t.Context())
	check(t, err)
	expect(t, "problems and losses", []int{len(problems), len(losses)}, "[2 2]")
	expect(t, "after the rebuild", fmt.Sprint(s.Check(t.Context())), "[] <nil>")
	expect(t, "records", fmt.Sprint(texts(t, s)), "[good] <nil>")
}

func TestOtherFormatIsRefused(t *testing.T) {
	s := open(t, ostest.Prefix(t))
	_, err := s.appendEntry(t.Context(), &entry{mark: mark{Format: formatVersion + 1, Number: 2}})
	check(t, err)
	if _, err := Open(t.Context(), s.Location(), true, osclient.Access{}); err == nil || !strings.Contains(err.Error(), "has format 2") {
		t.Errorf("Open = %v", err)
	}
}

// FuzzNeeds checks that the server is never told to leave out a block in which the matcher would find a hit.
func FuzzNeeds(f *testing.F) {
	f.Add("req-5C1E0b7a: Größe", "5c1e0b7a: GRÖ", true)
	f.Add(strings.Repeat("日本", 20)+".x", strings.Repeat("日本", 20), false)
	f.Add("ctl1.example\xff", "CTL1", false)
	f.Add("\u212Aelvin \xe6\x97", "kelvin \xe6", true)
	reader := block.NewReader()
	f.Fuzz(func(t *testing.T, text, value string, prefix bool) {
		if value == "" {
			return
		}
		b := batch(text, 1, day(1), text).Blocks[0]
		tokens, err := tokensOf(reader, b.Body)
		check(t, err)
		has := map[string][]string{"tokens": strings.Fields(tokens), "labels": labelsOf(&b.Meta)}
		for _, field := range []query.Field{query.Text, query.Host, query.Service} {
			term := query.NewTerm(field, value, prefix)
			if !query.NewFilter(query.Query{{term}}).NewMatcher().Match(&parser.Record{Text: []byte(text), Host: text, Service: text}) {
				continue
			}
			for _, n := range needsOf(&term) {
				if !slices.ContainsFunc(has[n.field], func(s string) bool { return s == n.value || n.prefix && strings.HasPrefix(s, n.value) }) {
					t.Fatalf("the block lacks %+v: it has %q", n, has)
				}
			}
		}
	})
}

func BenchmarkTokens(b *testing.B) {
	var lines []string
	for i := range 1000 {
		lines = append(lines, fmt.Sprintf("2026-03-02 09:14:02.%03d 7 INFO heat.engine.stack [None req-%08x-11aa-4f00-9d3e-0123456789ab bob demo - - default default] Stack CREATE IN_PROGRESS (birch-%d)", i, i/10, i/50))
	}
	one, reader := batch("a", 1, day(1), lines...).Blocks[0], block.NewReader()
	b.SetBytes(int64(one.TextSize))
	for b.Loop() {
		_, err := tokensOf(reader, one.Body)
		check(b, err)
	}
}
