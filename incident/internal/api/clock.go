package api

import (
	"strings"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/extract"
)

// taken is the making of a bundle.
const taken event.Kind = 71

// skew is how far the clocks of a cloud and of its user may differ.
const skew = 5 * evidence.Minute

// Clock makes the time of a bundle the present, unless other logs go on beyond it. So the Kubernetes objects in a
// bundle have an age, which those of a mere dump do not. It comes before the analysers that ask for the time.
var Clock = draft.Program{
	Reader: extract.Reader{Excerpt: func(x *extract.Extractor) {
		if kind, ok := x.Fetched(); ok && kind == manifest {
			x.Emit(&event.Event{Kind: taken}, nil)
		}
	}},
	Kinds: []event.Kind{taken},
	New:   func() draft.Analyser { return &clock{} },
}

// clock has the newest bundle's time, and the beginning of its files' names.
type clock struct {
	at   int64
	root string
}

func rootOf(manifest *evidence.Log) string { return strings.TrimSuffix(manifest.File, "manifest.json") }

func (c *clock) Add(log *evidence.Log, e *event.Event) {
	if e.Time > c.at || e.Time == c.at && rootOf(log) < c.root {
		c.at, c.root = e.Time, rootOf(log)
	}
}

func (c *clock) Draft(p *draft.Pass) {
	if c.at == 0 || p.Present() != 0 {
		return
	}
	for _, log := range p.Logs {
		if log.Stream.Last > c.at+skew && !strings.HasPrefix(log.File, c.root) {
			return
		}
	}
	p.End = c.at
}

func (c *clock) Forget(*draft.Horizon) {}
