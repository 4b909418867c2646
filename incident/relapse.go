package incident

import "cmp"

// A line's recent times are kept to relapseStep, and enough of them to span more than retrySettles.
const (
	relapseStep  = 30 * second
	relapseTimes = int(retrySettles/relapseStep) + 2
)

func (l *objectLine) noteTime(at int64) {
	l.recent = addLowest(l.recent, (at/relapseStep+1)*relapseStep, relapseTimes, func(a, b int64) int { return cmp.Compare(b, a) })
}

// failingSince returns about when a line began to repeat with no success between.
// An error that comes back after a success has not lasted since it was first seen.
func (o *object) failingSince(l *objectLine) int64 {
	success := o.ready
	if l.controller == "server" {
		success = max(success, o.readyServer)
	}
	if success <= l.at {
		return l.at
	}
	since := l.last
	for _, end := range l.recent {
		if end-relapseStep > success {
			since = min(since, end)
		}
	}
	return since
}
