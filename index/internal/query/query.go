// Package query is the search language: its parser, and the matcher that decides exactly which records are hits.
package query

import (
	"slices"
	"unicode/utf8"

	"github.com/loglens/loglens/index/internal/token"
	"github.com/loglens/loglens/parser"
)

// Field says what a term is compared with.
type Field uint8

// The fields. "stack:" is Text, since logs name a stack nowhere else. Project has no syntax; a search's options add it.
const (
	Text Field = iota
	Level
	Service
	Host
	Request
	Signature
	Category
	Project
)

// Term is one condition on a record.
type Term struct {
	Field Field
	// Value is folded and not empty.
	Value []byte
	// Prefix lifts the need for a boundary after Value. Not inverts the term.
	Prefix, Not bool
	// Level is the value of a Level term.
	Level parser.Level
	// probes are in the Bloom filter of every block that has a match.
	probes []uint64
}

// Clause holds where any of its terms does. An empty one holds nowhere.
type Clause []Term

// Query holds where all of its clauses do. An empty one holds everywhere.
type Query []Clause

// NewTerm returns the term for a value that is not empty.
func NewTerm(field Field, value string, prefix bool) Term {
	t := Term{Field: field, Value: token.Fold(nil, []byte(value)), Prefix: prefix}
	if field == Text || field == Request || field == Project {
		t.probes = token.Probes(t.Value, prefix)
	}
	return t
}

// Uses reports whether any term has one of the fields.
func (q Query) Uses(fields ...Field) bool {
	return slices.ContainsFunc(slices.Concat(q...), func(t Term) bool { return slices.Contains(fields, t.Field) })
}

// Highlights returns the byte ranges of text that the query's terms match, in order, with overlaps joined.
func (q Query) Highlights(text string) [][2]int {
	folded, offsets := foldWithOffsets(text)
	var spans [][2]int
	for _, t := range slices.Concat(q...) {
		if t.Not || t.Field != Text && t.Field != Request {
			continue
		}
		next := func(from int) int { return token.Index(folded, t.Value, from, t.Prefix) }
		for at := next(0); at >= 0; at = next(at + 1) {
			spans = append(spans, [2]int{offsets[at], offsets[at+len(t.Value)]})
		}
	}
	slices.SortFunc(spans, func(a, b [2]int) int { return a[0] - b[0] })
	joined := spans[:0]
	for _, span := range spans {
		if n := len(joined); n > 0 && span[0] <= joined[n-1][1] {
			joined[n-1][1] = max(joined[n-1][1], span[1])
		} else {
			joined = append(joined, span)
		}
	}
	return joined
}

// foldWithOffsets folds text, and gives for each offset of the result the offset in text.
func foldWithOffsets(text string) (folded []byte, offsets []int) {
	for i := 0; i < len(text); {
		_, size := utf8.DecodeRuneInString(text[i:])
		folded = token.Fold(folded, []byte(text[i:i+size]))
		for len(offsets) < len(folded) {
			offsets = append(offsets, i)
		}
		i += size
	}
	return folded, append(offsets, len(text))
}
