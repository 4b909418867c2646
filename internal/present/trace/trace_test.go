package trace

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/parser"
)

func id(n int) string { return fmt.Sprintf("%08d-0000-4000-8000-000000000000", n) }

func storeOf(t *testing.T, lines ...string) *index.Store {
	t.Helper()
	store := index.OpenMemory()
	batch := store.NewBatch()
	text := strings.Join(lines, "\n") + "\n"
	parser.New(&parser.Origin{File: "x.log"}).Parse([]byte(text), 1, batch.Add)
	batch.Seal(nil, index.Position{Log: "x.log", Generation: "1", Offset: int64(len(text))})
	if err := errors.Join(store.Append(t.Context(), batch), store.Commit(t.Context())); err != nil {
		t.Fatal(err)
	}
	return store
}

func line(request int, message string, args ...any) string {
	return "2026-03-02 09:14:02.000 7 INFO heat.engine.stack [None req-" + id(request) + " bob - - - - -] " + fmt.Sprintf(message, args...)
}

func linesOf(t *testing.T, store *index.Store, s *Subject, err error) []int {
	t.Helper()
	if err != nil || s == nil {
		t.Fatalf("no subject: %v", err)
	}
	var lines []int
	err = s.Records(t.Context(), store, []incident.Input{{Host: "team-master-0"}}, index.Search{}, func(r *index.Record) error {
		lines = append(lines, r.Line)
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	return lines
}

func TestNamesThatBeginAlike(t *testing.T) {
	store := storeOf(t,
		line(1, "Creating stack team"),
		line(2, "Creating stack team-a"),
		line(1, `creating Server "vm" Stack "team" [%s]`, id(10)),
		line(1, "Creating stack team-web-aaaaaaaaaaaa"),
		line(2, "Creating stack team-a-web-bbbbbbbbbbbb"),
		line(1, "Triggering resource 4 for update"),
		line(2, "Triggering resource 5 for update"),
		line(3, "Stack CREATE COMPLETE (team-web-aaaaaaaaaaaa-0-cccccccccccc): done"),
		line(4, "Nodegroup error, stack_id: %s", id(10)),
		line(4, "Nodegroup error, stack_id: %s", id(11)),
		"2026-03-02 09:14:03.000 9 INFO nova.api [req-"+id(1)+" req-"+id(5)+" bob p - - d d] accepted",
		"Mar  2 09:15:00 team-master-0 podman[1]: hello",
		"Mar  2 09:15:00 team-a-master-0 podman[1]: hello",
	)
	f := func(what string, want ...int) {
		t.Helper()
		s, err := Exactly(t.Context(), store, what)
		if got := linesOf(t, store, s, err); !slices.Equal(slices.Sorted(slices.Values(got)), want) {
			t.Errorf("%s: got lines %v, want %v", what, got, want)
		}
	}
	f("team", 1, 3, 4, 6, 8, 9, 11, 12)
	f(id(10), 1, 3, 4, 6, 8, 9, 11, 12)
	f("TEAM-A", 2, 5, 7, 13)
	f("req-"+id(2), 2, 5, 7)

	if s, err := Exactly(t.Context(), store, "tea"); s != nil || err != nil {
		t.Errorf("a prefix was taken for a name: %v", err)
	}
	var ambiguous *AmbiguousError
	if _, err := Beginning(t.Context(), store, "tea"); !errors.As(err, &ambiguous) || !slices.Equal(ambiguous.Names, []string{"team", "team-a"}) {
		t.Errorf("got %v", err)
	}
	s, err := Beginning(t.Context(), store, id(10)[:8])
	if got := linesOf(t, store, s, err); len(got) != 8 {
		t.Errorf("the beginning of a UUID gave lines %v", got)
	}
}

func TestOneNameInTwoProjects(t *testing.T) {
	store := storeOf(t,
		line(1, "Creating stack web"),
		line(2, "Creating stack web"),
		line(1, `creating Port "p" Stack "web" [%s]`, id(10)),
		line(2, `creating Port "p" Stack "web" [%s]`, id(11)),
		line(2, "Creating stack web-0-bbbbbbbbbbbb"),
		line(3, "Stack CREATE FAILED (web-0-bbbbbbbbbbbb): no"),
		line(1, "Stack CREATE FAILED (web): no"),
	)
	s, err := OfIncident(t.Context(), store, &incident.Incident{Subject: incident.Subject{Kind: "stack", Name: "web", ID: id(10)}})
	if got, want := linesOf(t, store, s, err), []int{1, 3, 7}; !slices.Equal(got, want) {
		t.Errorf("got lines %v, want %v", got, want)
	}
}

func TestReusedName(t *testing.T) {
	store := storeOf(t,
		line(1, "Creating stack web"),
		line(1, "Stack CREATE FAILED (web): no"),
		line(2, "Deleting stack web"),
		line(3, "Creating stack web"),
		line(3, `creating Port "p" Stack "web" [%s]`, id(11)),
		line(4, "Updating stack web"),
	)
	for hint, want := range map[string][]int{
		"req-" + id(1): {1, 2, 3}, "req-" + id(4): {4, 5, 6}, id(11): {4, 5, 6}, "": {1, 2, 3, 4, 5, 6},
	} {
		s, err := Among(t.Context(), store, "web", hint)
		if got := linesOf(t, store, s, err); !slices.Equal(got, want) || len(s.Namesakes) != 2 {
			t.Errorf("%q: got lines %v of %d stacks, want %v", hint, got, len(s.Namesakes), want)
		}
	}
	failed := &incident.Incident{Subject: incident.Subject{Kind: "stack", Name: "web"}, RequestIDs: []string{"req-" + id(1)}}
	s, err := OfIncident(t.Context(), store, failed)
	if got := linesOf(t, store, s, err); !slices.Equal(got, []int{1, 2, 3}) {
		t.Errorf("the incident has lines %v", got)
	}
}

func TestRequestReachesOtherServices(t *testing.T) {
	nova := func(request int, message string) string {
		return "2026-03-02 09:14:03.000 9 INFO nova.compute [None req-" + id(request) + " bob p - - d d] " + message
	}
	store := storeOf(t,
		line(1, `creating Server "vm" [%s] Stack "web" [%s]`, id(20), id(10)),
		line(1, "Refused (Request-ID: req-%s)", id(2)),
		nova(2, "over quota"),
		nova(3, "[instance: "+id(20)+"] spawned"),
		nova(4, "another tenant's"),
	)
	s, err := Exactly(t.Context(), store, "req-"+id(1))
	if got := linesOf(t, store, s, err); !slices.Equal(got, []int{1, 2, 3, 4}) {
		t.Errorf("got lines %v", got)
	}
}
