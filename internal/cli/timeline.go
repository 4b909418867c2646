package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/run/pipeline"
)

type timelineOptions struct {
	limit   int
	format  string
	source  sourceFlags
	filters filterFlags
}

func (a *App) timelineCommand() *cobra.Command {
	o := timelineOptions{limit: 10}
	cmd := &cobra.Command{
		Use:   "timeline WHAT",
		Short: "Show an operation's steps in time, beside those of good runs",
		Long: `Show each operation on a stack, cluster or machine, healthy, running or failed, as
bars on a time axis: every step beside its usual time in earlier good runs with
the same steps, and the step that it now waits on.

WHAT is a whole name or UUID, a request ID, or an incident's ID.`,
		Example: `  loglens timeline my-cluster
  loglens timeline my-cluster --from /var/log/kolla --format json`,
		Args: needs("the name or ID of a stack, cluster or machine", true),
		RunE: runs(a.timeline, &o),
	}
	flags := cmd.Flags()
	flags.Var(whole(&o.limit, 0), "limit", "show the newest `N` operations; 0 is all")
	flags.StringVar(&o.filters.since, "since", "", "only from this `TIME`: 2h, 3d, 2026-03-02, 09:14")
	flags.StringVar(&o.filters.until, "until", "", "only up to this `TIME`")
	flags.StringVar(&o.filters.project, "project", "", "only this `PROJECT`, by name or ID as the logs have it")
	formatFlag(cmd, &o.format, "text", "json")
	o.source.register(cmd)
	return cmd
}

func (a *App) timeline(ctx context.Context, o *timelineOptions, args []string) error {
	store, filter, err := a.openFiltered(ctx, &o.source, &o.filters)
	if err != nil {
		return err
	}
	defer store.Close()
	query := incident.OperationQuery{What: args[0], Filter: filter, Incidents: store.report.Incidents}
	if o.limit > 0 {
		query.Limit = o.limit + 1 // one more shows whether any are left out
	}
	operations, err := pipeline.Operations(ctx, store.Store, store.options, query)
	if err = a.tolerate(store, err); err != nil {
		return err
	}
	if len(operations) == 0 {
		return fmt.Errorf("no operation on %q %s; give a whole name or ID, or try 'loglens trace'",
			args[0], store.where)
	}
	if o.limit > 0 && len(operations) > o.limit {
		operations = operations[1:]
		a.warn("these are the newest %s: --limit 0 shows all", report.Count(o.limit, "operation"))
	}
	if o.format == "json" {
		err = a.printJSON(map[string]any{"schema": incident.Schema, "operations": operations})
	} else {
		now := cmp.Or(store.options.End, pipeline.Present(ctx, store.Store, store.report))
		err = a.page(func(w io.Writer) error { return report.Operations(w, operations, now, a.style()) })
	}
	return cmp.Or(err, store.status())
}
