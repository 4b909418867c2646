package engine

import "github.com/loglens/loglens/incident/internal/timeline"

// Runs lists the operations of every analyser that can, healthy ones too.
func (e *Engine) Runs() (runs []*timeline.Run) {
	for _, a := range e.analysers {
		if source, ok := a.(timeline.Source); ok {
			runs = append(runs, source.Runs()...)
		}
	}
	return runs
}
