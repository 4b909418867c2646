package follow

import "time"

const (
	// settleFor is more than another writer takes to store a line. For catchUpFor after a step that failed or took
	// longer than slowStep, the others may still be coming out of the same outage.
	settleFor, catchUpFor, slowStep = 4 * time.Second, 15 * time.Second, 5 * time.Second
	// longestWait bounds what slow steps can add. It has room for an outage that the store's client outwaits.
	longestWait = time.Minute
)

// settler makes the change of an incident in a shared store wait for the other writers' part of the story, so that
// its cause on one controller and its end on another are one alert. The zero value makes nothing wait.
type settler struct {
	shared bool
	// waiting holds the incidents that may not be announced yet, and asked those that this review has met.
	waiting, asked map[string]wait
	// calm is when the last outage counts as over.
	calm time.Time
}

// wait is when an incident may be announced, and the latest that slow steps can make of that.
type wait struct{ due, latest time.Time }

// stepped notes how a step went.
func (s *settler) stepped(err error, took time.Duration, wall time.Time) {
	if err == nil && took < slowStep {
		return
	}
	s.calm = wall.Add(catchUpFor)
	for id, w := range s.waiting {
		if latest := wall.Add(longestWait); err != nil || latest.Before(w.latest) { // or the clock was set back
			w.latest = latest
		}
		w.due = earlier(s.calm, w.latest)
		s.waiting[id] = w
	}
}

// holds reports whether an incident that differs from what was last made of it has yet to wait.
func (s *settler) holds(id string, wall time.Time) bool {
	if !s.shared {
		return false
	}
	w, waiting := s.waiting[id]
	if !waiting {
		if w = (wait{wall.Add(settleFor), wall.Add(longestWait)}); s.calm.After(w.due) {
			w.due = s.calm
		}
	}
	if left := w.due.Sub(wall); left <= 0 || left > catchUpFor { // or the clock was set back
		return false
	}
	if s.asked == nil {
		s.asked = map[string]wait{}
	}
	s.asked[id] = w
	return true
}

// reviewed forgets the incidents that were announced, or are again as they were.
func (s *settler) reviewed() { s.waiting, s.asked = s.asked, nil }

// ripe reports whether an incident has waited long enough.
func (s *settler) ripe(wall time.Time) bool {
	for _, w := range s.waiting {
		if !wall.Before(w.due) {
			return true
		}
	}
	return false
}
