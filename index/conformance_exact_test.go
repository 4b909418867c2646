package index

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/loglens/loglens/parser"
)

// naiveHas is the definition of a match, written out rune by rune.
func naiveHas(text, term string, prefix bool) bool {
	inToken := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	hay, needle := []rune(text), []rune(term)
	splits := func(i int) bool { return i > 0 && i < len(hay) && inToken(hay[i-1]) && inToken(hay[i]) }
	for i := 0; i+len(needle) <= len(hay); i++ {
		if !splits(i) && (prefix || !splits(i+len(needle))) && strings.EqualFold(string(hay[i:i+len(needle)]), term) {
			return true
		}
	}
	return false
}

func randomText(rng *rand.Rand) string {
	pieces := []string{
		"stack", "Stack", "STACKS", "a", "B2", "404", "req", "é", "É", "Größe", "ΣΟΦΌΣ", "σοφός", "\u212Aelvin", "kelvin", "日本", "٣٤",
		strings.Repeat("long", 20), " ", " ", " ", "-", "-", "_", ":", "/", ".", "\n", "—", "→", "\xff", `"`, `\`, "*",
	}
	var text strings.Builder
	for range 1 + rng.IntN(14) {
		if rng.IntN(6) == 0 {
			fmt.Fprintf(&text, "%x", rng.Uint64()>>rng.IntN(60))
		} else {
			text.WriteString(pieces[rng.IntN(len(pieces))])
		}
	}
	return text.String()
}

// randomTerm returns a term of the query language, mostly cut from a record, and what it means.
func randomTerm(rng *rand.Rand, records []parser.Record) (string, func(*parser.Record) bool) {
	sample := &records[rng.IntN(len(records))]
	switch rng.IntN(10) {
	case 0:
		return "level:" + sample.Level.String(), func(r *parser.Record) bool { return r.Level == sample.Level }
	case 1:
		return "host:" + sample.Host, func(r *parser.Record) bool { return r.Host == sample.Host }
	case 2:
		term, holds := randomTerm(rng, records)
		if term[0] != '-' {
			return "-" + term, func(r *parser.Record) bool { return !holds(r) }
		}
	}
	runes := []rune(strings.ReplaceAll(string(sample.Text), "\xff", " "))
	from, to := rng.IntN(len(runes)), len(runes)
	if rng.IntN(2) == 0 {
		from = 0
	}
	if rng.IntN(3) > 0 {
		to = from + 1 + rng.IntN(to-from)
	}
	value, prefix := string(runes[from:to]), rng.IntN(3) == 0
	if rng.IntN(2) == 0 {
		value = strings.ToUpper(value)
	}
	term := `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(value) + `"`
	if prefix {
		term += "*"
	}
	return term, func(r *parser.Record) bool { return naiveHas(string(r.Text), value, prefix) }
}

func testAgainstScan(t *testing.T, b subject) {
	rng := rand.New(rand.NewPCG(1, 2))
	s := b.open(t)
	var all []parser.Record
	for batch := range 60 {
		records := numbered(fmt.Sprint("log", batch%4), len(all)+1, 1+rng.IntN(12))
		for i := range records {
			r := &records[i]
			r.Text, r.Time = []byte(randomText(rng)), second(batch*2+rng.IntN(20))
			r.Level, r.Host = parser.Level(1+rng.IntN(3)), fmt.Sprint("ctl", rng.IntN(2))
		}
		check(t, stage(t, s, "g", "", records))
		all = append(all, records...)
	}
	// This much text makes a backend that scans its newest records index them instead.
	padding := lines("padding", 1, slices.Repeat([]string{strings.Repeat("x ", 1<<12)}, 520)...)
	for i := range padding {
		padding[i].Time = second(9000)
	}
	put(t, s, padding)
	slices.SortFunc(all, func(a, b parser.Record) int {
		return cmp.Or(a.Time.Compare(b.Time), strings.Compare(a.Origin.File, b.Origin.File), a.Line-b.Line)
	})

	for range 300 {
		var clauses []string
		want := slices.Clone(all)
		for range rng.IntN(3) {
			term, holds := randomTerm(rng, all)
			alternative := func(*parser.Record) bool { return false }
			if rng.IntN(3) == 0 {
				var other string
				other, alternative = randomTerm(rng, all)
				term += " OR " + other
			}
			clauses = append(clauses, term)
			want = slices.DeleteFunc(want, func(r parser.Record) bool { return !holds(&r) && !alternative(&r) })
		}
		text := strings.Join(clauses, " ")
		search := Search{Query: parsed(t, text), Until: second(8000), Newest: rng.IntN(2) == 0}
		if rng.IntN(4) == 0 {
			search.Since, search.Until = second(rng.IntN(60)), second(60+rng.IntN(60))
			want = slices.DeleteFunc(want, func(r parser.Record) bool { return r.Time.Before(search.Since) || r.Time.After(search.Until) })
		}
		if n, err := s.Count(t.Context(), search); n != len(want) || err != nil {
			t.Fatalf("Count(%q) = %d, %v; want %d", text, n, err, len(want))
		}
		if search.Newest {
			slices.Reverse(want)
		}
		if rng.IntN(2) == 0 {
			search.Offset, search.Limit = rng.IntN(5), 1+rng.IntN(9)
			want = want[min(search.Offset, len(want)):min(search.Offset+search.Limit, len(want))]
		}
		var gotLines, wantLines []int
		for _, h := range hits(t, s, search) {
			gotLines = append(gotLines, h.Line)
		}
		for _, r := range want {
			wantLines = append(wantLines, r.Line)
		}
		expect(t, fmt.Sprintf("%q, %+v", text, search), gotLines, wantLines...)
	}
}
