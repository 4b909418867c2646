package follow

import (
	"errors"
	"fmt"
	"syscall"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/run/pipeline"
	"github.com/loglens/loglens/signatures"
)

// warner tells the operator of each thing that goes wrong once, however often it is met.
type warner struct {
	say func(format string, args ...any)
	// current is why steps are failing, or "".
	current  string
	problems map[string]string
	said     map[string]bool
}

// note takes the outcome of a step.
func (w *warner) note(err error) {
	why := ""
	switch {
	case errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT):
		why = "the disk is full"
	case err != nil:
		why = "cannot go on"
	}
	if why != w.current && err != nil {
		w.say("%s: %v; the place in each log is kept, and it is tried again every %s", why, err, retryAfter)
	} else if why != w.current {
		w.say("writing again, from where it had stopped")
	}
	w.current = why
}

// once tells of an error that does not stop the work, if there is one.
func (w *warner) once(err error) {
	if err == nil || w.said[err.Error()] {
		return
	}
	if w.said == nil || len(w.said) > 1000 {
		w.said = map[string]bool{}
	}
	w.said[err.Error()] = true
	w.say("%v", err)
}

// inputs tells of the files that could be read last time and now cannot, of lines that were too long, and of
// patterns that were too slow.
func (w *warner) inputs(inputs []incident.Input, db *signatures.DB) {
	problems := map[string]string{}
	for i := range inputs {
		if in := &inputs[i]; in.Problem != "" {
			if problems[in.File] = in.Problem; w.problems[in.File] == "" {
				w.say("%s: %s; it is tried again", in.File, in.Problem)
			}
		} else if in.Note == pipeline.ShortenedNote {
			w.once(fmt.Errorf("%s: %s", in.File, in.Note))
		}
	}
	w.problems = problems
	for _, id := range db.TimedOut() {
		w.once(fmt.Errorf("the pattern of signature %s timed out, so lines that it matches may have been missed", id))
	}
}
