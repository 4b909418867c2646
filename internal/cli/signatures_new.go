package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/signatures"
)

type signaturesNewOptions struct {
	line, category string
	source         sourceFlags
}

func (a *App) signaturesNewCommand() *cobra.Command {
	var o signaturesNewOptions
	cmd := &cobra.Command{
		Use:   "new [WHAT]",
		Short: "Draft a signature from an unrecognised incident",
		Long: `Print a draft rule for the reason that an unrecognised incident quotes, or for
the message given with --line. WHAT may be left out if only one reason is
unrecognised. Save the draft in a directory of your own, fill in its advice,
check it with 'loglens signatures test', and use it with --signatures.`,
		Example: `  loglens signatures new my-cluster > my-signatures/site.yaml
  loglens signatures new --from /var/log/kolla --category capacity
  loglens signatures new --line 'Rack 12 has no power budget left'`,
		Args: cobra.MaximumNArgs(1),
		RunE: runs(a.newSignature, &o),
	}
	cmd.Flags().StringVar(&o.line, "line", "", "draft from this `MESSAGE`, in place of an incident")
	cmd.Flags().Var(choice(&o.category, signatures.Categories()...), "category",
		"the rule's `CATEGORY` (default: the incident's)")
	o.source.register(cmd)
	return cmd
}

func (a *App) newSignature(ctx context.Context, o *signaturesNewOptions, args []string) error {
	what := strings.Join(args, "")
	if o.line != "" && what != "" {
		return usagef("give an incident or --line, not both")
	}
	if o.line == "" {
		i, err := a.unrecognised(ctx, &o.source, what)
		if err != nil {
			return err
		}
		o.line, o.category = i.Finding.Title, cmp.Or(o.category, i.Finding.Category)
	}
	db, err := a.loadSignatures()
	if err != nil {
		return err
	}
	draft, err := db.Draft(o.line, o.category)
	if err != nil {
		return err
	}
	_, err = io.WriteString(a.Out, draft)
	return err
}

// unrecognised returns the incident to draft from.
func (a *App) unrecognised(ctx context.Context, source *sourceFlags, what string) (*incident.Incident, error) {
	ans, err := a.ask(ctx, source, &filterFlags{}, what)
	if err != nil {
		return nil, err
	}
	var found []*incident.Incident
	for n := range ans.report.Incidents {
		switch i := &ans.report.Incidents[n]; {
		case i.Verdict == incident.Unrecognised:
			found = append(found, i)
		case what != "" && i.Verdict == incident.RootCause:
			return nil, fmt.Errorf("the signature %s already recognises the cause of %s", i.Finding.Signature, what)
		}
	}
	differs := func(i *incident.Incident) bool { return i.Finding.Title != found[0].Finding.Title }
	switch {
	case len(found) == 0 && what != "":
		return nil, fmt.Errorf("the logs give no reason for %s to draft from; "+
			"if you have the message, give it with --line", what)
	case len(found) == 0:
		return nil, fmt.Errorf("no incident %s is unrecognised; "+
			"if you have a message to draft from, give it with --line", ans.where)
	case slices.ContainsFunc(found, differs):
		return nil, fmt.Errorf("%d incidents are unrecognised; name one:%s", len(found), a.candidates(found))
	}
	return found[0], nil
}
