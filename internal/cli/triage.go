package cli

import (
	"cmp"
	"context"
	"fmt"
	"os/user"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/run/triage"
)

const triageHelp = `

WHAT is an incident's ID, or the whole name or UUID of its stack, cluster or machine,
which means all its unresolved incidents. This works while 'follow' runs.`

// minIDPrefix is the least of an ID that may stand for it where something is changed.
const minIDPrefix = 6

type triageOptions struct{ by, note, format, project string }

func (o *triageOptions) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.project, "project", "", "look for WHAT only in this `PROJECT`")
	formatFlag(cmd, &o.format, "text", "json")
}

func (o *triageOptions) registerWhoAndWhy(cmd *cobra.Command) {
	cmd.Flags().StringVar(&o.note, "note", "", "a `TEXT` that says why")
	cmd.Flags().StringVar(&o.by, "by", "", "the `NAME` of who decided (default: the user, also under sudo)")
}

func (a *App) ackCommand() *cobra.Command {
	return a.stateCommand(report.Acknowledged, &cobra.Command{
		Use:   "ack WHAT",
		Short: "Say that somebody has an incident in hand",
		Long: "Acknowledge an incident. It stays listed, and alerts again only if its finding\n" +
			"changes." + triageHelp,
		Example: `  loglens ack my-cluster --note 'asked for more cores, ticket 4711'`,
	})
}

func (a *App) closeCommand() *cobra.Command {
	return a.stateCommand(report.Closed, &cobra.Command{
		Use:   "close WHAT",
		Short: "Count an incident as resolved",
		Long: "Close an incident: it counts as resolved, and its alert ends. A new failure of the\n" +
			"same subject is a new incident." + triageHelp,
		Example: `  loglens close my-cluster --note 'a test; nobody will mend it'`,
	})
}

func (a *App) stateCommand(state string, cmd *cobra.Command) *cobra.Command {
	var o triageOptions
	cmd.Args = needs("the name or ID of an incident", true)
	cmd.RunE = a.atDesk(&o, func(ctx context.Context, desk triage.Desk, args []string) error {
		found, err := a.meant(desk.Report, args[0], o.project)
		if err != nil {
			return err
		}
		// They are in order, the most pressing first.
		if n := slices.IndexFunc(found, func(i *incident.Incident) bool { return !i.Unresolved() }); n >= 0 {
			found = found[:max(n, 1)]
		}
		if err := desk.Set(ctx, state, found...); err != nil {
			return err
		}
		return a.printTriaged(ctx, desk, found, o.format)
	})
	o.registerWhoAndWhy(cmd)
	o.register(cmd)
	return cmd
}

func (a *App) reopenCommand() *cobra.Command {
	var o triageOptions
	cmd := &cobra.Command{
		Use:   "reopen WHAT",
		Short: "Take back an ack, a close or a mute",
		Long: `Take back the last ack or close of WHAT, and any mute that names it. An incident
that was closed or muted, and is still unresolved, alerts again.

WHAT is as for 'close', or the ID of a mute.`,
		Example: "  loglens reopen my-cluster\n  loglens reopen mute-5c1e0b7a",
		Args:    needs("the name or ID of an incident or a mute", true),
		RunE: a.atDesk(&o, func(ctx context.Context, desk triage.Desk, args []string) error {
			return a.reopen(ctx, desk, args[0], &o)
		}),
	}
	o.register(cmd)
	return cmd
}

func (a *App) reopen(ctx context.Context, desk triage.Desk, what string, o *triageOptions) error {
	found, err := a.meant(desk.Report, what, o.project)
	if err != nil && len(desk.Report.Find(what)) == 0 || strings.HasPrefix(what, "mute-") {
		if ended, unmuteErr := a.unmute(ctx, desk, what, o.format); ended || unmuteErr != nil {
			return unmuteErr
		}
	}
	if err != nil {
		return err
	}
	// Of a subject's closed incidents, those of long ago are not meant.
	triaged := slices.DeleteFunc(slices.Clone(found), func(i *incident.Incident) bool { return i.Triage == nil })
	if len(triaged) == 0 {
		return fmt.Errorf("%q is not acknowledged, muted or closed", what)
	}
	last := slices.MaxFunc(triaged, func(x, y *incident.Incident) int { return x.Triage.At.Compare(*y.Triage.At) })
	triaged = slices.DeleteFunc(triaged, func(i *incident.Incident) bool { return !i.Triage.At.Equal(*last.Triage.At) })
	if err := desk.Reopen(ctx, triaged...); err != nil {
		return err
	}
	return a.printTriaged(ctx, desk, triaged, o.format)
}

// atDesk makes a command's RunE from a function that records decisions in the store.
func (a *App) atDesk(
	o *triageOptions, run func(context.Context, triage.Desk, []string) error,
) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		store, _, err := a.openFiltered(cmd.Context(), &sourceFlags{}, &filterFlags{})
		if err != nil {
			return err
		}
		defer store.Close()
		by := cmp.Or(o.by, a.Getenv("SUDO_USER"), a.Getenv("USER"))
		if me, err := user.Current(); by == "" && err == nil {
			by = me.Username
		}
		desk := triage.Desk{Store: store.Store, Report: store.report, By: by, Note: o.note, Now: a.Now()}
		return run(cmd.Context(), desk, args)
	}
}

// meant returns the incidents of the one subject or cluster that what names, the most pressing first. Unlike a
// question, a decision takes no beginning of a name for the name: that may be another's.
func (a *App) meant(r *incident.Report, what, project string) ([]*incident.Incident, error) {
	r = r.Filter(incident.Filter{Project: project})
	all := r.Find(what)
	if len(all) == 0 || !report.Called(all[0], what) && !beginsID(all[0], what) {
		return nil, fmt.Errorf("no incident is called %q%s", what, a.nearest(r, what))
	}
	var members []*incident.Incident
	for _, i := range report.Pointers(r.Incidents) {
		if c := i.Cluster; c != nil && slices.Contains([]string{c.Name, c.ID, report.ClusterName(i)}, what) {
			members = append(members, i)
		}
	}
	if len(members) > 0 && report.OneCluster(slices.Concat(members, all)) {
		return slices.SortedStableFunc(slices.Values(members), report.MostPressing), nil
	}
	return a.pick(r, what)
}

func beginsID(i *incident.Incident, what string) bool {
	return len(what) >= minIDPrefix && (strings.HasPrefix(i.ID, what) || strings.HasPrefix(i.Subject.ID, what))
}

// printTriaged prints incidents with their triage as it is now.
func (a *App) printTriaged(ctx context.Context, desk triage.Desk, incidents []*incident.Incident, format string) error {
	decisions, err := triage.Load(ctx, desk.Store, desk.Now)
	if err != nil {
		return err
	}
	r := decisions.Apply(report.Only(desk.Report, incidents))
	if format == "json" {
		return report.JSON(a.Out, r, isTerminal(a.Out))
	}
	var lines []string
	for _, i := range report.Pointers(r.Incidents) {
		decided := cmp.Or(a.style().Triage(i.Triage), "reopened")
		lines = append(lines, fmt.Sprintf("%s  %s is %s", i.ID, report.Who(i), decided))
		for _, mute := range decisions.MutesOf(i) {
			lines = append(lines, fmt.Sprintf("  %s matches it: %s", mute.ID, report.Scope(mute)))
		}
	}
	return a.say(lines...)
}
