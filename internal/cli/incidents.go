package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
)

type incidentsOptions struct {
	words, groupBy string
	// limit is that of --limit if limited is set, and otherwise the default.
	limit   int
	limited bool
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
  loglens incidents --triage none
  loglens incidents --since 7d --group-by cause
  loglens incidents --category capacity --format json`,
		RunE: func(cmd *cobra.Command, args []string) error {
			o.words = strings.TrimSpace(strings.Join(args, " "))
			o.limited = cmd.Flags().Changed("limit")
			if !o.limited && o.output.format == "text" && !o.output.all {
				o.limit = listLimit
			}
			return a.incidents(cmd.Context(), &o)
		},
	}
	cmd.Flags().Var(whole(&o.limit, 0), "limit",
		fmt.Sprintf("list the newest `N`, or with WORDS the best; 0 is all (default %d as text, else all)", listLimit))
	cmd.Flags().Var(choice(&o.groupBy, report.Groupings()...), "group-by",
		"count the incidents by this `KEY`: "+alternatives(report.Groupings()))
	cmd.Flags().Var(choices(&o.filters.triage, report.TriageStates()...), "triage",
		"only incidents in this `STATE`: "+alternatives(report.TriageStates()))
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
	ans := a.newAnswer(&r, store.report, filter)
	ans.partial = store.partial
	ans.listed, ans.style.Store, ans.style.Words = true, store.Location(), o.words
	ans.style.More = "`loglens explain ID" + a.storeFlag(store.Store) + "` tells one in full."
	if o.groupBy != "" && (len(ans.report.Incidents) > 0 || o.output.format != "text") {
		return a.printCounts(ans, o)
	}
	which := "first"
	if o.words == "" && o.limit > 0 {
		order := report.MostPressing
		if o.limited {
			order, which = report.NewestFirst, "newest"
		}
		sorted := *ans.report
		sorted.Incidents, ans.report = slices.Clone(sorted.Incidents), &sorted
		slices.SortStableFunc(sorted.Incidents, func(x, y incident.Incident) int { return order(&x, &y) })
	}
	if all := len(ans.report.Incidents); o.limit > 0 && all > o.limit {
		ans.limit = o.limit
		ans.style.More = fmt.Sprintf("The %s %d of %s: --limit 0 lists all. %s",
			which, o.limit, report.Count(all, "incident"), ans.style.More)
	}
	return a.print(ans, &o.output)
}

// printCounts prints how many of an answer's incidents have each value. The limit is that of the groups.
func (a *App) printCounts(ans *answer, o *incidentsOptions) (err error) {
	r := ans.report
	if o.output.anonymize {
		r = report.Anonymize(r)
	}
	counts := ans.style.CountBy(o.groupBy, r.Incidents)
	if ans.style.More = ""; o.limit > 0 && len(counts.Groups) > o.limit {
		ans.style.More = fmt.Sprintf("The first %d of %d rows: --limit 0 gives all.", o.limit, len(counts.Groups))
		counts.Groups = counts.Groups[:o.limit]
	}
	switch o.output.format {
	case "json":
		err = a.printJSON(counts)
	case "text":
		err = a.page(func(w io.Writer) error { return report.Table(w, counts, ans.style) })
	default:
		err = usagef("--group-by prints text or json")
	}
	return ans.status(err, &o.output)
}
