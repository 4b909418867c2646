package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/run/pipeline"
)

type diagnoseOptions struct {
	what     string
	baseline []string
	input    inputFlags
	filters  filterFlags
	output   reportFlags
}

func (a *App) diagnoseCommand() *cobra.Command {
	var o diagnoseOptions
	cmd := &cobra.Command{
		Use:   "diagnose PATH...",
		Short: "Read logs and say what failed and why, storing nothing",
		Long: `Read logs and print each failed or stuck operation with its cause, proof and fix.
A PATH is a file, a directory, an archive such as a sosreport or must-gather, or
- for standard input. Nothing is written to disk.

` + whatHelp,
		Example: `  loglens diagnose /var/log/kolla
  loglens diagnose /var/log/kolla --for my-cluster --since 2h
  loglens diagnose node-1.log --baseline node-0.log
  loglens diagnose sosreport-ctl1.tar.xz --format markdown --anonymize
  loglens diagnose --opensearch https://kolla.example.org:9200 --since 2h
  kubectl logs -n capo-system deploy/capo-controller-manager | loglens diagnose -`,
		Args: a.needsLogs(&o.input),
		RunE: runs(a.diagnose, &o),
	}
	cmd.Flags().StringVar(&o.what, "for", "", "print only the incident of `WHAT`, in full")
	pathsFlag(cmd.Flags(), &o.baseline, "baseline", "take the logs at this `PATH` for a good run; may be repeated")
	o.input.register(cmd)
	o.input.registerPaste(cmd)
	o.input.registerCentral(cmd)
	o.input.registerNow(cmd)
	o.filters.register(cmd)
	o.output.register(cmd)
	return cmd
}

func (a *App) diagnose(ctx context.Context, o *diagnoseOptions, paths []string) error {
	ans, err := a.diagnosis(ctx, paths, &o.input, &o.filters, o.baseline...)
	if err != nil {
		return err
	}
	ans.style.More = "Add --for NAME to see one incident in full."
	return a.printFor(ans, o.what, &o.output)
}

// diagnosis reads files, with no store, into a filtered answer. baseline has the paths of a good run, if any.
func (a *App) diagnosis(
	ctx context.Context, paths []string, input *inputFlags, filters *filterFlags, baseline ...string,
) (*answer, error) {
	filter, err := a.filter(filters)
	if err != nil {
		return nil, err
	}
	options, err := a.pipelineOptions(input)
	if err != nil {
		return nil, err
	}
	good, goodIsPartial, err := a.learn(ctx, baseline, paths, options)
	if err != nil {
		return nil, err
	}
	options.Since, options.Until = filter.Since, filter.Until
	diagnose := func(options pipeline.Options) (*incident.Report, error) {
		if good != nil {
			return pipeline.Compare(ctx, good, paths, options)
		}
		return pipeline.Diagnose(ctx, paths, options)
	}
	r, partial, err := a.read(paths, options, a.withCentral(input, filter, diagnose))
	if err != nil {
		return nil, err
	}
	ans := a.newAnswer(r, r, filter)
	ans.partial = partial || goodIsPartial
	return ans, nil
}

// learn reads the good run that the logs at paths are to be compared with. With no baseline it returns nil.
func (a *App) learn(
	ctx context.Context, baseline, paths []string, options pipeline.Options,
) (good *incident.Baseline, partial bool, err error) {
	if len(baseline) == 0 {
		return nil, false, nil
	}
	if slices.Contains(baseline, "-") && slices.Contains(paths, "-") {
		return nil, false, usagef("standard input cannot be both the logs and their --baseline")
	}
	good = incident.NewBaseline()
	r, partial, err := a.read(baseline, options, func(options pipeline.Options) (*incident.Report, error) {
		return pipeline.Learn(ctx, good, baseline, options)
	})
	// An excerpt's stray error is what a baseline is for, but a stack that failed is not.
	failed := func(i incident.Incident) bool { return i.Unresolved() && i.Subject.Kind == "stack" }
	if err == nil && slices.ContainsFunc(r.Incidents, failed) {
		a.warn("the baseline holds a stack that failed: its errors count as harmless")
	}
	return good, partial, err
}
