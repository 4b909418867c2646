package cli

import (
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/present/web/view"
)

// reportFlags say how a report is printed.
type reportFlags struct {
	format    string
	all       bool
	anonymize bool
	exitCode  bool
}

func (f *reportFlags) register(cmd *cobra.Command) {
	formatFlag(cmd, &f.format, "text", "json", "markdown", "html")
	flags := cmd.Flags()
	flags.BoolVar(&f.all, "all", false, "show everything, where a long report would group or count")
	flags.BoolVar(&f.anonymize, "anonymize", false, "replace addresses and host, user and project names, for posting in public")
	flags.BoolVar(&f.exitCode, "exit-code", false, "exit with 1 if an incident is unresolved")
}

// layout is how much text says of each incident.
type layout int

const (
	brief layout = iota
	full
	listed
)

// answer is a report on its way out.
type answer struct {
	report *incident.Report
	layout layout
	style  report.Options
	// limit is the most incidents to print, or zero for all.
	limit int
	// partial says that some input could not be read.
	partial bool
	// healthy says that the name asked for is that of a stack with no incident, and so is no prefix.
	healthy bool
}

// projectIDLength is that of a UUID without dashes.
const projectIDLength = 32

// newAnswer filters a report for printing.
func (a *App) newAnswer(r *incident.Report, filter incident.Filter) *answer {
	ans := &answer{report: report.Narrow(r, filter), style: a.style()}
	ans.style.Filtered = report.Filters(filter)
	if filter.Project == "" {
		ans.style.Hidden = len(r.Incidents) - len(ans.report.Incidents)
	} else if len(ans.report.Incidents) == 0 && len(filter.Project) != projectIDLength &&
		slices.ContainsFunc(r.Incidents, func(i incident.Incident) bool { return len(i.Subject.Project) == projectIDLength }) {
		a.warn("these logs know projects by ID; if %q is a name, 'openstack project show' gives its ID", filter.Project)
	}
	return ans
}

// print writes an answer in the format asked for, and returns the exit status that it calls for.
func (a *App) print(ans *answer, flags *reportFlags) error {
	r, style := ans.report, ans.style
	style.All = flags.all
	if ans.limit > 0 {
		first := *r
		first.Incidents = r.Incidents[:ans.limit]
		r = &first
	}
	if flags.anonymize {
		r, style.Store, style.More = report.Anonymize(r), "", ""
	}
	var err error
	switch flags.format {
	case "json":
		_, _, tty := terminal(a.Out)
		err = report.JSON(a.Out, r, tty)
	case "markdown":
		err = report.Markdown(a.Out, r, style, ans.layout == full)
	case "html":
		err = view.HTML(a.Out, r, style)
	default:
		text := [...]func(io.Writer, *incident.Report, report.Options) error{brief: report.Text, full: report.Explain, listed: report.List}
		err = a.page(func(w io.Writer) error { return text[ans.layout](w, r, style) })
	}
	switch {
	case err != nil:
		return err
	case ans.partial:
		return exitStatus(exitPartial)
	}
	for n := range ans.report.Incidents {
		if flags.exitCode && ans.report.Incidents[n].Unresolved() {
			return exitStatus(exitUnresolved)
		}
	}
	return nil
}
