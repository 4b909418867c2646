package follow

import (
	"errors"
	"fmt"
	"syscall"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/signatures"
)

// trouble tells the operator of each thing that goes wrong once, however often it is met.
type trouble struct {
	say func(format string, args ...any)
	// current is why steps are failing, or "".
	current  string
	problems map[string]string
	said     map[string]bool
}

// note takes the outcome of a step.
func (t *trouble) note(err error) {
	why := ""
	switch {
	case errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT):
		why = "the disk is full"
	case err != nil:
		why = "cannot go on"
	}
	if why != t.current && err != nil {
		t.say("%s: %v; the place in each log is kept, and it is tried again every %s", why, err, retryAfter)
	} else if why != t.current {
		t.say("writing again, from where it had stopped")
	}
	t.current = why
}

// once tells of an error that does not stop the work, if there is one.
func (t *trouble) once(err error) {
	if err == nil || t.said[err.Error()] {
		return
	}
	if t.said == nil || len(t.said) > 1000 {
		t.said = map[string]bool{}
	}
	t.said[err.Error()] = true
	t.say("%v", err)
}

// inputs tells of the files that could be read last time and now cannot, and of patterns that were too slow.
func (t *trouble) inputs(inputs []incident.Input, db *signatures.DB) {
	problems := map[string]string{}
	for i := range inputs {
		if in := &inputs[i]; in.Problem != "" {
			if problems[in.File] = in.Problem; t.problems[in.File] == "" {
				t.say("%s: %s; it is tried again", in.File, in.Problem)
			}
		}
	}
	t.problems = problems
	for _, id := range db.TimedOut() {
		t.once(fmt.Errorf("the pattern of signature %s timed out, so lines that it matches may have been missed", id))
	}
}
