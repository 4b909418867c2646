package index

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/parser"
)

func eventsAfter(t testing.TB, s *Store, after Cursor) (events []string, cursor Cursor) {
	t.Helper()
	cursor, err := s.Events(t.Context(), after, func(e incident.Events) error {
		events = append(events, string(e))
		return nil
	})
	check(t, err)
	slices.Sort(events)
	return events, cursor
}

func offsets(t testing.TB, s *Store, log string) (described []string) {
	t.Helper()
	positions, err := s.Positions(t.Context(), log)
	check(t, err)
	for _, p := range positions {
		described = append(described, fmt.Sprint(p.Generation, "@", p.Offset, string(p.State)))
	}
	return described
}

func testCommit(t *testing.T, b subject) {
	s := b.open(t)
	check(t, s.Commit(t.Context()))
	check(t, stage(t, s, "g", "events", numbered("a", 1, 1)))
	expect(t, "records before the commit", found(t, s, Search{}))
	events, _ := eventsAfter(t, s, "")
	expect(t, "events before the commit", events)
	check(t, s.Commit(t.Context()))
	expect(t, "records", found(t, s, Search{}), "a 1")
	if err := s.Append(t.Context(), s.NewBatch()); err == nil {
		t.Error("a batch that is not sealed was accepted")
	}
}

func testPositions(t *testing.T, b subject) {
	s := b.open(t)
	check(t, stage(t, s, "one", "", numbered("a", 1, 2)))
	check(t, stage(t, s, "two", "", numbered("a", 1, 1)))
	empty := s.NewBatch()
	empty.Seal(nil, Position{Log: "a", Generation: "one", Start: 3, Offset: 9, State: []byte("state")})
	check(t, s.Append(t.Context(), empty))
	expect(t, "before the commit", offsets(t, s, "a"), "two@2", "one@9state")
	check(t, s.Commit(t.Context()))
	expect(t, "after it", offsets(t, s, "a"), "two@2", "one@9state")
	s.DropPosition("a", "two")
	check(t, s.Commit(t.Context()))
	expect(t, "after a drop", offsets(t, s, "a"), "one@9state")
	expect(t, "of another log", offsets(t, s, "b"))
}

func testEvents(t *testing.T, b subject) {
	s := b.open(t)
	put(t, s, numbered("a", 1, 2), numbered("b", 1, 2))
	events, cursor := eventsAfter(t, s, "")
	expect(t, "first", events, "a 1", "b 1")
	events, same := eventsAfter(t, s, cursor)
	expect(t, "none new", events)
	expect(t, "cursor", []Cursor{same}, cursor)
	put(t, s, numbered("a", 3, 1))
	check(t, s.Trim(t.Context(), time.Time{}, 0))
	events, _ = eventsAfter(t, s, cursor)
	expect(t, "new", events, "a 3")
}

// describe prints all that a record holds.
func describe(r *parser.Record) string {
	c, origin := *r, *r.Origin
	zone := origin.Zone
	c.Origin, c.Time, origin.Zone = nil, time.Time{}, nil
	return fmt.Sprintf("%#v %v %#v %s", origin, zone, c, r.Time.Format(time.RFC3339Nano))
}

func testReplay(t *testing.T, b subject) {
	zone := time.FixedZone("+05:30", 19800)
	origin := &parser.Origin{
		File: "a.tar!pod.log", Host: "h", Service: "s", Namespace: "n", Pod: "p", Container: "c", Zone: zone,
		Written: second(99), Format: parser.Klog, MaxRecord: 7000, Paste: "arg", ForcePaste: true,
	}
	text := []byte(`logger req-1 req-2 bob demo uuid key="a\nb" \xff` + "\xff\nmore")
	records := []parser.Record{
		{
			Origin: origin, Line: 3, Lines: 2, Time: second(1).Add(123456789).In(zone), Level: parser.Error, Format: parser.Klog,
			Host: "other", Service: "capo", PID: 42, Logger: text[:6], RequestID: text[7:12], GlobalRequestID: []byte("req-9"),
			User: text[19:22:22], Project: text[23:27], Instance: text[28:32], Text: text, Message: []byte("a\nb"), LineMap: []int{0, 0},
			Fields: []parser.Field{{Key: text[33:36], Value: []byte("a\nb")}, {Key: []byte("empty"), Value: []byte{}}},
		},
		{Origin: origin, Line: 4, Lines: 1, Text: text, Message: text[7:18]},
		{Origin: origin, Line: 9, Lines: 1, Time: time.Date(2999, 1, 1, 0, 0, 0, 0, time.UTC), Text: []byte{}},
	}
	s := b.open(t)
	put(t, s, records)
	var got []string
	check(t, s.Replay(t.Context(), func(r *parser.Record) { got = append(got, describe(r)) },
		func() incident.Events { return incident.Events(fmt.Sprint("after ", len(got))) }))
	expect(t, "records", got, describe(&records[0]), describe(&records[1]), describe(&records[2]))
	events, _ := eventsAfter(t, s, "")
	expect(t, "events", events, "after 3")
	expect(t, "hits", found(t, s, Search{Query: parsed(t, "request:req-9")}), string(text))
}

func sampleReport(incidents int) *incident.Report {
	report := &incident.Report{Schema: incident.Schema, Incidents: []incident.Incident{}, Inputs: []incident.Input{{File: "a.log", Lines: 3}}}
	rng := rand.New(rand.NewPCG(3, 4))
	for i := range incidents {
		name, request := fmt.Sprintf("birch-%012x", rng.Uint64()>>16), fmt.Sprintf("req-%x-%x", rng.Uint64(), rng.Uint64())
		evidence := []incident.Evidence{{File: "heat-engine.log", Line: i, Time: new(second(i)), Text: request + " Stack CREATE FAILED (" + name + "): Quota exceeded for cores"}}
		report.Incidents = append(report.Incidents, incident.Incident{
			ID: fmt.Sprint("id", i), Subject: incident.Subject{Kind: "stack", Name: name}, Status: incident.Failed,
			Finding:  incident.Finding{Title: "The project is out of Nova quota", Category: "quota", Evidence: evidence},
			Symptoms: slices.Repeat([]incident.Symptom{{Title: "A stack failed", Count: 2, Evidence: evidence}}, 4), NextSteps: []string{}, RequestIDs: []string{request},
		})
	}
	return report
}

func testReport(t *testing.T, b subject) {
	s := b.open(t)
	if report, stamp, err := s.Report(t.Context()); err != nil || len(report.Incidents) != 0 || stamp != (Stamp{}) {
		t.Fatalf("with none saved: %v, %v, %v", report, stamp, err)
	}
	want := sampleReport(300)
	for i, edit := range []func(){
		func() {},
		func() { want.Incidents[7].Finding.Evidence[0].Text = "changed" },
		func() { *want.Incidents[9].Finding.Evidence[0].Time = second(-5) },
		func() { slices.Reverse(want.Incidents) },
		func() { want.Incidents = want.Incidents[:0] },
	} {
		edit()
		wantStamp := Stamp{"db", Cursor(fmt.Sprint(i)), "state", i}
		check(t, s.SaveReport(t.Context(), want, wantStamp))
		got, stamp, err := s.Report(t.Context())
		if err != nil || stamp != wantStamp || !reflect.DeepEqual(got, want) {
			t.Fatalf("edit %d did not come back: %v, %v", i, stamp, err)
		}
		if again, _, _ := s.Report(t.Context()); again != got {
			t.Error("an unchanged report was decoded again")
		}
	}
}

func testClaim(t *testing.T, b subject) {
	s := b.open(t)
	winners := func(key string) int32 {
		var won atomic.Int32
		var group sync.WaitGroup
		for range 4 {
			group.Go(func() {
				if ok, err := s.Claim(t.Context(), key); err != nil {
					t.Error(err)
				} else if ok {
					won.Add(1)
				}
			})
		}
		group.Wait()
		return won.Load()
	}
	expect(t, "winners", []int32{winners("x"), winners("y"), winners("x")}, 1, 1, 0)
	check(t, s.Trim(t.Context(), time.Now().Add(-time.Hour), 0))
	expect(t, "within retention", []int32{winners("x")}, 0)
	check(t, s.Trim(t.Context(), time.Now().Add(time.Hour), 0))
	expect(t, "after it", []int32{winners("x")}, 1)
}

func testRetention(t *testing.T, b subject) {
	const week = 7 * 24 * 3600
	s := b.open(t)
	put(t, s, numbered("a", 1, 2), numbered("a", week, 1))
	check(t, s.Trim(t.Context(), second(week/2), 0))
	expect(t, "records", found(t, s, Search{}), fmt.Sprint("a ", week))
	events, _ := eventsAfter(t, s, "")
	expect(t, "events", events, fmt.Sprint("a ", week))
	check(t, s.Trim(t.Context(), second(2*week), 0))
	expect(t, "records at last", found(t, s, Search{}))
	expect(t, "positions", offsets(t, s, "a"), fmt.Sprint("g@", week+1))
	put(t, s, numbered("a", 3*week, 1))
	expect(t, "new records", found(t, s, Search{}), fmt.Sprint("a ", 3*week))
}

func testSizeLimit(t *testing.T, b subject) {
	const day = 24 * 3600
	s := b.open(t)
	for i := range 8 {
		put(t, s, numbered("a", 1+i*day, 2000))
	}
	full, err := s.Size(t.Context())
	check(t, err)
	check(t, s.Trim(t.Context(), time.Time{}, full/2))
	size, err := s.Size(t.Context())
	check(t, err)
	left := hits(t, s, Search{})
	if size > full/2 || len(left) < 2000 || left[0].Line < day || left[len(left)-1].Line != 7*day+2000 {
		t.Errorf("%d of %d bytes and %d records are left", size, full, len(left))
	}
}

func testReader(t *testing.T, b subject) {
	if b.reopen == nil {
		t.Skip("one process only")
	}
	s := b.open(t)
	reader := b.reopen(t, s, Options{})
	for line := 1; line <= 3; line++ {
		put(t, s, numbered("a", line, 1))
		expect(t, "newest", found(t, reader, Search{Newest: true, Limit: 1}), fmt.Sprint("a ", line))
		check(t, s.SaveReport(t.Context(), sampleReport(line), Stamp{}))
		if report, _, err := reader.Report(t.Context()); err != nil || len(report.Incidents) != line {
			t.Fatalf("report %d: %v, %v", line, report, err)
		}
	}
	check(t, reader.Replay(t.Context(), func(*parser.Record) {}, func() incident.Events { return incident.Events("new") }))
	events, _ := eventsAfter(t, reader, "")
	expect(t, "events after a reader's replay", events, "a 1", "a 2", "a 3")
	if stage(t, reader, "g", "", numbered("a", 9, 1)) == nil || reader.Trim(t.Context(), second(99), 0) == nil {
		t.Error("a reader changed the store")
	}
}

func testRestart(t *testing.T, b subject) {
	if b.reopen == nil {
		t.Skip("one process only")
	}
	s := b.open(t)
	put(t, s, numbered("a", 1, 1))
	check(t, stage(t, s, "g", "a 2", numbered("a", 2, 1)))
	_, err := s.Claim(t.Context(), "alert")
	check(t, err)
	check(t, s.Close())

	s = b.reopen(t, s, Options{Write: true})
	expect(t, "positions", offsets(t, s, "a"), "g@2")
	put(t, s, numbered("a", 2, 1))
	expect(t, "records", found(t, s, Search{}), "a 1", "a 2")
	events, _ := eventsAfter(t, s, "")
	expect(t, "events", events, "a 1", "a 2")
	if won, err := s.Claim(t.Context(), "alert"); won || err != nil {
		t.Errorf("the claim was given again: %v, %v", won, err)
	}
	if problems, err := s.Check(t.Context()); len(problems) > 0 || err != nil {
		t.Errorf("Check = %v, %v", problems, err)
	}
}
