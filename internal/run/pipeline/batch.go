package pipeline

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
)

// batch stores one chunk together with the position at its end.
type batch struct {
	*index.Batch
	position index.Position
	// state gives what to save with the position, once the counts of the log up to there are known.
	state func(counts tally) any
}

func (b *batch) seal(events incident.Events, counts tally) (err error) {
	counts.First, counts.Last = storable(counts.First), storable(counts.Last)
	b.position.State, err = json.Marshal(b.state(counts))
	b.Seal(events, b.position)
	return err
}

// storable returns t, or zero if JSON has no form for its year.
func storable(t time.Time) time.Time {
	if t = t.UTC(); t.Year() < 0 || t.Year() > 9999 {
		return time.Time{}
	}
	return t
}

func damagedPosition(log string, cause error) error {
	return fmt.Errorf("the store's read position for %s is damaged: %w", log, cause)
}
