package cli

import (
	"github.com/spf13/cobra"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/signatures"
)

// filterFlags choose among incidents or records.
type filterFlags struct {
	since, until     string
	status           []string
	category, triage []string
	project, host    string
}

// registerForRecords adds the filters that make sense for records as well as incidents.
func (f *filterFlags) registerForRecords(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&f.since, "since", "", "only from this `TIME`: 2h, 3d, 2026-03-02, '2026-03-02 09:14', 09:14")
	flags.StringVar(&f.until, "until", "", "only up to this `TIME`")
	flags.Var(choices(&f.category, signatures.Categories()...), "category",
		"only causes of this `CATEGORY`, such as quota; commas separate several")
	flags.StringVar(&f.project, "project", "", "only this `PROJECT`, by name or ID as the logs have it")
	flags.StringVar(&f.host, "host", "", "only this `HOST`")
}

func (f *filterFlags) register(cmd *cobra.Command) {
	f.registerForRecords(cmd)
	cmd.Flags().Var(choices(&f.status, report.Statuses()...), "status",
		"only incidents of this `STATUS`: "+alternatives(report.Statuses()))
}

// filter resolves the flags. Times wait until now because they depend on --tz.
func (a *App) filter(f *filterFlags) (incident.Filter, error) {
	filter := incident.Filter{Status: f.status, Category: f.category, Project: f.project, Host: f.host}
	filter.Triage = f.triage
	now := a.Now()
	var err error
	if f.since != "" {
		if filter.Since, err = parseMoment(f.since, now, a.common.shownZone(), false); err != nil {
			return filter, usagef("invalid --since %q: %w", f.since, err)
		}
	}
	if f.until != "" {
		if filter.Until, err = parseMoment(f.until, now, a.common.shownZone(), true); err != nil {
			return filter, usagef("invalid --until %q: %w", f.until, err)
		}
		if filter.Until.Before(filter.Since) {
			return filter, usagef("--until %s is before --since %s", f.until, f.since)
		}
	}
	return filter, nil
}
