package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/present/trace"
)

type traceOptions struct {
	all     bool
	format  string
	source  sourceFlags
	filters filterFlags
}

func (a *App) traceCommand() *cobra.Command {
	var o traceOptions
	cmd := &cobra.Command{
		Use:   "trace WHAT",
		Short: "Print every record of one stack, cluster, machine or request",
		Long: `Print every record of one subject, failed or healthy, merged by time: its nested
stacks, its nodes, and other services' lines for its requests and resources.
Text folds repeats and noise, and marks causes with > and errors with !.

` + whatHelp,
		Example: `  loglens trace my-cluster
  loglens trace my-cluster --from /var/log/kolla --all
  loglens trace req-5c1e0b7a-94d2-4e61-8f3b-6a07d1c2e985 --format json`,
		Args: needs("the name or ID of a stack, cluster, machine or request", true),
		RunE: runs(a.trace, &o),
	}
	cmd.Flags().BoolVar(&o.all, "all", false, "print every record as it was logged, folding nothing")
	formatFlag(cmd, &o.format, "text", "json")
	o.source.register(cmd)
	o.filters.register(cmd)
	return cmd
}

func (a *App) trace(ctx context.Context, o *traceOptions, args []string) error {
	store, filter, err := a.openFiltered(ctx, &o.source, &o.filters)
	if err != nil {
		return err
	}
	defer store.Close()
	r, what := store.report, args[0]
	// The period and the host choose among the subject's records, and the other filters among subjects.
	ans := a.newAnswer(r, r, incident.Filter{Status: filter.Status, Category: filter.Category, Project: filter.Project})
	subject, err := a.traced(ctx, store, ans, what)
	if err != nil {
		return err
	}
	search := index.Search{Since: filter.Since, Until: filter.Until, Host: filter.Host}
	if len(ans.report.Find(what)) == 0 {
		search.Project = filter.Project
	}
	printed := 0
	write := func(add func(*index.Record) error, finish func() error) error {
		err := subject.Records(ctx, store.Store, r.Inputs, search, func(r *index.Record) error {
			printed++
			return add(r)
		})
		return errors.Join(err, finish())
	}

	if o.format == "json" {
		out := bufio.NewWriterSize(a.Out, 64<<10)
		err = write(func(r *index.Record) error { return report.JSONValue(out, r, false) }, out.Flush)
	} else {
		err = a.page(func(w io.Writer) error {
			style := a.style()
			if o.all {
				style.Width = 0
				out := report.NewHits(w, nil, false, style)
				return write(func(r *index.Record) error { return out.Add(index.Hit{Record: *r}) }, out.Close)
			}
			out := report.NewTrace(w, store.options.DB, style)
			return write(out.Add, out.Close)
		})
	}
	if err = a.tolerate(store, err); err != nil {
		return err
	}
	if printed == 0 {
		a.warn("no record of %q %s matches the filters", what, store.where)
	}
	return store.status()
}

// traced finds what is meant. An exact name beats a prefix, even if only the prefix has an incident.
func (a *App) traced(ctx context.Context, store *records, ans *answer, what string) (*trace.Subject, error) {
	found, ambiguous := a.pick(ans.report, what)
	if ambiguous != nil && report.Called(ans.report.Find(what)[0], what) {
		return nil, ambiguous
	}
	if len(found) > 0 && report.Called(found[0], what) {
		return trace.OfIncident(ctx, store.Store, found[0])
	}
	if subject, err := trace.Exactly(ctx, store.Store, what); subject != nil || err != nil {
		return subject, err
	}
	subject, err := trace.Beginning(ctx, store.Store, what)
	switch {
	case err != nil:
		return nil, err
	case ambiguous != nil:
		return nil, ambiguous
	case len(found) > 0:
		return trace.OfIncident(ctx, store.Store, found[0])
	case subject == nil:
		return nil, fmt.Errorf("nothing %s is called %q%s", store.where, what, a.nearest(ans.report, what))
	}
	return subject, nil
}
