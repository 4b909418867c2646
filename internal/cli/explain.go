package cli

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/internal/present/trace"
)

type explainOptions struct {
	what    string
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
		RunE: func(cmd *cobra.Command, args []string) error {
			o.what = args[0]
			return a.explain(cmd.Context(), &o)
		},
	}
	o.source.register(cmd)
	o.filters.register(cmd)
	o.output.register(cmd)
	return cmd
}

func (a *App) explain(ctx context.Context, o *explainOptions) error {
	ans, where, err := a.ask(ctx, &o.source, &o.filters, o.what)
	if err != nil {
		return err
	}
	if err := a.focus(ans, o.what, where); err != nil {
		return err
	}
	return a.print(ans, &o.output)
}

// ask returns the filtered incidents of the store, or of the files of --from, and the end of a sentence that says which.
// what is the name that will be looked for among them, if any.
func (a *App) ask(ctx context.Context, source *sourceFlags, filters *filterFlags, what string) (ans *answer, where string, err error) {
	if len(source.from) > 0 {
		ans, err = a.diagnosis(ctx, source.from, &source.input, filters)
		return ans, "in these logs", err
	}
	filter, err := a.filter(filters)
	if err != nil {
		return nil, "", err
	}
	store, err := a.openRecords(ctx, source)
	if err != nil {
		return nil, "", err
	}
	defer store.Close()
	r, err := a.storedReport(ctx, store)
	if err != nil {
		return nil, "", err
	}
	ans = a.newAnswer(r, filter)
	ans.partial = store.partial
	if found := ans.report.Find(what); len(found) > 0 && !exact(found[0], what) {
		ans.healthy, err = trace.HasStack(ctx, store.Store, what)
	}
	return ans, store.where, err
}
