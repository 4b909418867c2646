package pipeline

import (
	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/read/source"
)

const outsideNote, emptyNote = "not read: it lies outside the period", "the file is empty"

// input is one file of a run. Its tally is complete once the run has ended.
type input struct {
	incident.Input
	tally           *tally
	bundle          *source.Bundle
	journal, tailed bool
	// opened is set if the file is a log, even one with nothing new in it.
	opened bool
}

// newInput describes a log before it is read.
func newInput(log *source.Log) *input {
	o := &log.Origin
	in := &input{
		Input:   incident.Input{File: o.File, Host: o.Host, Service: o.Service, Note: log.Note},
		tally:   &tally{},
		bundle:  log.Bundle,
		journal: log.Journal,
		tailed:  log.Note == source.TailedNote,
		opened:  len(log.Head) > 0,
	}
	in.fail(log.Problem)
	if log.Text != nil && len(log.Head) == 0 {
		in.Note = emptyNote
	}
	return in
}

func (in *input) fail(err error) {
	if err != nil {
		in.Problem = err.Error()
	}
}

// noLogs is the input of an archive that gave none.
func noLogs(e *source.Entry) *input {
	return &input{Input: incident.Input{File: e.Path, Note: "the archive holds no log files"}, tally: &tally{}}
}

// summarise returns the Inputs of a run, and ErrNothingRead if there was no log among them.
// Empty files are listed only where there is nothing else: a must-gather has hundreds.
func summarise(inputs []*input) ([]incident.Input, error) {
	all, empty := make([]incident.Input, 0, len(inputs)), []incident.Input(nil)
	err := ErrNothingRead
	for _, in := range inputs {
		in.tally.fill(&in.Input, in.journal)
		if in.Note == emptyNote && in.Records == 0 {
			empty = append(empty, in.Input)
			continue
		}
		if all = append(all, in.Input); in.Records > 0 || in.Problem == "" && (in.opened || in.bundle != nil) {
			err = nil
		}
	}
	if err != nil {
		all = append(all, empty...)
		for i := range all { // what would have been a remark is now the cause
			if in := &all[i]; in.Problem == "" {
				in.Problem, in.Note = in.Note, ""
			}
		}
	}
	return all, err
}
