package follow

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/run/pipeline"
)

// memo is what a follower saves with the report, to take it up again.
type memo struct {
	// Now is the time that the report was derived for.
	Now     time.Time         `json:"now"`
	Horizon time.Time         `json:"horizon"`
	Echoes  map[string]string `json:"echoes"`
	Clock   *clock            `json:"clock"`
}

// saver knows how far the saved report is behind.
type saver struct {
	// last is the live report that was last noted, and now its time.
	last *incident.Report
	now  time.Time
	// urgent is for a change of an incident's state, and stale for any other change.
	urgent, stale bool
	// at and cursor are those of the last save, and cost is how long it took.
	at     time.Time
	cursor index.Cursor
	cost   time.Duration
}

func (s *saver) note(live *incident.Report, now time.Time, urgent bool) {
	s.urgent, s.stale = s.urgent || urgent, s.stale || !reflect.DeepEqual(live, s.last)
	s.last, s.now = live, now
}

// saveIfDue saves an incident's new state at once, other changes within seconds, and mere line counts each minute.
func (f *Follower) saveIfDue(ctx context.Context) error {
	s := &f.saver
	since := f.Reading.Now().Sub(s.at).Abs()
	if f.unjudged || !s.urgent && (!s.stale || since < max(time.Second, 50*s.cost)) && (s.cursor == f.cursor || since < time.Minute) {
		return nil
	}
	return f.save(ctx)
}

func (f *Follower) save(ctx context.Context) error {
	s, began := &f.saver, time.Now()
	state, err := json.Marshal(memo{Now: s.now, Horizon: f.board.horizon, Echoes: f.board.echoes, Clock: f.clock})
	if err != nil {
		return err
	}
	if f.shared { // the other writers' inputs stay listed
		saved, _, err := f.store.Report(ctx)
		if err != nil {
			return err
		}
		f.earlier = &incident.Report{Inputs: saved.Inputs, Missing: saved.Missing}
	}
	r := f.board.report()
	pipeline.Describe(r, f.read, f.earlier)
	if err := f.store.SaveReport(ctx, r, index.Stamp{Signatures: f.Reading.DB.Fingerprint(), Cursor: f.cursor, Follower: string(state)}); err != nil {
		return err
	}
	s.urgent, s.stale, s.at, s.cursor, s.cost = false, false, f.Reading.Now(), f.cursor, time.Since(began)
	return nil
}

// restore makes a board from the store. The incidents of a follower's saved report stay as they are, unless the events
// since its horizon still give them. Any other report is passed over, and the next feed derives everything.
func (f *Follower) restore(ctx context.Context) error {
	saved, stamp, err := f.store.Report(ctx)
	if err != nil {
		return err
	}
	sameSignatures := stamp.Signatures == f.Reading.DB.Fingerprint()
	if !sameSignatures {
		if err := f.extractAgain(ctx, saved, stamp); err != nil {
			return err
		}
	}
	b := &board{
		correlator: incident.NewCorrelator(f.Reading.DB), stuckAfter: f.Reading.StuckAfter,
		frozen: map[string]*incident.Incident{}, changed: map[string]bool{},
	}
	f.board, f.cursor, f.clock, f.earlier = b, "", newClock(), &incident.Report{Inputs: saved.Inputs, Missing: saved.Missing}
	f.unfed, f.unjudged, f.saver.urgent = true, true, true
	m := memo{Clock: newClock()}
	if json.Unmarshal([]byte(stamp.Follower), &m) != nil || m.Horizon.IsZero() || m.Clock == nil || m.Clock.Readings == nil {
		return nil
	}
	f.clock, f.history.before, b.horizon, b.echoes = m.Clock, m.Horizon, m.Horizon, m.Echoes
	for _, i := range saved.Incidents {
		b.frozen[i.ID] = &i
	}
	err = f.feed(ctx, m.Horizon)
	if err == nil {
		_, err = f.store.Events(ctx, stamp.Cursor, func(incident.Events) error { return errEnough })
	}
	if failed(err) && !errors.Is(err, errEnough) {
		f.board = nil
		return err
	}
	b.correlator.Forget(m.Horizon)
	r := b.derive(m.Now)
	// With the same events and signatures, a difference can only come from what was trimmed or forgotten.
	same, echoes := sameSignatures && err == nil, map[string]string{}
	for n := range r.Incidents {
		i := &r.Incidents[n]
		old, echo := b.frozen[i.ID], b.echoes[i.ID]
		if same && (old == nil || state(old) != state(i)) || echo != "" && (!sameSignatures || echo == state(i)) {
			echoes[i.ID] = state(i)
		}
	}
	b.echoes = echoes
	b.adopt(r)
	return nil
}

// extractAgain makes the stored events anew from the records, with the signatures in force.
func (f *Follower) extractAgain(ctx context.Context, saved *incident.Report, stamp index.Stamp) error {
	if stamp.Signatures != "" {
		f.Say("the signatures have changed: matching the stored records against %s", report.Count(len(f.Reading.DB.All()), "signature"))
		// A kill from here on must not leave the old stamp on new events.
		if err := f.store.SaveReport(ctx, saved, index.Stamp{Follower: stamp.Follower}); err != nil {
			return err
		}
	}
	extractor := incident.NewExtractor(f.Reading.DB)
	err := f.store.Replay(ctx, extractor.Add, extractor.Flush)
	if failed(err) {
		return err
	}
	f.trouble.once(err)
	return nil
}
