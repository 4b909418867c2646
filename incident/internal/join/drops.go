package join

import (
	"slices"

	"github.com/loglens/loglens/incident/internal/draft"
	"github.com/loglens/loglens/incident/internal/event"
	"github.com/loglens/loglens/incident/internal/evidence"
)

// briefDrop is how long a service can be without its queue or database and lose nothing but time.
const briefDrop = 10 * evidence.Second

// Reconnections joins each dropped connection to its return. One that was soon back is secondary to a failure
// that came later.
func Reconnections(d *draft.Draft) {
	var drops []*draft.Candidate
	var first, back int64
	count := 0
	for _, c := range d.Candidates {
		switch reconnected := c.Log.Stream.Reconnected; {
		case c.Flags.Has(event.Queue) && reconnected < c.Last:
			return
		case c.Flags.Has(event.Queue):
			back = max(back, reconnected)
		case joins().Reconnecting.Match(c.Text):
			back = max(back, c.Last)
		default:
			continue
		}
		drops, first, count = append(drops, c), evidence.Earliest(first, c.At), count+c.Count
	}
	if gone := back - first; first == 0 || gone > briefDrop && (count >= 3 || gone > evidence.RetryPause) {
		return
	}
	failedLater := slices.ContainsFunc(d.Candidates, func(c *draft.Candidate) bool {
		return !c.Secondary && !slices.Contains(drops, c) && (c.At == 0 || c.At > back)
	})
	for _, c := range drops {
		c.Secondary = c.Secondary || failedLater
	}
}
