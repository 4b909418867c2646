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
	flags.BoolVar(&f.anonymize, "anonymize", false,
		"replace addresses and host, user and project names, for posting in public")
	flags.BoolVar(&f.exitCode, "exit-code", false, "exit with 1 if an incident is unresolved")
}

// answer is a report on its way out.
type answer struct {
	report *incident.Report
	style  report.Options
	// full tells each incident in full, and listed gives each one row.
	full, listed bool
	// where ends a sentence: "in these logs".
	where string
	// limit is the most incidents to print, or zero for all.
	limit int
	// partial says that some input could not be read.
	partial bool
	// healthy says that the name asked for is that of a stack with no incident, and so is no prefix.
	healthy bool
}

// projectIDLength is that of a UUID without dashes.
const projectIDLength = 32

// newAnswer filters a report, or a part of it, for printing.
func (a *App) newAnswer(part, whole *incident.Report, filter incident.Filter) *answer {
	ans := &answer{where: "in these logs"}
	ans.report, ans.style = a.style().Narrow(part, whole, filter)
	knownByID := func(i incident.Incident) bool { return len(i.Subject.Project) == projectIDLength }
	byName := filter.Project != "" && len(filter.Project) != projectIDLength
	if byName && len(ans.report.Incidents) == 0 && slices.ContainsFunc(part.Incidents, knownByID) {
		a.warn("these logs know projects by ID; if %q is a name, 'openstack project show' gives its ID", filter.Project)
	}
	return ans
}

// printFor prints an answer, or only the incident of what if that is given.
func (a *App) printFor(ans *answer, what string, flags *reportFlags) error {
	if err := a.focus(ans, what); err != nil {
		return err
	}
	return a.print(ans, flags)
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
		err = report.JSON(a.Out, r, isTerminal(a.Out))
	case "markdown":
		err = report.Markdown(a.Out, r, style, ans.full)
	case "html":
		err = view.HTML(a.Out, r, style)
	default:
		text := report.Text
		if ans.full {
			text = report.Explain
		} else if ans.listed {
			text = report.List
		}
		err = a.page(func(w io.Writer) error { return text(w, r, style) })
	}
	return ans.status(err, flags)
}

// status is how a command ends once it has printed its answer, or failed to.
func (ans *answer) status(err error, flags *reportFlags) error {
	switch {
	case err != nil:
		return err
	case ans.partial:
		return exitStatus(exitPartial)
	case flags.exitCode && slices.ContainsFunc(ans.report.Incidents, unresolved):
		return exitStatus(exitUnresolved)
	}
	return nil
}

func unresolved(i incident.Incident) bool { return i.Unresolved() }
