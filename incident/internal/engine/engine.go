// Package engine runs the steps in order: extract, the analysers with join, rank, and explain.
package engine

import (
	"slices"
	"strings"

	"github.com/loglens/loglens/incident/internal/baseline"
	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/incident/internal/extract"
	"github.com/loglens/loglens/incident/internal/join"
	"github.com/loglens/loglens/incident/internal/rank"
	"github.com/loglens/loglens/internal/naming"
	"github.com/loglens/loglens/signatures"
)

// NewExtractor returns an extractor that reads for every analyser.
func NewExtractor(db *signatures.DB) *extract.Extractor {
	readers := make([]extract.Reader, len(programs))
	for i, p := range programs {
		readers[i] = p.Reader
	}
	return extract.New(db, readers)
}

// Engine gathers events, and drafts incidents from them.
type Engine struct {
	// Baseline, if set, has the lines of a good run, which are no findings.
	Baseline baseline.Set

	db        *signatures.DB
	store     *evidence.Store
	analysers []draft.Analyser
	// takers holds for each kind of event the Add of its analyser, or else the store's.
	takers [256]func(*evidence.Log, *event.Event)
}

// New returns an Engine that has seen nothing.
func New(db *signatures.DB) *Engine {
	e := &Engine{db: db, store: evidence.NewStore()}
	shared := e.store.Add
	for kind := range e.takers {
		e.takers[kind] = shared
	}
	for _, p := range programs {
		a := p.New()
		e.analysers = append(e.analysers, a)
		for _, kind := range p.Kinds {
			e.takers[kind] = a.Add
		}
	}
	return e
}

// Add takes a batch of events, and keeps no reference to it.
func (e *Engine) Add(batch []byte) error {
	var logs []*evidence.Log
	return event.Decode(extract.View(batch),
		func(s event.Span) { logs = append(logs, e.store.Cover(s)) },
		func(ev *event.Event) { e.takers[ev.Kind](logs[ev.Span], ev) })
}

// Draft gives a pass to each analyser. For final logs it also returns the names of prefixesOf.
// The pass holds none of the engine's tables, so if the caller is done with those, the incidents take their memory.
func (e *Engine) Draft(p *draft.Pass) (prefixes []string) {
	db := e.db
	p.DB, p.Logs, p.Errors, p.Seen = db, e.store.Logs, e.store.Errors(), map[string]int{}
	p.Join, p.Compare = join.Joiner{Pass: p}, rank.Compare
	p.Finding = func(d *draft.Draft) *draft.Candidate {
		join.Reconnections(d)
		return rank.Finding(db, d)
	}
	p.Succeeded, p.Excerpts, p.WellUntil = map[string]bool{}, map[string]bool{}, map[*evidence.Log]int64{}
	for _, a := range e.analysers {
		a.Draft(p)
	}
	if e.Baseline != nil {
		baseline.Apply(p, e.Baseline.Has)
	}
	if p.InSiblings != nil {
		baseline.Apply(p, p.InSiblings)
	}
	if p.Now == 0 {
		prefixes = prefixesOf(p)
	}
	p.Names, p.Facts = nil, draft.Facts{Excerpts: p.Excerpts}
	return prefixes
}

// prefixesOf returns the names of stacks, Magnum clusters and objects that are the beginning of an incident's name.
// Whoever asks for one of those means it, and not the incident.
func prefixesOf(p *draft.Pass) []string {
	var failed, found []string
	longest := 0
	for d := range p.Incidents {
		failed, longest = append(failed, naming.Bare(d.Subject.Name)), max(longest, len(d.Subject.Name))
	}
	slices.Sort(failed)
	add := func(name string) {
		if len(name) >= longest { // as most nested stacks are
			return
		}
		i, same := slices.BinarySearch(failed, name)
		if !same && i < len(failed) && strings.HasPrefix(failed[i], name) {
			found = append(found, strings.Clone(name))
		}
	}
	for _, names := range p.Names {
		for name := range names {
			add(name)
			if cluster, random := naming.CutShortID(name); random && len(cluster) < longest {
				if _, isFailed := slices.BinarySearch(failed, name); !isFailed {
					add(cluster)
				}
			}
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// Forget drops what ended before a time.
func (e *Engine) Forget(before int64) {
	h := &draft.Horizon{Cutoff: evidence.Cutoff(before)}
	for _, a := range slices.Backward(e.analysers) {
		a.Forget(h)
	}
	e.store.Forget(h.Cutoff)
}

// Mend updates the draft of an incident that has been forgotten from the events since.
func (e *Engine) Mend(d *draft.Draft) {
	for _, a := range e.analysers {
		if m, ok := a.(draft.Mender); ok {
			m.Mend(d)
		}
	}
}
