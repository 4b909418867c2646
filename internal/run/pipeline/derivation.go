package pipeline

import (
	"context"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
)

// derivation correlates a store's events for one report.
type derivation struct {
	store      *index.Store
	opts       Options
	correlator *incident.Correlator
	cursor     index.Cursor
	// failed is set once advance has met an error, which report will meet again if it lasts.
	failed bool
}

func newDerivation(store *index.Store, opts Options) *derivation {
	return &derivation{store: store, opts: opts, correlator: incident.NewCorrelator(opts.DB)}
}

func (d *derivation) read(ctx context.Context) (err error) {
	d.cursor, err = d.store.Events(ctx, d.cursor, d.correlator.Add)
	return err
}

// advance takes the events that are committed so far. It keeps to one core, so it is best done while others parse.
func (d *derivation) advance(ctx context.Context) {
	if !d.failed && d.read(ctx) != nil {
		*d = *newDerivation(d.store, d.opts)
		d.failed = true
	}
}

// report takes the remaining events. The report is nil if the error is Fatal.
func (d *derivation) report(ctx context.Context) (*incident.Report, error) {
	err := d.read(ctx)
	if Fatal(err) {
		return nil, err
	}
	correlator := d.correlator
	d.correlator = nil // so that the report can take its memory
	return correlator.Report(d.opts.reporting()), err
}

// save is report, but also describes the report and saves it.
func (d *derivation) save(ctx context.Context, read Stats, earlier *incident.Report) (*incident.Report, error) {
	report, damage := d.report(ctx)
	if Fatal(damage) {
		return nil, damage
	}
	Describe(report, read, earlier)
	if err := d.store.SaveReport(ctx, report, Stamp(d.opts.DB, d.cursor)); err != nil {
		return nil, err
	}
	return report, damage
}
