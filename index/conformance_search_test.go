package index

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/parser"
	"github.com/loglens/loglens/signatures"
)

func testQueries(t *testing.T, b subject) {
	const id = "5c1e0b7a-11aa-4f00-9d3e-0123456789ab"
	records := lines("a.log", 1,
		"[req-"+id+"] Creating stack team-a",
		"Stack team-a2 CREATE FAILED: OS::Nova::Server",
		"team-a-kube_masters-x7 timed out",
		`GET /v1/stacks "Timed  out" ÉCHEC Größe 日本語`,
		"out timed, for tenant alpha",
	)
	records[0].RequestID, records[0].Service, records[0].Host = records[0].Text[1:41], "heat-engine", "ctl1.example.org"
	records[1].Level, records[1].Service, records[1].Host = parser.Error, "heat-api", "ctl10"
	records[2].Level, records[2].GlobalRequestID, records[2].Project = parser.Warning, []byte("req-"+id), []byte("alpha")
	records[3].Service, records[3].Project = "heatwave", []byte("beta")
	s := b.open(t)
	put(t, s, records)

	with := func(search Search, want ...int) {
		t.Helper()
		var got []int
		for _, h := range hits(t, s, search) {
			got = append(got, h.Line)
		}
		expect(t, "lines", got, want...)
		if n, err := s.Count(t.Context(), search); n != len(want) || err != nil {
			t.Fatalf("Count = %d, %v; want %d", n, err, len(want))
		}
	}
	f := func(query string, want ...int) {
		t.Helper()
		with(Search{Query: parsed(t, query)}, want...)
	}
	f("", 1, 2, 3, 4, 5)
	f(id, 1)
	f(strings.ToUpper(id), 1)
	f(id[:20])
	f(id[:20]+"*", 1)
	f("team-a", 1, 3)
	f("stack:team-a", 1, 3)
	f("team-a*", 1, 2, 3)
	f("eam")
	f("masters", 3)
	f("timed out", 3, 4, 5)
	f(`"timed out"`, 3)
	f(`"timed o"*`, 3)
	f(`"\"timed"`, 4)
	f(`timed -"timed out"`, 4, 5)
	f("-timed -creating", 2)
	f("creating OR failed", 1, 2)
	f("stack creating OR timed", 1)
	f("failed OR -team*", 2, 4, 5)
	f("os::nova::server", 2)
	f("/v1/", 4)
	f("échec GRÖßE", 4)
	f("chec")
	f("日本語", 4)
	f("日本")
	f("日本*", 4)
	f("level:warning", 3)
	f("-level:info", 2, 3)
	f("level:error OR level:WARN team-a", 3)
	f("service:heat", 1, 2)
	f("service:heat*", 1, 2, 4)
	f("service:Heat-API", 2)
	f("host:ctl1", 1)
	f("request:req-"+id, 1, 3)
	f("request:"+id+" -level:info", 3)
	f("request:team")
	with(Search{Host: "ctl10"}, 2)
	with(Search{Project: "alpha"}, 3, 5)
	with(Search{Since: second(2), Until: second(4)}, 2, 3, 4)
	with(Search{Query: AnyOf("Team-A2", "/v1/stacks", "")}, 2, 4)
	with(Search{Query: AnyOf()})
}

func testSignatures(t *testing.T, b subject) {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, "own.yaml"), []byte(`
- id: own-gizmos-spent
  role: cause
  category: quota
  match: 'no gizmos remain'
  title: No gizmos
  why: They are spent.
  check: ['true']
  fix: ['Add some.']
  upstream: own/own own.py
  examples: {match: ['no gizmos remain'], no_match: ['gizmos remain']}
- id: own-gizmo-chatter
  role: noise
  match: 'gizmo heartbeat'
  title: Chatter
  why: Harmless.
  examples: {match: ['gizmo heartbeat'], no_match: ['gizmo']}
`), 0o600))
	db, err := signatures.Load(dir)
	check(t, err)
	s := b.open(t)
	put(t, s, lines("a.log", 1, "fine", "trace\nno gizmos remain", "gizmo heartbeat"))
	f := func(query string, want ...string) {
		t.Helper()
		expect(t, query, found(t, s, Search{Query: parsed(t, query), Signatures: db}), want...)
	}
	f("signature:own-gizmos-spent", "trace\nno gizmos remain")
	f("category:quota", "trace\nno gizmos remain")
	f("signature:own-gizmo-chatter", "gizmo heartbeat")
	f("-signature:own-*", "fine")
	for _, query := range []string{"signature:own-gizmos-spent", "category:gizmos"} {
		if _, err := s.Count(t.Context(), Search{Query: parsed(t, query)}); !errors.Is(err, ErrBadQuery) {
			t.Errorf("%s with the built-in database: %v", query, err)
		}
	}
}

func testUntimed(t *testing.T, b subject) {
	mixed, script, bare := numbered("mixed", 10, 3), numbered("script", 1, 2), numbered("bare", 1, 1)
	mixed[0].Time, mixed[2].Time, script[0].Time, script[1].Time, bare[0].Time = time.Time{}, time.Time{}, time.Time{}, time.Time{}, time.Time{}
	script[0].Origin.Written = second(5)
	s := b.open(t)
	put(t, s, mixed, script, bare, numbered("timed", 7, 1))
	expect(t, "all", found(t, s, Search{}), "bare 1", "script 1", "script 2", "timed 7", "mixed 10", "mixed 11", "mixed 12")
	expect(t, "since", found(t, s, Search{Since: second(11)}), "mixed 10", "mixed 11", "mixed 12")
	expect(t, "until", found(t, s, Search{Until: second(6)}), "script 1", "script 2")
	if h := hits(t, s, Search{Query: AnyOf("mixed")}); h[0].Time != nil || !h[1].Time.Equal(second(11)) {
		t.Errorf("times = %v, %v", h[0].Time, h[1].Time)
	}
}

func testContext(t *testing.T, b subject) {
	s := b.open(t)
	put(t, s, numbered("a", 1, 2), numbered("b", 1, 9), numbered("a", 3, 1))
	put(t, s, numbered("a", 4, 1), numbered("a", 5, 3))
	h := hits(t, s, Search{Query: AnyOf("a 4", "a 7"), Context: 2, Newest: true})
	expect(t, "before 7", textsOf(h[0].Before), "a 5", "a 6")
	expect(t, "after 7", textsOf(h[0].After))
	expect(t, "before 4", textsOf(h[1].Before), "a 2", "a 3")
	expect(t, "after 4", textsOf(h[1].After), "a 5", "a 6")
}

func testAround(t *testing.T, b subject) {
	s := b.open(t)
	old := lines("a.log", 1, "old 1", "old 2\nmore", "old 4")
	old[1].Lines, old[2].Line = 2, 4
	fresh := lines("a.log", 1, "new 1", "new 2", "new 3", "new 4")
	for i := range fresh {
		fresh[i].Time = second(1000 + i)
	}
	check(t, stage(t, s, "old", "", old))
	put(t, s, fresh[:2], fresh[2:])
	f := func(line int, at time.Time, want ...string) {
		t.Helper()
		records, err := s.Around(t.Context(), "a.log", line, at, 1)
		check(t, err)
		expect(t, "Around", textsOf(records), want...)
	}
	f(3, second(2), "old 1", "old 2\nmore", "old 4")
	f(3, second(990), "new 2", "new 3", "new 4")
	f(1, time.Time{}, "new 1", "new 2")
	f(9, second(2))
}

func testHistogram(t *testing.T, b subject) {
	s := b.open(t)
	put(t, s, numbered("a", 1, 40), numbered("b", 11, 5))
	f := func(search Search, buckets int, want ...int) {
		t.Helper()
		histogram, err := s.Histogram(t.Context(), search, buckets)
		check(t, err)
		var counts []int
		for _, bucket := range histogram {
			counts = append(counts, bucket.Count)
			search.Since, search.Until = bucket.Start, bucket.End.Add(-time.Microsecond)
			if n, _ := s.Count(t.Context(), search); n != bucket.Count {
				t.Errorf("%v has %d hits", bucket, n)
			}
		}
		expect(t, "counts", counts, want...)
	}
	f(Search{}, 4, 10, 15, 10, 10)
	f(Search{Query: AnyOf("b")}, 1, 5)
	f(Search{Query: AnyOf("b"), Since: second(0), Until: second(39)}, 3, 3, 2, 0)
	f(Search{Query: AnyOf("nothing")}, 3)
	if _, err := s.Histogram(t.Context(), Search{}, 0); !errors.Is(err, ErrBadQuery) {
		t.Errorf("no buckets: %v", err)
	}
}

func testStopping(t *testing.T, b subject) {
	s := b.open(t)
	put(t, s, numbered("a", 1, 50))
	enough, calls := errors.New("enough"), 0
	if err := s.Search(t.Context(), Search{}, func(Hit) error { calls++; return enough }); !errors.Is(err, enough) || calls != 1 {
		t.Errorf("after an error: %v, %d calls", err, calls)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	if err := s.Search(ctx, Search{}, func(Hit) error { calls++; cancel(); return nil }); !errors.Is(err, context.Canceled) || calls != 2 {
		t.Errorf("after a cancel: %v, %d calls", err, calls)
	}
	if _, err := s.Count(ctx, Search{}); !errors.Is(err, context.Canceled) {
		t.Errorf("Count after a cancel: %v", err)
	}
}

func testTracebacks(t *testing.T, b subject) {
	const prefix = "\n2026-03-02 09:00:01.000 7 ERROR heat.engine.resource "
	failed := "INFO CREATE: Server" + prefix + "Traceback (most recent call last):" + prefix + "Forbidden"
	quoted := "INFO the ERROR had a Traceback (most recent call last)"
	s := b.open(t)
	put(t, s, lines("a", 1, quoted, failed), lines("b", 5, "INFO no error"))
	expect(t, "errors", found(t, s, Search{Query: parsed(t, "level:error")}), failed)
	expect(t, "the rest", found(t, s, Search{Query: parsed(t, "-level:error")}), quoted, "INFO no error")
	count, err := s.Count(t.Context(), Search{Query: parsed(t, "level:error")})
	check(t, err)
	expect(t, "the count", []int{count}, 1)
}
