package pipeline

import (
	"context"
	"slices"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
)

// Ingest stores what is new at paths, and saves and returns the report on the whole store. Its Inputs are this run's,
// and then those of earlier runs. The report also comes with ErrNothingRead, or with an index.ErrDamaged if it is of
// the sound part of the store.
func Ingest(ctx context.Context, store *index.Store, paths []string, opts Options) (*incident.Report, error) {
	if err := Refresh(ctx, store, opts); Fatal(err) {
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
	report, err := derived.save(ctx, stats, earlier)
	if report != nil && stats.nothing != nil { // the causes should not drown among earlier runs
		shown := *report
		shown.Inputs = stats.Inputs
		return &shown, stats.nothing
	}
	return report, err
}

// Describe gives a report that comes from a Correlator its Inputs and what they lack: those of a Read, and those of an
// earlier report for the files that the Read did not see.
func Describe(report *incident.Report, stats Stats, earlier *incident.Report) {
	hosts := map[string]bool{}
	for _, in := range stats.Inputs {
		hosts[in.Host] = true
	}
	stillMissing := slices.DeleteFunc(slices.Clone(earlier.Missing), func(m incident.Missing) bool {
		return !fromBundle(m) || hosts[m.Host]
	})
	report.Inputs = withEarlier(stats.Inputs, earlier.Inputs)
	report.Missing = slices.Concat(stats.Missing, stillMissing, report.Missing)
}

// withEarlier returns inputs, and then those of earlier runs that are of other files, less their problems.
func withEarlier(inputs, earlier []incident.Input) []incident.Input {
	read := map[string]bool{} // by host too, for the writers of a shared store have the same paths
	for _, in := range inputs {
		read[in.Host+":"+in.File] = in.Note != outsideNote
	}
	all := append([]incident.Input{}, inputs...)
	for _, in := range earlier {
		if in.Problem = ""; !read[in.Host+":"+in.File] && in.Records > 0 {
			all = append(all, in)
		}
	}
	return all
}
