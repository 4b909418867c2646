package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/run/triage"
)

type muteOptions struct {
	triageOptions
	scope triage.Scope
	until string
}

func (a *App) muteCommand() *cobra.Command {
	var o muteOptions
	cmd := &cobra.Command{
		Use:   "mute [WHAT]",
		Short: "Silence alerts for a while, or list the mutes",
		Long: `Send no alerts for the incidents that match, now or later, until a time. They must
match each of WHAT, --signature and --project that is given. What is still
unresolved when the mute ends alerts then. 'reopen' ends a mute early.

WHAT is an incident's ID, or the whole name or UUID of a stack, cluster or machine,
which need not have failed yet. With no argument, list the mutes.`,
		Example: `  loglens mute my-cluster --until 2h --note 'being rebuilt'
  loglens mute --project ci --until '2026-03-09 08:00'
  loglens mute`,
		Args: cobra.MaximumNArgs(1),
		RunE: a.atDesk(&o.triageOptions, func(ctx context.Context, desk triage.Desk, args []string) error {
			if o.scope.What = strings.TrimSpace(strings.Join(args, "")); len(args) > 0 && o.scope.What == "" {
				return usagef("WHAT is empty")
			}
			if o.scope == (triage.Scope{}) && o.until == "" {
				return a.listMutes(ctx, desk, o.format)
			}
			return a.mute(ctx, desk, &o)
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&o.scope.Signature, "signature", "", "only findings with the signature of this `ID`")
	flags.StringVar(&o.scope.Project, "project", "", "only this `PROJECT`, by name or ID as the logs have it")
	flags.StringVar(&o.until, "until", "", "end at this `TIME`: 2h, 3d, 08:00, tomorrow, '2026-03-09 08:00'")
	o.registerWhoAndWhy(cmd)
	formatFlag(cmd, &o.format, "text", "json")
	return cmd
}

func (a *App) mute(ctx context.Context, desk triage.Desk, o *muteOptions) error {
	if o.until == "" {
		return usagef("mute needs --until, such as --until 2h")
	}
	until, err := parseUntil(o.until, desk.Now, a.common.shownZone())
	if err != nil {
		return usagef("invalid --until %q: %w", o.until, err)
	}
	db, err := a.loadSignatures()
	if err != nil {
		return err
	}
	if id := o.scope.Signature; id != "" && db.Get(id) == nil {
		return fmt.Errorf("there is no signature %q: `loglens signatures list` shows them", id)
	}
	if found := desk.Report.Find(o.scope.What); len(found) == 1 && beginsID(found[0], o.scope.What) {
		if o.scope.What != found[0].Subject.ID {
			o.scope.What = found[0].ID
		}
	}
	mute, err := desk.Mute(ctx, o.scope, until)
	if errors.Is(err, triage.ErrInvalid) {
		return usageError{err}
	} else if err != nil {
		return err
	}
	if !slices.ContainsFunc(desk.Report.Incidents, func(i incident.Incident) bool { return triage.Matches(mute, &i) }) {
		a.warn("no incident matches this so far")
	}
	return a.printMutes(desk, []index.Decision{mute}, o.format)
}

// unmute ends the mutes that have what for their ID or their name, and reports whether there were any.
func (a *App) unmute(ctx context.Context, desk triage.Desk, what, format string) (bool, error) {
	decisions, err := triage.Load(ctx, desk.Store, desk.Now)
	mutes := slices.DeleteFunc(decisions.Mutes, func(m index.Decision) bool { return m.ID != what && m.What != what })
	if err != nil || len(mutes) == 0 {
		return false, err
	}
	var lines []string
	for n, mute := range mutes {
		if _, err := desk.Unmute(ctx, mute.ID); err != nil {
			return false, err
		}
		mutes[n].Until, lines = &desk.Now, append(lines, mute.ID+"  "+report.Scope(mute)+" is no longer muted")
	}
	if format == "json" {
		return true, a.printMutes(desk, mutes, format)
	}
	return true, a.say(lines...)
}

func (a *App) listMutes(ctx context.Context, desk triage.Desk, format string) error {
	decisions, err := triage.Load(ctx, desk.Store, desk.Now)
	if err != nil {
		return err
	}
	return a.printMutes(desk, decisions.Mutes, format)
}

func (a *App) printMutes(desk triage.Desk, mutes []index.Decision, format string) error {
	if format == "json" {
		return a.printJSON(map[string]any{"mutes": mutes})
	}
	style := a.style()
	style.More = "`loglens reopen ID" + a.storeFlag(desk.Store) + "` ends a mute."
	return report.Mutes(a.Out, mutes, style)
}

// parseUntil reads a time to come: a length of time from now, the next such time of day, a date and time,
// or a day, which is included.
func parseUntil(text string, now time.Time, zone *time.Location) (time.Time, error) {
	if length, err := parseDuration(strings.TrimPrefix(text, "+")); err == nil {
		return now.Add(length), nil
	}
	if text == "tomorrow" {
		text = now.In(zone).AddDate(0, 0, 1).Format(time.DateOnly)
	}
	timed := strings.Contains(text, ":")
	until, err := parseMoment(text, now, zone, !timed)
	if err != nil {
		return until, errors.New("want a length of time such as 2h or 3d, a date such as 2026-03-09, " +
			"or a time such as '2026-03-09 08:00' or 08:00")
	}
	if timed && len(text) <= len(time.TimeOnly) && !until.After(now) {
		until = until.AddDate(0, 0, 1)
	}
	return until, nil
}
