package kube

import (
	"slices"
	"strings"
	"sync"

	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/internal/text/prefilter"
)

// wants goes by a line's words, and does not work out its object: any controller's rule may apply.
func wants(extractor *extract.Extractor) extract.Interest {
	x := reader{extractor}
	if !x.IsKlog() {
		return extract.WantedIf(x.byMagnum())
	}
	return extract.WantedIf(mayTell(x))
}

// telling finds the rules that tell something, by the literals of their phrases.
var telling = sync.OnceValues(func() (*prefilter.Set, []*rule) {
	var literals []string
	var owners []*rule
	for _, c := range wording().Controllers {
		for i := range c.Lines {
			if r := &c.Lines[i]; len(r.Tells) > 0 {
				literals = append(literals, r.Says.Literals()...)
				owners = append(owners, slices.Repeat([]*rule{r}, len(literals)-len(owners))...)
			}
		}
	}
	return prefilter.New(literals), owners
})

func mayTell(x reader) (may bool) {
	_, afterName, _ := strings.Cut(x.Message, ": ") // as machine-api writes it
	if ownership(x.Message) != "" || strings.HasPrefix(afterName, createdWord) ||
		strings.HasPrefix(x.Message, trafficLead) || strings.Contains(x.Message, ensured) {
		return true
	}
	literals, owners := telling()
	literals.Scan(x.Record.Message, func(i, _ int) bool {
		may = owners[i].Says.Match(x.Message) || owners[i].Says.Match(afterName)
		return !may
	})
	return may
}
