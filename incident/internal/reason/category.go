package reason

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/loglens/loglens/internal/data"
	"github.com/loglens/loglens/internal/text/stringsutil"
)

//go:embed categories.yaml
var categoriesFile []byte

var categories = data.Load[struct {
	Wordings, Topics categoryTable
	Refusals         data.Phrases
}](categoriesFile)

type categoryTable []struct {
	Category string
	Has      []string
}

// words is a text beside its lower case, which is as long.
type words struct {
	text, lower string
	// isName is true for the name of a class, in which each capital starts a word.
	isName bool
}

// find returns the category of the first row with a phrase that the text has, or "".
func (t categoryTable) find(w words) string {
	for i := range t {
		if slices.ContainsFunc(t[i].Has, w.have) {
			return t[i].Category
		}
	}
	return ""
}

// have reports whether a phrase stands in the text as whole words. It may be in the plural, or end a name such as
// SubnetInUse. One that ends in * is the start of a word.
func (w words) have(phrase string) bool {
	phrase, isStem := strings.CutSuffix(phrase, "*")
	isLetter := func(at int) bool { return at >= 0 && at < len(w.lower) && w.lower[at]-'a' <= 'z'-'a' }
	isCapital := func(at int) bool { return w.text[at] != w.lower[at] }
	endsWord := func(at int) bool { return !isLetter(at-1) || !isLetter(at) || w.isName && isCapital(at) }
	for from := 0; ; from++ {
		at := strings.Index(w.lower[from:], phrase)
		if at < 0 {
			return false
		}
		from += at
		end := from + len(phrase)
		starts := !isLetter(from-1) || isCapital(from) && (w.isName || !isCapital(from-1) || !isCapital(end-1))
		if starts && (isStem || endsWord(end) || w.lower[end] == 's' && endsWord(end+1)) {
			return true
		}
	}
}

// categorise asks the reason's own words, then its class, then the HTTP status and its wrappers.
func categorise(text words, class string, status int, line string) string {
	for _, w := range [...]words{text, {class, stringsutil.LowerASCII(class), true}} {
		if category := categories().Wordings.find(w); category != "" {
			return category
		}
	}
	if status == 0 && categories().Refusals.Match(line) {
		status = 400
	}
	return StatusCategory(status)
}

// StatusCategory returns the category that an HTTP error status suggests, or "" for 0.
func StatusCategory(status int) string {
	switch {
	case status == 401 || status == 403:
		return "auth"
	case status == 404:
		return "missing-resource"
	case status == 409:
		return "conflict"
	case status == 413 || status == 429:
		return "quota"
	case status >= 500 && status != 501:
		return "control-plane"
	case status != 0:
		return "invalid-config"
	}
	return ""
}
