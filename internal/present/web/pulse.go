package web

import "time"

// maxSilence is how long a follower may go without a heartbeat, with room for a slow step and for clocks that differ.
const maxSilence = 2 * time.Minute

// pulse says whether a follower is filling the server's store.
type pulse struct {
	// Last is the time of the newest heartbeat, and Beating says that it is recent.
	Last    time.Time
	Beating bool
}

// pulse returns nil for a store that nothing has followed.
func (q *request) pulse() (*pulse, error) {
	last, err := q.store.Followed(q.ctx)
	if err != nil || last.IsZero() {
		return nil, err
	}
	return &pulse{last, time.Since(last) < maxSilence}, nil
}
