package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/present/trace"
)

type explainOptions struct {
	source  sourceFlags
	filters filterFlags
	output  reportFlags
}

func (a *App) explainCommand() *cobra.Command {
	var o explainOptions
	cmd := &cobra.Command{
		Use:   "explain WHAT",
		Short: "Tell one incident in full",
		Long: `Tell one incident in full: its cause, proof and fix, the chain of evidence across
services, the tree of nested stacks, the nodes, a timeline, and why this finding
outranked the others.

` + whatHelp,
		Example: `  loglens explain my-cluster
  loglens explain req-5c1e0b7a --from /var/log/kolla
  loglens explain my-cluster --format markdown --anonymize`,
		Args: needs("the name or ID of an incident, stack, cluster or machine", true),
		RunE: runs(a.explain, &o),
	}
	o.source.register(cmd)
	o.filters.register(cmd)
	o.output.register(cmd)
	return cmd
}

func (a *App) explain(ctx context.Context, o *explainOptions, args []string) error {
	ans, err := a.ask(ctx, &o.source, &o.filters, args[0])
	if err != nil {
		return err
	}
	return a.print(ans, &o.output)
}

// ask returns the filtered incidents of the store, or of the files of --from, cut down to that of what if it is given.
func (a *App) ask(ctx context.Context, source *sourceFlags, filters *filterFlags, what string) (*answer, error) {
	if len(source.from) > 0 {
		ans, err := a.diagnosis(ctx, source.from, &source.input, filters)
		if err != nil {
			return nil, err
		}
		return ans, a.focus(ans, what)
	}
	store, filter, err := a.openFiltered(ctx, source, filters)
	if err != nil {
		return nil, err
	}
	defer store.Close()
	ans := a.newAnswer(store.report, store.report, filter)
	ans.partial, ans.where = store.partial, store.where
	if found := ans.report.Find(what); len(found) > 0 && !report.Called(found[0], what) {
		if ans.healthy, err = trace.HasStack(ctx, store.Store, what); err != nil {
			return nil, err
		}
	}
	return ans, a.focus(ans, what)
}
