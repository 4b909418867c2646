package kube

import (
	"strings"

	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/internal/text/stringsutil"
)

// wants goes by a line's words, since finding its object takes its pairs: any controller's rule may apply.
func wants(extractor *extract.Extractor) extract.Interest {
	x := reader{extractor}
	if !x.IsKlog() {
		return extract.WantedIf(x.byMagnum())
	}
	return extract.WantedIf(mayTell(x.Message))
}

func mayTell(message string) bool {
	_, afterName, named := strings.Cut(message, ": ") // as machine-api writes it
	if ownership(message) != "" || named && ownership(afterName) != "" ||
		stringsutil.ContainsAny(message, `"fault"`, ensured) {
		return true
	}
	for _, c := range wording().Controllers {
		for i := range c.Lines {
			if r := &c.Lines[i]; len(r.Tells) > 0 && (r.Says.Match(message) || named && r.Says.Match(afterName)) {
				return true
			}
		}
	}
	return false
}
