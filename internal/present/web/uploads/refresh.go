package uploads

import (
	"context"
	"errors"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/run/pipeline"
)

// refreshAll begins to bring the uploads that another release or other signatures analysed up to date, one at a time.
// Until then, and if that fails, each is derived again whenever it is opened, and only its counts are old.
func (d *Directory) refreshAll() {
	turn := make(chan struct{}, 1)
	for _, e := range d.entries {
		if e.State != Done {
			continue
		}
		ctx, cancel := context.WithCancelCause(d.ctx)
		e.cancel, e.settled = cancel, make(chan struct{})
		d.working.Go(func() {
			defer close(e.settled)
			defer cancel(nil)
			select {
			case turn <- struct{}{}:
				_ = d.refresh(ctx, e)
				<-turn
			case <-ctx.Done():
			}
		})
	}
}

func (d *Directory) refresh(ctx context.Context, e *entry) (err error) {
	store, err := index.Open(ctx, d.path(e.ID, storeDir), index.Options{Write: true})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, store.Close()) }()
	if _, stamp, err := store.Report(ctx); err != nil || !pipeline.Outdated(stamp, d.options.DB) {
		return err
	}
	if err := pipeline.Refresh(ctx, store, d.options); pipeline.Fatal(err) {
		return err
	}
	report, _, err := store.Report(ctx)
	if err != nil {
		return err
	}
	var refreshed Upload
	d.change(e, func(u *Upload) {
		u.count(report)
		refreshed = *u
	})
	return errors.Join(d.save(refreshed), d.charge(e, diskUse(d.path(e.ID))))
}

// count notes how many incidents an upload's report has.
func (u *Upload) count(report *incident.Report) {
	u.Incidents, u.Unresolved = len(report.Incidents), 0
	for n := range report.Incidents {
		if report.Incidents[n].Unresolved() {
			u.Unresolved++
		}
	}
}
