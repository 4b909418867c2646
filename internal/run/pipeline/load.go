package pipeline

import (
	"cmp"
	"context"
	"errors"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/signatures"
)

// Stamp returns the stamp of a report that this release derives with db from the events up to cursor.
func Stamp(db *signatures.DB, cursor index.Cursor) index.Stamp {
	return index.Stamp{Signatures: db.Fingerprint(), Logic: incident.LogicVersion, Cursor: cursor}
}

// Outdated reports whether a store's events and report were made with other signatures than db, or by other logic.
func Outdated(stamp index.Stamp, db *signatures.DB) bool {
	return stamp.Signatures != db.Fingerprint() || stamp.Logic != incident.LogicVersion
}

// Fatal reports whether a store's error came without a result: any but an index.ErrDamaged.
func Fatal(err error) bool { return err != nil && !errors.Is(err, index.ErrDamaged) }

// ErrStop is for ending a pass over a store's events early.
var ErrStop = errors.New("stop")

// Load returns the store's saved report, or derives one if that is Outdated or the events or options have changed.
// A follower's report stands until it is Outdated.
// It changes nothing in a store that is open for reading. The caller must not change the report.
// An index.ErrDamaged comes with the report on the sound part.
func Load(ctx context.Context, store *index.Store, opts Options) (*incident.Report, error) {
	if store.Writable() {
		if err := Refresh(ctx, store, opts); Fatal(err) {
			return nil, err
		}
	}
	saved, stamp, err := store.Report(ctx)
	if err != nil {
		return nil, err
	}
	var report *incident.Report
	switch {
	case Outdated(stamp, opts.DB) && !store.Writable():
		report, err = replay(ctx, store, opts)
	case stamp.Follower != "" || opts.reporting() == incident.Options{} && !HasEventsAfter(ctx, store, stamp.Cursor):
		// A follower's logs are not final, and it alone knows what it froze.
		same := *saved
		same.Inputs = withEarlier(nil, saved.Inputs)
		return &same, nil
	default:
		report, err = newDerivation(store, opts).report(ctx)
	}
	if report != nil {
		Describe(report, Stats{}, saved)
	}
	return report, err
}

// HasEventsAfter reports whether the store has events after a cursor, or cannot tell.
func HasEventsAfter(ctx context.Context, store *index.Store, cursor index.Cursor) bool {
	_, err := store.Events(ctx, cursor, func(incident.Events) error { return ErrStop })
	return err != nil
}

// Refresh derives a writable store's events and report again from its records, if they are Outdated.
// Call it before a Reader adds events, so that the saved stamp is true of them all.
func Refresh(ctx context.Context, store *index.Store, opts Options) error {
	saved, stamp, err := store.Report(ctx)
	if err != nil || !Outdated(stamp, opts.DB) {
		return err
	}
	damage := Extract(ctx, store, opts.DB)
	if Fatal(damage) {
		return damage
	}
	if _, err := newDerivation(store, opts).save(ctx, Stats{}, saved); Fatal(err) {
		return err
	}
	return damage
}

// Extract makes a writable store's events anew from its records. Its report stays Outdated until another is saved.
func Extract(ctx context.Context, store *index.Store, db *signatures.DB) error {
	saved, stamp, err := store.Report(ctx)
	if err == nil && stamp.Signatures != "" { // a kill from here on must not leave the old stamp on new events
		err = store.SaveReport(ctx, saved, index.Stamp{Logic: stamp.Logic, Follower: stamp.Follower})
	}
	if err != nil {
		return err
	}
	extractor := incident.NewExtractor(db)
	return store.Replay(ctx, extractor.Add, extractor.Flush)
}

// replay derives a report from the records of a store that is open for reading.
func replay(ctx context.Context, store *index.Store, opts Options) (*incident.Report, error) {
	correlator := incident.NewCorrelator(opts.DB)
	err := replayInto(ctx, store, opts.DB, correlator)
	if Fatal(err) {
		return nil, err
	}
	return correlator.Report(opts.reporting()), err
}

// replayInto gives a correlator the events of such a store's records.
func replayInto(ctx context.Context, store *index.Store, db *signatures.DB, correlator *incident.Correlator) error {
	extractor := incident.NewExtractor(db)
	var failed error
	err := store.Replay(ctx, extractor.Add, func() incident.Events {
		failed = cmp.Or(failed, correlator.Add(extractor.Flush()))
		return nil
	})
	return cmp.Or(failed, err)
}
