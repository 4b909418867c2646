package node

import (
	"cmp"
	"maps"
	"slices"

	"github.com/loglens/loglens/incident/internal/baseline"
	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
	"github.com/loglens/loglens/internal/naming"
)

// maxShapes bounds the shapes that are kept of one file. One that has more is compared with nothing.
const maxShapes = 20_000

// learn notes the shape of a line, since only the end of a file is kept.
func (f *file) learn(l *line) {
	if f.shapes == nil {
		f.shapes = baseline.Set{}
	}
	if len(f.shapes) < maxShapes {
		f.shapes.Add(l.message())
	}
}

// compareSiblings takes the nodes that finished for a good run of those of their stack that did not.
func (a *analyser) compareSiblings(p *draft.Pass, scripts []*script) {
	if len(p.Scripts) == 0 {
		return
	}
	finished := a.finishedNodes(scripts)
	goodFor, loops := map[string]baseline.Set{}, baseline.Set{}
	for _, s := range scripts {
		if good := finished[s.Root()]; good != nil && s.State != draft.ScriptDone && s.State != draft.ScriptUnknown {
			goodFor[s.Host], s.Candidates = good, func() []*draft.Candidate { return s.candidatesBeside(good) }
			for _, l := range looping(s.output) {
				loops.Add(l.message())
			}
		}
	}
	if delete(goodFor, ""); len(goodFor) > 0 {
		p.InSiblings = func(l *evidence.Line) bool { return goodFor[l.Log.Host].Has(l) && !loops.Has(l) }
	}
}

// finishedNodes returns, by root stack, the shapes of all that its nodes whose scripts all ended well have printed.
func (a *analyser) finishedNodes(scripts []*script) map[string]baseline.Set {
	finished, unfinished := map[string]string{}, map[string]bool{"": true}
	for _, s := range scripts {
		if s.State == draft.ScriptDone {
			finished[s.Host] = cmp.Or(finished[s.Host], s.Root())
		} else if s.State != draft.ScriptUnknown {
			unfinished[s.Host] = true
		}
	}
	sets := map[string]baseline.Set{}
	for _, f := range a.files {
		if root, ok := finished[f.host]; ok && !unfinished[f.host] && len(f.shapes) < maxShapes {
			if root = cmp.Or(naming.RootOfHost(f.host), root); sets[root] == nil {
				sets[root] = baseline.Set{}
			}
			maps.Copy(sets[root], f.shapes)
		}
	}
	return sets
}

// candidatesBeside is candidates for a script whose siblings finished. An error that they printed too did not stop
// it, unless it is in a loop that this script never left.
func (s *script) candidatesBeside(good baseline.Set) []*draft.Candidate {
	loop, compared := looping(s.output), *s
	compared.output = slices.Clone(s.output)
	var unusual []*line
	seen, usual := baseline.Set{0: true}, 0
	for n, l := range s.output {
		shape := baseline.ShapeOf(l.message())
		if !good.Has(l.Line) {
			if !seen[shape] {
				unusual, seen[shape] = append(unusual, l), true
			}
			continue
		}
		if usual++; !slices.ContainsFunc(loop, func(turn *line) bool { return turn.Shape == l.Shape }) {
			harmless, quote := *l, *l.Line
			quote.Grade, quote.Signature = event.Plain, ""
			harmless.Line, compared.output[n] = &quote, &harmless
		}
	}
	found := compared.candidates()
	// With less in common the siblings ran another script, as a worker does beside a master.
	if len(found) > 0 && usual >= len(unusual) {
		for _, l := range unusual[:min(len(unusual), baseline.MaxUnusual)] {
			found[0].Unusual = append(found[0].Unusual, l.Line)
		}
	}
	return found
}
