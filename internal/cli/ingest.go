package cli

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/run/pipeline"
)

type ingestOptions struct {
	input   inputFlags
	filters filterFlags
	output  reportFlags
	// retain and maxSize bound the store. Zero is no bound.
	retain  time.Duration
	maxSize int64
}

func (a *App) ingestCommand() *cobra.Command {
	var o ingestOptions
	cmd := &cobra.Command{
		Use:   "ingest PATH...",
		Short: "Diagnose logs, and store them for explain, trace and search",
		Long: `Read logs into the store, and print the incidents of all that it holds. Run again,
it reads only what is new, also after rotation. Secrets are redacted first.
The filters narrow what is printed, never what is stored.`,
		Example: `  loglens ingest /var/log/kolla/heat
  loglens ingest ctl1/ ctl2/ ctl3/ --store ./case-4711
  loglens ingest /var/log/kolla --retain 30d --max-size 2G --since 1h --exit-code`,
		Args: a.needsLogs(&o.input),
		RunE: runs(a.ingest, &o),
	}
	o.input.register(cmd)
	o.input.registerCentral(cmd)
	cmd.Flags().Var(duration(&o.retain, ""), "retain",
		"drop stored records older than this `DURATION`, such as 30d (default: keep all)")
	cmd.Flags().Var(size(&o.maxSize), "max-size",
		"drop the oldest records when the store outgrows this `SIZE` (default: no limit)")
	o.filters.register(cmd)
	o.output.register(cmd)
	return cmd
}

func (a *App) ingest(ctx context.Context, o *ingestOptions, paths []string) error {
	filter, err := a.filter(&o.filters)
	if err != nil {
		return err
	}
	options, err := a.pipelineOptions(&o.input)
	if err != nil {
		return err
	}
	options.Host = a.writer()
	store, err := a.openStore(ctx, true)
	if err != nil {
		return err
	}
	ingest := func(options pipeline.Options) (*incident.Report, error) {
		return pipeline.Ingest(ctx, store, paths, options)
	}
	r, partial, err := a.read(paths, options, a.withCentral(&o.input, filter, ingest))
	if err == nil {
		a.warnIfExpired(r, o.retain)
		err = a.trim(ctx, store, o, options)
	}
	location, more := store.Location(), "Next: `loglens explain NAME"+a.storeFlag(store)+"`, or trace or search."
	// The store is closed before a pager can keep it locked.
	if err = cmp.Or(err, store.Close()); err != nil {
		return err
	}
	ans := a.newAnswer(r, r, filter)
	ans.partial, ans.style.Store, ans.style.More = partial, location, "Stored in "+location+". "+more
	return a.print(ans, &o.output)
}

// warnIfExpired says so where retention is about to drop all that was read, since the report does not show it.
func (a *App) warnIfExpired(r *incident.Report, retain time.Duration) {
	var last time.Time
	for _, in := range r.Inputs {
		if in.Last != nil && in.Last.After(last) {
			last = *in.Last
		}
	}
	if retain > 0 && !last.IsZero() && last.Before(a.Now().Add(-retain)) {
		a.warn("these logs end on %s, before what --retain keeps, so the store drops them",
			last.In(a.common.shownZone()).Format(time.DateOnly))
	}
}

// trim applies the bounds, and saves the report again so that it holds no incident whose records are gone.
func (a *App) trim(ctx context.Context, store *index.Store, o *ingestOptions, options pipeline.Options) error {
	if o.retain == 0 && o.maxSize == 0 {
		return nil
	}
	var before time.Time
	if o.retain > 0 {
		before = a.Now().Add(-o.retain)
	}
	if err := store.Trim(ctx, before, o.maxSize); err != nil {
		return err
	}
	_, err := pipeline.Ingest(ctx, store, nil, options)
	if errors.Is(err, pipeline.ErrNothingRead) || errors.Is(err, index.ErrDamaged) {
		return nil
	}
	return err
}
