package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/report"
)

type searchOptions struct {
	context, limit int
	count, newest  bool
	format         string
	source         sourceFlags
	filters        filterFlags
}

func (a *App) searchCommand() *cobra.Command {
	o := searchOptions{limit: 1000}
	cmd := &cobra.Command{
		Use:   "search [QUERY...]",
		Short: "Find records",
		Long: `Print the records that match a query, merged by time. Case is ignored, and a term
matches whole words. An empty query matches all.

  quota cores         both terms
  "no valid host"     a phrase
  quota OR capacity   either
  -heartbeat          not this term
  kube_mast*          a word that begins so
  level:error         also service: host: request: stack: signature: category:`,
		Example: `  loglens search req-5c1e0b7a-94d2-4e61-8f3b-6a07d1c2e985
  loglens search 'level:error service:heat-engine -cancelled' --since 2h
  loglens search '"no valid host"' -C 3 --from /var/log/kolla
  loglens search category:quota --count`,
		RunE: runs(a.search, &o),
	}
	flags := cmd.Flags()
	flags.VarP(whole(&o.context, 0), "context", "C", "print `N` records before and after each hit")
	flags.Var(whole(&o.limit, 0), "limit", "print at most `N` hits; 0 is all")
	flags.BoolVar(&o.count, "count", false, "print only the number of hits")
	flags.BoolVar(&o.newest, "newest", false, "print the newest hits first")
	formatFlag(cmd, &o.format, "text", "json")
	o.source.register(cmd)
	o.filters.registerForRecords(cmd)
	return cmd
}

func (a *App) search(ctx context.Context, o *searchOptions, terms []string) error {
	filter, err := a.filter(&o.filters)
	if err != nil {
		return err
	}
	text := strings.Join(terms, " ")
	query, err := index.ParseQuery(text)
	if err == nil && len(filter.Category) > 0 {
		query, err = index.ParseQuery(text + " category:" + strings.Join(filter.Category, " OR category:"))
	}
	if err != nil {
		return usageError{err}
	}
	store, err := a.openRecords(ctx, &o.source)
	if err != nil {
		return err
	}
	defer store.Close()
	search := index.Search{
		Query: query, Since: filter.Since, Until: filter.Until, Host: filter.Host, Project: filter.Project,
		Signatures: store.options.DB, Context: o.context, Newest: o.newest,
	}

	// each gives fn the hits up to the limit, and counts one more if there is one.
	var hits int
	each := func(fn func(index.Hit) error) error {
		if o.limit > 0 {
			search.Limit = o.limit + 1
		}
		return store.Search(ctx, search, func(hit index.Hit) error {
			if hits++; o.limit > 0 && hits > o.limit {
				return nil
			}
			return fn(hit)
		})
	}
	switch {
	case o.count:
		hits, err = store.Count(ctx, search)
		if err = a.tolerate(store, err); err == nil {
			_, err = fmt.Fprintln(a.Out, hits)
		}
	case o.format == "json":
		out := bufio.NewWriterSize(a.Out, 64<<10)
		err = each(func(hit index.Hit) error { return report.JSONValue(out, hit, false) })
		err = errors.Join(err, out.Flush())
	default:
		err = a.page(func(w io.Writer) error {
			out := report.NewHits(w, query, o.context > 0, a.style())
			return errors.Join(each(out.Add), out.Close())
		})
	}
	switch err = a.tolerate(store, err); {
	case err != nil:
		return err
	case hits == 0:
		a.warn("no record %s matches", store.where)
	case !o.count && o.limit > 0 && hits > o.limit:
		a.warn("stopped after %s: --limit 0 prints all, and --count counts them", report.Count(o.limit, "hit"))
	}
	a.warnOfTimeouts(store.options.DB)
	return store.status()
}
