package pipeline

import (
	"context"
	"errors"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/parser"
)

// Learn reads the logs of a good run into a baseline. The report is that on those logs, as Ingest gives it.
func Learn(ctx context.Context, good *incident.Baseline, paths []string, opts Options) (*incident.Report, error) {
	store := index.OpenMemory()
	defer store.Close()
	opts.FindPastes = true
	report, err := Ingest(ctx, store, paths, opts)
	if err != nil {
		return report, err
	}
	_, err = store.Events(ctx, "", good.AddEvents)
	return report, errors.Join(err, store.Replay(ctx, good.Add, noEvents))
}

// Compare is Diagnose beside a good run. It goes over the records twice, and so keeps them in memory, compressed.
func Compare(ctx context.Context, good *incident.Baseline, paths []string, opts Options) (*incident.Report, error) {
	store := index.OpenMemory()
	defer store.Close()
	opts.FindPastes = true
	plain, err := Ingest(ctx, store, paths, opts)
	if err != nil {
		return plain, err
	}
	correlator := incident.NewCorrelator(opts.DB)
	correlator.CompareWith(good)
	if _, err := store.Events(ctx, "", correlator.Add); err != nil {
		return nil, err
	}
	report := correlator.Report(opts.reporting())
	report.Inputs, report.Missing = plain.Inputs, plain.Missing
	return report, good.MarkUnusual(report, func(each func(*parser.Record)) error {
		return store.Replay(ctx, each, noEvents)
	})
}

// noEvents is for the Replay of a store that has served its purpose.
func noEvents() incident.Events { return nil }
