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
