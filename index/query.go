package index

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/query"
	"github.com/loglens/loglens/parser"
	"github.com/loglens/loglens/signatures"
)

// ErrBadQuery is matched, with errors.Is, by every error that the wording of a query causes.
var ErrBadQuery = errors.New("bad query")

type queryError struct{ error }

func (queryError) Is(target error) bool { return target == ErrBadQuery }

func badQuery(format string, args ...any) error { return queryError{fmt.Errorf(format, args...)} }

// Query selects records. A nil Query selects all. It does not change, so goroutines may share it.
type Query struct{ clauses query.Query }

// ParseQuery reads a query: terms that must all match, "a phrase", -not, a OR b, prefix*, and the fields level:,
// service:, host:, request:, stack:, signature: and category:. Its error is one sentence for whoever typed the query.
func ParseQuery(text string) (*Query, error) {
	clauses, err := query.Parse(text)
	if err != nil {
		return nil, queryError{err}
	}
	return &Query{clauses}, nil
}

// AnyOf returns the query for records whose text holds any of the terms, each taken as it is.
// With none, it matches nothing.
func AnyOf(terms ...string) *Query {
	var clause query.Clause
	for _, term := range terms {
		if term != "" {
			clause = append(clause, query.NewTerm(query.Text, strings.ToValidUTF8(term, "\uFFFD"), false))
		}
	}
	return &Query{query.Query{clause}}
}

// Highlights returns the start and end, in bytes, of each part of text that the query's terms match, in order.
func (q *Query) Highlights(text string) [][2]int {
	if q == nil {
		return nil
	}
	return q.clauses.Highlights(text)
}

// filter puts the query and the other conditions of a search together.
func (s *Search) filter() (*query.Filter, error) {
	var clauses query.Query
	if s.Host != "" {
		clauses = append(clauses, query.Clause{query.NewTerm(query.Host, s.Host, false)})
	}
	if s.Query != nil {
		clauses = append(clauses, s.Query.clauses...)
	}
	if s.Project != "" {
		clauses = append(clauses, query.Clause{query.NewTerm(query.Project, s.Project, false)})
	}
	f := query.NewFilter(clauses)
	if !s.Until.IsZero() {
		f.From, f.To = block.NoTime+1, s.Until.UnixMicro()
	}
	if !s.Since.IsZero() {
		f.From = s.Since.UnixMicro()
	}
	if !clauses.Uses(query.Signature, query.Category) {
		return f, nil
	}
	db := s.Signatures
	if db == nil {
		var err error
		if db, err = signatures.Load(); err != nil {
			return nil, err
		}
	}
	noise, err := checkSignatureTerms(clauses, db)
	f.Classify = func(r *parser.Record, found func(id, category string)) {
		if !noise && !db.MayMatch(r.Message) {
			return
		}
		for line := range bytes.SplitSeq(r.Message, []byte{'\n'}) {
			if m, ok := db.Match(r.Service, string(line)); ok {
				found(m.Signature.ID, m.Signature.Category)
			}
		}
	}
	return f, err
}

// checkSignatureTerms refuses a signature or category that the database lacks, and reports whether any is noise.
func checkSignatureTerms(clauses query.Query, db *signatures.DB) (noise bool, err error) {
	categories := signatures.Categories()
	for _, t := range slices.Concat(clauses...) {
		known := false
		for _, s := range db.All() {
			if t.Field == query.Signature && t.MatchesID(s.ID) {
				known, noise = true, noise || s.Role == signatures.Noise
			}
		}
		switch {
		case t.Field == query.Category && !slices.ContainsFunc(categories, t.MatchesID):
			return false, badQuery("there is no category %q: use one of %s", t.Value, strings.Join(categories, ", "))
		case t.Field == query.Signature && !known:
			return false, badQuery("there is no signature %q: `loglens signatures list` shows them", t.Value)
		}
	}
	return noise, nil
}
