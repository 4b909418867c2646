package pipeline

import (
	"context"
	"errors"
	"slices"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
)

// Ingest stores what is new at paths, and saves and returns the report on the whole store. Its Inputs are this run's,
// and then those of earlier runs. The report also comes with ErrNothingRead, or with an index.ErrDamaged if it is of
// the sound part of the store.
func Ingest(ctx context.Context, store *index.Store, paths []string, opts Options) (*incident.Report, error) {
	if err := Refresh(ctx, store, opts); err != nil && !errors.Is(err, index.ErrDamaged) {
		return nil, err
	}
	reader := NewReader(store, opts)
	defer reader.Close()
	derived := newDerivation(store, opts)
	reader.midway = func() { derived.advance(ctx) }
	stats, err := reader.Read(ctx, paths, false)
	if err == nil {
		err = ingestCentral(ctx, store, &opts, &stats)
	}
	if err != nil {
		return nil, err
	}
	earlier, _, err := store.Report(ctx)
	if err != nil {
		return nil, err
	}
	report, stamp, damage := derived.finish(ctx)
	if report == nil {
		return nil, damage
	}
	Describe(report, stats, earlier)
	if err := store.SaveReport(ctx, report, stamp); err != nil {
		return nil, err
	}
	if stats.nothing != nil { // the causes should not drown among earlier runs
		shown := *report
		shown.Inputs = stats.Inputs
		return &shown, stats.nothing
	}
	return report, damage
}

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

func addEvents(c *incident.Correlator, events incident.Events) error {
	if len(events) == 0 {
		return nil
	}
	return c.Add(events)
}

// Describe gives a report that comes from a Correlator its Inputs and what they lack: those of a Read, and those of an
// earlier report, which may be nil, for the files that the Read did not see. Earlier problems are not repeated.
func Describe(report *incident.Report, stats Stats, earlier *incident.Report) {
	report.Inputs = append([]incident.Input{}, stats.Inputs...)
	missing := slices.Clone(stats.Missing)
	if earlier != nil {
		// The writers of a shared store have the same paths.
		files, hosts := map[string]bool{}, map[string]bool{}
		for _, in := range stats.Inputs {
			files[in.Host+":"+in.File], hosts[in.Host] = in.Note != outsideNote, true
		}
		for _, in := range earlier.Inputs {
			if in.Problem = ""; !files[in.Host+":"+in.File] && in.Records > 0 {
				report.Inputs = append(report.Inputs, in)
			}
		}
		for _, m := range earlier.Missing {
			if fromBundle(m) && !hosts[m.Host] {
				missing = append(missing, m)
			}
		}
	}
	report.Missing = append(missing, report.Missing...)
}
