package query

import (
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/loglens/loglens/parser"
)

// maxTerms bounds the work that one query from the network can ask for.
const maxTerms = 1024

// Parse reads a query. Its error is one sentence for the person who typed it.
func Parse(text string) (Query, error) {
	if !utf8.ValidString(text) {
		return nil, errors.New("the query is not valid UTF-8")
	}
	var q Query
	operator, terms := "", 0
	for {
		text = strings.TrimLeftFunc(text, unicode.IsSpace)
		word, rest := cutWord(text)
		isOperator := word == "OR" || word == "AND"
		switch {
		case operator != "" && (word == "" || isOperator):
			return nil, misplaced(operator)
		case word == "":
			return q, nil
		case isOperator && len(q) == 0:
			return nil, misplaced(word)
		case isOperator:
			operator, text = word, rest
			continue
		}
		term, rest, err := parseTerm(text)
		if err != nil {
			return nil, err
		}
		if terms++; terms > maxTerms {
			return nil, fmt.Errorf("the query has more than %d terms", maxTerms)
		}
		if operator != "OR" {
			q = append(q, nil)
		}
		q[len(q)-1] = append(q[len(q)-1], term)
		operator, text = "", rest
	}
}

func misplaced(operator string) error {
	return fmt.Errorf("%s needs a term on each side; put it in double quotes to search for the word", operator)
}

func cutWord(text string) (word, rest string) {
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], text[i:]
	}
	return text, ""
}

func parseTerm(text string) (term Term, rest string, err error) {
	whole, _ := cutWord(text)
	text, not := strings.CutPrefix(text, "-")
	field, text := cutField(text)
	value, prefix, rest, err := parseValue(text)
	if err != nil {
		return Term{}, "", err
	} else if value == "" {
		return Term{}, "", noValue(whole, prefix)
	}
	term = NewTerm(field, value, prefix)
	term.Not = not
	if field == Level {
		var ok bool
		if term.Level, ok = parser.ParseLevel(value); !ok || prefix {
			return Term{}, "", fmt.Errorf("%q names no level: use debug, info, warning, error or critical", whole)
		}
	}
	return term, rest, nil
}

// noValue says what a term with nothing to search for lacks.
func noValue(term string, prefix bool) error {
	const quote = "put it in double quotes to search for"
	switch {
	case prefix:
		return errors.New("* needs the start of a word before it, as in time*; an empty query matches every record")
	case strings.HasSuffix(term, ":"):
		return fmt.Errorf("%s needs a value straight after the colon; %s the word", term, quote)
	case term == "-":
		return fmt.Errorf("- needs a term straight after it, as in -debug; %s a dash", quote)
	}
	return errors.New("the query has a pair of double quotes with nothing between them")
}

var fields = map[string]Field{
	"level": Level, "service": Service, "host": Host, "request": Request, "stack": Text,
	"signature": Signature, "category": Category,
}

// cutField takes a field's name off text. Any other word before a colon is text, as in OS::Nova::Server.
func cutField(text string) (Field, string) {
	name, rest, found := strings.Cut(text, ":")
	if field, known := fields[strings.ToLower(name)]; found && known {
		return field, rest
	}
	return Text, text
}

// quotes gives the marks that close a phrase, by the one that opens it. Mail, chat and phones make quotes curly.
// Between straight ones a curly quote is text, since logs have them too.
var quotes = map[rune]string{'"': `"`, '“': `”“"`, '”': `”"`, '„': `“”"`}

// parseValue reads a word or a quoted phrase, either of which may end in a star.
func parseValue(text string) (value string, prefix bool, rest string, err error) {
	opening, size := utf8.DecodeRuneInString(text)
	closing, quoted := quotes[opening]
	if !quoted {
		value, rest = cutWord(text)
		value, prefix = strings.CutSuffix(value, "*")
		return value, prefix, rest, nil
	}
	var phrase strings.Builder
	for text = text[size:]; text != ""; {
		r, size := utf8.DecodeRuneInString(text)
		text = text[size:]
		switch {
		case r == '\\' && (strings.HasPrefix(text, `"`) || strings.HasPrefix(text, `\`)):
			r, text = rune(text[0]), text[1:]
		case strings.ContainsRune(closing, r):
			after, rest := cutWord(text)
			if after != "" && after != "*" {
				const hint = `write \" for a quote inside a phrase`
				return "", false, "", fmt.Errorf("a closing double quote needs a space before %q; %s", after, hint)
			}
			return phrase.String(), after == "*", rest, nil
		}
		phrase.WriteRune(r)
	}
	return "", false, "", errors.New("the query has a double quote that is never closed")
}
