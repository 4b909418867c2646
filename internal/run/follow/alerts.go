package follow

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/webhook"
	"github.com/loglens/loglens/internal/run/atomicfile"
)

// alerter turns changes of incidents into alerts, each once among all followers of a store.
//
// An alert is written to the ledger, then claimed in a shared store, then printed and queued, then struck from the
// ledger. One that is found there at a start may have been claimed just before a crash, so it is queued whether or not
// it can be claimed now. That can repeat another follower's alert; none is ever lost.
type alerter struct {
	path       string
	claim      func(ctx context.Context, key string) (bool, error)
	print      func(*incident.Incident)
	printAlike func(*incident.Incident)
	alike      toldAlike
	outbox     *webhook.Outbox
	settler    settler

	ledger
	// printed is the number of the last alert that needs no printing. mark holds it too, and is written without a sync,
	// so that a kill can hardly come between the printing and the note of it.
	printed int64
	mark    *os.File
	// ended holds the alerts that ended in the last minutes.
	ended []webhook.Message
	// first is set if there was no file, and dirty while the file is behind.
	first, dirty bool
}

// ledger is the alerter's file.
type ledger struct {
	Known   map[string]*known `json:"known"`
	Pending []*pending        `json:"pending"`
	// Last is the number of the last alert.
	Last int64 `json:"last"`
	// Logic is the incident.LogicVersion that the states are of.
	Logic int `json:"logic"`
}

// known is what was last made of an incident.
type known struct {
	State string `json:"state"`
	// Round tells a failure from the same one before a recovery.
	Round int64 `json:"round,omitempty"`
	// Since is when, by the logs' clock, it came to this state.
	Since time.Time `json:"since"`
	// Firing is the summary of an unresolved incident.
	Firing *incident.Incident `json:"firing,omitempty"`
	// Told holds the states of this round that were alerts, so that a finding that comes back is none again.
	Told []string `json:"told,omitempty"`
	// Announced is when, by the wall clock, this state became an alert. It is zero for history.
	Announced time.Time `json:"announced,omitzero"`
}

type pending struct {
	webhook.Message
	Number int64  `json:"number"`
	Key    string `json:"key"`
	// owed is set once this follower has, or may have, claimed it.
	owed bool
}

// load reads the ledger and the mark. The caller closes the mark, also after an error.
func (a *alerter) load() (err error) {
	if a.mark, err = os.OpenFile(a.path+".printed", os.O_RDWR|os.O_CREATE, 0o600); err != nil {
		return err
	}
	_, _ = fmt.Fscan(a.mark, &a.printed) // it is empty before the first alert
	a.Known = map[string]*known{}
	data, err := os.ReadFile(a.path)
	if errors.Is(err, fs.ErrNotExist) {
		a.first, a.dirty, a.Logic = true, true, incident.LogicVersion
		return nil
	}
	if err == nil {
		err = json.Unmarshal(data, &a.ledger)
	}
	states := slices.Collect(maps.Values(a.Known))
	if err == nil && (a.Known == nil || slices.Contains(a.Pending, nil) || slices.Contains(states, nil)) {
		err = errors.New("an entry is null")
	}
	if err != nil {
		return fmt.Errorf("%s cannot be read (%w); without that file, what is in the logs now counts as history",
			a.path, err)
	}
	a.Last = max(a.Last, a.printed)
	for _, p := range slices.Backward(a.Pending) {
		p.owed = true
		a.outbox.Hold(p.Number)
	}
	return nil
}

// enqueue makes an alert pending. It is claimed as one round of a change.
func (a *alerter) enqueue(change string, round int64, wall time.Time, previous, news *incident.Incident) {
	// A number from the clock still rises if the ledger is lost while the queue is not.
	a.Last = max(a.Last+1, wall.UnixMilli())
	a.end(previous, wall)
	message := webhook.Message{At: wall, Incident: news, Previous: previous, Alike: a.alike.covers(news, wall)}
	a.Pending = append(a.Pending, &pending{Message: message, Number: a.Last, Key: fmt.Sprintf("%s/%d", change, round)})
}

// send claims, prints and queues the pending alerts. After an error, the next call goes on from there.
func (a *alerter) send(ctx context.Context) error {
	if err := a.write(); err != nil {
		return err
	}
	if len(a.Pending) > 0 {
		a.outbox.Hold(a.Pending[0].Number)
	}
	for len(a.Pending) > 0 {
		p := a.Pending[0]
		won, err := a.claim(ctx, p.Key)
		if err != nil { // if it was made all the same, the store says so at the next try
			return err
		}
		p.owed = p.owed || won
		if p.Number > a.printed {
			if a.printed = p.Number; p.owed && p.Alike && a.printAlike != nil {
				a.printAlike(p.Incident)
			} else if p.owed && p.Incident != nil {
				a.print(p.Incident)
			}
			_, _ = a.mark.WriteAt(fmt.Appendf(nil, "%20d\n", p.Number), 0) // without it, a crash prints this again
		}
		if p.owed {
			if err := a.outbox.Add(p.Number, &p.Message); err != nil {
				return err
			}
		}
		a.Pending[0], a.Pending, a.dirty = nil, a.Pending[1:], true
	}
	if err := a.write(); err != nil {
		return err
	}
	a.outbox.Release()
	return nil
}

func (a *alerter) write() error {
	if !a.dirty {
		return nil
	}
	data, err := json.Marshal(&a.ledger)
	if err == nil {
		err = atomicfile.Write(a.path, data)
	}
	a.dirty = err != nil
	return err
}
