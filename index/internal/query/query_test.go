package query

import (
	"fmt"
	"strings"
	"testing"

	"github.com/loglens/loglens/index/internal/token"
	"github.com/loglens/loglens/parser"
)

func TestParseErrors(t *testing.T) {
	f := func(text, want string) {
		t.Helper()
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("Parse(%.40q) = %v, want %q", text, err, want)
		}
	}
	f(`"open`, "never closed")
	f(`""`, "nothing between")
	f(`"a"b`, "needs a space")
	f("OR a", "OR needs a term on each side")
	f("a OR", "OR needs a term on each side")
	f("a AND OR b", "AND needs a term on each side")
	f("a -", "- needs a term")
	f("*", "* needs the start of a word")
	f("level: error", "level: needs a value")
	f("level:loud", "names no level")
	f("level:error*", "names no level")
	f("\xff", "not valid UTF-8")
	f(strings.Repeat("a ", maxTerms+1), "more than")
}

func TestHighlights(t *testing.T) {
	f := func(query, text, want string) {
		t.Helper()
		q, err := Parse(query)
		if got := fmt.Sprint(q.Highlights(text)); err != nil || got != want {
			t.Errorf("%q in %q: %s, %v; want %s", query, text, got, err, want)
		}
	}
	f("a", "A ab a", "[[0 1] [5 6]]")
	f("“no valid” „host“ \"a “b” c\"", "no valid host a “b” c", "[[0 8] [9 13] [14 25]]")
	f(`"a b" b-c`, "a b-c", "[[0 5]]")
	f("time* -out level:info", "Timed out info", "[[0 4]]")
	f("kelvin x", "\u212Aelvin\xff x", "[[0 8] [10 11]]")
}

// FuzzQuery checks that a block's filter never rules out a hit, and that highlights lie within the text.
func FuzzQuery(f *testing.F) {
	f.Add(`"timed out" OR crea* -level:debug host:ctl1`, "Stack CREATE Timed out")
	f.Add(`request:req-5c1e stack:"größe-a"* -"a\"b"`, "req-5c1e GRÖßE-ab")
	f.Fuzz(func(t *testing.T, text, record string) {
		q, err := Parse(text)
		if err != nil {
			if strings.Contains(err.Error(), "\n") {
				t.Errorf("the error has several lines: %q", err)
			}
			return
		}
		filter := NewFilter(q)
		filter.Classify = func(*parser.Record, func(id, category string)) {}
		set := new(token.Set)
		set.Add([]byte(record))
		r := &parser.Record{Level: parser.Info, Host: "ctl1", Text: []byte(record), RequestID: []byte(record)}
		matched, verdict := filter.NewMatcher().Match(r), q.Judge(r.Level, r.Service, r.Host, set.Bloom().MayHold)
		if verdict == None && matched || verdict == All && !matched {
			t.Errorf("Match = %v, but Judge = %v", matched, verdict)
		}
		end := -1
		for _, span := range q.Highlights(record) {
			if span[0] <= end || span[1] <= span[0] || span[1] > len(record) {
				t.Errorf("highlight %v after %d", span, end)
			}
			end = span[1]
		}
	})
}
