package pipeline

import (
	"context"
	"errors"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
)

// Load returns the store's saved report, or derives one if the signatures, the events or StuckAfter have changed.
// A follower's report stands until the signatures change.
// It changes nothing in a store that is open for reading. The caller must not change the report.
// An index.ErrDamaged comes with the report on the sound part.
func Load(ctx context.Context, store *index.Store, opts Options) (*incident.Report, error) {
	if store.Writable() {
		if err := Refresh(ctx, store, opts); err != nil && !errors.Is(err, index.ErrDamaged) {
			return nil, err
		}
	}
	saved, stamp, err := store.Report(ctx)
	if err != nil {
		return nil, err
	}
	if stamp.Follower != "" && stamp.Signatures == opts.DB.Fingerprint() { // its logs are not final, and it alone knows what it froze
		return withoutProblems(saved), nil
	}
	var report *incident.Report
	if stamp.Signatures != opts.DB.Fingerprint() && !store.Writable() {
		report, err = replay(ctx, store, opts)
	} else {
		errNew := errors.New("new events")
		_, err = store.Events(ctx, stamp.Cursor, func(incident.Events) error { return errNew })
		if err == nil && opts.StuckAfter == 0 {
			return withoutProblems(saved), nil
		}
		report, _, err = newDerivation(store, opts).finish(ctx)
	}
	if report != nil {
		Describe(report, Stats{}, saved)
	}
	return report, err
}

// withoutProblems returns a copy of a report less the problems of the run that saved it.
func withoutProblems(saved *incident.Report) *incident.Report {
	var described incident.Report
	Describe(&described, Stats{}, saved)
	report := *saved
	report.Inputs = described.Inputs
	return &report
}

// Refresh derives a writable store's events and report again from its records, unless they were made with opts.DB.
// Call it before a Reader adds events, so that the saved stamp is true of them all.
func Refresh(ctx context.Context, store *index.Store, opts Options) error {
	saved, stamp, err := store.Report(ctx)
	if err != nil || stamp.Signatures == opts.DB.Fingerprint() {
		return err
	}
	if stamp.Signatures != "" { // a kill from here on must not leave the old stamp on new events
		if err := store.SaveReport(ctx, saved, index.Stamp{}); err != nil {
			return err
		}
	}
	extractor := incident.NewExtractor(opts.DB)
	damage := store.Replay(ctx, extractor.Add, extractor.Flush)
	if damage != nil && !errors.Is(damage, index.ErrDamaged) {
		return damage
	}
	report, stamp, err := newDerivation(store, opts).finish(ctx)
	if report == nil {
		return err
	}
	Describe(report, Stats{}, saved)
	if err := store.SaveReport(ctx, report, stamp); err != nil {
		return err
	}
	return damage
}

// replay derives a report from the records of a store that is open for reading.
func replay(ctx context.Context, store *index.Store, opts Options) (*incident.Report, error) {
	extractor, correlator := incident.NewExtractor(opts.DB), incident.NewCorrelator(opts.DB)
	var failed error
	err := store.Replay(ctx, extractor.Add, func() incident.Events {
		if err := addEvents(correlator, extractor.Flush()); err != nil {
			failed = err
		}
		return nil
	})
	if failed != nil || err != nil && !errors.Is(err, index.ErrDamaged) {
		return nil, errors.Join(failed, err)
	}
	return correlator.Report(incident.Options{StuckAfter: opts.StuckAfter}), err
}
