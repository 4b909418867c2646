package opensearch

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/loglens/loglens/index/internal/block"
	"github.com/loglens/loglens/index/internal/query"
	"github.com/loglens/loglens/index/internal/token"
	"github.com/loglens/loglens/internal/read/osclient"
	"github.com/loglens/loglens/parser"
)

const (
	// Tokens shorter than minToken bytes are in every block, and are not indexed. Longer ones than maxToken are cut, in
	// the index and in a query alike, which only lets more blocks through to the matcher.
	minToken, maxToken = 3, 32
	// maxConditions keeps a query well under the server's limit of 1024 clauses, and maxTerms under that for one list.
	maxConditions, maxTerms = 256, 60_000
)

// clip returns at most maxToken bytes of text, in whole characters.
func clip(text []byte) []byte {
	if len(text) <= maxToken {
		return text
	}
	end := maxToken
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end]
}

// tokensOf returns the distinct tokens of all that a query can ask of a block's records, folded and parted by spaces.
func tokensOf(reader *block.Reader, body []byte) (string, error) {
	if err := reader.Open(body); err != nil {
		return "", err
	}
	var folded, tokens []byte
	seen := make(map[string]struct{}, 8*len(reader.Rows))
	err := reader.Records(func(_ int, r *parser.Record) {
		folded = folded[:0]
		for _, text := range [...][]byte{r.Text, r.RequestID, r.GlobalRequestID, r.Project} {
			folded = append(token.Fold(folded, text), ' ')
		}
		for word := range bytes.FieldsFuncSeq(folded, func(r rune) bool { return !token.Is(r) }) {
			if word = clip(word); len(word) < minToken {
				continue
			}
			if _, ok := seen[string(word)]; !ok {
				seen[string(word)], tokens = struct{}{}, append(append(tokens, word...), ' ')
			}
		}
	})
	return string(tokens), err
}

// label is a level, service or host as it is indexed. value must be folded.
// Where one value begins another, so do their labels.
func label(kind string, value []byte) string {
	if end := bytes.IndexFunc(value, func(r rune) bool { return r == utf8.RuneError }); end >= 0 {
		value = value[:end]
	}
	return kind + ":" + string(clip(value))
}

func labelsOf(m *block.Meta) (labels []string) {
	for _, g := range m.Groups {
		labels = append(labels, label("level", []byte(g.Level.String())),
			label("service", token.Fold(nil, []byte(g.Service))), label("host", token.Fold(nil, []byte(g.Host))))
	}
	slices.Sort(labels)
	return slices.Compact(labels)
}

// need is something that a block has if a term matches in it: a value of a field, or the beginning of one.
type need struct {
	field, value string
	prefix       bool
}

func (n need) query() object {
	if n.prefix {
		return object{"prefix": object{n.field: n.value}}
	}
	return osclient.Term(n.field, n.value)
}

// needsOf returns a term's needs, the most telling first. A negated term has none: that one record of a block has a
// word says nothing of the others.
func needsOf(t *query.Term) (needs []need) {
	switch {
	case t.Not || t.Field == query.Signature || t.Field == query.Category || !utf8.Valid(t.Value):
		return nil
	case t.Field == query.Level:
		return []need{{"labels", label("level", []byte(t.Level.String())), false}}
	case t.Field == query.Service:
		return []need{{"labels", label("service", t.Value), true}}
	case t.Field == query.Host:
		return []need{{"labels", label("host", t.Value), true}}
	}
	words := token.Split(t.Value)
	for i, word := range words {
		if len(word) >= minToken {
			open := t.Prefix && i == len(words)-1 && bytes.HasSuffix(t.Value, word)
			needs = append(needs, need{"tokens", string(clip(word)), open})
		}
	}
	slices.SortStableFunc(needs, func(a, b need) int { return len(b.value) - len(a.value) })
	return needs[:min(len(needs), 8)]
}

// candidateQuery returns the query for every block that may hold a hit of the filter.
func candidateQuery(f *query.Filter) object {
	all := []object{osclient.Range("newest", object{"gte": f.From}), osclient.Range("oldest", object{"lte": f.To})}
	room := maxConditions
	for _, clause := range f.Query {
		if q, cost := clauseQuery(clause); q != nil && cost <= room {
			all, room = append(all, q), room-cost
		}
	}
	return osclient.All(all...)
}

// clauseQuery returns the query for a clause and its number of conditions, or nil if any block may satisfy the clause.
// Of a long clause's terms, each gives only its first need.
func clauseQuery(clause query.Clause) (q object, cost int) {
	var choices []object
	words := []string{}
	for i := range clause {
		needs := needsOf(&clause[i])
		if len(needs) == 0 || len(words) >= maxTerms {
			return nil, 0
		}
		if len(clause) > 16 {
			if needs = needs[:1]; needs[0].field == "tokens" && !needs[0].prefix {
				words = append(words, needs[0].value)
				continue
			}
		}
		var all []object
		for _, n := range needs {
			all = append(all, n.query())
		}
		choices, cost = append(choices, osclient.All(all...)), cost+len(all)
		if clause[i].Field == query.Level && clause[i].Level == parser.Error {
			words = append(words, query.TracebackToken)
		}
	}
	choices = append(choices, osclient.Terms("tokens", words))
	return object{"bool": object{"should": choices, "minimum_should_match": 1}}, cost + 1
}
