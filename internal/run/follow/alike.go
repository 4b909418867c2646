package follow

import (
	"maps"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
)

// alikeFor is how long an alert stands for the other machines of its cluster that fail, or recover, in the same way.
const alikeFor = 15 * time.Minute

// toldAlike holds when each report.Alike was last told in full.
type toldAlike map[string]time.Time

// covers reports whether people have just been told of an incident like news, which may be nil. If not, they are now.
func (told toldAlike) covers(news *incident.Incident, wall time.Time) bool {
	if news == nil || report.Alike(news) == "" {
		return false
	}
	key := report.Alike(news)
	if wall.Sub(told[key]).Abs() < alikeFor {
		return true
	}
	told[key] = wall
	return false
}

func (told toldAlike) expire(wall time.Time) {
	maps.DeleteFunc(told, func(_ string, at time.Time) bool { return wall.Sub(at).Abs() >= alikeFor })
}
