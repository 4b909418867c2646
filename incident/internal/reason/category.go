package reason

import (
	_ "embed"

	"github.com/loglens/loglens/incident/internal/data"
	"github.com/loglens/loglens/internal/text/stringsutil"
)

//go:embed categories.yaml
var categoriesFile []byte

var categories = data.Load[struct {
	Wordings, Topics categoryTable
	Refusals         data.Phrases
}](categoriesFile)

type categoryTable []struct {
	Category     string
	data.Phrases `yaml:",inline"`
}

// find returns the category of the first row that lower-case text matches, or "".
func (t categoryTable) find(text string) string {
	for i := range t {
		if t[i].Match(text) {
			return t[i].Category
		}
	}
	return ""
}

// categorise asks the reason's own words, then its class, then the HTTP status and its wrappers.
func categorise(text, class string, status int, line string) string {
	for _, s := range [...]string{text, stringsutil.LowerASCII(class)} {
		if category := categories().Wordings.find(s); category != "" {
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
