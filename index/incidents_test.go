package index

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/loglens/loglens/incident"
)

func findIDs(t testing.TB, s *Store, report *incident.Report, words string) (ids []string) {
	t.Helper()
	incidents, err := s.FindIncidents(t.Context(), report, words)
	check(t, err)
	for _, one := range incidents {
		ids = append(ids, one.ID)
	}
	return ids
}

func TestFindIncidents(t *testing.T) {
	report := &incident.Report{Incidents: []incident.Incident{
		{ID: "1", Subject: incident.Subject{Name: "team-a"}, Finding: incident.Finding{Title: "No valid host", Evidence: []incident.Evidence{{Text: "HTTP 503 for image birch"}}}},
		{ID: "2", Subject: incident.Subject{Name: "birch-k4j2"}, Finding: incident.Finding{Title: "Out of quota for cores", Category: "quota"}},
		{ID: "3", Subject: incident.Subject{Name: "larch"}, Finding: incident.Finding{Title: "Certificate has a stray quote"}, Aliases: []string{"5c1e0b7a-11aa"}},
	}}
	s := OpenMemory()
	defer s.Close()
	f := func(words string, want ...string) {
		t.Helper()
		expect(t, words, findIDs(t, s, report, words), want...)
	}
	f("", "1", "2", "3")
	f("Birch", "2", "1")
	f("birch quota", "2")
	f("quota", "2")
	f("qouta", "2")
	f("certifcate", "3")
	f("cert", "3")
	f("5c1e0b7a-11aa", "3")
	f("503", "1")
	f("504")
	f("(*)")
	report.Incidents = report.Incidents[:1]
	f("birch", "1")

	var words string
	for n := range 65 {
		words += fmt.Sprint(" w", n)
	}
	if _, err := s.FindIncidents(t.Context(), report, words); !errors.Is(err, ErrBadQuery) {
		t.Errorf("65 words: error = %v, want a bad query", err)
	}
}

func TestIncidentCache(t *testing.T) {
	dir, report := t.TempDir(), sampleReport(300)
	check(t, openAt(t, dir, Options{Write: true}).Close())
	cache := func() string {
		t.Helper()
		s := openAt(t, dir, Options{})
		defer s.Close()
		expect(t, "found", findIDs(t, s, report, report.Incidents[17].Subject.Name), "id17")
		caches, _ := filepath.Glob(filepath.Join(dir, "incidents-*"))
		if len(caches) != 1 {
			t.Fatalf("caches = %v", caches)
		}
		return caches[0]
	}
	first := cache()
	report.Incidents[17].Subject.Name = "renamed"
	expect(t, "the cache after a small change", []string{cache()}, first)
	files, _ := filepath.Glob(filepath.Join(first, "bleve", "store", "*"))
	for _, file := range files {
		check(t, os.WriteFile(file, []byte("damage"), 0o600))
	}
	if cache() == first {
		t.Error("a damaged cache was kept")
	}

	s := openAt(t, dir, Options{})
	check(t, os.RemoveAll(dir))
	expect(t, "found with nowhere to write", findIDs(t, s, report, "renamed"), "id17")
}

func TestDamagedReport(t *testing.T) {
	dir := t.TempDir()
	s := openAt(t, dir, Options{Write: true})
	check(t, s.SaveReport(t.Context(), sampleReport(3), Stamp{Signatures: "db"}))
	check(t, os.Truncate(filepath.Join(dir, "report"), 100))
	if report, stamp, err := s.Report(t.Context()); err != nil || len(report.Incidents) != 0 || stamp != (Stamp{}) {
		t.Errorf("Report = %v, %v, %v", report, stamp, err)
	}
	before, err := s.Check(t.Context())
	check(t, err)
	_, err = s.Rebuild(t.Context())
	check(t, err)
	after, err := s.Check(t.Context())
	check(t, err)
	expect(t, "problems before and after Rebuild", []int{len(before), len(after)}, 1, 0)
}

func BenchmarkSaveReport(b *testing.B) {
	report := sampleReport(7000)
	b.Run("first", func(b *testing.B) {
		for b.Loop() {
			check(b, OpenMemory().SaveReport(b.Context(), report, Stamp{}))
		}
	})
	b.Run("one changed", func(b *testing.B) {
		s := OpenMemory()
		check(b, s.SaveReport(b.Context(), report, Stamp{}))
		for b.Loop() {
			report.Incidents[0].Symptoms[0].Count++
			check(b, s.SaveReport(b.Context(), report, Stamp{}))
		}
	})
}

func BenchmarkFindIncidents(b *testing.B) {
	dir, report := b.TempDir(), sampleReport(7000)
	check(b, openAt(b, dir, Options{Write: true}).Close())
	find := func(b *testing.B, s *Store) {
		findIDs(b, s, report, "qouta cores")
		check(b, s.Close())
	}
	b.Run("build", func(b *testing.B) {
		for b.Loop() {
			find(b, OpenMemory())
		}
	})
	b.Run("cached", func(b *testing.B) {
		find(b, openAt(b, dir, Options{}))
		for b.Loop() {
			find(b, openAt(b, dir, Options{}))
		}
	})
}
