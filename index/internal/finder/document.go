package finder

import (
	"slices"
	"strconv"
	"strings"

	"github.com/blevesearch/bleve/v2"
	"github.com/blevesearch/bleve/v2/analysis/analyzer/custom"
	"github.com/blevesearch/bleve/v2/analysis/tokenizer/whitespace"
	"github.com/blevesearch/bleve/v2/mapping"
	"github.com/blevesearch/bleve/v2/search/query"
	"github.com/cespare/xxhash/v2"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index/internal/token"
)

// fieldNames are those of an incident's document, in falling weight. Each holds distinct folded tokens.
var fieldNames = [3]string{"subject", "finding", "rest"}

// fieldsOf returns the texts that go into each field of an incident's document.
func fieldsOf(i *incident.Incident) [3][]string {
	f := &i.Finding
	rest := []string{i.Subject.Kind, i.Subject.Project, i.Subject.User, i.Action, i.Outage}
	rest = slices.Concat(rest, f.Path, i.Hosts, i.Aliases, i.RequestIDs)
	for _, e := range f.Evidence {
		rest = append(rest, e.Text)
	}
	for _, s := range i.Symptoms {
		rest = append(rest, s.Title)
	}
	return [3][]string{
		{i.ID, i.Subject.Name, i.Subject.ID},
		{f.Title, f.Category, f.Signature, f.Resource, string(i.Status), string(i.Verdict)},
		rest,
	}
}

// keyOf names an incident's document by its content, so that an index stays right for unchanged incidents.
func keyOf(i *incident.Incident) string {
	fields := fieldsOf(i)
	return strconv.FormatUint(xxhash.Sum64String(strings.Join(slices.Concat(fields[:]...), "\n")+"\n"), 36)
}

func documentOf(i *incident.Incident) map[string]string {
	document := map[string]string{}
	for field, texts := range fieldsOf(i) {
		document[fieldNames[field]] = strings.Join(tokens(strings.Join(texts, " ")), " ")
	}
	return document
}

// tokens returns the distinct folded tokens of text.
func tokens(text string) (distinct []string) {
	seen := map[string]bool{}
	for _, t := range token.Split(token.Fold(nil, []byte(text))) {
		if !seen[string(t)] {
			distinct = append(distinct, string(t))
			seen[distinct[len(distinct)-1]] = true
		}
	}
	return distinct
}

func newMapping() (mapping.IndexMapping, error) {
	m := bleve.NewIndexMapping()
	m.DefaultAnalyzer, m.DefaultMapping = "tokens", bleve.NewDocumentStaticMapping()
	for _, name := range fieldNames {
		m.DefaultMapping.AddFieldMappingsAt(name, &mapping.FieldMapping{Type: "text", Index: true})
	}
	return m, m.AddCustomAnalyzer("tokens", map[string]any{"type": custom.Name, "tokenizer": whitespace.Name})
}

// newQuery asks for documents that have every word, whole, as the start of a token, or if allowed with typos.
func newQuery(words []string, typos bool) query.Query {
	all := bleve.NewConjunctionQuery()
	for _, word := range words {
		either := bleve.NewDisjunctionQuery()
		for i, field := range fieldNames {
			weight := [...]query.Boost{6, 4, 1}[i]
			either.AddQuery(&query.TermQuery{Term: word, FieldVal: field, BoostVal: new(4 * weight)})
			if len(word) >= 3 {
				either.AddQuery(&query.PrefixQuery{Prefix: word, FieldVal: field, BoostVal: &weight})
			}
			if edits := editsFor(word); typos && edits > 0 {
				either.AddQuery(&query.FuzzyQuery{Term: word, Fuzziness: edits, FieldVal: field, BoostVal: &weight})
			}
		}
		all.AddQuery(either)
	}
	return all
}

// editsFor returns how many typos a word may have. A number has none: 503 is not 504.
func editsFor(word string) int {
	switch n := len([]rune(word)); {
	case n < 4 || strings.Trim(word, "0123456789") == "":
		return 0
	case n < 7:
		return 1
	default:
		return 2
	}
}
