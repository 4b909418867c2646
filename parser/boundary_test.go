package parser

import (
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

// checkContract checks what holds for any text: each line is in one record, all is valid UTF-8,
// and cutting at every Boundary changes nothing.
func checkContract(t *testing.T, origin *Origin, text string) {
	t.Helper()
	whole := parseAll(origin, text)
	next := 1
	for _, r := range whole {
		if r.Line != next || r.Lines < 1 {
			t.Fatalf("a record covers %d+%d, and line %d is due, in %q", r.Line, r.Lines, next, text)
		}
		next += r.Lines
		if !utf8.Valid(r.Text) || !utf8.Valid(r.Message) {
			t.Fatalf("invalid UTF-8 in %q or %q", r.Text, r.Message)
		}
		if r.LineMap != nil && len(r.LineMap) != 1+countNewlines(r.Message) {
			t.Fatalf("line map %v for %q", r.LineMap, r.Message)
		}
	}
	if lines := strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1; text != "" && next-1 != lines {
		t.Fatalf("records cover %d of %d lines in %q", next-1, lines, text)
	}
	if cut, _ := parseInChunks(origin, text, func() int { return 1 + len(text)/50 }); !reflect.DeepEqual(cut, whole) {
		t.Fatalf("cutting changed the records of %q\n%s", text, firstDifference(cut, whole))
	}
	checkSkim(t, origin, text)
}

func firstDifference(got, want []Record) string {
	for i := range min(len(got), len(want)) {
		if !reflect.DeepEqual(got[i], want[i]) {
			return " cut: " + summary(&got[i]) + "\n" + string(got[i].Text) + "\nwhole: " + summary(&want[i]) + "\n" + string(want[i].Text)
		}
	}
	return "their number differs"
}

// parseInChunks reads text as a caller would: step() more bytes at a time, parsing what lies before each Boundary.
func parseInChunks(origin *Origin, text string, step func() int) (records []Record, chunks int) {
	p, number := New(origin), 1
	for read := 0; len(text) > 0; {
		n := len(text)
		if read += step(); read < len(text) {
			n = Boundary([]byte(text[:read]))
		}
		if n > 0 {
			p.Parse([]byte(text[:n]), number, func(r *Record) { records = append(records, keep(r)) })
			number, text, read, chunks = number+strings.Count(text[:n], "\n"), text[n:], read-n, chunks+1
		}
	}
	return records, chunks
}

func TestBoundary(t *testing.T) {
	f := func(before, after string) {
		t.Helper()
		if got := Boundary([]byte(before + after)); got != len(before) {
			t.Errorf("Boundary(%q) = %d, want %d", before+after, got, len(before))
		}
	}
	const info = osloAt + "INFO heat.engine.resource [-] x\n"
	f("", "")
	f("", "a\nb\n")
	f(info, info+osloTrace+"a\nb\n")
	f(info, info+osloAt+"INFO heat.engine.resource [-] unfinished")
	f(info, klogAt+"\"m\" err=<\n\t"+klogAt+"x\n")
	f(shortPrefix+"a\n", "Mar 02 09:14:09 ctl1 svc[7]: b\nMar 02 09:14:09 ctl1 svc[7]: c\n")
	f("", criPiece("a", false)+"\n"+criPiece(info, true))
	f(journalExport(info+info)+"\n", journalExport(info+info)+"\n__CURSOR=s\n")
	f(info, osloAt+"INFO a.b [-] -----BEGIN PRIVATE KEY-----\n"+osloAt+"INFO a.b [-] "+strings.Repeat("MIIE", 16)+"\n")
}

func TestAnyCuttingGivesTheSameRecords(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	entries := append(sampleEntries(), "bare", "", "  indented", osloTrace+"orphan", "Traceback (most recent call last):\n  f()\nE: x",
		"-- Subject: x", "password=Zq8vXk3Wm5", "caf\xe9", "\x00\x00"+klogAt+"x", klogAt+`"open" err=<`)
	all, chunks := wrappings(), 0
	for round := range 400 {
		var b strings.Builder
		w := all[round%len(all)]
		for range 12 {
			if round%3 == 0 {
				w = all[random.IntN(len(all))]
			}
			b.WriteString(w.wrap(entries[random.IntN(len(entries))]) + "\n")
		}
		whole := parseAll(testOrigin(), b.String())
		cut, n := parseInChunks(testOrigin(), b.String(), func() int { return 1 + random.IntN(b.Len()/8) })
		if chunks += n; !reflect.DeepEqual(cut, whole) {
			t.Fatalf("round %d, %s:\n%s", round, w.name, firstDifference(cut, whole))
		}
	}
	if chunks < 1500 {
		t.Errorf("only %d chunks: Boundary finds too few", chunks)
	}
}

func TestClippedAndSplicedLines(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	entries, all := sampleEntries(), wrappings()
	part := func() string {
		text := all[random.IntN(len(all))].wrap(entries[random.IntN(len(entries))])
		at := random.IntN(len(text))
		return [...]string{text + "\n", text[:at] + "\n", text[at:] + "\n", text[:at], text[:at] + text[min(at+3, len(text)):] + "\n"}[random.IntN(5)]
	}
	for range 1000 {
		checkContract(t, testOrigin(), part()+part()+part())
	}
}
