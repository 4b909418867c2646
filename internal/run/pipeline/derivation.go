package pipeline

import (
	"context"
	"errors"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
)

// derivation correlates a store's events, and may do most of that while more are being stored.
type derivation struct {
	store      *index.Store
	opts       Options
	correlator *incident.Correlator
	cursor     index.Cursor
	// failed is set once advance has met an error, which finish will meet again if it lasts.
	failed bool
}

func newDerivation(store *index.Store, opts Options) *derivation {
	return &derivation{store: store, opts: opts, correlator: incident.NewCorrelator(opts.DB)}
}

func (d *derivation) read(ctx context.Context) (err error) {
	d.cursor, err = d.store.Events(ctx, d.cursor, func(events incident.Events) error { return addEvents(d.correlator, events) })
	return err
}

// advance takes the events committed so far.
func (d *derivation) advance(ctx context.Context) {
	if !d.failed && d.read(ctx) != nil {
		*d = *newDerivation(d.store, d.opts)
		d.failed = true
	}
}

// finish takes the remaining events. The report is nil unless the error is nil or an index.ErrDamaged.
func (d *derivation) finish(ctx context.Context) (*incident.Report, index.Stamp, error) {
	err := d.read(ctx)
	if err != nil && !errors.Is(err, index.ErrDamaged) {
		return nil, index.Stamp{}, err
	}
	correlator := d.correlator
	d.correlator = nil // so that Report can free it
	report := correlator.Report(incident.Options{StuckAfter: d.opts.StuckAfter})
	return report, index.Stamp{Signatures: d.opts.DB.Fingerprint(), Cursor: d.cursor}, err
}
