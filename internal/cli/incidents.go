package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/internal/present/report"
)

type incidentsOptions struct {
	words   string
	limit   int
	filters filterFlags
	output  reportFlags
}

// listLimit is how many incidents a list in text has, unless more are asked for.
const listLimit = 50

func (a *App) incidentsCommand() *cobra.Command {
	var o incidentsOptions
	cmd := &cobra.Command{
		Use:   "incidents [WORDS...]",
		Short: "List the stored incidents, or search them",
		Long: `List the incidents in the store, the unresolved and newest first. With WORDS,
list those that best match, forgiving typos.`,
		Example: `  loglens incidents --since 1d --status failed
  loglens incidents quota cores
  loglens incidents --category capacity --format json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			o.words = strings.TrimSpace(strings.Join(args, " "))
			if !cmd.Flags().Changed("limit") && o.output.format == "text" && !o.output.all {
				o.limit = listLimit
			}
			return a.incidents(cmd.Context(), &o)
		},
	}
	cmd.Flags().Var(whole(&o.limit, 0), "limit",
		fmt.Sprintf("list at most `N`; 0 is all (default %d as text, else all)", listLimit))
	o.filters.register(cmd)
	o.output.register(cmd)
	return cmd
}

func (a *App) incidents(ctx context.Context, o *incidentsOptions) error {
	store, filter, err := a.openFiltered(ctx, &sourceFlags{}, &o.filters)
	if err != nil {
		return err
	}
	defer store.Close()
	r := *store.report
	if o.words != "" {
		if r.Incidents, err = store.FindIncidents(ctx, store.report, o.words); err != nil {
			return err
		}
	}
	ans := a.newAnswer(&r, filter)
	ans.partial = store.partial
	ans.listed, ans.style.Store, ans.style.Words = true, store.Location(), o.words
	ans.style.More = "`loglens explain ID" + a.storeFlag(store.Store) + "` tells one in full."
	if all := len(ans.report.Incidents); o.limit > 0 && all > o.limit {
		ans.limit = o.limit
		ans.style.More = fmt.Sprintf("The first %d of %s: --limit 0 lists all. %s",
			o.limit, report.Count(all, "incident"), ans.style.More)
	}
	return a.print(ans, &o.output)
}
