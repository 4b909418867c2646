package follow

import "time"

const (
	// settleFor is more than another writer takes to store a line. For catchUpFor after a step that failed or took longer
	// than slowStep, the others may still be coming out of the same outage.
	settleFor, catchUpFor, slowStep = 4 * time.Second, 15 * time.Second, 5 * time.Second
)

// settler makes the change of an incident in a shared store wait for the other writers' part of the story, so that
// its cause on one controller and its end on another are one alert. A nil settler makes nothing wait.
type settler struct {
	// due holds when each waiting incident may be announced, and asked those that the current review has asked about.
	due, asked map[string]time.Time
	// calm is when the last outage counts as over.
	calm time.Time
}

// stepped notes how a step went.
func (s *settler) stepped(err error, took time.Duration, wall time.Time) {
	if s == nil || err == nil && took < slowStep {
		return
	}
	s.calm = wall.Add(catchUpFor)
	for id := range s.due {
		if err != nil { // steps that are only slow must not put an alert off for ever
			s.due[id] = s.calm
		}
	}
}

// holds reports whether an incident that differs from what was last made of it has yet to wait.
func (s *settler) holds(id string, wall time.Time) bool {
	if s == nil {
		return false
	}
	due, waiting := s.due[id]
	if !waiting {
		if due = wall.Add(settleFor); s.calm.After(due) {
			due = s.calm
		}
	}
	if left := due.Sub(wall); left <= 0 || left > catchUpFor { // or the clock was set back
		return false
	}
	if s.asked == nil {
		s.asked = map[string]time.Time{}
	}
	s.asked[id] = due
	return true
}

// reviewed forgets the incidents that were announced, or are again as they were.
func (s *settler) reviewed() {
	if s != nil {
		s.due, s.asked = s.asked, nil
	}
}

// ripe reports whether an incident has waited long enough.
func (s *settler) ripe(wall time.Time) bool {
	if s != nil {
		for _, due := range s.due {
			if !wall.Before(due) {
				return true
			}
		}
	}
	return false
}
