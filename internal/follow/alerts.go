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
	"github.com/loglens/loglens/internal/atomicfile"
	"github.com/loglens/loglens/internal/webhook"
)

// alerter turns changes of incidents into alerts, each once among all followers of a store.
//
// An alert is written to the ledger, then claimed in the store, then printed and queued, then struck from the ledger.
// One that is found in the ledger at a start may have been claimed just before a crash, so it is queued whether or not
// it can be claimed now: a crash may repeat a webhook, and never loses one.
type alerter struct {
	path   string
	claim  func(ctx context.Context, key string) (bool, error)
	print  func(*incident.Incident)
	outbox *webhook.Outbox

	ledger
	// first is set if there was no file, and dirty while the file is behind.
	first, dirty bool
}

// ledger is the alerter's file.
type ledger struct {
	Known   map[string]*known `json:"known"`
	Pending []*pending        `json:"pending"`
	// Last is the number of the last alert.
	Last int64 `json:"last"`
}

// known is what was last made of an incident.
type known struct {
	State string `json:"state"`
	// Round tells a failure from the same one before a recovery.
	Round int64 `json:"round,omitempty"`
	// Since is when, by the logs' clock, it came to this state.
	Since time.Time `json:"since"`
	// Firing is the gist of an unresolved incident.
	Firing *incident.Incident `json:"firing,omitempty"`
}

type pending struct {
	webhook.Message
	Number int64  `json:"number"`
	Key    string `json:"key"`
	// owed is set once this follower has, or may have, claimed it.
	owed bool
}

func (a *alerter) load() error {
	a.Known = map[string]*known{}
	data, err := os.ReadFile(a.path)
	if errors.Is(err, fs.ErrNotExist) {
		a.first, a.dirty = true, true
		return nil
	}
	if err == nil {
		err = json.Unmarshal(data, &a.ledger)
	}
	if err == nil && (a.Known == nil || slices.Contains(a.Pending, nil) || slices.Contains(slices.Collect(maps.Values(a.Known)), nil)) {
		err = errors.New("an entry is null")
	}
	if err != nil {
		return fmt.Errorf("%s cannot be read (%w); without that file, what is in the logs now counts as history", a.path, err)
	}
	for _, p := range a.Pending {
		p.owed = true
	}
	return nil
}

// review notes the board's changes, makes alerts of them, and reports whether there were any.
// An incident that is history, or already resolved, when it is first seen makes no alert.
func (a *alerter) review(b *board, now, wall time.Time, history func(*incident.Incident) bool) (changed bool) {
	post := func(id string, k *known, previous, news *incident.Incident) {
		silent := a.Known[id] == nil && history(news)
		a.Known[id], a.dirty, changed = k, true, true
		if !silent && (previous != nil || k.Firing != nil) {
			// A number from the clock still rises if the ledger is lost while the queue is not.
			a.Last = max(a.Last+1, wall.UnixMilli())
			a.Pending = append(a.Pending, &pending{
				Message: webhook.Message{At: wall, Incident: news, Previous: previous},
				Number:  a.Last, Key: fmt.Sprintf("%s/%s/%d", id, k.State, k.Round),
			})
		}
	}
	// busy holds the subjects that are under way, and troubled those that have an incident that is not resolved.
	seen, busy, troubled := map[string]bool{}, map[[2]string]bool{}, map[[2]string]bool{}
	for _, i := range b.current() {
		seen[i.ID] = true
		troubled[subjectOf(i.Subject)] = troubled[subjectOf(i.Subject)] || i.Unresolved()
		old := a.Known[i.ID]
		if old == nil {
			old = &known{}
		}
		if next := (known{State: state(i), Round: old.Round, Since: now}); next.State != old.State {
			if i.Unresolved() {
				if next.Firing = gist(i); old.State != "" && old.Firing == nil {
					next.Round = old.Round + 1
				}
			}
			post(i.ID, &next, old.Firing, new(*i))
		}
	}
	for _, o := range b.live.Open {
		busy[subjectOf(o.Subject)] = true
	}
	for _, id := range slices.Sorted(maps.Keys(a.Known)) {
		switch k := a.Known[id]; {
		case seen[id] || b.frozen[id] != nil:
		case k.Firing == nil || k.Firing.Time().Before(b.horizon):
			if now.Sub(k.Since).Abs() > day {
				delete(a.Known, id)
				a.dirty = true
			}
		case busy[subjectOf(k.Firing.Subject)] || now.Before(k.Since.Add(-time.Minute)):
			// It moves again, or the logs' clock was set back: the outcome is still to come.
		case troubled[subjectOf(k.Firing.Subject)]:
			post(id, &known{State: "withdrawn", Round: k.Round, Since: now}, k.Firing, nil)
		default:
			// A stuck operation that succeeds after all leaves no incident behind.
			over := *k.Firing
			over.Status = incident.Recovered
			post(id, &known{State: state(&over), Round: k.Round, Since: now}, k.Firing, &over)
		}
	}
	clear(b.changed)
	return changed
}

func subjectOf(s incident.Subject) [2]string { return [2]string{s.Kind, s.Name} }

// gist returns as much of an incident as it takes to say that it is over.
func gist(i *incident.Incident) *incident.Incident {
	f := &i.Finding
	return &incident.Incident{
		ID: i.ID, Subject: i.Subject, Status: i.Status, Verdict: i.Verdict, Action: i.Action, Started: i.Started, Ended: i.Ended,
		Finding: incident.Finding{Signature: f.Signature, Category: f.Category, Title: f.Title, Resource: f.Resource},
	}
}

// send claims, prints and queues the pending alerts. After an error, the next call goes on from there.
func (a *alerter) send(ctx context.Context) error {
	if err := a.write(); err != nil {
		return err
	}
	for len(a.Pending) > 0 {
		p := a.Pending[0]
		won, err := a.claim(ctx, p.Key)
		// A claim that failed may still have been made.
		p.owed = p.owed || won || err != nil
		if err != nil {
			return err
		}
		if won && p.Incident != nil {
			a.print(p.Incident)
		}
		if p.owed {
			if err := a.outbox.Add(p.Number, &p.Message); err != nil {
				return err
			}
		}
		a.Pending[0], a.Pending, a.dirty = nil, a.Pending[1:], true
	}
	defer a.outbox.Wake()
	return a.write()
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
